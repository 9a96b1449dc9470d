"""All that the lab's page shows, as one value."""

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Literal, NamedTuple

from engine.analysis.counting.deviations import Deviation
from engine.analysis.counting.instructions import Instruction, instructions
from engine.analysis.simulator.best_ramp import FittedRamp
from engine.analysis.simulator.outlook import PlanChange
from engine.analysis.simulator.plan import Plan
from engine.game.refusal import Refused
from engine.house.lab.draft import Draft
from engine.house.lab.reading import RampGoal, read_setup
from engine.house.lab.result import RunResult
from engine.house.lab.runner import RunProgress
from engine.house.lab.saved_plans import StoredPlan
from engine.house.lab.studies import Findings
from engine.house.workers.lab import Study


class CribSheet(NamedTuple):
    """The bets and deviations of a plan, as they are printed for a counter to learn."""

    bets: Plan  # without its deviations, bankroll or pace
    deviations: tuple[Deviation, ...]
    instructions: tuple[Instruction, ...]


class DraftReading(NamedTuple):
    """The result of reading the draft: its problem, or else its crib sheet and whether it needs a new run."""

    problem: str = ""  # why it makes no sense
    changes: tuple[PlanChange, ...] = ()  # since the last run, which call for a new one
    card: CribSheet | None = None  # once the solver has answered


class Fit(NamedTuple):
    """The state of a request for the best ramp."""

    waiting: bool = False  # for a run, or for the ramp to be worked out
    failure: str = ""
    goal: RampGoal | None = None  # of the latest request, until the draft changes
    found: FittedRamp | None = None  # for that goal
    filled_in: bool = False  # which it is not if it misses the goal and the bets on the form are safer
    replaced: Draft | None = None  # the draft whose ramp they replaced


@dataclass(frozen=True)
class LabView:
    held: StoredPlan
    reading: DraftReading
    progress: RunProgress
    sweeping: RunProgress
    findings: Findings
    fit: Fit
    stored: bool  # whether the plan in hand is in the store
    plans: int  # how many are saved
    saves: int  # counts the changes to the saved plans

    @property
    def draft(self) -> Draft:
        return self.held.draft

    @property
    def saved(self) -> bool:
        """Return whether the draft is just as it was saved."""
        return self.held.draft == self.held.origin

    @property
    def current(self) -> RunResult | None:
        """Return the last result, if it is that of the draft as it now stands."""
        return None if self.reading.problem or self.reading.changes else self.held.result

    @property
    def compared(self) -> dict[str, RunResult]:
        """Return the results on show by their letters: A is the kept one if there is one, and the latest follows."""
        return dict(zip("AB", filter(None, (self.held.kept, self.held.result)), strict=False))

    @property
    def study(self) -> Study | None:
        """Return what the solver says about the draft's count, once it has answered."""
        return self.findings.current

    @cached_property
    def in_use(self) -> frozenset[Deviation]:
        """Return those of the known deviations that the draft uses."""
        return frozenset(self.draft.in_use(self.study.deviations if self.study else ()))

    @property
    def sweep_is_stale(self) -> bool:
        """Return whether the last sweep is of another set-up than the draft."""
        sweep, card = self.held.sweep, self.reading.card
        return bool(sweep and card and not sweep.is_for(card.bets, self.draft))

    @property
    def state(self) -> Literal["empty", "running", "stale", "stopped", "done"]:
        if self.progress.running or self.fit.waiting:
            return "running"
        if not self.held.result:
            return "empty"
        if not self.current:
            return "stale"
        return "done" if self.current.complete else "stopped"


def read(held: StoredPlan, findings: Findings) -> tuple[StoredPlan, DraftReading]:
    """Return the plan with its result priced for its draft where that can be done, and what the draft means."""
    draft, study, changes = held.draft, findings.current, tuple[PlanChange, ...]()
    try:
        plan = read_setup(draft, study.deviations if study else ()).plan
        if held.result:
            result, changes = held.result.priced_for(draft)
            held = replace(held, result=result)
    except Refused as refusal:
        return held, DraftReading(str(refusal))
    if not study:
        return held, DraftReading(changes=changes)
    bets = replace(plan, deviations=(), bankroll=Plan.bankroll, pace=Plan.pace)
    return held, DraftReading("", changes, CribSheet(bets, plan.deviations, _instructions(study, plan.deviations)))


@lru_cache(maxsize=16)
def _instructions(study: Study, deviations: tuple[Deviation, ...]) -> tuple[Instruction, ...]:
    return tuple(instructions(study.counting.rules, study.chart, deviations))
