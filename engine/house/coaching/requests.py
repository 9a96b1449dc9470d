"""One tab's requests for advice. Each starts early, on a worker, and wakes the event loop only if someone waits."""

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

PendingAdvice = Future[tuple[Advice, Odds]]
_KEPT = 2  # the choice just made, to be graded, and the next


class AdviceRequests:
    """Asks a worker for the advice on a position, and keeps the latest few requests.

    `about(position)` returns the request for a position. `on_change` is called when there may be more to say.
    """

    def __init__(self, jobs: Jobs, on_change: Callable[[], object]) -> None:
        self.about = lru_cache(_KEPT)(lambda position: jobs.start_for_table(consult, position))
        self._on_change = on_change

    def when_done(self, pending: PendingAdvice, use: Callable[[PendingAdvice], None]) -> None:
        """Call `use` once a request has its answer or has failed. After a refusal, ask again a little later."""

        def done(arrived: asyncio.Future[tuple[Advice, Odds]]) -> None:
            if arrived.cancelled():
                return
            if isinstance(error := arrived.exception(), Refused):
                asyncio.get_running_loop().call_later(RETRY_SECONDS, self._try_again)
            elif error:
                log.error("The coach failed", exc_info=error)
            use(pending)
            self._on_change()

        asyncio.wrap_future(pending).add_done_callback(done)

    def _try_again(self) -> None:
        self.about.cache_clear()
        self._on_change()


def answer_of(pending: PendingAdvice) -> tuple[Advice, Odds] | None:
    """Return a request's advice and odds, or None if it is unfinished or has failed."""
    return pending.result() if pending.done() and not pending.cancelled() and not pending.exception() else None


def trouble_with(pending: PendingAdvice) -> str:
    """Return what to tell the player of a request that failed."""
    error = None if pending.cancelled() else pending.exception()
    return str(error if isinstance(error, Refused) else Unavailable())
