"""The risk of ruin and the spread of a bankroll, for bets that are never resized. This module needs no numba.

These are the usual diffusion formulas (Schlesinger, *Blackjack Attack*), which are close when the bankroll is many top
bets. A player who touches zero stops for good.
"""

import math
from typing import NamedTuple

KELLY_RISK = math.exp(-2)  # the risk of ruin at the bets that grow a bankroll fastest
_FAR_TAIL = -30  # standard deviations, beyond which a normal tail is too small for a float
_HALVINGS = 10  # which find a percentile to within a hundredth of a standard deviation


class BankrollWalk(NamedTuple):
    """A round's mean and standard deviation, in the bankroll's own unit."""

    mean: float
    deviation: float

    def ruin(self, bankroll: float) -> float:
        """Return the chance of ever losing the bankroll."""
        if not self.deviation:
            return 0.0
        return math.exp(-2 * max(0, self.mean) * bankroll / self.deviation**2)

    def bankroll_for(self, risk: float) -> float | None:
        """Return the bankroll that has this risk of ruin, or None for a game that is not won."""
        return -math.log(risk) * self.deviation**2 / (2 * self.mean) if self.mean > 0 else None

    def ruin_within(self, bankroll: float, rounds: float) -> float:
        """Return the chance of losing the bankroll at some time in so many rounds.

        >>> round(BankrollWalk(1.5, 20).ruin_within(60, rounds=16), 3)
        0.355
        """
        return self.chance_at_most(0, bankroll, rounds)

    def chance_at_most(self, money: float, bankroll: float, rounds: float) -> float:
        """Return the chance of having no more than `money` after so many rounds. Those who were ruined have nothing."""
        if not self.deviation or not rounds:
            return float(bankroll + self.mean * rounds <= money)
        drift, scatter = self.mean * rounds, self.deviation * math.sqrt(rounds)
        # Those who end above `money` but touched zero on the way are the mirror image of a start at minus the bankroll.
        weight, mirrored = -2 * self.mean * bankroll / self.deviation**2, (drift - bankroll - money) / scatter
        return min(1, _normal((money - bankroll - drift) / scatter) + math.exp(weight + _log_normal(mirrored)))

    def percentile(self, share: float, bankroll: float, rounds: float) -> float:
        """Return the money that this share of players have at most, after so many rounds. It holds from 1% to 99%."""
        if self.ruin_within(bankroll, rounds) >= share:
            return 0.0
        middle, reach = bankroll + self.mean * rounds, 4 * self.deviation * math.sqrt(rounds)
        low, high = max(0, middle - reach), middle + reach
        for _ in range(_HALVINGS):
            money = (low + high) / 2
            low, high = (money, high) if self.chance_at_most(money, bankroll, rounds) < share else (low, money)
        return (low + high) / 2


def _normal(z: float) -> float:
    return math.erfc(-z / math.sqrt(2)) / 2


def _log_normal(z: float) -> float:
    return math.log(_normal(z)) if z > _FAR_TAIL else -z * z / 2 - math.log(-z * math.sqrt(math.tau))
