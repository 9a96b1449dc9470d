"""What the side bets on a slip are expected to cost, given the cards seen from this shoe."""

from typing import NamedTuple

from engine.analysis.solver.side_bets import side_edge
from engine.game.money import Cents
from engine.game.side_bets import SideBet, side_bets_of
from engine.game.table import Table
from engine.house.play.slip import Slip


class SidePrice(NamedTuple):
    bet: SideBet
    stake: Cents  # on all of the player's spots; 0 if the bet is not made
    edge: float  # the house's share of the stake


class SidePrices:
    """Works each edge out once for a round, however often the slip changes."""

    def __init__(self) -> None:
        self._shoe: tuple[str, int] | None = None
        self._edges: dict[SideBet, float] = {}

    def of(self, table: Table, slip: Slip, *, every: bool) -> tuple[SidePrice, ...]:
        """Return the price of each side bet on the slip or, with `every`, of each that the table takes."""
        if (shoe := (table.fingerprint, table.dealt)) != self._shoe:
            self._shoe, self._edges = shoe, {}
        prices = []
        for bet in side_bets_of(table.rules):
            stake = sum(wager.sides.get(bet, 0) for wager in slip.wagers)
            if stake or every:
                if bet not in self._edges:
                    self._edges[bet] = side_edge(table.rules, bet, table.unseen_cards)
                prices.append(SidePrice(bet, stake, self._edges[bet]))
        return tuple(prices)
