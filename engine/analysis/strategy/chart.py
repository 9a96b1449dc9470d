"""A strategy chart, and how a person reads one. `basic.py` derives them; this module needs no numba."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from types import MappingProxyType
from typing import Literal, NamedTuple

from engine.analysis.printing import aligned
from engine.game.actions import Action, Decision
from engine.game.arguments import checked_action, checked_cards, ranks_of
from engine.game.asked import Ranks
from engine.game.bonuses import TRIOS, Bonus
from engine.game.cards import ACE, TEN
from engine.game.rules import Rules, may_rescue, may_split, split_is_free

Section = Literal["hard", "soft", "pairs", "free-hard", "free-soft", "free-pairs", "doubled-hard", "doubled-soft"]

UPCARDS = (*range(2, TEN + 1), ACE)  # the columns, left to right
# Where the dealer shows two cards, a column is their total plus one of these. Both are part of the stored format.
HARD_TOTAL, SOFT_TOTAL = 100, 200
DEALER_TOTALS = (*range(HARD_TOTAL + 4, HARD_TOTAL + 21), *range(SOFT_TOTAL + 12, SOFT_TOTAL + 21))
LETTERS = {Action.HIT: "H", Action.STAND: "S", Action.DOUBLE: "D", Action.SPLIT: "P", Action.SURRENDER: "R"}
_FALLBACKS = {
    Action.DOUBLE: (Action.HIT, Action.STAND),
    Action.SURRENDER: (Action.HIT, Action.STAND, Action.SPLIT),
}
_FALLBACKS_WHEN_DOUBLED = {Action.DOUBLE: (Action.STAND, Action.SURRENDER)}
_BONUS_MARKS = {bonus: mark for trio in TRIOS.values() for bonus, mark in zip(trio, "*′″", strict=True)}
_BONUS_WORDS = {"*": "", "′": " of one suit", "″": " of spades"}


class Square(NamedTuple):
    """A place on the chart. `row` is the hand's total, or for a pair one card's points; an ace is 1."""

    section: Section
    row: int
    upcard: int  # the column: one of UPCARDS or of DEALER_TOTALS

    @property
    def name(self) -> str:
        """Return the square in words.

        >>> Square("hard", 16, 10).name, Square("soft", 18, 1).name, Square("pairs", 1, 6).name
        ('16 against 10', 'Soft 18 against A', 'A,A against 6')
        >>> Square("free-soft", 18, 9).name, Square("hard", 16, SOFT_TOTAL + 17).name
        ('Free soft 18 against 9', '16 against soft 17')
        """
        kinds = [word for word in self.section.split("-") if word not in ("hard", "pairs")]
        hand = " ".join([*kinds, row_label(self.section, self.row)])
        dealer = f"soft {self.upcard - SOFT_TOTAL}" if self.upcard > SOFT_TOTAL else label(self.upcard)
        return f"{hand[0].upper()}{hand[1:]} against {dealer}"


def label(column: int) -> str:
    """Return the heading of a card's points, or of any column.

    >>> label(1), label(10), label(HARD_TOTAL + 16), label(SOFT_TOTAL + 17)
    ('A', '10', '16', 'A,6')
    """
    if column > SOFT_TOTAL:
        return ",".join(map(label, dealer_cards(column)))
    return "A" if column == ACE else str(column % HARD_TOTAL)


def row_label(section: Section, row: int) -> str:
    return f"{label(row)},{label(row)}" if section.endswith("pairs") else str(row)


def dealer_cards(column: int) -> tuple[int, ...]:
    """Return face-up cards of the dealer's that are looked up in this column."""
    if column > SOFT_TOTAL:
        return ACE, column - SOFT_TOTAL - 11
    if column > HARD_TOTAL:
        high = min(TEN, column - HARD_TOTAL - 2)
        return high, column - HARD_TOTAL - high
    return (column,)


def columns_of(rules: Rules) -> tuple[int, ...]:
    """Return a chart's columns, left to right."""
    return DEALER_TOTALS if rules.variant.exposed else UPCARDS


def rows_of(rules: Rules) -> dict[Section, tuple[int, ...]]:
    """Return a chart's sections, each with its rows from the top. A hand of 21 has no choice, and so no row."""
    terms = rules.terms
    rows: dict[Section, Iterable[int]] = {"hard": range(4, 21), "soft": range(12, 21), "pairs": UPCARDS}
    if terms.variant.free_bets and rules.max_hands > 1:
        rows["free-hard"], rows["free-soft"] = range(4, 21), range(12 if rules.hit_split_aces else 13, 21)
        rows["free-pairs"] = [card for card in UPCARDS if split_is_free(terms, card) and may_split(terms, card, 2)]
    if may_rescue(terms, doubles=1):
        rows["doubled-hard"], rows["doubled-soft"] = range(6, 21), range(13, 21)
    return {section: tuple(numbers) for section, numbers in rows.items() if numbers}


def squares_of(rules: Rules) -> list[Square]:
    rows, columns = rows_of(rules), columns_of(rules)
    return [Square(section, row, column) for section in rows for row in rows[section] for column in columns]


@dataclass(frozen=True)
class Cell:
    """What each action is worth in one square, per unit bet. `values` is kept read-only and best first.

    >>> cell = Cell({Action.STAND: 0.28, Action.HIT: 0.19, Action.DOUBLE: 0.38})
    >>> cell.code, str(cell.best({Action.HIT, Action.STAND}))
    ('Ds', 'stand')

    Where a hand's length can win it something, `longer` has the values of longer hands, by their number of cards.

    >>> nearly = {3: {Action.STAND: -0.2, Action.HIT: -0.3}, 4: {Action.STAND: -0.2, Action.HIT: 0.1}}
    >>> cell = Cell({Action.STAND: -0.2, Action.HIT: -0.3}, nearly)
    >>> cell.code, cell.words
    ('S4', 'Stand, but hit with 4 cards or more')
    """

    values: Mapping[Action, float]
    longer: Mapping[int, Mapping[Action, float]] = field(default_factory=dict)
    bonus: Mapping[Bonus, Mapping[Action, float]] = field(default_factory=dict)  # of two cards that draw to each
    doubled: bool = False  # the hand has been, so that a surrender is a rescue

    def __post_init__(self) -> None:
        ranked = sorted(self.values.items(), key=lambda item: -item[1])
        object.__setattr__(self, "values", MappingProxyType(dict(ranked)))

    @cached_property
    def printed(self) -> tuple[Action, ...]:
        """Return the best action and, for a double or a surrender, what to do when that is not on offer."""
        first = next(iter(self.values))
        fallbacks = (_FALLBACKS_WHEN_DOUBLED if self.doubled else _FALLBACKS).get(first, ())
        return (first, *[action for action in self.values if action in fallbacks][:1])

    @cached_property
    def hit_from(self) -> int | None:
        """Return the number of cards from which a hand that would otherwise not hit should, if there is one."""
        fewest = None
        for cards in sorted(self.longer, reverse=True):
            values = self.longer[cards]
            if self._first_of(values) is Action.HIT or max(values, key=values.__getitem__) is not Action.HIT:
                break
            fewest = cards
        return fewest

    @cached_property
    def hit_for(self) -> tuple[Bonus, ...]:
        """Return the bonuses, least first, for which two cards that would otherwise not hit should."""
        best = {bonus: max(values, key=values.__getitem__) for bonus, values in self.bonus.items()}
        return tuple(bonus for bonus in Bonus if best.get(bonus) is Action.HIT and self.printed[0] is not Action.HIT)

    @property
    def sizes(self) -> tuple[int, ...]:
        """Return the numbers of cards that a drill should ask about, so as to cover all that the code says."""
        sizes = {2, 3} if len(self.printed) > 1 else {2}
        if self.hit_from:
            sizes |= {self.hit_from - 1, self.hit_from}
        return tuple(sorted(sizes))

    @property
    def code(self) -> str:
        """Return the square's mark, such as "H", "Dh", "S4" or "S5*"."""
        letters = "".join(LETTERS[action] for action in self.printed).capitalize()
        return f"{letters}{self.hit_from or ''}{self._bonus_mark}"

    @property
    def words(self) -> str:
        """Return what `code` stands for, in words."""
        names = {Action.SURRENDER: "rescue", Action.DOUBLE: "redouble"} if self.doubled else {}
        play = ", or else ".join(names.get(action, action) for action in self.printed).capitalize()
        hits = [f"with {self.hit_from} cards or more"] if self.hit_from else []
        if self.hit_for:
            hits.append(f"if one card can make a bonus{_BONUS_WORDS[self._bonus_mark]}")
        return f"{play}, but hit {' or '.join(hits)}" if hits else play

    def best(self, offered: Collection[Action], cards: int = 2, draws_to: Bonus | None = None) -> Action:
        """Return what the code says for a hand of this many cards, or failing that the best action on offer."""
        if Action.HIT in offered and ((self.hit_from and cards >= self.hit_from) or draws_to in self.hit_for):
            return Action.HIT
        return self._first_of(offered)

    @property
    def _bonus_mark(self) -> str:
        return _BONUS_MARKS[self.hit_for[0]] if self.hit_for else ""

    def _first_of(self, offered: Collection[Action]) -> Action:
        return next(action for action in (*self.printed, *self.values) if action in offered)


def square(decision: Decision, offered: Collection[Action]) -> Square:
    """Return the square where a hand is looked up. A pair that cannot be split counts as its total.

    >>> square(Decision((8, 8), upcard=10), {Action.HIT, Action.STAND})
    Square(section='hard', row=16, upcard=10)
    """
    column, soft = decision.upcard, decision.soft
    if decision.hole:
        dealer = Decision(decision.dealer, decision.upcard)
        column = dealer.total + (SOFT_TOTAL if dealer.soft else HARD_TOTAL)
    if Action.SPLIT in offered:
        return Square("free-pairs" if decision.free else "pairs", decision.cards[0], column)
    if decision.doubles:
        return Square("doubled-soft" if soft else "doubled-hard", decision.total, column)
    if decision.free:
        return Square("free-soft" if soft else "free-hard", decision.total, column)
    return Square("soft" if soft else "hard", decision.total, column)


@dataclass(frozen=True)
class Chart:
    """A cell for each of a table's squares. Called as a function, it is a strategy: see `asking.py`."""

    cells: Mapping[Square, Cell] = field(repr=False)
    charlie: int = 0  # as in `Rules`
    squares: tuple[Square, ...] = field(default=(), repr=False)  # those that are printed, in the order of reading

    def __call__(self, hand: Iterable[int | str], upcard: int | Iterable[int | str], offered: Iterable[str]) -> str:
        actions = frozenset(map(checked_action, offered))
        if not actions:
            raise ValueError("No action is on offer")
        if Action.DECLINE in actions:
            return Action.DECLINE.value
        if isinstance(hand, Ranks) and isinstance(upcard, int | tuple) and hand.decision.dealer in (upcard, (upcard,)):
            return self.play(hand.decision, actions).value
        cards, dealer = checked_cards("hand", hand), checked_cards("upcard", upcard, most=2)
        if len(cards) < 2 or not dealer:
            raise ValueError("A hand has at least two cards, and the dealer shows at least one")
        suits = "".join(card[1] for card in cards) if all(card[1:] for card in cards) else ""
        doubled = Action.SURRENDER in actions and Action.HIT not in actions
        decision = Decision.against(ranks_of(dealer), ranks_of(cards), doubles=int(doubled), suits=suits)
        return self.play(decision, actions).value

    def __str__(self) -> str:
        """Return a table for each section, and then what each code stands for."""
        tables = []
        for section, rows in self.to_dict().items():
            columns = next(iter(rows.values()))
            lines = [[section.replace("-", " ").capitalize(), *columns]]
            lines += [[row, *codes.values()] for row, codes in rows.items()]
            tables.append(aligned(lines, "<" * len(lines[0])))
        key = sorted({(self.cells[place].code, self.cells[place].words) for place in self.squares})
        return "\n\n".join([*tables, aligned(key, "<<")])

    def to_dict(self) -> dict[str, dict[str, dict[str, str]]]:
        """Return the codes by section, row and column, each as it is printed: `["soft"]["18"]["6"]` is "Ds"."""
        sections: dict[str, dict[str, dict[str, str]]] = {}
        for place in self.squares:
            row = sections.setdefault(place.section, {}).setdefault(row_label(place.section, place.row), {})
            row[label(place.upcard)] = self.cells[place].code
        return sections

    def play(self, decision: Decision, offered: frozenset[Action]) -> Action:
        """Return the chart's action. In a game that it was not made for, it ignores what it knows nothing of."""
        if len(offered) == 1:
            return min(offered)
        cell = self.cells.get(square(decision, offered))
        if cell is None and decision.doubles:
            return Action.STAND
        cell = cell or self.cells.get(square(decision._replace(free=False, hole=0), offered))
        if cell is None:
            raise ValueError(f"This chart has no square for {list(decision.cards)} against {list(decision.dealer)}")
        return cell.best(offered, len(decision.cards), decision.draws_to if cell.bonus else None)

    def near_charlie(self, decision: Decision) -> bool:
        """Return whether a hand is within two cards of a Charlie, where its length outweighs any count."""
        return self.charlie > 0 and len(decision.cards) >= self.charlie - 2
