"""Marking a readiness test from the table's events. It needs the solver, so it runs on a worker."""

from itertools import pairwise
from typing import NamedTuple

from engine.analysis.coach import reasons
from engine.analysis.coach.advice import Position
from engine.analysis.coach.bets import Betting, betting_in, departure, grade_bet, method_of
from engine.analysis.counting.systems import signed
from engine.analysis.simulator.plan import COUNTS, Plan
from engine.game.events import Acted, PlayerId, RoundEnded
from engine.game.money import Cents
from engine.game.table import Step, Table
from engine.house.counting.attempts import CheckAnswer, ReadinessAttempt
from engine.house.counting.reports import ERRORS_KEPT, PASS_MARKS, Error, Marks, Skill
from engine.house.history.digest import give_way
from engine.house.history.rounds import shoe_span, steps
from engine.house.store import purses
from engine.house.store.database import Database


class PlayedRounds(NamedTuple):
    """The rounds that were played in a test."""

    steps: list[Step]  # from the opening of its first shoe to the end of its last whole round
    funds: dict[int, Cents]  # the player's balance before each event that changed it, by its seq

    @property
    def rounds(self) -> int:
        return sum(isinstance(step.event, RoundEnded) for step in self.steps)


def played_rounds(database: Database, player: PlayerId, attempt: ReadinessAttempt) -> PlayedRounds:
    """Return the whole rounds of a test that has ended."""
    assert attempt.last is not None
    taken = list(steps(database, player, shoe_span(database, player, attempt.first - 1)[0], attempt.last))
    while taken and not isinstance(taken[-1].event, RoundEnded):
        taken.pop()
    return PlayedRounds(taken, purses.balances_before(database, player, attempt.first))


class Marking:
    """The marks for each skill, and the errors."""

    def __init__(self, plan: Plan, player: PlayerId, played: PlayedRounds, answers: tuple[CheckAnswer, ...]) -> None:
        self._plan, self._errors = plan, list[Error]()
        self.marks: dict[Skill, Marks] = dict.fromkeys(PASS_MARKS, Marks())
        for answer in answers:
            said = "had lost it" if answer.said is None else f"said {signed(answer.said)}"
            wrong = Error(f"The running count was {signed(answer.running)}. You {said}.", 0)
            self._mark("count", None if answer.said == answer.running else wrong)
        for (_, before), (event, after) in pairwise(played.steps):
            if betting := betting_in(before, event, player):
                self._mark_bet(before, betting, played.funds.get(after.seq, 0))
            elif isinstance(event, Acted) and event.player == player:
                self._mark_play(before, event)
                give_way()

    @property
    def costliest(self) -> tuple[Error, ...]:
        return tuple(sorted(self._errors, key=lambda error: -error.cost)[:ERRORS_KEPT])

    def _mark(self, skill: Skill, error: Error | None) -> None:
        self.marks[skill] = self.marks[skill].plus(right=error is None, cost=error.cost if error else 0)
        if error:
            self._errors.append(error)

    def _mark_bet(self, before: Table, betting: Betting, funds: Cents) -> None:
        """Mark a bet. Too little at a good count costs the edge on the rest, and so does too much at a bad one."""
        from engine.analysis.counting.edges import estimated_edge

        grade = grade_bet(self._plan, before, betting, funds)
        if grade and grade.right:
            self._mark("bets", None)
        elif grade and self._plan.system:
            short = sum(grade.planned.stakes) - sum(betting.stakes)
            edge = estimated_edge(before.rules, self._plan.system, before.unseen)
            self._mark("bets", Error(departure(grade), max(0, round(short * edge))))

    def _mark_play(self, before: Table, acted: Acted) -> None:
        """Mark a play. It is a deviation if the plan leaves the chart here, or the player took an index too soon."""
        from engine.analysis.coach.sums import advise
        from engine.analysis.strategy.basic import basic_strategy

        position, action = Position.before(before, acted, method_of(self._plan)), acted.action
        advice, chart = advise(position), basic_strategy(before.rules)
        assert advice.counted
        indexed = (position.at_count(count, chart, self._plan.deviations) for count in COUNTS)
        deviates = advice.counted.play is not advice.basic or (action is not advice.basic and action in indexed)
        words = f"{reasons.hand_name(position)}: {reasons.plan_says(advice.counted)}, not {reasons.DOING[action]}."
        error = None if action in advice.counted.right else Error(words, advice.grade(action, "basic").cost)
        self._mark("deviations" if deviates else "plays", error)
