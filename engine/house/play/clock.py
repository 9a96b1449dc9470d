"""The time that the server has been running. Every deadline and rate limit follows it, and none the wall clock."""

import sys
import time
from collections.abc import Callable

LONGEST_STEP = 5.0  # seconds; the server reads its clock every second, so a longer gap means that it was suspended


def _ticking_through_sleep() -> float:
    """Read a monotonic clock that goes on while the machine sleeps, so that a sleep shows as a gap in it."""
    if sys.platform == "linux":
        return time.clock_gettime(time.CLOCK_BOOTTIME)
    if sys.platform == "darwin":
        return time.clock_gettime(time.CLOCK_MONOTONIC)
    return time.monotonic()


class Uptime:
    """A monotonic clock that leaves out any time for which the process was suspended."""

    def __init__(
        self, monotonic: Callable[[], float] = _ticking_through_sleep, longest_step: float = LONGEST_STEP
    ) -> None:
        self._monotonic, self._longest_step = monotonic, longest_step
        self._last_reading = monotonic()
        self._seconds = 0.0
        self.suspensions = 0

    def __call__(self) -> float:
        """Return the seconds of running time since this clock was made."""
        reading = self._monotonic()
        step, self._last_reading = reading - self._last_reading, reading
        if step > self._longest_step:
            self.suspensions += 1
        else:
            self._seconds += step
        return self._seconds
