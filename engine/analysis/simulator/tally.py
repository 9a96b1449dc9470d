"""The sums that a simulation keeps, whatever its length, and the averages and errors that follow from them."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Sums = NDArray[np.float64]


@dataclass(frozen=True, eq=False)
class Tally:
    """In cents. Rounds that were sat out count too, with a result of nothing.

    Rounds from one shoe are not independent, since each takes cards from the rest, but whole shoes are. So the
    standard error is that of a ratio, winnings over rounds, with the shoe as the sample.
    """

    by_count: Sums  # for each of `COUNTS`: rounds, their results, and the squares of those
    by_shoe: Sums  # shoes; and over them, the sums of result², result × rounds and rounds²

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(self.by_count + other.by_count, self.by_shoe + other.by_shoe)

    @property
    def rounds(self) -> int:
        return int(self.by_count[:, 0].sum())

    @property
    def mean(self) -> float:
        return float(self.by_count[:, 1].sum()) / self.rounds

    @property
    def deviation(self) -> float:
        """The standard deviation of one round's result."""
        return math.sqrt(max(0, self.by_count[:, 2].sum() / self.rounds - self.mean**2))

    @property
    def std_error(self) -> float:
        """Of the mean. It takes two shoes to have one."""
        shoes, squares, products, lengths = self.by_shoe
        if shoes < 2:
            return math.inf
        scatter = squares - 2 * self.mean * products + self.mean**2 * lengths
        return math.sqrt(max(0, scatter) * shoes / (shoes - 1)) / self.rounds
