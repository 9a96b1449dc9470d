"""One rung of the counting ladder in progress: a run of questions against the clock, and its score."""

from collections.abc import Iterator
from dataclasses import dataclass
from random import Random
from typing import Literal

from engine.analysis.counting import ladder
from engine.analysis.counting.ladder import RUNGS, RungQuestion, Syllabus
from engine.game.events import PlayerId
from engine.game.refusal import Refused, Stale
from engine.house.play.house import House
from engine.house.training.scores import Score, best_score, keep_if_best

Stage = Literal["lesson", "dealing", "asking", "corrected", "finished"]

PACES = {"Slow": 40, "Steady": 60, "Quick": 120, "Fierce": 200}  # cards a minute


@dataclass(frozen=True, slots=True)
class RungResult:
    score: Score
    passed: bool
    new_best: bool  # it beat an earlier run
    problem: str = ""  # why it could not be saved


class RungDrill:
    """A right answer moves on at once; a wrong one waits, off the clock. Only a finished run is scored.

    The drill teaches whatever syllabus it is given. Its best scores are kept under the name `scored_as`.
    """

    def __init__(
        self, house: House, player: PlayerId, key: str, syllabus: Syllabus, scored_as: str, chance: Random
    ) -> None:
        self._house, self._whose, self._chance = house, (player, key, scored_as), chance
        self._questions: Iterator[RungQuestion] = iter(())
        self._seconds = self._asked_at = 0.0
        self.key, self.rung, self.syllabus = key, RUNGS[key], syllabus
        self.stage: Stage = "lesson"
        self.turn = 0  # a press names the turn that it was made in, so that none counts twice
        self.question: RungQuestion | None = None
        self.result: RungResult | None = None
        self.pace = self.right = 0
        self.misses: list[RungQuestion] = []

    @property
    def answered(self) -> int:
        return self.right + len(self.misses)

    @property
    def best(self) -> Score | None:
        return best_score(self._house.database, *self._whose)

    def start(self, turn: int, pace: int = 0) -> None:
        """Begin a run. A rung that deals its cards needs a pace, in cards a minute."""
        self._check(turn, "lesson", "finished")
        self.pace, self.right, self.misses, self.result, self._seconds = pace, 0, [], None, 0
        self._questions = ladder.questions(self.key, self.syllabus, self._chance)
        self._advance()

    def dealt(self, turn: int) -> None:
        """Ask the question whose cards have now all been shown."""
        self._check(turn, "dealing")
        self._ask()

    def answer(self, turn: int, answer: str) -> bool:
        """Mark an answer, and return whether it was right."""
        self._check(turn, "asking")
        assert self.question
        self._seconds += self._house.uptime() - self._asked_at
        if answer != self.question.answer:
            self.misses.append(self.question)
            self._enter("corrected")
            return False
        self.right += 1
        self._advance()
        return True

    def go_on(self, turn: int) -> None:
        """Move on from a correction."""
        self._check(turn, "corrected")
        self._advance()

    def _check(self, turn: int, *stages: Stage) -> None:
        if turn != self.turn or self.stage not in stages:
            raise Stale("The drill has already moved on.")

    def _enter(self, stage: Stage) -> None:
        self.stage, self.turn = stage, self.turn + 1

    def _advance(self) -> None:
        self.question = next(self._questions, None)
        if not self.question:
            self._finish()
        elif self.rung.paced:
            self._enter("dealing")
        else:
            self._ask()

    def _ask(self) -> None:
        self._asked_at = self._house.uptime()
        self._enter("asking")

    def _finish(self) -> None:
        score, earlier = Score(self.right, self.pace, self._seconds), self.best
        passed = self.rung.passed_by(score.correct)
        try:
            kept = keep_if_best(self._house.database, *self._whose, score)
            self.result = RungResult(score, passed, new_best=kept and earlier is not None)
        except Refused as refusal:
            self.result = RungResult(score, passed, new_best=False, problem=str(refusal))
        self._enter("finished")
