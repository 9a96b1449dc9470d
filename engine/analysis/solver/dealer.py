"""How the dealer finishes, worked out for sixteen shoes at a time.

Every order of the same cards is equally likely, so a final hand is a set of cards and a number of legal orders. Its
chance is `orders * ways / falling(unseen cards, cards drawn)`, where `ways` multiplies `falling(unseen, drawn)` over
the ranks. Many hands share their low cards or their high cards, so `ways` is worked out once for each such part.
"""

from collections import Counter, defaultdict
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.analysis.compiled.kernels import kernel
from engine.analysis.compiled.lanes import LANES, larger, load, minus, over, plus, spread, store, times
from engine.game.cards import ACE, TEN
from engine.game.rules import Rules, Terms, best_total, could_be_blackjack, dealer_hits, is_blackjack, is_soft

Floats = NDArray[np.float64]
Ints = NDArray[np.int32]
Indices = NDArray[np.uint16]  # unsigned, which spares numba a test for counting from the end
_Cards = tuple[int, ...]  # points, in rising order

TOTALS = (17, 18, 19, 20, 21)
_HIGHEST_LOW_CARD = 3  # the division that leaves the fewest parts


class Dealer(NamedTuple):
    """The hands that one upcard can end in, busts and blackjack apart, laid out for `finishes`."""

    blackjack_card: int  # the second card that makes a blackjack, or 0
    parts: Indices  # part i + 1 is (an earlier part, a rank's index, how many of that rank it holds) and one more card
    groups: Indices  # (index in TOTALS, cards drawn, where the group ends in `hands`), fewest cards first
    hands: Indices  # (low part, high part)
    orders: Floats  # of each hand


def blackjack_card(upcard: int) -> int:
    """
    >>> blackjack_card(1), blackjack_card(10), blackjack_card(6)
    (10, 1, 0)
    """
    return ACE + TEN - upcard if could_be_blackjack(upcard) else 0


def dealer_for(terms: Terms, upcard: int) -> Dealer:
    return _dealer(bool(terms.hits_soft_17), upcard)


def _final_hands(terms: Terms, upcard: int) -> dict[tuple[int, int], Counter[_Cards]]:
    """By the number of cards drawn and the total, each set of drawn cards and its number of legal orders."""
    final: dict[tuple[int, int], Counter[_Cards]] = defaultdict(Counter)
    hands: Counter[_Cards] = Counter({(): 1})
    while hands:
        shorter, hands = hands, Counter()
        for drawn, orders in shorter.items():
            hard, has_ace = upcard + sum(drawn), ACE in (upcard, *drawn)
            total = best_total(hard, has_ace)
            if dealer_hits(terms, total, is_soft(hard, has_ace)):
                for card in range(ACE, min(TEN, 21 - hard) + 1):
                    hands[tuple(sorted((*drawn, card)))] += orders
            elif not is_blackjack(total, 1 + len(drawn), from_split=False):
                final[len(drawn), total][drawn] = orders
    return final


@cache  # twenty at most
def _dealer(hits_soft_17: bool, upcard: int) -> Dealer:
    numbers: dict[_Cards, int] = {(): 0}
    parts: list[tuple[int, int, int]] = []

    def part(cards: _Cards) -> int:
        if cards not in numbers:
            parts.append((part(cards[:-1]), cards[-1] - 1, cards.count(cards[-1]) - 1))
            numbers[cards] = len(parts)
        return numbers[cards]

    groups, hands, orders = [], [], []
    for (size, total), group in sorted(_final_hands(Rules(dealer_hits_soft_17=hits_soft_17).terms, upcard).items()):
        for drawn, count in sorted(group.items()):
            low = sum(card <= _HIGHEST_LOW_CARD for card in drawn)
            hands.append((part(drawn[:low]), part(drawn[low:])))
            orders.append(count)
        groups.append((TOTALS.index(total), size, len(hands)))
    tables = np.array(parts, np.uint16), np.array(groups, np.uint16), np.array(hands, np.uint16)
    return Dealer(blackjack_card(upcard), *tables, np.array(orders, np.float64))


@kernel(error_model="numpy")
def finishes(dealer: Dealer, shoes: Floats, ways: Floats, chances: Floats) -> None:
    """Fill `chances[total, lane]` for each of TOTALS, given the counts `shoes[rank, lane]`. `ways` is room to work."""
    _, parts, groups, hands, orders = dealer
    store(ways, 0, 1.0)
    for part in range(len(parts)):
        left = minus(load(shoes, parts[part, 1]), parts[part, 2])
        store(ways, part + 1, times(load(ways, parts[part, 0]), left))
    unseen = spread(0.0)
    for rank in range(TEN):
        unseen = plus(unseen, load(shoes, rank))
    for total in range(len(TOTALS)):
        store(chances, total, 0.0)
    each, drawn, start = spread(1.0), 0, 0  # `each` is the chance of one particular run of `drawn` cards
    for group in range(len(groups)):
        total, size, end = groups[group, 0], groups[group, 1], groups[group, 2]
        while drawn < size:
            each = over(each, larger(minus(unseen, drawn), 1.0))
            drawn += 1
        runs = spread(0.0)
        for hand in range(np.uint64(start), np.uint64(end)):
            runs = plus(runs, times(times(load(ways, hands[hand, 0]), load(ways, hands[hand, 1])), orders[hand]))
        store(chances, total, plus(load(chances, total), times(runs, each)))
        start = end


def total_chances(dealer: Dealer, unseen: tuple[int, ...]) -> list[float]:
    """The chance of each of TOTALS from one shoe, before any peek."""
    shoes = np.repeat(np.array(unseen, np.float64), LANES).reshape(TEN, LANES)
    chances = np.empty((len(TOTALS), LANES))
    finishes(dealer, shoes, np.empty((len(dealer.parts) + 1, LANES)), chances)
    return [float(chance) for chance in chances[:, 0]]
