"""The sums that a simulation keeps, whatever its length, and the averages and errors that follow from them."""

import math
from dataclasses import dataclass
from typing import Annotated

import numpy as np
from numpy.typing import NDArray
from pydantic import PlainSerializer, PlainValidator

from engine.game.money import DOLLAR

Sums = NDArray[np.int64]
_StoredSums = Annotated[Sums, PlainValidator(np.array), PlainSerializer(np.ndarray.tolist)]


@dataclass(frozen=True, eq=False)
class Tally:
    """Results in cents, for a bet of one dollar on each spot played. A round that was sat out has a result of nothing.

    A bet does not change the cards, so one tally prices every ramp. The sums are whole numbers, which add up the same
    in any order.
    """

    by_count: _StoredSums  # for each of `COUNTS`: rounds, their results, and the squares of those
    by_shoe: _StoredSums  # shoes; and over them, the sums of result², result × rounds and rounds²

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(self.by_count + other.by_count, self.by_shoe + other.by_shoe)

    @property
    def rounds(self) -> int:
        return int(self.by_count[:, 0].sum())

    @property
    def mean(self) -> float:
        """Return a flat bettor's average result in a round, per unit bet."""
        return int(self.by_count[:, 1].sum()) / self.rounds / DOLLAR

    @property
    def std_error(self) -> float:
        """Return the standard error of `mean`, which is infinite until there are two shoes.

        Rounds from one shoe are not independent, since each takes cards from the rest, but whole shoes are. So this is
        the error of a ratio, winnings over rounds, with the shoe as the sample.
        """
        shoes, squares, products, lengths = self.by_shoe.tolist()
        if shoes < 2:
            return math.inf
        mean = self.mean * DOLLAR
        scatter = squares - 2 * mean * products + mean**2 * lengths
        return math.sqrt(max(0, scatter) * shoes / (shoes - 1)) / self.rounds / DOLLAR
