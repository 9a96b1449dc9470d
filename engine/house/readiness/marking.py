"""Marking a readiness test from the table's events. It needs the solver, so it runs on a worker."""

from itertools import pairwise

from engine.analysis.coach.advice import Position
from engine.analysis.coach.bets import BetChoice, betting_in, grade_bet
from engine.analysis.simulator.plan import COUNTS, Plan
from engine.analysis.strategy.chart import square
from engine.game.events import Acted, PlayerId
from engine.game.table import Step, Table
from engine.house.counting.attempts import CheckAnswer, ReadinessAttempt
from engine.house.counting.reports import (
    ERRORS_KEPT,
    PASS_MARKS,
    BetError,
    CountError,
    MarkedError,
    Marks,
    PlayError,
    Skill,
)
from engine.house.history.rounds import shoe_span, steps
from engine.house.store.database import Database
from engine.house.workers.pool import give_way


def played_steps(database: Database, player: PlayerId, attempt: ReadinessAttempt) -> list[Step]:
    """Return the steps of a test that has ended, from the opening of its first shoe, without an unfinished round."""
    assert attempt.last is not None
    taken = list(steps(database, player, shoe_span(database, player, attempt.first - 1)[0], attempt.last))
    while taken and (taken[-1].table.in_round or any(seat.stakes for seat in taken[-1].table.seats)):
        taken.pop()
    return taken


class Marking:
    """The marks for each skill, and the errors."""

    def __init__(self, plan: Plan, player: PlayerId, played: list[Step], answers: tuple[CheckAnswer, ...]) -> None:
        self._plan = plan
        self._errors: dict[Skill, list[MarkedError]] = {skill: [] for skill in PASS_MARKS}
        self.marks: dict[Skill, Marks] = dict.fromkeys(PASS_MARKS, Marks())
        for said, running, aces in answers:
            self._mark("count", None if said == running else CountError(running, said, aces=aces))
        for (_, before), (event, _) in pairwise(played):
            if betting := betting_in(before, event, player):
                self._mark_bet(before, betting)
            elif isinstance(event, Acted) and event.player == player:
                self._mark_play(before, event)
                give_way()

    @property
    def costliest(self) -> tuple[MarkedError, ...]:
        """Return the costliest errors of each skill in turn, so that no skill's crowd out another's."""
        ranked = (sorted(errors, key=lambda error: -error.cost) for errors in self._errors.values())
        return tuple(error for errors in ranked for error in errors[:ERRORS_KEPT])

    def _mark(self, skill: Skill, error: MarkedError | None) -> None:
        self.marks[skill] = self.marks[skill].plus(right=error is None, cost=error.cost if error else 0)
        if error:
            self._errors[skill].append(error)

    def _mark_bet(self, before: Table, betting: BetChoice) -> None:
        """Mark a bet. Too little at a good count costs the edge on the rest, and so does too much at a bad one."""
        from engine.analysis.counting.edges import estimated_edge

        grade = grade_bet(self._plan, before, betting)
        if grade.right:
            self._mark("bets", None)
            return
        assert self._plan.method
        short = sum(grade.planned.stakes) - sum(betting.stakes)
        edge = estimated_edge(before.rules, self._plan.method.betting_system, before.unseen)
        self._mark("bets", BetError(grade.at, grade.planned, betting, max(0, round(short * edge))))

    def _mark_play(self, before: Table, acted: Acted) -> None:
        """Mark a play. It is a deviation if the plan leaves the chart here, or the player took an index too soon."""
        from engine.analysis.coach.advising import advise
        from engine.analysis.strategy.basic import basic_strategy

        position, action = Position.before(before, acted, self._plan.method), acted.action
        advice, chart = advise(position), basic_strategy(before.rules)
        assert advice.counted and advice.counted.at is not None
        indexed = (position.at_count(count, chart, self._plan.deviations) for count in COUNTS)
        deviates = advice.counted.play is not advice.basic or (action is not advice.basic and action in indexed)
        place, cost = square(position.decision, position.offered), advice.grade(action, "basic").cost
        error = PlayError(place, advice.counted.at, advice.counted.play, action, cost)
        self._mark("deviations" if deviates else "plays", None if action in advice.counted.right else error)
