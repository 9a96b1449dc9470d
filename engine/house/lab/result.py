"""What a lab run found, and how it prices a set-up that has changed since."""

import math
from collections.abc import AsyncIterator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from engine.analysis.counting.deviations import Deviation
from engine.analysis.simulator.outlook import Z95, Outlook, differences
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
        same_cards = self.tally.rounds == other.tally.rounds and not any(differences(mine.plan, theirs.plan))
        if same_cards:  # the luck that they share cancels out
            stakes = np.array([[each.plan.bet_at(at) * each.plan.pace for at in COUNTS] for each in (mine, theirs)])
            squares = (np.diff(stakes, axis=0)[0] / DOLLAR) ** 2 @ self.tally.by_count[:, 2]
            return mine.hourly - theirs.hourly, Z95 * math.sqrt(squares) / self.tally.rounds
        return mine.hourly - theirs.hourly, math.hypot(mine.margin * mine.plan.pace, theirs.margin * theirs.plan.pace)

    def score_gain_over(self, other: "RunResult") -> tuple[float, float]:
        """Return how much higher this SCORE is than another result's, and the 95% margin of that."""
        mine, theirs = self.outlook, other.outlook
        return (mine.score or 0) - (theirs.score or 0), math.hypot(mine.score_margin, theirs.score_margin)

    def priced_for(self, draft: Draft) -> tuple["RunResult", tuple[str, ...]]:
        """Return this run priced for a draft; or, unchanged, with the names of the changes that need a new run."""
        setup = read_setup(draft, self.solved)
        changes = tuple(differences(self.setup.plan, setup.plan))
        return self if changes or setup == self.setup else replace(self, setup=setup), changes


async def playing(lab: Lab, draft: Draft, rounds: int) -> AsyncIterator[RunResult]:
    """Play a draft, and yield the run so far a few times a second."""
    study = await lab.study(read_counting(draft))
    setup = read_setup(draft, study.deviations)
    async for tally in lab.tallies(setup.plan, rounds):
        yield RunResult(setup, tally, rounds, study.deviations, study.flat_edge)
