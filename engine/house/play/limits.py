"""Limits on how often something may be tried."""

from collections.abc import Callable, Hashable

from engine.game.refusal import Refused

ACTIONS_PER_SECOND = 60


class RateLimit:
    """Allows `most` tries for each key in a window of `seconds` of uptime, and forgets them as each window ends."""

    def __init__(self, most: int, seconds: float, uptime: Callable[[], float]) -> None:
        self.most, self.seconds, self._uptime = most, seconds, uptime
        self._started = uptime()
        self._tries: dict[Hashable, int] = {}

    def exceeded(self, key: Hashable) -> bool:
        """Return whether this key has used up its tries."""
        if self._uptime() - self._started >= self.seconds:
            self._started, self._tries = self._uptime(), {}
        return self._tries.get(key, 0) >= self.most

    def count(self, key: Hashable) -> None:
        self._tries[key] = self._tries.get(key, 0) + 1


class ActionLimit:
    """Holds one player's requests to `ACTIONS_PER_SECOND`."""

    def __init__(self, uptime: Callable[[], float]) -> None:
        self._rate = RateLimit(ACTIONS_PER_SECOND, 1, uptime)

    def admit(self) -> None:
        """Count a request, or refuse it."""
        if self._rate.exceeded(self):
            raise Refused(f"Too fast: the limit is {ACTIONS_PER_SECOND} actions a second.")
        self._rate.count(self)
