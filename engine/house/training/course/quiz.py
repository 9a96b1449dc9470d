"""A short run of hands with a visible end: a rule's set, or the last test."""

from collections.abc import Sequence
from random import Random

from engine.analysis.strategy.chart import Chart
from engine.analysis.strategy.examples import laid_out, off_the_top
from engine.analysis.strategy.thumbs import Thumb
from engine.game.actions import Action
from engine.game.refusal import Stale
from engine.game.rules import Rules
from engine.game.table import Table
from engine.house.training.course.hands import Exercise


class Quiz:
    """Only the first answer to a hand is marked. After a wrong one, the hand stays until the right move is made."""

    def __init__(self, rules: Rules, chart: Chart, exercises: Sequence[Exercise], chance: Random) -> None:
        self.rules, self.exercises, self._chart, self._chance = rules, exercises, chart, chance
        self.number = 0  # of hands dealt
        self.marks: list[bool] = []
        self.offered: frozenset[Action] = frozenset()  # empty between hands
        self.turn = 0  # an answer names the turn that it was given in, so that none counts twice

    @property
    def exercise(self) -> Exercise:
        return self.exercises[self.number - 1]

    @property
    def finished(self) -> bool:
        return self.number == len(self.exercises) and not self.offered

    @property
    def broken(self) -> list[Thumb]:
        """Return the rules that the wrong answers broke."""
        marked = zip(self.exercises, self.marks, strict=False)
        return list(dict.fromkeys(exercise.thumb for exercise, right in marked if not right))

    def deal(self) -> Table:
        """Move on to the next hand, and return a table that shows it."""
        self.number, self.turn = self.number + 1, self.turn + 1
        hand, self.offered, _ = self.exercise
        return laid_out(off_the_top(self.rules, hand, self.offered), self._chance, self.number)

    def answer(self, turn: int, action: Action) -> bool:
        """Take an answer, and return whether it was right."""
        if turn != self.turn or action not in self.offered:
            raise Stale("That hand has already been answered.")
        wanted = self.exercise.thumb.action
        if len(self.marks) < self.number:
            self.marks.append(action is wanted)
        self.turn, self.offered = turn + 1, frozenset() if action is wanted else frozenset({wanted})
        return action is wanted

    def cost_of(self, action: Action) -> float | None:
        """Return what a move loses on the hand in play, for each unit bet. The chart has no square for insurance."""
        values = self._chart.cells[self.exercise.square].values
        return values[self.exercise.thumb.action] - values[action] if action in values else None
