"""A store in memory that keeps only so many values."""

from typing import Generic, TypeVar

MOST_KEPT = 2_000  # past this, the value that was kept longest ago is forgotten

_Key = TypeVar("_Key")
_Value = TypeVar("_Value")


class RecentValues(Generic[_Key, _Value]):
    """Holds the latest value for each key."""

    def __init__(self) -> None:
        self._kept: dict[_Key, _Value] = {}

    def find(self, key: _Key) -> _Value | None:
        return self._kept.get(key)

    def keep(self, key: _Key, value: _Value) -> None:
        self._kept.pop(key, None)
        self._kept[key] = value
        if len(self._kept) > MOST_KEPT:
            del self._kept[next(iter(self._kept))]
