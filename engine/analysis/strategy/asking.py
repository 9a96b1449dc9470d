"""What a strategy is, and how one is asked for its action. This module needs no numba."""

from collections.abc import Callable
from reprlib import repr as brief
from typing import Any

from engine.game.actions import Action, Decision
from engine.game.asked import Offered, Ranks, names_of

# Given a hand's ranks, the upcard (in Double Exposure, both of the dealer's cards) and the actions on offer, a strategy
# returns one of those actions.
Strategy = Callable[[Any, Any, Offered], str]


def ask(strategy: Strategy, decision: Decision, offered: frozenset[Action]) -> Action:
    """Return a strategy's action, or raise ValueError if that is not on offer. A hand with no choice is not asked."""
    if len(offered) == 1:
        return Action.STAND
    upcard = decision.dealer if decision.hole else decision.upcard
    answer = strategy(Ranks(decision), upcard, names_of(offered))
    if not isinstance(answer, str) or answer not in offered:
        raise ValueError(
            f"The strategy returned {brief(str(answer) if isinstance(answer, str) else answer)} for "
            f"{list(decision.cards)} against {upcard}, where the actions on offer are {', '.join(sorted(offered))}"
        )
    return Action(answer)
