"""A hand and its choices, as a program that plays is given them."""

from collections.abc import Iterator
from functools import cache
from typing import Any, Self

from engine.game.actions import Action, Decision
from engine.game.bonuses import Bonus

_NAMES = tuple(action.value for action in Action)


class Ranks(tuple[int, ...]):
    """A hand's ranks, as a strategy is given them: a tuple, which also says what ranks alone cannot."""

    decision: Decision

    def __new__(cls, decision: Decision) -> Self:
        ranks = super().__new__(cls, decision.cards)
        ranks.decision = decision
        return ranks

    def __getnewargs__(self) -> tuple[Any, ...]:
        return (self.decision,)

    @property
    def free(self) -> bool:
        """Return whether the hand came of a free split, and so has nothing to lose."""
        return self.decision.free

    @property
    def draws_to(self) -> Bonus | None:
        """Return the best bonus for a 6-7-8 or a 7-7-7 that one more card would earn in Spanish 21."""
        return self.decision.draws_to


class Offered(frozenset[str]):
    """The names of the actions on offer. This set keeps one order, so a seeded `random.choice` of it can be repeated.

    >>> offered = Offered({"stand", "double", "hit"})
    >>> offered, offered[0]
    ({'hit', 'stand', 'double'}, 'hit')
    """

    def __iter__(self) -> Iterator[str]:
        return (name for name in _NAMES if name in self)

    def __getitem__(self, index: int) -> str:
        return tuple(self)[index]

    def __repr__(self) -> str:
        return f"{{{', '.join(map(repr, self))}}}" if self else "set()"


@cache
def names_of(actions: frozenset[Action]) -> Offered:
    return Offered(action.value for action in actions)
