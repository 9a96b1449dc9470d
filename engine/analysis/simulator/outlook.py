"""What a plan is worth: its bets, priced on a simulation's tally. This module needs no numba."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum, auto
from functools import cached_property
from itertools import accumulate, groupby, pairwise
from typing import NamedTuple

import numpy as np

from engine.analysis.simulator.plan import COUNTS, Plan
from engine.analysis.simulator.risk import BankrollWalk
from engine.analysis.simulator.tally import Tally
from engine.game.money import DOLLAR, Cents

Z95 = 1.96  # standard errors either side that hold the truth 19 times in 20
_LOW_TAIL, _HIGH_TAIL = 0.2, 0.04  # the shares of rounds that a table's first and last rows gather, bets allowing


class AtCount(NamedTuple):
    at: int
    share: float  # of all rounds
    advantage: float | None  # per unit of the first bets; None where the plan sits out
    margin: float  # of the advantage, at 95%


class CountRow(NamedTuple):
    """A row of the table by count."""

    at: int
    reach: int  # -1 if it also stands for the counts below, 1 for those above, or else 0
    share: float  # of all rounds
    advantage: float | None  # per unit of the first bets; None where the plan sits out
    bet: Cents  # on each spot
    spots: int
    winnings: float | None  # its share of the plan's net win, negative where it loses; None if the plan does not win


class PlanChange(StrEnum):
    """A way in which two plans differ that changes the cards dealt, or their count."""

    RULES = auto()
    OTHERS = auto()
    COUNT = auto()
    DEVIATIONS = auto()
    LEAVING = auto()
    SITTING_OUT = auto()
    SPOTS = auto()


@dataclass(frozen=True)
class Outlook:
    """Money is in cents. A round is one that is dealt at the table, whether the player bets on it or sits out.

    The tally may come from any plan that deals the same cards, which `differences` checks.
    """

    plan: Plan
    tally: Tally

    @cached_property
    def walk(self) -> BankrollWalk:
        """Return the mean and standard deviation of a round's result."""
        bets = np.array([self.plan.bet_at(count) / DOLLAR for count in COUNTS])
        _, won, squares = self.tally.by_count.T / self.tally.rounds
        mean = float(bets @ won)
        return BankrollWalk(mean, math.sqrt(max(0, bets**2 @ squares - mean**2)))

    @property
    def margin(self) -> float:
        """Return half the 95% confidence interval of a round's mean, with each round taken as a sample."""
        return Z95 * self.walk.deviation / math.sqrt(self.tally.rounds)

    @property
    def hourly(self) -> float:
        return self.walk.mean * self.plan.pace

    @property
    def hourly_deviation(self) -> float:
        return self.walk.deviation * math.sqrt(self.plan.pace)

    @cached_property
    def share_played(self) -> float:
        return sum(each.share for each in self.by_count if each.advantage is not None)

    @cached_property
    def wagered(self) -> float:
        """Return the first bets of an average round, over all spots."""
        return sum(each.share * self.plan.bet_at(each.at) * self.plan.spots_at(each.at) for each in self.by_count)

    @property
    def advantage(self) -> float:
        """Return the winnings as a share of the first bets."""
        return self.walk.mean / self.wagered if self.wagered else 0.0

    def risk_of_ruin(self, error: float = 0) -> float:
        """Return the chance of ever losing the plan's bankroll, were a round worth `error` more than it seems."""
        return self.walk._replace(mean=self.walk.mean + error).ruin(self.plan.bankroll)

    @property
    def n0(self) -> float | None:
        """Return the rounds after which the expected win equals one standard deviation. A losing plan has none."""
        return (self.walk.deviation / self.walk.mean) ** 2 if self.walk.mean > 0 else None

    @property
    def score(self) -> float | None:
        """Return the win in 100 rounds, were the bets scaled to grow a $10,000 bankroll fastest."""
        return 100 * 10_000 * DOLLAR / self.n0 if self.n0 else None

    @property
    def score_margin(self) -> float:
        """Return half the 95% confidence interval of SCORE, which goes as the square of the mean."""
        return 2 * self.score * self.margin / self.walk.mean if self.score else 0.0

    @cached_property
    def by_count(self) -> list[AtCount]:
        """Return the frequency and advantage of each count that came up."""
        found, total = [], self.tally.rounds
        for count, (rounds, won, squares) in zip(COUNTS, self.tally.by_count.tolist(), strict=True):
            if rounds and (staked := self.plan.spots_at(count) * DOLLAR):
                error = math.sqrt(max(0, squares / rounds - (won / rounds) ** 2) / rounds)
                found.append(AtCount(count, rounds / total, won / rounds / staked, Z95 * error / staked))
            elif rounds:
                found.append(AtCount(count, rounds / total, None, 0))
        return found

    @cached_property
    def table(self) -> list[CountRow]:
        """Return the table by count, lowest first. The counts at each end share a row, as far as they share a bet."""
        plan, counts = self.plan, self.by_count
        stakes = {each.at: (plan.bet_at(each.at), plan.spots_at(each.at)) for each in counts}
        steps = [(below, above) for below, above in pairwise(stakes) if stakes[below] != stakes[above]]
        up_to = dict(zip(stakes, accumulate(each.share for each in counts), strict=True))
        low = min([next(at for at in up_to if up_to[at] >= _LOW_TAIL), *(below for below, _ in steps)])
        high = max([next(at for at in up_to if up_to[at] > 1 - _HIGH_TAIL), *(above for _, above in steps)])
        rows = groupby(counts, lambda each: max(low, min(each.at, high)))
        return [self._row(at, list(alike)) for at, alike in rows]

    def _row(self, at: int, counts: list[AtCount]) -> CountRow:
        bet, spots, share = self.plan.bet_at(at), self.plan.spots_at(at), sum(each.share for each in counts)
        edge = sum(each.share * (each.advantage or 0) for each in counts) / share
        winnings = share * edge * bet * spots / self.walk.mean if self.walk.mean > 0 else None
        reach = 0
        if len(counts) > 1:
            reach = -1 if counts[0].at < at else 1
        return CountRow(at, reach, share, edge if spots else None, bet, spots, winnings)


def differences(played: Plan, plan: Plan) -> Iterator[PlanChange]:
    """Yield whatever keeps a run of one plan from pricing another.

    >>> from dataclasses import replace
    >>> from engine.analysis.simulator.plan import flat
    >>> from engine.game import Rules
    >>> list(differences(flat(Rules()), replace(flat(Rules(min_bet=25)), others=2, pace=60)))
    [<PlanChange.OTHERS: 'others'>]
    """
    if played.rules.terms != plan.rules.terms:
        yield PlanChange.RULES
    if played.others != plan.others:
        yield PlanChange.OTHERS
    if _counting(played) != _counting(plan):
        yield PlanChange.COUNT
        return  # all that follows is measured in it
    if played.rules.terms == plan.rules.terms and _plays(played) != _plays(plan):
        yield PlanChange.DEVIATIONS
    if played.leave_below != plan.leave_below:
        yield PlanChange.LEAVING
    elif any(bool(played.spots_at(count)) != bool(plan.spots_at(count)) for count in COUNTS):
        yield PlanChange.SITTING_OUT
    elif any(played.spots_at(count) != plan.spots_at(count) for count in COUNTS):
        yield PlanChange.SPOTS


def _counting(plan: Plan) -> object:
    if not plan.system:
        return None
    return plan.system.tags, plan.ace_side_count, plan.system.balanced and (plan.rounding, plan.deck_estimate)


def _plays(plan: Plan) -> object:
    return {(each.square, each.index, each.above, each.below) for each in plan.deviations}
