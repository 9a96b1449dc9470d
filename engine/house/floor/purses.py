"""Guests' chips at the shared tables: first stacks, rebuys, gifts, and the change to and from a night's chips."""

from collections.abc import Iterable

from engine.game.events import PlayerId
from engine.game.money import DOLLAR, Cents
from engine.house.night.nights import Nights
from engine.house.night.standings import Standings
from engine.house.play.house import House, NewShoe
from engine.house.room.guests import Guests, Notice
from engine.house.room.table import SharedTable, TableTerms
from engine.house.store import purses
from engine.house.store.purses import SHARED, Scope


class Purses:
    """Reads guests' chips, and gives them stacks and rebuys."""

    def __init__(self, house: House, guests: Guests, nights: Nights, standings: Standings) -> None:
        self._house, self._database = house, house.database
        self._guests, self._nights, self._standings = guests, nights, standings

    @property
    def stack(self) -> Cents:
        """What a guest starts with, which is also the size of a gift from the host."""
        return self._stack_in(self._nights.scope)

    def chips(self, player: PlayerId) -> Cents | None:
        """Return a guest's chips for tonight, or for open play; None if they have not been given a stack."""
        return purses.balance(self._database, player, self._nights.scope)

    def chips_at(self, shared: SharedTable, player: PlayerId) -> Cents | None:
        """Return the chips that a guest would play with at this table; None if they have not been given a stack."""
        return purses.balance(self._database, player, self._house.scope(shared.id))

    def chips_of_seated(self, shared: SharedTable) -> dict[PlayerId, Cents]:
        """Return the chips of each guest who is seated at this table."""
        seated = [seat.player for seat in self._house.table(shared.id).seats]
        query = f"SELECT player, balance FROM purses WHERE scope = ? AND player IN ({', '.join('?' * len(seated))})"
        return dict(self._database.run(query, (self._house.scope(shared.id), *seated)).fetchall())

    def open(self, players: Iterable[PlayerId], scope: Scope) -> None:
        """Give a first stack to each of these guests who has not had one in this scope."""
        newcomers = [player for player in players if purses.balance(self._database, player, scope) is None]
        if newcomers:
            with self._database.transaction():
                for player in newcomers:
                    purses.buy_in(self._database, player, scope, self._stack_in(scope), self._house.now())
            self._standings.recount(newcomers)

    def rebuy_for(self, shared: SharedTable, player: PlayerId) -> Cents:
        """Return what a guest with no chips left may take without asking the host, which may be nothing."""
        scope, tonight = self._house.scope(shared.id), self._nights.tonight
        if scope == SHARED:
            return self._house.bankroll_for(self._house.table(shared.id).rules)
        if tonight and scope == tonight.scope and purses.own_rebuys(self._database, player, scope) < tonight.rebuys:
            return tonight.stack
        return 0

    def rebuy(self, shared: SharedTable, player: PlayerId, amount: Cents) -> None:
        self._standings.recount([player])
        self._house.buy_in(shared.id, player, amount)

    def give(self, player: PlayerId) -> None:
        """Add a stack from the host, which leaves the guest's own rebuys as they were."""
        with self._database.transaction():
            purses.buy_in(self._database, player, self._nights.scope, self.stack, self._house.now(), gift=True)
            self._guests.tell(player, Notice.GIFT)
        self._standings.recount([player])

    def out_of_chips(self, shared: SharedTable, player: PlayerId) -> bool:
        """Return whether a guest can neither make this table's minimum bet nor take a rebuy."""
        chips = self.chips_at(shared, player)
        short = chips is not None and chips < self._house.table(shared.id).rules.min_bet * DOLLAR
        return short and not self.rebuy_for(shared, player)

    def change_over(self, shared: SharedTable) -> None:
        """Between rounds, put a table on the rules and the chips that it should have. Waiting bets go back."""
        table, scope = self._house.table(shared.id), self._nights.scope_for(shared.id)
        new_chips = scope != self._house.scope(shared.id)
        if table.in_round or not (new_chips or table.rules != shared.settings.rules):
            return
        self.open([seat.player for seat in table.seats], scope)
        if table.rules != shared.settings.rules:
            before = TableTerms(rules=table.rules, clock=shared.settings.clock)
            self._guests.note_terms([seat.player for seat in table.seats], before)
        for seat in table.seats:
            if new_chips and scope == self._nights.scope:  # a final's chips come with a notice of their own
                self._guests.tell(seat.player, Notice.OPEN_PLAY if scope == SHARED else Notice.NEW_CHIPS)
            elif seat.stakes:
                self._guests.tell(seat.player, Notice.NEW_RULES)
        self._house.submit(shared.id, NewShoe(shared.settings.rules, scope))

    def _stack_in(self, scope: Scope) -> Cents:
        latest = self._nights.latest
        return latest.stack if latest and scope != SHARED else self._house.defaults.bankroll
