"""All that the lab's page shows, as one value."""

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Literal, NamedTuple

from engine.analysis.counting.deviations import Deviation
from engine.analysis.counting.instructions import Instruction, instructions
from engine.analysis.simulator.plan import Plan
from engine.game.refusal import Refused
from engine.house.lab.draft import Draft
from engine.house.lab.reading import Wish, read_setup
from engine.house.lab.result import Result
from engine.house.lab.runner import Progress
from engine.house.lab.shelf import Papers
from engine.house.lab.studies import Findings
from engine.house.workers.lab import Study


class Card(NamedTuple):
    """What a counter learns by heart."""

    bets: Plan  # without its deviations, bankroll or pace
    instructions: tuple[Instruction, ...]


class Reading(NamedTuple):
    """What was made of the draft."""

    problem: str = ""  # why it makes no sense
    changes: tuple[str, ...] = ()  # since the last run, which call for a new one
    card: Card | None = None  # once the solver has answered


class Fit(NamedTuple):
    """How the request for the best ramp stands."""

    waiting: bool = False  # for a run
    failure: str = ""
    wish: Wish | None = None  # that the bets on the form were fitted to
    replaced: Draft | None = None  # the draft whose ramp they replaced


@dataclass(frozen=True)
class View:
    papers: Papers
    reading: Reading
    progress: Progress
    findings: Findings
    fit: Fit
    stored: bool  # whether the papers are in the store
    plans: int  # how many are saved

    @property
    def draft(self) -> Draft:
        return self.papers.draft

    @property
    def saved(self) -> bool:
        """Return whether the draft is just as it was saved."""
        return self.papers.draft == self.papers.origin

    @property
    def current(self) -> Result | None:
        """Return the last result, if it is that of the draft as it now stands."""
        return None if self.reading.problem or self.reading.changes else self.papers.result

    @property
    def compared(self) -> dict[str, Result]:
        """Return the results on show by their letters: A is the kept one if there is one, and the latest follows."""
        return dict(zip("AB", filter(None, (self.papers.kept, self.papers.result)), strict=False))

    @property
    def study(self) -> Study | None:
        """Return what the solver says about the draft's count, once it has answered."""
        return self.findings.current

    @cached_property
    def in_use(self) -> frozenset[Deviation]:
        """Return those of the solver's deviations that the draft uses."""
        return frozenset(self.draft.in_use(self.study.deviations if self.study else ()))

    @property
    def state(self) -> Literal["empty", "running", "stale", "stopped", "done"]:
        if self.progress.activity != "idle":
            return "running"
        if not self.papers.result:
            return "empty"
        if not self.current:
            return "stale"
        return "done" if self.current.complete else "stopped"


def read(papers: Papers, findings: Findings) -> tuple[Papers, Reading]:
    """Return the papers with their result priced for the draft where that can be done, and what the draft means."""
    draft, study, changes = papers.draft, findings.current, tuple[str, ...]()
    try:
        plan = read_setup(draft, study.deviations if study else ()).plan
        if papers.result:
            result, changes = papers.result.priced_for(draft)
            papers = replace(papers, result=result)
    except Refused as refusal:
        return papers, Reading(str(refusal))
    if not study:
        return papers, Reading(changes=changes)
    bets = replace(plan, deviations=(), bankroll=Plan.bankroll, pace=Plan.pace)
    return papers, Reading("", changes, Card(bets, _instructions(study, plan.deviations)))


@lru_cache(maxsize=16)
def _instructions(study: Study, deviations: tuple[Deviation, ...]) -> tuple[Instruction, ...]:
    return tuple(instructions(study.counting.rules, study.chart, deviations))
