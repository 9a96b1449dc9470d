"""Resplitting, reduced to a weighted sum of single hands.

Under a fixed strategy, the cards that other hands draw do not change a hand's value; all that matters is which of
their second cards were pair cards. "Not a pair card" is "any card" less "a pair card", so every way the split can go
is a signed sum of cases in which only pair cards have left the shoe.
"""

from functools import cache
from math import comb

import numpy as np

from engine.analysis.solver.dealer import Floats
from engine.analysis.solver.draws import Start
from engine.game.cards import ACE
from engine.game.rules import Terms, may_split

_ANY, _UNPAIRED = 0, 1


def start(card: int) -> Start:
    """Return one card of a pair that has been split, before its second card comes."""
    return Start(card, card == ACE, cards=1, from_split=True, split_ace=card == ACE)


def most_hands(terms: Terms, card: int, hands: int, left: int) -> int:
    """Return how many hands a pair can become, on a spot of `hands` hands with `left` more of its cards unseen."""
    most = 2
    while most - 2 < left and may_split(terms, card, hands - 1 + most):
        most += 1
    return most


@cache  # for two, three and four hands
def weights(most: int) -> Floats:
    """Return the weights for a pair that can become `most` hands.

    Row `n` weighs a hand played after `n` more pair cards: with any second card, and with one that does not pair.

    >>> weights(2).tolist()
    [[2.0, 0.0]]
    """
    table = np.zeros((2 * most - 3, 2))

    def count(hands: int, column: int, pairs: int, others: int) -> None:
        for swapped in range(others + 1):
            table[pairs + swapped, column] += hands * (-1) ** swapped * comb(others, swapped)

    def deal(hands: int, unpaired: int) -> None:
        if unpaired < hands < most:
            deal(hands + 1, unpaired)
            deal(hands, unpaired + 1)
            return
        count(unpaired, _UNPAIRED, hands - 2, unpaired - 1)
        if unpaired < hands:
            count(hands - unpaired, _ANY, hands - 2, unpaired)

    deal(2, 0)
    return table
