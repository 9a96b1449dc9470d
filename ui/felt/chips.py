"""A stack of chips that shows an amount."""

from engine.game.money import DOLLAR, Cents, dollars
from engine.house.play.amounts import DENOMINATIONS
from ui.kit.node import Node

_TALLEST = 5


def printed(amount: Cents) -> str:
    """Return an amount as it is printed on a chip.

    >>> printed(7_50), printed(1250_00), printed(25_000_00), printed(1_000_000_00)
    ('7.50', '1,250', '25K', '1M')
    """
    for unit, letter in ((10**6 * DOLLAR, "M"), (1000 * DOLLAR, "K")):
        if amount % unit == 0:
            return f"{amount // unit}{letter}"
    return dollars(amount).removeprefix("$")


def _chips(amount: Cents) -> list[int]:
    """Return the denominations of the top few chips in the shortest stack of that amount, largest first."""
    chips, left = [], amount // DOLLAR
    for chip in reversed(DENOMINATIONS):
        count, left = divmod(left, chip)
        chips += [chip] * min(count, _TALLEST)
    return chips[:_TALLEST] or [1]


class Stack(Node):
    def __init__(self, classes: str = "") -> None:
        super().__init__(f"chip {classes}", role="img")
        self._amount = 0
        self.set_visibility(False)

    def hold(self, amount: Cents, what: str = "Stake") -> None:
        """Show an amount. With none, the stack is hidden."""
        self.set_visibility(amount > 0)
        if amount and amount != self._amount:
            self._amount, chips = amount, _chips(amount)
            self.set(data_colour=chips[0], data_height=len(chips), data_amount=printed(amount))
            self.set(aria_label=f"{what} {dollars(amount)}")
