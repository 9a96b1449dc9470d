"""A strategy chart, and how a person reads one. `charts.py` derives them; this module needs no numba."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import cached_property
from types import MappingProxyType
from typing import Literal, NamedTuple

from engine.game.actions import Action, Decision
from engine.game.cards import ACE

Section = Literal["hard", "soft", "pairs"]

ROWS: Mapping[Section, range] = {"hard": range(4, 22), "soft": range(12, 22), "pairs": range(1, 11)}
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
        """
        >>> Square("hard", 16, 10).name, Square("soft", 18, 1).name, Square("pairs", 1, 6).name
        ('16 against 10', 'Soft 18 against A', 'A,A against 6')
        """
        return f"{'Soft ' * (self.section == 'soft')}{row_label(self.section, self.row)} against {label(self.upcard)}"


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
    """

    values: Mapping[Action, float]

    def __post_init__(self) -> None:
        ranked = sorted(self.values.items(), key=lambda item: -item[1])
        object.__setattr__(self, "values", MappingProxyType(dict(ranked)))

    @cached_property
    def printed(self) -> tuple[Action, ...]:
        """The best action and, for a double or a surrender, what to do when that is not on offer."""
        first = next(iter(self.values))
        return (first, *[action for action in self.values if action in _FALLBACKS.get(first, ())][:1])

    @property
    def code(self) -> str:
        """Such as "H", or "Dh" for "double, or else hit"."""
        return "".join(LETTERS[action] for action in self.printed).capitalize()

    def best(self, offered: Collection[Action]) -> Action:
        """What the code says; where it names nothing on offer, the most valuable action that is."""
        return next(action for action in (*self.printed, *self.values) if action in offered)


def square(decision: Decision, offered: Collection[Action]) -> Square:
    """Where to look a hand up. A pair that cannot be split counts as its total.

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

    def play(self, decision: Decision, offered: frozenset[Action]) -> Action:
        return self.cells[square(decision, offered)].best(offered)
