"""A chart's headings, and the parts that a large one is shown in."""

from collections.abc import Callable, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from engine.analysis.strategy.chart import (
    HARD_TOTAL,
    SOFT_TOTAL,
    Section,
    columns_of,
    label,
    row_label,
    rows_of,
)
from engine.game.money import Cents, dollars
from engine.game.rules import Rules

Rows = Mapping[Section, tuple[int, ...]]

SECTIONS: dict[Section, str] = {
    "hard": "Hard totals",
    "soft": "Soft totals",
    "pairs": "Pairs",
    "free-hard": "Free hard totals",
    "free-soft": "Free soft totals",
    "free-pairs": "Free pairs",
    "doubled-hard": "Doubled hard totals",
    "doubled-soft": "Doubled soft totals",
}
_TWO_ACES = 12
_HANDS = {"free": ("Your own bet", "A free hand"), "doubled": ("Not doubled", "After a double")}
_DEALER_HAS = {
    "Dealer 4–11": range(HARD_TOTAL, HARD_TOTAL + 12),
    "Dealer 12–20": range(HARD_TOTAL + 12, SOFT_TOTAL),
    "Dealer soft": range(SOFT_TOTAL, SOFT_TOTAL + 21),
}


class ChartPart(NamedTuple):
    """As much of a chart as is shown at once: at most three sections and ten columns."""

    name: str
    rows: Rows
    columns: tuple[int, ...]


def parts_of(rules: Rules, rows: Rows | None = None) -> list[ChartPart]:
    """Return the parts of a chart, with all of its rows or just these. Blackjack's has one, with no name.

    >>> [part.name for part in parts_of(Rules.preset("spanish-21"))]
    ['Not doubled', 'After a double']
    """
    rows, columns = rows or rows_of(rules), columns_of(rules)
    if rules.max_hands > 1:  # "A,A: hit" among the soft hands would mislead whoever has not yet looked at the pairs
        rows = {**rows, "soft": tuple(row for row in rows["soft"] if row > _TWO_ACES)}
    if rules.variant.exposed:
        return [ChartPart(name, rows, tuple(filter(has.__contains__, columns))) for name, has in _DEALER_HAS.items()]
    plain = {section: numbers for section, numbers in rows.items() if section == kind_of(section)}
    special = {section: numbers for section, numbers in rows.items() if section not in plain}
    if not special:
        return [ChartPart("", plain, columns)]
    usual, other = _HANDS[next(iter(special)).split("-")[0]]
    return [ChartPart(usual, plain, columns), ChartPart(other, special, columns)]


def worth_on(bet: Cents, doubles: int) -> str:
    """Return the heading of a hand's values, which are for its first bet however often it has been doubled.

    >>> worth_on(100_00, 0), worth_on(100_00, 2)
    ('Worth on a $100 bet', 'Worth on a $100 bet, doubled to $400')
    """
    return f"Worth on a {dollars(bet)} bet" + (f", doubled to {dollars(bet * 2**doubles)}" if doubles else "")


def kind_of(section: Section) -> str:
    """Return "hard", "soft" or "pairs"."""
    return section.split("-")[-1]


def row_heading(section: Section, row: int) -> str:
    """Return a row's heading. A soft hand goes by its cards, unless it has been doubled and so has three.

    >>> row_heading("soft", 13), row_heading("pairs", 8), row_heading("doubled-soft", 13)
    ('A,2', '8,8', '13')
    """
    return f"A,{label(row - 11)}" if section in ("soft", "free-soft") else row_label(section, row)


def folded(section: Section, rows: Sequence[int], plays: Callable[[int], object]) -> dict[int, str]:
    """Return the rows to show where room is short, with their headings. Like rows at either end become one.

    >>> folded("hard", range(4, 12), lambda row: row if 8 < row < 10 else row > 8)
    {8: '4–8', 9: '9', 10: '10+'}
    """
    headings = {row: row_heading(section, row) for row in rows}
    runs = [list(run) for _, run in groupby(rows, plays)]
    if kind_of(section) == "pairs" or len(runs) == 1:
        return headings
    low, high = runs[0], runs[-1]
    if len(low) > 1 and kind_of(section) == "hard":
        headings = {row: words for row, words in headings.items() if row not in low[:-1]}
        headings[low[-1]] = f"{low[0]}–{low[-1]}"
    if len(high) > 1:
        headings = {row: words for row, words in headings.items() if row not in high[1:]}
        headings[high[0]] += "+"
    return headings
