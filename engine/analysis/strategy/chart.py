"""A strategy chart, and how a person reads one. `basic.py` derives them; this module needs no numba."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from types import MappingProxyType
from typing import Literal, NamedTuple

from engine.game.actions import Action, Decision
from engine.game.cards import ACE, TEN

Section = Literal["hard", "soft", "pairs"]

ROWS: Mapping[Section, range] = {"hard": range(4, 22), "soft": range(12, 22), "pairs": range(1, 11)}
UPCARDS = (*range(2, TEN + 1), ACE)  # the columns, left to right
LETTERS = {Action.HIT: "H", Action.STAND: "S", Action.DOUBLE: "D", Action.SPLIT: "P", Action.SURRENDER: "R"}
_FALLBACKS = {
    Action.DOUBLE: (Action.HIT, Action.STAND),
    Action.SURRENDER: (Action.HIT, Action.STAND, Action.SPLIT),
}


class Square(NamedTuple):
    """A place on the chart. `row` is the hand's total, or in `pairs` one card's points; an ace is 1."""

    section: Section
    row: int
    upcard: int

    @property
    def name(self) -> str:
        """Return the square in words.

        >>> Square("hard", 16, 10).name, Square("soft", 18, 1).name, Square("pairs", 1, 6).name
        ('16 against 10', 'Soft 18 against A', 'A,A against 6')
        """
        hand = f"Soft {self.row}" if self.section == "soft" else row_label(self.section, self.row)
        return f"{hand} against {label(self.upcard)}"


def label(points: int) -> str:
    return "A" if points == ACE else str(points)


def row_label(section: Section, row: int) -> str:
    return f"{label(row)},{label(row)}" if section == "pairs" else str(row)


@dataclass(frozen=True)
class Cell:
    """What each action is worth in one square, per unit bet. `values` is kept read-only and best first.

    >>> cell = Cell({Action.STAND: 0.28, Action.HIT: 0.19, Action.DOUBLE: 0.38})
    >>> cell.code, str(cell.best({Action.HIT, Action.STAND}))
    ('Ds', 'stand')

    Under a Charlie rule, `longer` has the values of hands of three cards or more, by their number of cards.

    >>> nearly = {3: {Action.STAND: -0.2, Action.HIT: -0.3}, 4: {Action.STAND: -0.2, Action.HIT: 0.1}}
    >>> cell = Cell({Action.STAND: -0.2, Action.HIT: -0.3}, nearly)
    >>> cell.code, cell.words
    ('S4', 'Stand, but hit with 4 cards or more')
    """

    values: Mapping[Action, float]
    longer: Mapping[int, Mapping[Action, float]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        ranked = sorted(self.values.items(), key=lambda item: -item[1])
        object.__setattr__(self, "values", MappingProxyType(dict(ranked)))

    @cached_property
    def printed(self) -> tuple[Action, ...]:
        """Return the best action and, for a double or a surrender, what to do when that is not on offer."""
        first = next(iter(self.values))
        return (first, *[action for action in self.values if action in _FALLBACKS.get(first, ())][:1])

    @cached_property
    def hit_from(self) -> int | None:
        """Return the number of cards from which a hand that would otherwise stand should hit, if there is one."""
        fewest = None
        if self.longer and self._first_of({Action.HIT, Action.STAND}) is Action.STAND:
            for cards in sorted(self.longer, reverse=True):
                if self.longer[cards][Action.HIT] <= self.longer[cards][Action.STAND]:
                    break
                fewest = cards
        return fewest

    @property
    def sizes(self) -> tuple[int, ...]:
        """Return the numbers of cards that a drill should ask about, so as to cover all that the code says."""
        sizes = {2, 3} if len(self.printed) > 1 else {2}
        if self.hit_from:
            sizes |= {self.hit_from - 1, self.hit_from}
        return tuple(sorted(sizes))

    @property
    def code(self) -> str:
        """Return the square's mark, such as "H", "Dh" or "S4"."""
        return "".join(LETTERS[action] for action in self.printed).capitalize() + str(self.hit_from or "")

    @property
    def words(self) -> str:
        """Return what `code` stands for, in words."""
        play = ", or else ".join(self.printed).capitalize()
        return f"{play}, but hit with {self.hit_from} cards or more" if self.hit_from else play

    def best(self, offered: Collection[Action], cards: int = 2) -> Action:
        """Return what the code says for a hand of this many cards, or failing that the best action on offer."""
        if self.hit_from and cards >= self.hit_from and Action.HIT in offered:
            return Action.HIT
        return self._first_of(offered)

    def _first_of(self, offered: Collection[Action]) -> Action:
        return next(action for action in (*self.printed, *self.values) if action in offered)


def square(decision: Decision, offered: Collection[Action]) -> Square:
    """Return the square where a hand is looked up. A pair that cannot be split counts as its total.

    >>> square(Decision((8, 8), upcard=10), {Action.HIT, Action.STAND})
    Square(section='hard', row=16, upcard=10)
    """
    if Action.SPLIT in offered:
        return Square("pairs", decision.cards[0], decision.upcard)
    return Square("soft" if decision.soft else "hard", decision.total, decision.upcard)


@dataclass(frozen=True)
class Chart:
    """A cell for each of `ROWS` against each upcard."""

    cells: Mapping[Square, Cell]
    charlie: int = 0  # as in `Rules`

    def play(self, decision: Decision, offered: frozenset[Action]) -> Action:
        return self.cells[square(decision, offered)].best(offered, len(decision.cards))

    def near_charlie(self, decision: Decision) -> bool:
        """Return whether a hand is within two cards of a Charlie, where its length outweighs any count."""
        return self.charlie > 0 and len(decision.cards) >= self.charlie - 2
