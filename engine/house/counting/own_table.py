"""The terms of play at a private table, which depend on how its player is counting."""

from engine.analysis.counting.method import CountingMethod
from engine.game.events import PlayerId
from engine.game.money import DOLLAR, Cents, dollars
from engine.game.refusal import Stale
from engine.house.counting.attempts import under_test
from engine.house.counting.methods import method_at
from engine.house.play.house import House
from engine.house.play.venue import Conditions
from engine.house.store.purses import PRIVATE

CASINO = Conditions(totals=False, dealer_pace=True)


class OwnTable:
    """A player's private table. It is always open, and a new bankroll is always to be had."""

    def __init__(self, house: House, player: PlayerId) -> None:
        self._house, self._player = house, player

    def shut(self) -> str:
        return ""

    def allows_coach(self) -> bool:
        return not under_test(self._house.database, self._player)

    def conditions(self) -> Conditions:
        if under_test(self._house.database, self._player):
            return CASINO
        chosen = self._house.preferences.of(self._player)
        return Conditions(not chosen.hide_totals, chosen.dealer_pace)

    def method_at(self, seq: int) -> CountingMethod | None:
        return method_at(self._house.database, self._player, seq)

    def rebuy_on_offer(self) -> Cents:
        return self._house.bankroll_for(self._house.table(self._player).rules)

    def rebuy(self) -> None:
        table, balance = self._house.table(self._player), self._house.balance(self._player, PRIVATE)
        if table.in_round or balance >= table.rules.min_bet * DOLLAR:
            raise Stale(f"You still have {dollars(balance)} to play with.")
        self._house.buy_in(self._player, self._player, self.rebuy_on_offer())


class PracticeVenue(OwnTable):
    """A practice table, which plays out the round that was laid on it and takes no bets."""

    def __init__(self, house: House, player: PlayerId, method: CountingMethod | None) -> None:
        super().__init__(house, player)
        self._method = method

    def method_at(self, seq: int) -> CountingMethod | None:
        return self._method

    def shut(self) -> str:
        return "" if self._house.table(self._player).in_round else "The round is over"
