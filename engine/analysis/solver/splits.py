"""Resplitting, reduced to a weighted sum of single hands.

Under a fixed strategy, the cards that other hands draw do not change a hand's value; all that matters is which of
their second cards were pair cards. "Not a pair card" is "any card" less "a pair card", so every way the split can go
is a signed sum of cases in which only pair cards have left the shoe.
"""

from functools import cache
from math import comb

import numpy as np

from engine.analysis.solver.dealer import Floats
from engine.analysis.solver.hand_rules import HandOrigin
from engine.game.cards import ACE
from engine.game.rules import Terms, may_split, split_is_free

FIRST, SECOND, LATER = range(3)  # a hand starts from one of the pair's own two cards, or from one that was resplit
ANY, UNPAIRED = range(2)
MOST_GONE = 5  # rows of weights, for four hands


def origins(terms: Terms, card: int, free: bool = False) -> tuple[HandOrigin, HandOrigin]:
    """Return the origin of a split's first hand, and that of the others. `free` is the pair's."""
    first = HandOrigin(from_split=True, split_ace=card == ACE, free=free, original=False)
    return first, first._replace(free=split_is_free(terms, card))


def most_hands(terms: Terms, card: int, hands: int, left: int) -> int:
    """Return how many hands a pair can become, on a spot of `hands` hands with `left` more of its cards unseen."""
    most = 2
    while most - 2 < left and may_split(terms, card, hands - 1 + most):
        most += 1
    return most


@cache  # a dozen at most
def weights(most: int, first_resplits: bool = True, others_resplit: bool = True) -> Floats:
    """Return the weights for a pair that can become `most` hands, as `[FIRST, SECOND or LATER, n, ANY or UNPAIRED]`.

    Row `n` weighs a hand played after `n` more pair cards: with any second card, and with one that does not pair.

    >>> weights(2).tolist()
    [[[1.0, 0.0]], [[1.0, 0.0]], [[0.0, 0.0]]]
    """
    table = np.zeros((LATER + 1, 2 * most - 3, 2))

    def count(hand: int, column: int, pairs: int, others: int) -> None:
        for swapped in range(others + 1):
            table[hand, pairs + swapped, column] += (-1) ** swapped * comb(others, swapped)

    def deal(unpaired: list[int], unasked: list[int], waiting: list[int]) -> None:
        """Follow the hands that are `waiting` for a second card. The `unasked` keep theirs, whatever it is."""
        hands = len(unpaired) + len(unasked) + len(waiting)
        if not waiting:
            for hand in unpaired:
                count(hand, UNPAIRED, hands - 2, len(unpaired) - 1)
            for hand in unasked:
                count(hand, ANY, hands - 2, len(unpaired))
            return
        hand, *rest = waiting
        if hands < most and (first_resplits if hand == FIRST else others_resplit):
            deal(unpaired, unasked, [hand, LATER, *rest])
            deal([*unpaired, hand], unasked, rest)
        else:
            deal(unpaired, [*unasked, hand], rest)

    deal([], [], [FIRST, SECOND])
    return table


def usual_weights(terms: Terms, card: int) -> Floats:
    """Return the weights for a pair as dealt, resplit whenever the rules allow."""
    return weights(most_hands(terms, card, hands=1, left=terms.max_hands))


def passes(first: HandOrigin, others: HandOrigin, weighed: Floats) -> list[tuple[HandOrigin, Floats]]:
    """Return each kind of hand that has to be solved, with the sum of its weights."""
    if first == others:
        return [(first, weighed.sum(axis=0))]
    return [(others, weighed[SECOND] + weighed[LATER]), (first, weighed[FIRST])]
