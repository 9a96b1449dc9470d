"""The coach's sums for one tab. They start early, on a worker, and wake the event loop only if someone waits."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import Future
from functools import lru_cache

from engine.analysis.coach.advice import Advice
from engine.analysis.coach.reasons import Odds
from engine.game.refusal import Refused
from engine.house.workers.consulting import consult
from engine.house.workers.jobs import RETRY_SECONDS, Jobs, Unavailable

log = logging.getLogger(__name__)

Thought = Future[tuple[Advice, Odds]]
_KEPT = 2  # the choice just made, to be graded, and the next


class Thoughts:
    """Starts the sums on a position, and keeps the latest few.

    `about(position)` returns the thought on a position. `on_change` is called when there may be more to say.
    """

    def __init__(self, jobs: Jobs, on_change: Callable[[], object]) -> None:
        self.about = lru_cache(_KEPT)(lambda position: jobs.think_ahead(consult, position))
        self._on_change = on_change

    def when_done(self, thought: Thought, use: Callable[[Thought], None]) -> None:
        """Call `use` once a thought has its answer or has failed. After a refusal, think afresh a little later."""

        def done(arrived: asyncio.Future[tuple[Advice, Odds]]) -> None:
            if arrived.cancelled():
                return
            if isinstance(error := arrived.exception(), Refused):
                asyncio.get_running_loop().call_later(RETRY_SECONDS, self._try_again)
            elif error:
                log.error("The coach failed", exc_info=error)
            use(thought)
            self._on_change()

        asyncio.wrap_future(thought).add_done_callback(done)

    def _try_again(self) -> None:
        self.about.cache_clear()
        self._on_change()


def answer_of(thought: Thought) -> tuple[Advice, Odds] | None:
    """Return a thought's advice and odds, or None if it is unfinished or has failed."""
    return thought.result() if thought.done() and not thought.cancelled() and not thought.exception() else None


def trouble_with(thought: Thought) -> str:
    """Return what to tell the player of a thought that failed."""
    error = None if thought.cancelled() else thought.exception()
    return str(error if isinstance(error, Refused) else Unavailable())
