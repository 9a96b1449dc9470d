"""How the dealer finishes, worked out for sixteen shoes at a time.

Every order of the same cards is equally likely, so a final hand is a set of cards and a number of legal orders. Its
chance is `orders * ways / falling(unseen cards, cards drawn)`, where `ways` multiplies `falling(unseen, drawn)` over
the ranks. Many hands share their low cards or their high cards, so `ways` is worked out once for each such part.

Aces come last. `gather` sums everything else into a few cells, by the hand's total and its shape: how many cards it
draws, and how many of them are aces. From those cells, `finishes` answers cheaply for any number of unseen aces.
"""

from collections import Counter, defaultdict
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.analysis.compiled.kernels import kernel
from engine.analysis.compiled.lanes import aligned, larger, load, minus, over, plus, spread, store, times
from engine.game.cards import ACE, TEN
from engine.game.payouts import Finish, dealer_finish
from engine.game.rules import Terms, best_total, could_be_blackjack, dealer_hits, is_soft

Floats = NDArray[np.float64]
Ints = NDArray[np.int32]
Indices = NDArray[np.uint16]  # unsigned, which spares numba a test for counting from the end
Shown = tuple[int, ...]  # the dealer's cards that are face up
_Cards = tuple[int, ...]  # points, in rising order

# Each finish's place in a row of chances or payouts. Those with a total come first, and are the ones worked out.
COLUMNS = {finish: column for column, finish in enumerate(Finish)}
del COLUMNS[Finish.UNPLAYED]
BLACKJACK, BUST = COLUMNS[Finish.BLACKJACK], COLUMNS[Finish.BUST]
_MOST_TOTALS = sum(finish.total is not None for finish in COLUMNS)
_HIGHEST_LOW_CARD = 4  # the division that leaves the fewest parts


class Dealer(NamedTuple):
    """The hands that the dealer can end in, busts and blackjack apart, laid out for the kernels."""

    blackjack_card: int  # the second card that makes a blackjack, or 0
    totals: int  # how many, from 17 up, are told from a bust
    parts: Indices  # part i + 1 is (an earlier part, a rank's index, how many of that rank it holds) and one more card
    shapes: Indices  # (cards drawn, aces among them), most cards first and then fewest aces
    groups: Indices  # (cell, where its hands end, their total), highest total first; a shape has a cell for each total
    lows: Indices  # each hand's part of low cards, aces apart
    highs: Indices  # its part of high cards
    orders: Floats  # its number of legal orders


class _DrawingRule(NamedTuple):
    """All that the rules say about the dealer's hand. Tables whose dealers play alike share one."""

    hits: frozenset[tuple[int, bool]]  # each total, and whether it is soft
    totals: tuple[int, ...]  # that a finish is named for


def blackjack_card(shown: Shown) -> int:
    """Return the second card that would give the dealer blackjack, or 0 if none can.

    >>> blackjack_card((1,)), blackjack_card((10,)), blackjack_card((6,)), blackjack_card((10, 6))
    (10, 1, 0, 0)
    """
    return ACE + TEN - shown[0] if len(shown) == 1 and could_be_blackjack(shown[0]) else 0


def dealer_for(terms: Terms, shown: Shown) -> Dealer:
    """Return the hands that a dealer can end in who shows these cards, which are no blackjack."""
    return _dealer(_drawing_rule(terms), sum(shown), ACE in shown, blackjack_card(shown))


@lru_cache(maxsize=64)
def _drawing_rule(terms: Terms) -> _DrawingRule:
    hits = frozenset((total, soft) for total in range(22) for soft in (False, True) if dealer_hits(terms, total, soft))
    return _DrawingRule(hits, tuple(total for total in range(27) if dealer_finish(terms, total, cards=3).total))


def _final_hands(rule: _DrawingRule, start: int, ace_shown: bool, blackjack: int) -> dict[tuple[_Cards, int], int]:
    """Return each set of cards that the dealer can draw and stop on, with its total, and its number of orders."""
    final = {}
    hands: Counter[_Cards] = Counter({(): 1})
    while hands:
        shorter, hands = hands, Counter()
        for drawn, orders in shorter.items():
            hard, has_ace = start + sum(drawn), ace_shown or ACE in drawn
            total = best_total(hard, has_ace)
            if (total, is_soft(hard, has_ace)) in rule.hits:
                for card in range(ACE, min(TEN, rule.totals[-1] - hard) + 1):
                    hands[tuple(sorted((*drawn, card)))] += orders
            elif drawn != (blackjack,):
                final[drawn, total] = orders
    return final


@lru_cache(maxsize=256)
def _dealer(rule: _DrawingRule, hard: int, has_ace: bool, blackjack: int) -> Dealer:
    numbers: dict[_Cards, int] = {(): 0}
    parts: list[tuple[int, int, int]] = []

    def part(cards: _Cards) -> int:
        if cards not in numbers:
            parts.append((part(cards[:-1]), cards[-1] - 1, cards.count(cards[-1]) - 1))
            numbers[cards] = len(parts)
        return numbers[cards]

    final = _final_hands(rule, hard, has_ace, blackjack)
    most_aces: dict[int, int] = {}
    for drawn, _ in final:
        most_aces[len(drawn)] = max(most_aces.get(len(drawn), 0), drawn.count(ACE))
    sizes = range(max(most_aces), min(most_aces) - 1, -1)
    shapes = [(size, aces) for size in sizes for aces in range(most_aces.get(size, 0) + 1)]
    by_cell = defaultdict(list)
    for (drawn, total), orders in sorted(final.items()):
        aces, low = drawn.count(ACE), sum(card <= _HIGHEST_LOW_CARD for card in drawn)
        cell = shapes.index((len(drawn), aces)) * len(rule.totals) + rule.totals.index(total)
        by_cell[total, cell].append((part(drawn[aces:low]), part(drawn[low:]), orders))
    groups, hands = [], []
    # Groups of one length come together, so that the processor can guess where each ends.
    for total, cell in sorted(by_cell, key=lambda key: (-key[0], len(by_cell[key]))):
        hands += by_cell[total, cell]
        groups.append((cell, len(hands), total))
    lows, highs, counts = zip(*hands, strict=True)
    tables = np.array(parts, np.uint16).reshape(-1, 3), np.array(shapes, np.uint16), np.array(groups, np.uint16)
    columns = np.array(lows, np.uint16), np.array(highs, np.uint16), np.array(counts, np.float64)
    return Dealer(blackjack, len(rule.totals), *tables, *columns)


@kernel
def workspace(dealer: Dealer) -> tuple[Floats, Floats, Floats, Floats]:
    """Return the `shoes`, `ways`, `cells` and `chances` that `gather` and `finishes` work in."""
    ways, cells = TEN + _MOST_TOTALS, TEN + _MOST_TOTALS + len(dealer.parts) + 1
    rows = aligned(cells + len(dealer.shapes) * dealer.totals)
    for cell in range(cells, len(rows)):
        store(rows, cell, 0.0)
    return rows[:TEN], rows[ways:cells], rows[cells:], rows[TEN:ways]


@kernel
def gather(dealer: Dealer, shoes: Floats, ways: Floats, cells: Floats, lowest: int | np.int64) -> None:
    """Fill `cells` with the ways to draw everything but aces, given the counts `shoes[rank, lane]`.

    The cells of totals below `lowest` are left as they were.
    """
    _, _, parts, _, groups, lows, highs, orders = dealer
    store(ways, 0, 1.0)
    for part in range(len(parts)):
        left = minus(load(shoes, parts[part, 1]), parts[part, 2])
        store(ways, part + 1, times(load(ways, parts[part, 0]), left))
    start = np.uint64(0)
    for group in range(len(groups)):
        if groups[group, 2] < lowest:
            break
        runs, end = spread(0.0), np.uint64(groups[group, 1])
        for hand in range(start, end):
            runs = plus(runs, times(times(load(ways, lows[hand]), load(ways, highs[hand])), orders[hand]))
        store(cells, groups[group, 0], runs)
        start = end


@kernel(error_model="numpy")
def finishes(dealer: Dealer, shoes: Floats, cells: Floats, aces: int, chances: Floats) -> None:
    """Fill `chances[total, lane]` for each total, with `aces` aces in every shoe in place of its own."""
    shapes = dealer.shapes
    unseen = spread(aces)
    for rank in range(1, TEN):
        unseen = plus(unseen, load(shoes, rank))
    runs = spread(1.0)
    for drawn in range(shapes[0, 0]):
        runs = times(runs, larger(minus(unseen, drawn), 1.0))
    scale = over(1.0, runs)
    each = weight = spread(1.0)  # `each * scale` is the chance of one particular run of this many cards
    on_17 = on_18 = on_19 = on_20 = on_21 = on_22 = spread(0.0)
    for shape in range(len(shapes)):
        if shapes[shape, 1]:
            weight = times(weight, aces + 1 - shapes[shape, 1])
        elif shape:
            weight = each = times(each, larger(minus(unseen, shapes[shape, 0]), 1.0))
        cell = shape * dealer.totals
        on_17 = plus(on_17, times(weight, load(cells, cell)))
        on_18 = plus(on_18, times(weight, load(cells, cell + 1)))
        on_19 = plus(on_19, times(weight, load(cells, cell + 2)))
        on_20 = plus(on_20, times(weight, load(cells, cell + 3)))
        on_21 = plus(on_21, times(weight, load(cells, cell + 4)))
        if dealer.totals == _MOST_TOTALS:
            on_22 = plus(on_22, times(weight, load(cells, cell + 5)))
    for total, chance in enumerate((on_17, on_18, on_19, on_20, on_21, on_22)):
        store(chances, total, times(chance, scale))


def total_chances(dealer: Dealer, unseen: tuple[int, ...]) -> list[float]:
    """Return the chance of each total, in the order of COLUMNS, from one shoe, before any peek."""
    shoes, ways, cells, chances = workspace(dealer)
    shoes[:] = np.array(unseen)[:, None]
    gather(dealer, shoes, ways, cells, 0)
    finishes(dealer, shoes, cells, unseen[0], chances)
    return [float(chance) for chance in chances[:, 0]]
