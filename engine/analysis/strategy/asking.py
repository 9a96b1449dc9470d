"""What a strategy is, and how one is asked for its action. This module needs no numba."""

from collections.abc import Callable
from reprlib import repr as brief
from typing import Any, Self

from engine.game.actions import Action, Decision
from engine.game.bonuses import Bonus

# Given a hand's ranks, the upcard (in Double Exposure, both of the dealer's cards) and the actions on offer, a strategy
# returns one of those actions.
Strategy = Callable[[Any, Any, frozenset[Action]], str]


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


def ask(strategy: Strategy, decision: Decision, offered: frozenset[Action]) -> Action:
    """Return a strategy's action, or raise ValueError if that is not on offer. A hand with no choice is not asked."""
    if len(offered) == 1:
        return Action.STAND
    upcard = decision.dealer if decision.hole else decision.upcard
    answer = strategy(Ranks(decision), upcard, offered)
    if not isinstance(answer, str) or answer not in offered:
        raise ValueError(
            f"The strategy returned {brief(str(answer) if isinstance(answer, str) else answer)} for "
            f"{list(decision.cards)} against {upcard}, where the actions on offer are {', '.join(sorted(offered))}"
        )
    return Action(answer)
