"""Slow work for requests that keep changing. Only the newest request's result is reported."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from typing import Generic, TypeVar

from engine.game.refusal import Refused

log = logging.getLogger(__name__)

_Request = TypeVar("_Request")
_Answer = TypeVar("_Answer")

FAILED = "That could not be worked out. Please try again."


class Latest(Generic[_Request, _Answer]):
    """Works on one request at a time, and reports only on the newest.

    Unless it is cancelled, the newest request always ends in a call to `on_answer`, or to `on_failure` with a sentence
    for the screen. So a panel that says "working" until one of the two is called is never left saying it.
    """

    def __init__(
        self,
        work: Callable[[_Request], Awaitable[_Answer]],
        on_answer: Callable[[_Answer], object],
        on_failure: Callable[[str], object],
    ) -> None:
        self._work, self._on_answer, self._on_failure = work, on_answer, on_failure
        self._waiting: list[_Request] = []  # at most one
        self._task: asyncio.Task[None] | None = None

    @property
    def is_working(self) -> bool:
        """Whether a request has yet to be reported on."""
        return self._task is not None and not self._task.done()

    def ask(self, request: _Request) -> None:
        """Work on this request next, in place of any that is still waiting."""
        self._waiting = [request]
        if not self.is_working:
            self._task = asyncio.create_task(self._work_off())

    def cancel(self) -> None:
        """Drop the request in hand, and report nothing on it."""
        if self._task:
            self._task.cancel()
        self._waiting, self._task = [], None

    async def _work_off(self) -> None:
        while self._waiting:
            try:
                answer = await self._work(self._waiting.pop())
                if not self._waiting:
                    self._on_answer(answer)
            except Refused as refusal:
                self._fail(str(refusal))
            except Exception:
                log.exception("A request failed")
                self._fail(FAILED)

    def _fail(self, sentence: str) -> None:
        if not self._waiting:
            self._on_failure(sentence)
