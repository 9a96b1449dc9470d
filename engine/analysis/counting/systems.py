"""Counting systems as data, and the running and true counts. This module needs no numba.

The tags are as tabulated at blackjackapprenticeship.com/resources/card-counting-systems.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from statistics import mean, pstdev

from engine.game.cards import TEN, Counts, points
from engine.game.games import GAMES
from engine.game.refusal import Refused, quoted
from engine.game.rules import Rules

_COUNTED_GAME = GAMES["blackjack"]  # tags and true counts are for its pack alone: see `Rules.countable`
DECK, DECK_SIZE = _COUNTED_GAME.pack_counts, len(_COUNTED_GAME.pack)
MAX_TAG = 5
MAX_IMBALANCE = 12
OWN = "own"  # the key of a system whose tags a player chose


class Rounding(StrEnum):
    """How a true count becomes a whole number. Of −1.5 they make −2, −1 and −2; of 1.5 they make 1, 1 and 2."""

    FLOOR = "floor"
    TRUNCATE = "truncate"
    ROUND = "round"


@dataclass(frozen=True, slots=True)
class System:
    """A way to count cards. Tags are whole numbers or halves, which floats hold and add exactly."""

    key: str  # in `SYSTEMS`, or `OWN`; it is part of the stored format
    tags: tuple[float, ...]  # what an ace, a two ... a ten-value adds to the count

    @property
    def name(self) -> str:
        return SYSTEM_NAMES[self.key]

    @property
    def imbalance(self) -> float:
        """Return what one whole deck adds to the count."""
        return sum(tag * cards for tag, cards in zip(self.tags, DECK, strict=True))

    @property
    def balanced(self) -> bool:
        return self.imbalance == 0

    @property
    def has_halves(self) -> bool:
        return any(tag % 1 for tag in self.tags)

    @property
    def spread(self) -> float:
        """Return the standard deviation of one card's tag."""
        return pstdev(self.tags[points(card) - 1] for card in _COUNTED_GAME.pack)

    @property
    def size(self) -> float:
        """Return how many of this system's true counts are as rare as one of Hi-Lo's."""
        return self.spread / SYSTEMS["hi-lo"].spread

    @property
    def ace_weight(self) -> float:
        """Return what a side count adds for each extra ace left: a ten's worth, or 0 if the tags count aces already.

        >>> [SYSTEMS[key].ace_weight for key in ("hi-lo", "hi-opt-1", "hi-opt-2", "omega-2")]
        [0, 1, 2, 2]
        """
        return 0 if self.tags[0] else max(0, -self.tags[-1])

    @property
    def with_aces(self) -> "System":
        """Return the tags that bets follow with a side count of aces, but for a shift that they all share."""
        return System(self.key, (self.tags[0] - self.ace_weight, *self.tags[1:]))

    def initial_count(self, decks: int) -> float:
        """Return the running count after a shuffle. An unbalanced one is offset, so that every shoe ends alike.

        >>> SYSTEMS["hi-lo"].initial_count(6), SYSTEMS["ko"].initial_count(6)
        (0, -20)
        """
        return self.imbalance * (1 - decks)


_PUBLISHED = {
    "hi-lo": ("Hi-Lo", (-1, 1, 1, 1, 1, 1, 0, 0, 0, -1)),
    "ko": ("KO", (-1, 1, 1, 1, 1, 1, 1, 0, 0, -1)),
    "hi-opt-1": ("Hi-Opt I", (0, 0, 1, 1, 1, 1, 0, 0, 0, -1)),
    "hi-opt-2": ("Hi-Opt II", (0, 1, 1, 2, 2, 1, 1, 0, 0, -2)),
    "omega-2": ("Omega II", (0, 1, 1, 2, 2, 2, 1, 0, -1, -2)),
    "zen": ("Zen", (-1, 1, 1, 2, 2, 2, 1, 0, 0, -2)),
    "halves": ("Wong Halves", (-1, 0.5, 1, 1, 1.5, 1, 0.5, 0, -0.5, -1)),
}
SYSTEMS: Mapping[str, System] = {key: System(key, tags) for key, (_, tags) in _PUBLISHED.items()}
SYSTEM_NAMES: Mapping[str, str] = {key: name for key, (name, _) in _PUBLISHED.items()} | {OWN: "Your own count"}


def system_named(name: str, *other_names: str) -> System:
    """Return the published system with this key or name, however it is spelled. A refusal lists `other_names` too.

    >>> [system_named(name).key for name in ("hi-opt-2", "Hi-Opt II", "HILO")]
    ['hi-opt-2', 'hi-opt-2', 'hi-lo']
    """

    def letters(text: str) -> str:
        return "".join(filter(str.isalnum, text.lower()))

    for system in SYSTEMS.values():
        if letters(name) in (letters(system.key), letters(system.name)):
            return system
    raise Refused(f"{quoted(name)} is not a system. The systems are {', '.join([*SYSTEMS, *other_names])}.")


def own_system(tags: tuple[float, ...]) -> System:
    """Return a system with a player's own tags, or raise `Refused` if they make no sense as a count.

    >>> own_system((-1, 0, 0, 0, 1, 0, 0, 0, 0, 0)).balanced
    True
    """
    if len(tags) != TEN or any(tag % 0.5 or abs(tag) > MAX_TAG for tag in tags):
        raise Refused(
            f"Each card needs a tag from {signed(-MAX_TAG)} to {signed(MAX_TAG)}, in whole numbers or halves."
        )
    system = System(OWN, tags)
    if not system.spread:
        raise Refused("Every card has the same tag, so the count would tell you nothing.")
    ace, *middle, ten = tags
    if mean(middle[:5]) <= mean((ace, ten, ten, ten, ten)):
        raise Refused("The cards from 2 to 6 must count more than aces and tens, so that a high count is good for you.")
    if abs(system.imbalance) > MAX_IMBALANCE:
        total = signed(system.imbalance)
        raise Refused(f"A deck adds up to {total} with these tags. It must be within {MAX_IMBALANCE} of zero.")
    return system


def why_uncounted(rules: Rules) -> str:
    """Return why the counting systems do not apply to this table's game, or an empty string if they do."""
    return "" if rules.countable else f"Counting is for blackjack. {rules.variant.name} is played here with flat bets."


def check_countable(rules: Rules) -> None:
    """Raise `Refused` unless the counting systems apply to this table's game."""
    if not rules.countable:
        raise Refused(why_uncounted(rules))


def running_count(system: System, decks: int, unseen: Counts) -> float:
    """Return the count of every card seen since the shuffle. `Table.unseen` holds the hole card until it is turned.

    >>> running_count(SYSTEMS["hi-lo"], 1, (4, 3, 4, 4, 2, 4, 4, 4, 4, 15))
    2
    """
    seen = (decks * each - left for each, left in zip(DECK, unseen, strict=True))
    return system.initial_count(decks) + sum(tag * cards for tag, cards in zip(system.tags, seen, strict=True))


def aces_seen(decks: int, unseen: Counts) -> int:
    """Return the side count: the aces seen since the shuffle."""
    return decks * DECK[0] - unseen[0]


def true_count(running: float, cards_left: int, rounding: Rounding = Rounding.FLOOR) -> int:
    """Return the running count for each deck of unseen cards. Rounding to the nearest takes a half away from zero.

    >>> [true_count(-3, 104, rounding) for rounding in Rounding]
    [-2, -1, -2]
    """
    return int(divided(running * DECK_SIZE, max(cards_left, 1), rounding))


def divided(dividend: float, divisor: int, rounding: Rounding) -> float:
    """Divide and round. Nothing here branches on the dividend, which may be an array."""
    if rounding == Rounding.FLOOR:
        return dividend // divisor
    sign = 1 - 2 * (dividend < 0)
    if rounding == Rounding.TRUNCATE:
        return sign * (abs(dividend) // divisor)
    return sign * ((2 * abs(dividend) + divisor) // (2 * divisor))


def signed(count: float) -> str:
    """Return a count as counters write it.

    >>> signed(3), signed(0), signed(-2.0), signed(1.5)
    ('+3', '0', '−2', '+1.5')
    """
    return f"{count:+g}".replace("-", "−") if count else "0"
