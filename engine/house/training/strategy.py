"""The strategy drill in progress: one decision after another, chosen by spaced repetition."""

from dataclasses import dataclass
from random import Random

from engine.analysis.coach.advice import Advice, Grade
from engine.analysis.coach.reasons import Odds
from engine.analysis.strategy.chart import Section
from engine.analysis.strategy.examples import laid_out, off_the_top
from engine.game.actions import Action
from engine.game.events import PlayerId
from engine.game.refusal import Stale
from engine.game.rules import Rules
from engine.game.table import Table
from engine.house.play.house import House
from engine.house.training.repetition import DueSquare, Repetition
from engine.house.training.scores import Score, best_score, keep_if_best
from engine.house.workers.consulting import consult
from engine.house.workers.jobs import Jobs

DRILL = "strategy"  # its best score is the longest streak
_MILESTONE = 10


@dataclass(frozen=True, slots=True)
class Posed:
    """A hand that is asked, with the coach's advice on it and a table that shows it."""

    lesson: DueSquare
    advice: Advice
    odds: Odds
    table: Table


def pose(rules: Rules, lesson: DueSquare) -> tuple[Advice, Odds]:
    """Choose one of a lesson's hands and return the advice on it. This needs the solver.

    It passes over a hand, such as 10,2 against a 4, whose own cards overrule the chart.
    """
    for hand in lesson.hands:
        advice, odds = consult(off_the_top(rules, hand))
        if advice.perfect is advice.basic:
            break
    return advice, odds


def best_streak(house: House, player: PlayerId) -> int:
    best = best_score(house.database, player, DRILL)
    return best.correct if best else 0


class StrategyDrill:
    """Poses the hands that spaced repetition chooses, and marks the answers.

    After a wrong answer the hand stays until the right action is taken. Only the first answer is marked.
    """

    def __init__(
        self,
        house: House,
        jobs: Jobs,
        player: PlayerId,
        repetition: Repetition,
        section: Section | None,
        chance: Random,
    ) -> None:
        self._house, self._jobs, self._player = house, jobs, player
        self._repetition, self._section, self._chance = repetition, section, chance
        self._asked_at = 0.0
        self.posed: Posed | None = None
        self.offered: frozenset[Action] = frozenset()  # empty once the hand has been played right
        self.missed = False  # the first answer to this hand was wrong
        self.turn = 0  # an answer names the turn that it was given in, so that none counts twice
        self.streak = self.right = self.answers = 0

    @property
    def at_milestone(self) -> bool:
        return self.streak > 0 and self.streak % _MILESTONE == 0

    async def deal(self) -> Posed:
        """Move on to the next hand and return it."""
        last = self.posed.lesson.square if self.posed else None
        lesson = self._repetition.next(self._house.now(), self._chance, self._section, last)
        advice, odds = await self._jobs.run_short(pose, self._repetition.rules, lesson)
        self.turn += 1
        self.posed = Posed(lesson, advice, odds, laid_out(advice.position, self._chance, self.turn))
        self.offered, self.missed, self._asked_at = advice.position.offered, False, self._house.uptime()
        return self.posed

    def answer(self, turn: int, action: Action) -> Grade:
        """Grade an answer by the chart. If it is stale or cannot be saved, raise `Refused` and change nothing."""
        if not self.posed or turn != self.turn or action not in self.offered:
            raise Stale("That hand has already been answered.")
        grade = self.posed.advice.grade(action, "basic")
        if not self.missed:
            self._mark(self.posed, right=grade.better is None)
        self.turn += 1
        self.offered = frozenset()
        if grade.better:
            self.offered, self.missed = frozenset({grade.better}), True
        return grade

    def _mark(self, posed: Posed, *, right: bool) -> None:
        house, streak = self._house, self.streak + 1 if right else 0
        cards, seconds = len(posed.advice.position.decision.cards), house.uptime() - self._asked_at
        with house.database.transaction():
            self._repetition.record(posed.lesson.square, cards, right=right, seconds=seconds, now=house.now())
            keep_if_best(house.database, self._player, DRILL, "", Score(streak))
        self.streak, self.right, self.answers = streak, self.right + right, self.answers + 1
