"""What a simulation means for someone with a bankroll. This module needs no numba."""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.analysis.simulator.plan import COUNTS, Plan
from engine.analysis.simulator.tally import Tally
from engine.game.money import DOLLAR, Cents

Z95 = 1.96  # standard errors either side that hold the truth 19 times in 20
PATH_ROUNDS = 50_000
PATH_STRIDE = 500  # rounds between a path's points
PERCENTILES = (5, 25, 50, 75, 95)

Paths = NDArray[np.int64]  # a row for each: the bankroll at the start and after every `PATH_STRIDE` rounds


class AtCount(NamedTuple):
    at: int
    share: float  # of all rounds
    advantage: float | None  # per unit of the first bet; None where the plan sits out
    margin: float  # of the advantage, at 95%


@dataclass(frozen=True)
class Outlook:
    """Money is in cents. A round is one that is dealt at the table, whether the player bets on it or sits out."""

    plan: Plan
    tally: Tally
    bankroll: Cents
    pace: int  # rounds an hour

    @property
    def margin(self) -> float:
        """Half the 95% confidence interval of a round's result."""
        return Z95 * self.tally.std_error

    @property
    def hourly(self) -> float:
        return self.tally.mean * self.pace

    @property
    def hourly_deviation(self) -> float:
        return self.tally.deviation * math.sqrt(self.pace)

    @property
    def share_played(self) -> float:
        return sum(each.share for each in self.by_count if self.plan.bet_at(each.at))

    @property
    def wagered(self) -> float:
        """The first bets of an average round."""
        return sum(each.share * self.plan.bet_at(each.at) for each in self.by_count)

    @property
    def advantage(self) -> float:
        return self.tally.mean / self.wagered if self.wagered else 0.0

    def risk_of_ruin(self, error: float = 0) -> float:
        """The chance of ever losing the bankroll with these bets, were a round worth `error` more than it seems.

        This is the usual diffusion formula, which is close when the bankroll is many top bets.
        """
        if not self.tally.deviation:
            return 0.0
        return math.exp(-2 * max(0, self.tally.mean + error) * self.bankroll / self.tally.deviation**2)

    @property
    def n0(self) -> float | None:
        """The rounds after which the expected win equals one standard deviation. A losing plan has none."""
        return (self.tally.deviation / self.tally.mean) ** 2 if self.tally.mean > 0 else None

    @property
    def score(self) -> float | None:
        """The win in 100 rounds, were the bets scaled to grow a $10,000 bankroll fastest."""
        return 100 * 10_000 * DOLLAR / self.n0 if self.n0 else None

    @property
    def by_count(self) -> list[AtCount]:
        """Only the counts that came up."""
        found, total = [], self.tally.rounds
        for count, (rounds, won, squares) in zip(COUNTS, self.tally.by_count.tolist(), strict=True):
            if rounds and (bet := self.plan.bet_at(count)):
                variance = max(0, squares / rounds - (won / rounds) ** 2)
                found.append(AtCount(count, rounds / total, won / rounds / bet, Z95 * (variance / rounds) ** 0.5 / bet))
            elif rounds:
                found.append(AtCount(count, rounds / total, None, 0))
        return found


def bankroll_paths(nets: NDArray[np.int32], bankroll: Cents) -> Paths:
    """Cut simulated rounds into careers of `PATH_ROUNDS`. One that loses the bankroll stays at nothing."""
    careers = nets[: len(nets) - len(nets) % PATH_ROUNDS].reshape(-1, PATH_ROUNDS)
    money: Paths = bankroll + careers.cumsum(axis=1, dtype=np.int64)
    money[np.minimum.accumulate(money, axis=1) <= 0] = 0
    return np.hstack((np.full((len(money), 1), bankroll), money[:, PATH_STRIDE - 1 :: PATH_STRIDE]))
