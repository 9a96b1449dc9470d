"""The actions, the facts of a hand that is to be played, and which actions the rules allow it."""

from enum import StrEnum
from functools import lru_cache
from typing import Any, NamedTuple

from engine.game import rules as r
from engine.game.bonuses import Bonus, trio_bonus, trio_card
from engine.game.cards import ACE
from engine.game.rules import Rules, best_total, is_soft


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
    hole: int = 0  # the dealer's second card, where it is dealt face up
    doubles: int = 0  # so far
    free: bool = False  # the hand came of a free split, and holds a token in place of the player's money
    suits: str = ""  # a letter for each card, where suits can earn a bonus; with none, they count as mixed

    @classmethod
    def against(cls, dealer: tuple[int, ...], cards: tuple[int, ...], **others: Any) -> "Decision":
        """Return the decision on a hand against the dealer's face-up cards, be they one or two."""
        return cls(cards, dealer[0], hole=sum(dealer[1:]), **others)

    @property
    def dealer(self) -> tuple[int, ...]:
        """Return the dealer's cards that are face up."""
        return (self.upcard, self.hole) if self.hole else (self.upcard,)

    @property
    def on_view(self) -> tuple[int, ...]:
        """Return this hand's cards, the dealer's, and the first card of each other hand on the spot."""
        return (*self.cards, *self.dealer, *self.cards[:1] * (self.hands - 1))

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
    def blackjack(self) -> bool:
        return r.is_blackjack(self.total, len(self.cards), self.from_split)

    @property
    def draws_to(self) -> Bonus | None:
        """Return the best bonus for a trio that one more card could make of this hand, in a game that pays them."""
        third = trio_card(self.cards)
        return trio_bonus((*self.cards, third), self.suits) if third else None

    @property
    def is_pair(self) -> bool:
        return len(self.cards) == 2 and self.cards[0] == self.cards[1]


@lru_cache(4096)
def allowed(rules: Rules, decision: Decision) -> frozenset[Action]:
    """Return the plays that the rules allow, whether or not the player can pay for them.

    >>> sorted(map(str, allowed(Rules(), Decision((8, 8), upcard=10))))
    ['double', 'hit', 'split', 'stand']
    """
    terms, total, cards, doubles = rules.terms, decision.total, len(decision.cards), decision.doubles
    draws = r.may_draw(terms, cards, total, decision.split_ace)
    gives_up = r.may_surrender(terms, cards, decision.from_split, decision.upcard) or r.may_rescue(terms, doubles)
    plays = {
        Action.STAND: True,
        Action.HIT: draws and not doubles,
        Action.DOUBLE: draws and r.may_double(terms, cards, total, decision.soft, decision.from_split, doubles),
        Action.SPLIT: decision.is_pair and r.may_split(terms, decision.cards[0], decision.hands),
        Action.SURRENDER: total < 21 and gives_up,
    }
    return frozenset(action for action, possible in plays.items() if possible)


def is_free(rules: Rules, decision: Decision, action: Action) -> bool:
    """Return whether the house puts up a token for this action, so that it costs the player nothing."""
    if action is Action.DOUBLE:
        return r.double_is_free(rules.terms, decision.total, decision.soft)
    return action is Action.SPLIT and r.split_is_free(rules.terms, decision.cards[0])
