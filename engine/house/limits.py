"""How often something may be tried."""

from collections.abc import Callable, Hashable

ACTIONS_PER_SECOND = 60


class RateLimit:
    """At most `most` tries for each key in a window of `seconds`. It forgets everything as each window ends."""

    def __init__(self, most: int, seconds: float, now: Callable[[], float]) -> None:
        self.most, self.seconds, self._now = most, seconds, now
        self._started = now()
        self._tries: dict[Hashable, int] = {}

    def exceeded(self, key: Hashable) -> bool:
        if self._now() - self._started >= self.seconds:
            self._started, self._tries = self._now(), {}
        return self._tries.get(key, 0) >= self.most

    def count(self, key: Hashable) -> None:
        self._tries[key] = self._tries.get(key, 0) + 1
