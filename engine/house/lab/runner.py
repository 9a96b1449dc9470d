"""One player's run or sweep in the lab, from the press of the button to its end."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable
from typing import Generic, Literal, NamedTuple, TypeVar

from engine.game.refusal import Refused
from engine.house.workers.lab import Lab
from engine.house.workers.latest import FAILED

log = logging.getLogger(__name__)

_Result = TypeVar("_Result")


class RunProgress(NamedTuple):
    activity: Literal["idle", "starting", "playing"] = "idle"
    failure: str = ""  # why the last run failed, or gave nothing

    @property
    def running(self) -> bool:
        return self.activity != "idle"


class Runner(Generic[_Result]):
    """A run calls `on_result` a few times a second, and `on_end` once, however it ends.

    It goes on while nobody is watching, unless the lab needs its place.
    """

    def __init__(
        self,
        lab: Lab,
        watched: Callable[[], bool],
        on_result: Callable[[_Result], object],
        on_end: Callable[[], object],
    ) -> None:
        self.progress = RunProgress()
        self._lab, self._watched, self._on_result, self._on_end = lab, watched, on_result, on_end
        self._task: asyncio.Task[None] | None = None

    def start(self, results: AsyncIterator[_Result]) -> None:
        """Follow these results, in place of any run under way."""
        self.stop()
        self._task = self._lab.start(lambda: self._follow(results), self._watched)
        self._task.add_done_callback(self._ended)
        self.progress = RunProgress("starting")

    def stop(self) -> None:
        if self._task:
            self._task.cancel()
            self._ended(self._task)

    def forget_failure(self) -> None:
        self.progress = RunProgress(self.progress.activity)

    async def _follow(self, results: AsyncIterator[_Result]) -> None:
        async for result in results:
            self.progress = RunProgress("playing")
            self._on_result(result)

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
