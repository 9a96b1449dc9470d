"""What the host may ask of the floor. Every request is checked here."""

from collections.abc import Sequence

from engine.game.events import PlayerId
from engine.game.money import DOLLAR, dollars
from engine.game.refusal import Refused, Stale
from engine.game.rules import Rules
from engine.house.floor.reception import Reception
from engine.house.floor.table_state import TableState, table_state
from engine.house.night import raffle, results
from engine.house.night.form import NightForm
from engine.house.night.results import StandingsRow
from engine.house.night.terms import MAX_MINUTES, Night, Stage
from engine.house.room.guests import Notice
from engine.house.room.room import ROOM_CODE_LETTERS, clean_title, save_room
from engine.house.room.table import DISPLAY_LETTERS, FIRST_TABLE, SharedTable, new_code


class Host:
    """Carries out the host's requests, or raises `Refused`."""

    def __init__(self, reception: Reception) -> None:
        self.floor, self._reception = reception.floor, reception
        self._house, self._seating, self._nights = (
            reception.floor.house,
            reception.floor.seating,
            reception.floor.nights,
        )

    def set_title(self, typed: str) -> None:
        """Name the room's sign and screens, and the night that is being played."""
        title = clean_title(typed)
        self._change_room(title=title)
        if self._nights.stage not in (None, "podium"):
            self._nights.change(title=title)
        self.floor.announce()

    def new_room_code(self) -> None:
        """Change the room's code, and end the use of closed tables' codes by guests who have gone."""
        self.floor.guests.forget_codes(but=self._seating.everyone())
        self._change_room(code=new_code(ROOM_CODE_LETTERS))
        self.floor.announce()

    def new_display_address(self, shared: SharedTable | None) -> None:
        """Give a table's display, or with None the room's, a new address. The old one then shows nothing."""
        if shared:
            self.floor.change([shared], display=new_code(DISPLAY_LETTERS))
        else:
            self._change_room(display=new_code(DISPLAY_LETTERS))
        self.floor.announce()

    def set_rules(self, tables: Sequence[SharedTable], rules: Rules) -> None:
        """Give these tables new rules, which each takes up between rounds."""
        if (tonight := self.floor.night) and rules.min_bet * DOLLAR > tonight.stack:
            raise Refused(f"The minimum bet cannot be more than tonight’s stack, {dollars(tonight.stack)}.")
        self.floor.change(tables, rules=rules)

    def close_table(self, shared: SharedTable) -> None:
        """Close a table at once. Hands in play stand and are paid, and its guests keep their chips."""
        if shared.id == FIRST_TABLE:
            raise Refused("The first table always stays open. Pause it instead.")
        if shared.settings.closed:
            raise Stale("That table is already closed.")
        incoming = self.floor.queues.incoming(shared.id)
        if sources := set(filter(None, map(self._seating.table_of, incoming))):
            self.floor.change(sources, closing=False)  # a merge into this table is off
        for player in incoming:
            self.floor.queues.drop(player)
        self._seating.clear(shared, Notice.CLOSED)
        self.floor.change([shared], closing=True)

    def targets(self, players: Sequence[PlayerId]) -> list[SharedTable]:
        """Return the other tables that have seats for all of these guests, or raise `Refused` if they cannot move."""
        floor = self.floor
        if shut := floor.gate.no_entry():
            raise shut.refusal()
        if not players:
            raise Refused("Nobody is at this table.")
        if walk_up := next(filter(floor.guests.is_walk_up, players), None):
            raise Refused(f"{floor.guests.name(walk_up)} plays at the table’s own screen, and cannot be moved.")
        own = {self._seating.seats.get(player) for player in players}
        others = [shared for shared in floor.tables.values() if shared not in own]
        if not (roomy := [shared for shared in others if self._seating.vacancies(shared) >= len(players)]):
            raise Refused("No other table has enough free seats. Open another table first.")
        return roomy

    def move(self, player: PlayerId, target: SharedTable) -> None:
        """Move a guest and their chips to another table, as soon as they have no hand in play."""
        if not self._seating.is_here(player):
            raise Refused("That guest has gone.")
        self._send([player], target)
        self.floor.announce()

    def merge(self, source: SharedTable, target: SharedTable) -> None:
        """Move all of a table's guests to another, and close it when they have gone, unless it is the first."""
        if source.settings.closed or source.settings.closing:
            raise Stale("That table has already been merged.")
        self._send([*self._seating.people(source), *self.floor.queues.incoming(source.id)], target)
        self.floor.change([source], closing=source.id != FIRST_TABLE)
        self.floor.announce()

    def remove(self, player: PlayerId) -> None:
        """Free a guest's seat. They can come back only by a code that is in use."""
        if not self._seating.is_here(player):
            raise Stale("That guest has gone.")
        self.floor.guests.forget_code(player)
        self._seating.remove(player, Notice.REMOVED)
        self.floor.announce()

    def strike(self, player: PlayerId) -> None:
        """Take a guest out of tonight: their seat, the standings, the final and the raffle."""
        if not (tonight := self.floor.night):
            raise Refused("No night is under way.")
        if player in tonight.struck:
            raise Stale("That guest has already been struck.")
        self._seating.remove(player)
        self.floor.stages.strike(tonight, player)
        self.floor.announce()

    def reinstate(self, player: PlayerId) -> None:
        """Give a struck guest back their line in the standings, and let them sit down again."""
        if not (tonight := self.floor.night) or tonight.stage not in ("playing", "last-hand"):
            raise Refused("It is too late: the standings are fixed.")
        self._nights.change(struck=tuple(other for other in tonight.struck if other != player))
        self.floor.announce()

    def set_door(self, *, closed: bool) -> None:
        """Close the night to anyone who has not yet been given a stack or a place in a queue, or open it again."""
        if not self.floor.night:
            raise Refused("No night is under way.")
        self._nights.change(door_closed=closed)
        self.floor.announce()

    def rename(self, player: PlayerId, typed_name: str) -> None:
        """Change a guest's name on every screen, and in tonight's standings even once they are frozen."""
        if not (before := self.floor.guests.name(player)):
            raise Refused("That guest has gone.")
        if (name := self._reception.free_name(player, typed_name)) != before:
            with self._house.database.transaction():
                self.floor.guests.rename(player, name)
                results.rename(self._house.database, self._nights.scope, player, name)
            self.floor.announce()

    def may_give(self, player: PlayerId) -> bool:
        """Return whether `grant_rebuy` would give this guest a stack."""
        return not self._gift_refusal(player)

    def grant_rebuy(self, player: PlayerId) -> None:
        """Give a guest another stack. It counts against their score, but not against their own rebuys."""
        if refusal := self._gift_refusal(player):
            raise Refused(refusal)
        self.floor.purses.give(player)
        self.floor.announce()

    def start_night(self, form: NightForm) -> None:
        floor = self.floor
        if floor.night:
            raise Stale("A night is already under way.")
        floor.first_table()
        least = max(shared.settings.rules.min_bet for shared in floor.tables.values()) * DOLLAR
        night = form.read(self._nights.next_scope, least, self._house.now())
        self._change_room(title=night.title)
        floor.guests.clear_notices()
        self._nights.save(night)
        floor.purses.open(floor.guests.by_arrival(self._seating.seats), night.scope)  # whose order breaks ties
        floor.announce()

    def extend(self, minutes: int) -> None:
        """Add to the night's time. This also takes back a call of the last hand, with the time that was left."""
        if self._nights.stage not in ("playing", "last-hand"):
            raise Refused("It is too late to extend the night: its standings are fixed.")
        seconds = self._nights.seconds_left + 60 * minutes
        if minutes < 1 or seconds > 60 * MAX_MINUTES:
            raise Refused(f"A night can be extended by a minute or more, until {MAX_MINUTES // 60} hours are left.")
        self._nights.change(stage="playing", last_rounds={}, seconds_left=seconds)
        self.floor.announce()

    def call_last_hand(self) -> None:
        if self._nights.stage == "playing":
            self.floor.stages.call_last_hand()
            self.floor.announce()

    def holdups(self) -> dict[SharedTable, TableState]:
        """Return the tables that the end of the night waits for, each with its state."""
        floor = self.floor
        if self._nights.stage == "last-hand":
            tables = [shared for shared in floor.tables.values() if not self._nights.played_out(shared.id)]
        else:
            tables = [shared for shared in floor.tables.values() if floor.final.runs_at(shared.id)]
        return {shared: table_state(floor, shared, self._house.table(shared.id)) for shared in tables}

    def end_now(self, stage: Stage) -> None:
        """End the last hand or the final table, if that is still the `stage`: bets go back, and hands stand."""
        if stage != self._nights.stage or stage not in ("last-hand", "final"):
            raise Stale("That has already ended.")
        for shared in self.holdups():
            self._seating.return_bets(shared)
            while self._house.table(shared.id).in_round:
                self.floor.clocks.pass_for_all(shared)
        if stage == "final":
            self.floor.stages.end_final()
        else:
            self._nights.stop_tables(self.floor.tables)
        self.floor.announce()

    def draw_raffle(self, prize: int) -> None:
        """Draw the winner of prize number `prize`, and store them before any screen is told."""
        tonight = self.floor.night
        if not tonight or not tonight.raffle or tonight.stage != "podium":
            raise Refused("A raffle is drawn when the podium is up.")
        raffle.draw(self._house.database, tonight.scope, prize)
        self.floor.announce()

    def results(self, night: Night) -> list[StandingsRow]:
        """Return any night's standings: tonight's as they are now, and an earlier one's as they were frozen."""
        if night.scope == self._nights.scope:
            return self.floor.standings()
        return results.frozen(self._house.database, night.scope)

    def close_night(self) -> None:
        """Go back to open play. The night's results stay on the host's page."""
        if self._nights.stage is None:
            raise Stale("That night is already closed.")
        if self._nights.stage != "podium":
            raise Refused("Call the last hand first.")
        self.floor.guests.clear_notices()
        self._nights.change(stage="closed")
        self.floor.announce()

    def _send(self, players: Sequence[PlayerId], target: SharedTable) -> None:
        if target not in self.targets(players):
            raise Refused(f"Table {target.id} does not have enough free seats.")
        self.floor.queues.send(players, target.id)

    def _gift_refusal(self, player: PlayerId) -> str:
        if self._nights.stage in ("final", "podium"):
            return "The night is over: its standings are fixed."
        if not self.floor.guests.name(player):
            return "That guest has gone."
        shared = self._seating.seats.get(player)
        playing = shared and self._house.scope(shared.id) == self._nights.scope  # which saves asking the store
        if not playing and self.floor.purses.chips(player) is None:
            return "That guest has not been given a first stack yet."
        return ""

    def _change_room(self, **changes: str) -> None:
        room = self.floor.room.model_copy(update=changes)
        save_room(self._house.database, room)
        self.floor.room = room
