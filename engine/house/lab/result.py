"""What a lab run found, and how it prices a set-up that has changed since."""

import math
from collections.abc import AsyncIterator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from engine.analysis.counting.deviations import Deviation
from engine.analysis.simulator.outlook import Z95, Outlook, PlanChange, differences
from engine.analysis.simulator.plan import COUNTS
from engine.analysis.simulator.tally import Tally
from engine.game.money import DOLLAR
from engine.house.lab.draft import Draft
from engine.house.lab.reading import LabSetup, read_counting, read_setup
from engine.house.workers.lab import Lab


@dataclass(frozen=True)
class RunResult:
    """A run so far, with the latest set-up that it can price."""

    setup: LabSetup
    tally: Tally
    wanted: int  # rounds
    solved: tuple[Deviation, ...]  # all that the solver derived for the run's rules and count
    flat_edge: float  # the player's, with flat bets and no count, from a fresh shoe

    @cached_property
    def outlook(self) -> Outlook:
        return Outlook(self.setup.plan, self.tally)

    @property
    def complete(self) -> bool:
        return self.tally.rounds >= self.wanted

    @property
    def trip_risk(self) -> float:
        """Return the chance of losing the trip's money at some time during the trip."""
        return self.outlook.walk.ruin_within(self.setup.trip_money, self.setup.trip_hours * self.setup.plan.pace)

    @property
    def bankroll_needed(self) -> float | None:
        """Return the bankroll that has the risk of ruin that the player accepts. A losing plan has none."""
        return self.outlook.walk.bankroll_for(self.setup.risk)

    def hourly_gain_over(self, other: "RunResult") -> tuple[float, float]:
        """Return how much more this wins in an hour than another result, and the 95% margin of that."""
        mine, theirs = self.outlook, other.outlook
        return mine.hourly - theirs.hourly, _margin_between(mine, mine.plan.pace, theirs, theirs.plan.pace)

    def merit_gain_over(self, other: "RunResult") -> tuple[float, float]:
        """Return how much more this wins for each standard deviation than another result, and the 95% margin of that.

        SCORE goes as the square of this figure, and so has a lopsided margin that would flatter the luckier run.
        """
        mine, theirs = self.outlook, other.outlook
        my_scale, their_scale = 1 / mine.walk.deviation, 1 / theirs.walk.deviation
        gain = my_scale * mine.walk.mean - their_scale * theirs.walk.mean
        return gain, _margin_between(mine, my_scale, theirs, their_scale)

    def priced_for(self, draft: Draft) -> tuple["RunResult", tuple[PlanChange, ...]]:
        """Return this run priced for a draft; or, unchanged, with the names of the changes that need a new run."""
        setup = read_setup(draft, self.solved)
        changes = tuple(differences(self.setup.plan, setup.plan))
        return self if changes or setup == self.setup else replace(self, setup=setup), changes


def _margin_between(one: Outlook, scale: float, other: Outlook, other_scale: float) -> float:
    """Return the 95% margin of the difference between two runs' mean results, each times its scale.

    Every run has the same seed. So where two plans deal the same cards, the shorter run is the start of the longer, and
    the luck that they share cancels out.
    """
    squared = (scale * one.margin) ** 2 + (other_scale * other.margin) ** 2
    if not any(differences(one.plan, other.plan)):
        longer = max(one.tally, other.tally, key=lambda tally: tally.rounds)
        bets, other_bets = np.array([[each.plan.bet_at(at) / DOLLAR for at in COUNTS] for each in (one, other)])
        _, won, squares = longer.by_count.T / longer.rounds
        covariance = (bets * other_bets) @ squares - (bets @ won) * (other_bets @ won)
        squared -= 2 * Z95**2 * scale * other_scale * covariance / longer.rounds
    return math.sqrt(max(0, squared))


async def playing(lab: Lab, draft: Draft, rounds: int) -> AsyncIterator[RunResult]:
    """Play a draft, and yield the run so far a few times a second."""
    study = await lab.study(read_counting(draft))
    setup = read_setup(draft, study.deviations)
    async for tally in lab.tallies(setup.plan, rounds):
        yield RunResult(setup, tally, rounds, study.deviations, study.flat_edge)
