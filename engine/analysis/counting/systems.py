"""Counting systems as data, and the running and true counts. This module needs no numba.

The tags are as tabulated at blackjackapprenticeship.com/resources/card-counting-systems.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from statistics import pstdev

from engine.game.cards import PACK, Counts, full_shoe, points


class Rounding(StrEnum):
    """How a true count becomes a whole number. Of −1.5 they make −2, −1 and −2; of 1.5 they make 1, 1 and 2."""

    FLOOR = "floor"
    TRUNCATE = "truncate"
    ROUND = "round"


@dataclass(frozen=True, slots=True)
class System:
    name: str
    tags: tuple[int, ...]  # what an ace, a two ... a ten-value adds to the count
    description: str

    @property
    def imbalance(self) -> int:
        """What one whole deck adds to the count."""
        return sum(tag * cards for tag, cards in zip(self.tags, full_shoe(1), strict=True))

    @property
    def balanced(self) -> bool:
        return self.imbalance == 0

    @property
    def spread(self) -> float:
        """The standard deviation of one card's tag."""
        return pstdev(self.tags[points(card) - 1] for card in PACK)

    @property
    def size(self) -> float:
        """How many of this system's true counts are as rare as one of Hi-Lo's."""
        return self.spread / SYSTEMS["hi-lo"].spread

    def initial_count(self, decks: int) -> int:
        """The running count after a shuffle. An unbalanced one starts low, so that every shoe ends on the same count.

        >>> SYSTEMS["hi-lo"].initial_count(6), SYSTEMS["ko"].initial_count(6)
        (0, -20)
        """
        return self.imbalance * (1 - decks)


SYSTEMS: Mapping[str, System] = {
    "hi-lo": System("Hi-Lo", (-1, 1, 1, 1, 1, 1, 0, 0, 0, -1), "The standard count, and the one to learn first."),
    "ko": System("KO", (-1, 1, 1, 1, 1, 1, 1, 0, 0, -1), "Counts sevens too, and needs no true count."),
    "hi-opt-2": System("Hi-Opt II", (0, 1, 1, 2, 2, 1, 1, 0, 0, -2), "Leaves out aces, to play hands more exactly."),
    "omega-2": System("Omega II", (0, 1, 1, 2, 2, 2, 1, 0, -1, -2), "Leaves out aces, and counts nines as high cards."),
    "zen": System("Zen", (-1, 1, 1, 2, 2, 2, 1, 0, 0, -2), "Counts an ace as half a ten, for both betting and play."),
}


def running_count(system: System, decks: int, unseen: Counts) -> int:
    """The count of every card seen since the shuffle. `Table.unseen` holds the hole card until it is turned.

    >>> running_count(SYSTEMS["hi-lo"], 1, (4, 3, 4, 4, 2, 4, 4, 4, 4, 15))
    2
    """
    seen = (whole - left for whole, left in zip(full_shoe(decks), unseen, strict=True))
    return system.initial_count(decks) + sum(tag * cards for tag, cards in zip(system.tags, seen, strict=True))


def true_count(running: int, cards_left: int, rounding: Rounding = Rounding.FLOOR) -> int:
    """The running count for each deck of unseen cards. Rounding to the nearest takes a half away from zero.

    >>> [true_count(-3, 104, rounding) for rounding in Rounding]
    [-2, -1, -2]
    """
    # Nothing here branches on `running`, so the simulator can tabulate a whole array of them in one call.
    scaled, left = running * len(PACK), max(cards_left, 1)
    if rounding == Rounding.FLOOR:
        return scaled // left
    sign = 1 - 2 * (running < 0)
    if rounding == Rounding.TRUNCATE:
        return sign * (abs(scaled) // left)
    return sign * ((2 * abs(scaled) + left) // (2 * left))


def working_count(system: System, running: int, cards_left: int, rounding: Rounding = Rounding.FLOOR) -> int:
    """What a counter bets and plays by: the true count, or with an unbalanced system the running count itself."""
    return true_count(running, cards_left, rounding) if system.balanced else running


def signed(count: int) -> str:
    """
    >>> signed(3), signed(0), signed(-2)
    ('+3', '0', '−2')
    """
    return f"{count:+}".replace("-", "−") if count else "0"
