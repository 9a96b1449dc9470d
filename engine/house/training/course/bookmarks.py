"""Where players are in the chapters that they have opened, so that a reload carries on. A restart forgets them."""

from typing import Generic, TypeVar

from engine.game.events import PlayerId
from engine.house.training.course.quiz import Quiz

MOST_KEPT = 2_000  # of each kind; past this, the one that was moved longest ago is forgotten

_Place = TypeVar("_Place")


class Places(Generic[_Place]):
    """Holds one place for each player and chapter."""

    def __init__(self) -> None:
        self._kept: dict[tuple[PlayerId, str], _Place] = {}

    def find(self, player: PlayerId, chapter: str) -> _Place | None:
        return self._kept.get((player, chapter))

    def keep(self, player: PlayerId, chapter: str, place: _Place) -> None:
        self._kept.pop((player, chapter), None)
        self._kept[player, chapter] = place
        if len(self._kept) > MOST_KEPT:
            del self._kept[next(iter(self._kept))]


class Bookmarks:
    def __init__(self) -> None:
        self.quizzes = Places[Quiz]()
        self.walkthroughs = Places[int]()  # how many deals and moves have been made
