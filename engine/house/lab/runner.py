"""One player's run in the lab, from the press of the button to its end."""

import asyncio
import logging
from collections.abc import Callable
from typing import Literal, NamedTuple

from engine.game.refusal import Refused
from engine.house.lab.draft import Draft
from engine.house.lab.reading import read_counting, read_rounds, read_setup
from engine.house.lab.result import RunResult
from engine.house.workers.lab import Lab
from engine.house.workers.latest import FAILED

log = logging.getLogger(__name__)


class RunProgress(NamedTuple):
    activity: Literal["idle", "starting", "playing"] = "idle"
    failure: str = ""  # why the last run failed, or gave nothing


class Runner:
    """A run calls `on_result` a few times a second, and `on_end` once, however it ends.

    It goes on while nobody is watching, unless the lab needs its place.
    """

    def __init__(
        self,
        lab: Lab,
        watched: Callable[[], bool],
        on_result: Callable[[RunResult], object],
        on_end: Callable[[], object],
    ) -> None:
        self.progress = RunProgress()
        self._lab, self._watched, self._on_result, self._on_end = lab, watched, on_result, on_end
        self._task: asyncio.Task[None] | None = None

    @property
    def running(self) -> bool:
        return self._task is not None

    def start(self, draft: Draft) -> None:
        """Play a draft, in place of any run under way."""
        rounds = read_rounds(draft)
        self.stop()
        self._task = self._lab.start(lambda: self._play(draft, rounds), self._watched)
        self._task.add_done_callback(self._ended)
        self.progress = RunProgress("starting")

    def stop(self) -> None:
        if self._task:
            self._task.cancel()
            self._ended(self._task)

    def forget_failure(self) -> None:
        self.progress = RunProgress(self.progress.activity)

    async def _play(self, draft: Draft, rounds: int) -> None:
        study = await self._lab.study(read_counting(draft))
        setup = read_setup(draft, study.deviations)
        async for tally in self._lab.tallies(setup.plan, rounds):
            self.progress = RunProgress("playing")
            self._on_result(RunResult(setup, tally, rounds, study.deviations, study.flat_edge))

    def _ended(self, task: asyncio.Task[None]) -> None:
        if task is self._task:
            self._task, self.progress = None, RunProgress(failure=self._failure(task))
            self._on_end()

    def _failure(self, task: asyncio.Task[None]) -> str:
        if not task.done() or task.cancelled():
            return "Stopped before the first round." if self.progress.activity == "starting" else ""
        error = task.exception()
        if error is None or isinstance(error, Refused):
            return str(error or "")
        log.error("A lab run failed", exc_info=error)
        return FAILED
