"""A short run of hands with a visible end: a rule's set, or the last test."""

from dataclasses import dataclass, replace
from random import Random
from typing import Self

from engine.analysis.strategy.examples import laid_out, off_the_top
from engine.analysis.strategy.thumbs import Thumb, Thumbs
from engine.game.actions import Action
from engine.game.money import DOLLAR, Cents
from engine.game.refusal import Stale
from engine.game.rules import Rules
from engine.game.table import Table
from engine.house.training.course.hands import TEST_PASS_MARK, Exercise
from engine.house.training.course.outline import TEST, Chapter

BET: Cents = 100 * DOLLAR  # since every price in the course is for $100


@dataclass(frozen=True, slots=True)
class Quiz:
    """Only the first answer to a hand is marked. After a wrong one, the hand stays until the right move is made."""

    chapter: Chapter
    rules: Rules
    thumbs: Thumbs  # all of the table's
    exercises: tuple[Exercise, ...]
    seed: int  # for the suits and the pictures
    begun: bool = False
    answers: tuple[Action, ...] = ()  # the first to each hand
    played: int = 0  # hands on which the right move has been made, at once or in the end

    @property
    def finished(self) -> bool:
        return self.played == len(self.exercises)

    @property
    def failed(self) -> bool:
        """Return whether this is the last test, and has too few right."""
        return self.chapter == TEST and sum(self.marks) < TEST_PASS_MARK

    @property
    def exercise(self) -> Exercise:
        """Return the hand in play."""
        return self.exercises[self.played]

    @property
    def slip(self) -> Action | None:
        """Return the wrong answer that was given to the hand in play, if one was."""
        return self.answers[-1] if len(self.answers) > self.played else None

    @property
    def turn(self) -> int:
        """Return a number that grows with every answer. An answer names its turn, so that none counts twice."""
        return len(self.answers) + self.played

    @property
    def marks(self) -> list[bool]:
        return [answer is each.thumb.action for each, answer in zip(self.exercises, self.answers, strict=False)]

    @property
    def broken(self) -> set[Thumb]:
        """Return the rules that the wrong answers broke."""
        return {each.thumb for each, right in zip(self.exercises, self.marks, strict=False) if not right}

    def table(self) -> Table:
        """Return a table that shows the hand in play, with the same cards every time."""
        position = off_the_top(self.rules, self.exercise.hand, self.exercise.offered)
        return laid_out(replace(position, bet=BET), Random(self.seed + self.played), self.played + 1)

    def begin(self) -> Self:
        return replace(self, begun=True)

    def answer(self, turn: int, action: Action) -> Self:
        """Return the quiz as it stands after an answer."""
        if turn != self.turn or self.finished or action not in self.exercise.offered:
            raise Stale("That hand has already been answered.")
        answers = self.answers if self.slip else (*self.answers, action)
        played = self.played + 1 if action is self.exercise.thumb.action else self.played
        return replace(self, answers=answers, played=played)
