"""The final table: its seats, whose turn it is to bet, and when it is over."""

from engine.game.commands import Act, Bet, PlaceBets, SitOut, TakeBack
from engine.game.events import PlayerId
from engine.game.money import DOLLAR
from engine.game.refusal import Refused
from engine.game.table import SPOTS, Table
from engine.house.night.nights import Nights
from engine.house.night.terms import Final
from engine.house.play.house import House
from engine.house.room.guests import Guests, Notice
from engine.house.room.table import FIRST_TABLE
from engine.house.store.tables import TableId


class FinalTable:
    """Holds the final table to its rules: kept seats, bets in turn, and a set number of hands."""

    def __init__(self, house: House, guests: Guests, nights: Nights) -> None:
        self._house, self._guests, self._nights = house, guests, nights

    @property
    def begun(self) -> bool:
        """Whether a final table is being played."""
        tonight = self._nights.tonight
        return bool(tonight and tonight.stage == "final" and tonight.final and tonight.final.after_round is not None)

    @property
    def hands_left(self) -> int:
        """The hands that are not yet finished, the one in play among them."""
        table = self._house.table(FIRST_TABLE)
        return self._terms.hands - self.dealt(table) + (1 if table.in_round else 0)

    @property
    def over(self) -> bool:
        """Whether the hands are all played, or fewer than two finalists have chips, or nobody has bet on this one."""
        table = self._house.table(FIRST_TABLE)
        if table.in_round or any(seat.stakes for seat in table.seats):
            return False
        with_chips = [player for player in self._finalists if self._can_bet(player)]
        return self.dealt(table) >= self._terms.hands or len(with_chips) < 2 or not self.bettor(FIRST_TABLE, table)

    def dealt(self, table: Table) -> int:
        """Return how many of the final's hands the final table had dealt when it was as in `table`."""
        return table.round - (self._terms.after_round or 0)

    def runs_at(self, table_id: TableId) -> bool:
        return table_id == FIRST_TABLE and self.begun

    def hand(self, table_id: TableId, table: Table) -> tuple[int, int] | None:
        """Return which hand is being bet on or played, and of how many; None if this is not the final table."""
        if not self.runs_at(table_id):
            return None
        number = self.dealt(table) if table.in_round else self.dealt(table) + 1
        return max(1, min(number, self._terms.hands)), self._terms.hands

    def spot_of(self, player: PlayerId) -> int | None:
        """Return the seat that is kept for a finalist who still has chips, or None for anybody else."""
        if not self.begun or player not in self._finalists:
            return None
        table = self._house.table(FIRST_TABLE)
        playing = self._can_bet(player) or (table.in_round and table.spots_of(player))
        return seats_for(self._terms)[player] if playing else None

    def bettor(self, table_id: TableId, table: Table) -> PlayerId | None:
        """Return the finalist whose turn it is to bet, or None if this table is not waiting for one."""
        if not self.runs_at(table_id) or table.in_round:
            return None
        return next(iter(self._yet_to_bet(table)[1]), None)

    def check(self, command: Act | Bet | PlaceBets | SitOut | TakeBack) -> None:
        """Raise `Refused` for a bet out of turn, and for any attempt to change, take back or skip a bet."""
        table = self._house.table(FIRST_TABLE)
        if isinstance(command, Act) or table.in_round or command.round != table.round + 1:
            return  # the table itself refuses a bet on cards that have been dealt
        if (seat := table.seat(command.player)) and seat.stakes:
            raise Refused("At the final table a bet stands once it is made.")
        if isinstance(command, SitOut):
            raise Refused("At the final table nobody sits out.")
        if command.player != self.bettor(FIRST_TABLE, table):
            raise Refused("At the final table bets are made in turn, and it is not your turn.")

    def pass_over(self, player: PlayerId) -> None:
        """Let this hand go ahead without a finalist's bet, and tell them."""
        self._guests.tell(player, Notice.PASSED_OVER)
        self._house.submit(FIRST_TABLE, SitOut(player, self._house.table(FIRST_TABLE).round + 1))

    def pass_over_latecomers(self) -> None:
        """Pass over any finalist who has sat down again after their turn, or they would bet knowing more."""
        table = self._house.table(FIRST_TABLE)
        if not table.in_round:
            for player in self._yet_to_bet(table)[0]:
                self.pass_over(player)

    @property
    def _terms(self) -> Final:
        assert self._nights.tonight and self._nights.tonight.final
        return self._nights.tonight.final

    @property
    def _finalists(self) -> tuple[PlayerId, ...]:
        return self._nights.tonight.finalists if self._nights.tonight else ()

    def _yet_to_bet(self, table: Table) -> tuple[list[PlayerId], list[PlayerId]]:
        """Return the seated finalists who could still bet, in turn: those before the latest bet, and those after."""
        players = self._terms.players
        first = self.dealt(table) % len(players)
        before: list[PlayerId] = []
        after: list[PlayerId] = []
        for seat in filter(None, map(table.seat, players[first:] + players[:first])):
            if seat.stakes:
                before, after = before + after, []
            elif not seat.ready and self._can_bet(seat.player):
                after.append(seat.player)
        return before, after

    def _can_bet(self, player: PlayerId) -> bool:
        minimum = self._house.table(FIRST_TABLE).rules.min_bet * DOLLAR
        return self._house.balance(player, self._nights.scope_for(FIRST_TABLE)) >= minimum


def seats_for(final: Final) -> dict[PlayerId, int]:
    """Return each finalist's seat. They sit side by side in the middle of the table, in the order of their places."""
    return {player: spot for spot, player in enumerate(final.players, (SPOTS - len(final.players)) // 2)}
