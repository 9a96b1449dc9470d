"""Hands that show a square of the chart, and tables laid out with them. This module needs no numba."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations_with_replacement
from random import Random

from engine.analysis.coach.advice import Position
from engine.analysis.strategy.chart import Square, square
from engine.game.actions import Action, Decision, allowed
from engine.game.cards import ACE, PACK, SUITS, TEN, Card, full_shoe, points
from engine.game.events import PlayerId
from engine.game.hand import Hand, Spot
from engine.game.money import DOLLAR
from engine.game.rules import Rules
from engine.game.table import SPOTS, Table

LEARNER: PlayerId = 0
MIDDLE = SPOTS // 2


def hands_on(rules: Rules, place: Square) -> list[Decision]:
    """Return every hand of two or three cards that is looked up on this square, shortest first.

    Under a Charlie rule the longer hands that still have a choice are there too.

    >>> [hand.cards for hand in hands_on(Rules(), Square("soft", 15, upcard=4))]
    [(1, 4), (1, 1, 3), (1, 2, 2)]
    """
    return [Decision(cards, place.upcard) for cards in _hands(rules).get((place.section, place.row), ())]


@lru_cache(maxsize=8)
def _hands(rules: Rules) -> dict[tuple[str, int], list[tuple[int, ...]]]:
    rows: dict[tuple[str, int], list[tuple[int, ...]]] = {}
    for size in range(2, max(4, rules.charlie)):
        for cards in combinations_with_replacement(range(ACE, TEN + 1), size):
            hand = Decision(cards, TEN)
            if hand.total < 21 and max(map(cards.count, cards)) < len(SUITS):  # one pack has these and any upcard
                rows.setdefault(square(hand, allowed(rules, hand))[:2], []).append(cards)
    return rows


def off_the_top(rules: Rules, hand: Decision, offered: frozenset[Action] | None = None) -> Position:
    """Return the hand as the first of a fresh shoe, on a bet of $10 or the nearest that the table allows."""
    seen = (*hand.cards, hand.upcard)
    unseen = tuple(count - seen.count(card) for card, count in enumerate(full_shoe(rules.decks), ACE))
    bet = max(rules.min_bet, min(10, rules.max_bet)) * DOLLAR
    return Position(rules, hand, offered or allowed(rules, hand), unseen, bet)


def dress(values: Sequence[int], chance: Random) -> list[Card]:
    """Return a different card of one pack for each of these points."""
    pack = chance.sample(PACK, len(PACK))
    return [pack.pop([points(card) for card in pack].index(value)) for value in values]


def laid_out(position: Position, chance: Random, round_: int = 0) -> Table:
    """Return a table with the learner's hand in the middle, as it would have been dealt."""
    hand, rules = position.decision, position.rules
    # The highest card comes last, so that the first two are a hand that would be drawn to.
    upcard, *cards = dress([hand.upcard, *chance.sample(hand.cards[:2], 2), *hand.cards[2:]], chance)
    spot = Spot(MIDDLE, LEARNER, position.bet, (Hand(tuple(cards), position.bet),))
    hole = 0 if rules.terms.has_hole else None
    return Table(rules=rules, unseen=position.unseen, round=round_, spots=(spot,), dealer=Hand((upcard,)), hole=hole)
