"""Stacks of chips that make up an amount, with their total beside them."""

from collections.abc import Sequence

from engine.game.hand import Hand
from engine.game.money import DOLLAR, Cents, dollars
from engine.house.play.amounts import DENOMINATIONS
from ui.kit.node import Node
from ui.words.numbers import counted

_TALLEST = 8
_MOST_STACKS = 3


def printed(amount: Cents) -> str:
    """Return an amount as it is printed on a chip.

    >>> printed(7_50), printed(1250_00), printed(25_000_00), printed(1_000_000_00)
    ('7.50', '1,250', '25K', '1M')
    """
    for unit, letter in ((10**6 * DOLLAR, "M"), (1000 * DOLLAR, "K")):
        if amount and amount % unit == 0:
            return f"{amount // unit}{letter}"
    return dollars(amount).removeprefix("$")


def chips_of(amount: Cents) -> list[int]:
    """Return the chips in the shortest stack of an amount, from the bottom up, and no more than fit.

    >>> chips_of(50_00), chips_of(132_50)
    ([25, 25], [100, 25, 5, 1, 1])
    """
    chips, left = [], amount // DOLLAR
    for chip in reversed(DENOMINATIONS):
        count, left = divmod(left, chip)
        chips += [chip] * min(count, _TALLEST)
    return chips[:_TALLEST] or [1]


def bets_on(hand: Hand) -> tuple[Cents, ...]:
    """Return a hand's own money as it lies on the felt, where a double that was paid for is a second stack."""
    return (hand.stake // 2,) * 2 if hand.doubles and not hand.tokens else (hand.stake,)


class Stack(Node):
    """Each chip is a layer of the background, so a stack of any height is one element."""

    def __init__(self, classes: str = "") -> None:
        super().__init__(f"stack {classes}", role="img")
        self._held: object = None
        self.set_visibility(False)

    def hold(self, *bets: Cents, tokens: int = 0, what: str = "Stake") -> None:
        """Show a stack for each bet, and one of the house's free-bet tokens. With nothing to show, it is hidden."""
        self.set_visibility(any(bets) or tokens > 0)
        if self.visible and (bets, tokens) != self._held:
            self._held, paid, most = (bets, tokens), [bet for bet in bets if bet], _MOST_STACKS - bool(tokens)
            amounts = filter(None, (*paid[: most - 1], sum(paid[most - 1 :])))
            stacks = [[f"chip-{chip}" for chip in chips_of(amount)] for amount in amounts]
            stacks += [["token"] * tokens] if tokens else []
            free = f" and {counted(tokens, 'free bet')}" if tokens else ""
            self.set(data_amount=printed(sum(bets)), aria_label=f"{what} {dollars(sum(bets))}{free}")
            self.vars(stacks=len(stacks), tallest=max(map(len, stacks)), layers=", ".join(_layers(stacks)))


def _layers(stacks: Sequence[Sequence[str]]) -> list[str]:
    """Return a CSS background for each chip, the top ones first."""
    return [
        f"var(--{chip}) {100 * place // max(1, len(stacks) - 1)}% calc(100% - {level} * var(--rise))"
        for place, stack in enumerate(stacks)
        for level, chip in reversed(list(enumerate(stack)))
    ]
