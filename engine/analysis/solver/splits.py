"""Resplitting, reduced to a weighted sum of single hands.

Under a fixed strategy, the cards that other hands draw do not change a hand's value; all that matters is which of
their second cards were pair cards. "Not a pair card" is "any card" less "a pair card", so every way the split can go
is a signed sum of cases in which only pair cards have left the shoe.
"""

from functools import cache
from math import comb

import numpy as np

from engine.analysis.solver.dealer import Floats

_ANY, _UNPAIRED = 0, 1


@cache  # for two, three and four hands
def weights(most_hands: int) -> Floats:
    """Row `n` weighs a hand played after `n` more pair cards: with any second card, and with one that does not pair.

    >>> weights(2).tolist()
    [[2.0, 0.0]]
    """
    table = np.zeros((2 * most_hands - 3, 2))

    def count(hands: int, column: int, pairs: int, others: int) -> None:
        for swapped in range(others + 1):
            table[pairs + swapped, column] += hands * (-1) ** swapped * comb(others, swapped)

    def deal(hands: int, unpaired: int) -> None:
        if unpaired < hands < most_hands:
            deal(hands + 1, unpaired)
            deal(hands, unpaired + 1)
            return
        count(unpaired, _UNPAIRED, hands - 2, unpaired - 1)
        if unpaired < hands:
            count(hands - unpaired, _ANY, hands - 2, unpaired)

    deal(2, 0)
    return table
