"""Takes a night from one stage to the next: the last hand, the final table and the podium."""

from collections.abc import Sequence

from engine.game.commands import TakeBack
from engine.game.events import PlayerId
from engine.house.floor.purses import Purses
from engine.house.floor.seating import Seating
from engine.house.night import results
from engine.house.night.final import FinalTable, seats_for
from engine.house.night.nights import Nights
from engine.house.night.results import StandingsRow
from engine.house.night.standings import Standings
from engine.house.night.terms import Night
from engine.house.play.house import House
from engine.house.room.guests import Guests, Notice
from engine.house.room.table import FIRST_TABLE, OpenTables

BREAK_SECONDS = 12  # before the final table, for the last hand to be read and the finalists to be named


class NightStages:
    """Starts each stage of a night when it is due."""

    def __init__(
        self,
        house: House,
        tables: OpenTables,
        guests: Guests,
        nights: Nights,
        standings: Standings,
        final: FinalTable,
        seating: Seating,
        purses: Purses,
    ) -> None:
        self._house, self._tables, self._guests, self._nights = house, tables, guests, nights
        self._standings, self._final, self._seating, self._purses = standings, final, seating, purses

    def advance(self) -> bool:
        """Go on to whatever stage has become due, and return whether the night has changed."""
        nights, before = self._nights, self._nights.tonight
        if nights.stage == "playing" and not nights.seconds_left:
            self.call_last_hand()
        if nights.tonight and nights.stage == "last-hand" and all(map(nights.played_out, self._tables)):
            self._end_play(nights.tonight)
        if nights.tonight and nights.stage == "final" and not self._final.begun:
            if nights.seconds_since_saved >= BREAK_SECONDS:
                self._seat_finalists(nights.tonight)
        elif self._final.begun:
            self._purses.change_over(self._tables[FIRST_TABLE])
            self._final.pass_over_latecomers()
            if self._final.over:
                self.end_final()
        return nights.tonight is not before

    def call_last_hand(self) -> None:
        """Give every table that has guests one more round, which all of them bet on knowing that it is the last."""
        tables = {table_id: self._house.table(table_id) for table_id in self._tables}
        last_rounds = {each: table.round + 1 if table.seats else table.round for each, table in tables.items()}
        self._nights.change(stage="last-hand", last_rounds=last_rounds)
        for table_id, table in tables.items():
            if sitting_out := [seat.player for seat in table.seats if seat.ready and not seat.stakes]:
                self._house.submit(table_id, *(TakeBack(player, table.round + 1) for player in sitting_out))

    def end_final(self) -> None:
        self._standings.reread()
        self._nights.change(self._standings(), stage="podium")
        self._standings.reread()

    def strike(self, night: Night, player: PlayerId) -> None:
        """Take a guest out of the night. Those below move up, into the final too if it has not begun."""
        struck = (*night.struck, player)
        if night.stage in ("playing", "last-hand"):
            self._nights.change(struck=struck)
            return
        others = [row for row in results.frozen(self._house.database, night.scope) if row.player != player]
        ranked = results.numbered(others, night.least_rounds)
        if night.stage == "final" and not self._final.begun:
            self._freeze(night, ranked, struck=struck)
        else:
            self._nights.change(ranked, struck=struck)

    def _end_play(self, night: Night) -> None:
        self._standings.reread()
        self._freeze(night, self._standings())

    def _freeze(self, night: Night, ranked: Sequence[StandingsRow], **changes: object) -> None:
        """Freeze the standings, and go on to the final table if there is one and at least two guests have a place."""
        placed = [row.player for row in ranked if row.rank and row.player]
        finalists = tuple(placed[: night.final.seats]) if night.final and len(placed) > 1 else ()
        final = night.final and night.final.model_copy(update={"players": finalists})
        self._nights.change(ranked, stage="final" if finalists else "podium", final=final, **changes)
        self._standings.reread()

    def _seat_finalists(self, night: Night) -> None:
        """Clear the first table and seat the finalists at it. The night is saved last, so a crash starts it again."""
        assert night.final
        shared = self._tables[FIRST_TABLE]
        came_from = {player: self._seating.terms(table) for player, table in self._seating.seats.items()}
        self._seating.clear(shared, Notice.MADE_WAY)
        self._purses.open(night.finalists, night.final_scope)
        for player, spot in seats_for(night.final).items():
            if self._guests.name(player):  # or they have deleted their data during the break
                self._seating.remove(player, Notice.FINALIST)
                if player in came_from:
                    self._guests.note_terms([player], came_from[player])
                self._seating.seat(shared, player, spot)
        self._nights.change(final=night.final.model_copy(update={"after_round": self._house.table(shared.id).round}))
        self._purses.change_over(shared)
        self._standings.reread()
