"""What a player can do with a hand, and the few facts that settle which of those are allowed."""

from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from engine.game.cards import ACE
from engine.game.rules import Rules, best_total, is_soft, may_double, may_hit, may_split, may_surrender


class Action(StrEnum):
    HIT = "hit"
    STAND = "stand"
    DOUBLE = "double"
    SPLIT = "split"
    SURRENDER = "surrender"
    INSURE = "insure"
    EVEN_MONEY = "even-money"
    DECLINE = "decline"


class Decision(NamedTuple):
    """A hand to be played, as points from 1 (ace) to 10. A split hand's first card is the one that was split."""

    cards: tuple[int, ...]
    upcard: int
    hands: int = 1  # on this spot now, this one included

    @property
    def from_split(self) -> bool:
        return self.hands > 1

    @property
    def split_ace(self) -> bool:
        return self.from_split and self.cards[0] == ACE

    @property
    def total(self) -> int:
        return best_total(sum(self.cards), ACE in self.cards)

    @property
    def soft(self) -> bool:
        return is_soft(sum(self.cards), ACE in self.cards)

    @property
    def is_pair(self) -> bool:
        return len(self.cards) == 2 and self.cards[0] == self.cards[1]


@lru_cache(4096)
def allowed(rules: Rules, decision: Decision) -> frozenset[Action]:
    """Return the plays that the rules allow, whether or not the player can pay for them.

    >>> sorted(map(str, allowed(Rules(), Decision((8, 8), upcard=10))))
    ['double', 'hit', 'split', 'stand']
    """
    terms, total, cards = rules.terms, decision.total, len(decision.cards)
    plays = {
        Action.STAND: True,
        Action.HIT: may_hit(terms, cards, total, decision.split_ace),
        Action.DOUBLE: may_double(terms, cards, total, decision.soft, decision.from_split, decision.split_ace),
        Action.SPLIT: decision.is_pair and may_split(terms, decision.cards[0], decision.hands),
        Action.SURRENDER: total < 21 and may_surrender(terms, cards, decision.from_split, decision.upcard),
    }
    return frozenset(action for action, possible in plays.items() if possible)
