"""The coach's review of the choices in a replay."""

from dataclasses import dataclass

from engine.analysis.coach.advice import Advice, Grade, Standard
from engine.analysis.coach.reasons import Odds
from engine.game.actions import Action
from engine.house.history.replay import Replay
from engine.house.workers.consulting import consult
from engine.house.workers.jobs import Jobs


@dataclass(frozen=True, slots=True)
class ReviewedChoice:
    """A choice that was made, with the advice as it stood then."""

    action: Action
    advice: Advice
    odds: Odds

    def grade(self, standard: Standard) -> Grade:
        return self.advice.grade(self.action, standard)


async def review(jobs: Jobs, replay: Replay) -> dict[int, ReviewedChoice]:
    """Return each choice by the number of its moment, or raise `Refused` if the solver is unavailable."""
    return {
        index: ReviewedChoice(move.action, *await jobs.run_short(consult, move.position))
        for index, move in replay.choices.items()
    }
