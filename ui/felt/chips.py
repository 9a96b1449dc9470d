"""Chips: which denominations a table uses, and a stack that shows an amount."""

from engine.game.money import DOLLAR, Cents, dollars
from engine.game.rules import Rules
from ui.kit.node import Node

DENOMINATIONS = (1, 5, 25, 100, 500, 1_000, 5_000, 25_000, 100_000, 500_000)
RACK_SIZE = 5
_TALLEST = 5


def rack(rules: Rules) -> tuple[int, ...]:
    """
    >>> rack(Rules()), rack(Rules(min_bet=100, max_bet=10_000)), rack(Rules(min_bet=1, max_bet=30))
    ((1, 5, 25, 100, 500), (25, 100, 500, 1000, 5000), (1, 5, 25))
    """
    return tuple(chip for chip in DENOMINATIONS if chip <= rules.max_bet)[-RACK_SIZE:]


def colour(amount: Cents) -> int:
    """The largest chip in a stack of that amount."""
    return max((chip for chip in DENOMINATIONS if chip * DOLLAR <= amount), default=1)


class Stack(Node):
    def __init__(self, classes: str = "") -> None:
        super().__init__(f"chip {classes}", role="img")
        self._amount = 0
        self.set_visibility(False)

    def hold(self, amount: Cents, what: str = "Stake") -> None:
        if not self.set_visibility(amount > 0).visible or amount == self._amount:
            return
        self._amount = amount
        chips, left = 0, amount // DOLLAR
        for chip in reversed(DENOMINATIONS):
            count, left = divmod(left, chip)
            chips += count
        self.set(
            data_colour=colour(amount),
            data_height=min(chips, _TALLEST),
            data_amount=dollars(amount)[1:],
            aria_label=f"{what} {dollars(amount)}",
        )
