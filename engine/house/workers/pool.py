"""Worker threads with a queue of limited length."""

import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, TypeVar, TypeVarTuple

from engine.game.refusal import Refused

_Result = TypeVar("_Result")
_Arguments = TypeVarTuple("_Arguments")


class Busy(Refused):
    """A queue of work is full."""

    def __init__(self) -> None:
        super().__init__("The server has too much to work out just now. Try again in a moment.")


class Pool:
    """Takes at most `most` jobs at once, running or waiting. A job that is cancelled gives up its place."""

    def __init__(self, name: str, threads: int, most: int) -> None:
        self._executor, self._most = ThreadPoolExecutor(threads, name), most
        self._unfinished: set[Future[Any]] = set()
        self._stopped = False

    def submit(self, function: Callable[[*_Arguments], _Result], *arguments: *_Arguments) -> Future[_Result]:
        """Return a job's future. It has failed with `Busy` if the queue is full, and is cancelled after `stop`."""
        future: Future[_Result] = Future()
        if self._stopped:
            future.cancel()
        elif len(self._unfinished) >= self._most:
            future.set_exception(Busy())
        else:
            future = self._executor.submit(function, *arguments)
            self._unfinished.add(future)
            future.add_done_callback(self._unfinished.discard)
        return future

    def stop(self) -> None:
        """Cancel the jobs that have not begun, and all later ones."""
        self._stopped = True
        self._executor.shutdown(wait=False, cancel_futures=True)


def give_way() -> None:
    """Let the event loop have the GIL. Unasked, a busy thread keeps it for 5 ms each time that a press needs it."""
    time.sleep(1e-5)
