"""Hands that show a square of the chart, and tables laid out with them. This module needs no numba."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations_with_replacement
from random import Random

from engine.analysis.coach.advice import Position
from engine.analysis.strategy.chart import Square, dealer_cards, rows_of, square
from engine.game.actions import Action, Decision, allowed
from engine.game.bonuses import TRIO_POINTS, common_suit, trio_card, trio_cards
from engine.game.cards import ACE, SUITS, TEN, Card, points
from engine.game.events import PlayerId
from engine.game.hand import Hand, Spot
from engine.game.money import DOLLAR
from engine.game.payouts import standing
from engine.game.rules import Rules, longest_told_apart, split_is_free
from engine.game.table import SPOTS, Table

LEARNER: PlayerId = 0
MIDDLE = SPOTS // 2
_SUITINGS = ("hc", "hh", "ss")  # mixed, suited and spades


def hands_on(rules: Rules, place: Square) -> list[Decision]:
    """Return every hand of two or three cards that is looked up on this square, shortest first.

    Where a hand's length can win it something, the longer hands that still have a choice are there too. So are suited
    hands that draw to a bonus.

    >>> [hand.cards for hand in hands_on(Rules(), Square("soft", 15, upcard=4))]
    [(1, 4), (1, 1, 3), (1, 2, 2)]
    """
    dealer = dealer_cards(place.upcard)
    listed = _hands(rules).get((place.section, place.row), ())
    hands = (hand._replace(upcard=dealer[0], hole=sum(dealer[1:])) for hand in listed)
    return [hand for hand in hands if max(Counter(hand.on_view).values()) <= len(SUITS)]  # so that one pack has them


@lru_cache(maxsize=8)
def _hands(rules: Rules) -> dict[tuple[str, int], list[Decision]]:
    hands, sections = [], rows_of(rules)
    for size in range(2, max(4, longest_told_apart(rules.terms))):
        for cards in combinations_with_replacement(range(ACE, TEN + 1), size):
            if sum(cards) < 21 and max(map(cards.count, cards)) < len(SUITS):
                hands.append(Decision(cards, TEN))
    split = [hand._replace(cards=_split_card_first(hand.cards), hands=2, free=True) for hand in hands]
    others = [hand for hand in split if "free-hard" in sections and split_is_free(rules.terms, hand.cards[0])]
    others += [hand._replace(doubles=1) for hand in hands if "doubled-hard" in sections and len(hand.cards) == 3]
    others += [hand for hand in bonus_hands(rules, (TEN,)) if common_suit(hand.suits)]
    rows: dict[tuple[str, int], list[Decision]] = {}
    for hand in (*hands, *others):
        if hand.total < 21 and len(allowed(rules, hand)) > 1:
            rows.setdefault(square(hand, allowed(rules, hand))[:2], []).append(hand)
    return {row: sorted(found, key=lambda hand: len(hand.cards)) for row, found in rows.items()}


def _split_card_first(cards: tuple[int, ...]) -> tuple[int, ...]:
    """Put the aces last, since a hand that came of splitting them may have no choice."""
    return tuple(sorted(cards, key=lambda card: card == ACE))


def bonus_hands(rules: Rules, dealer: tuple[int, ...]) -> Iterator[Decision]:
    """Yield each two cards that draw to a 6-7-8 or a 7-7-7, in each kind of suits that the shoe can deal."""
    for cards in filter(trio_card, combinations_with_replacement(TRIO_POINTS, 2)) if rules.variant.bonuses else ():
        for suits in _SUITINGS:
            if cards[0] != cards[1] or rules.decks > 1 or not common_suit(suits):
                yield Decision.against(dealer, cards, suits=suits)


def off_the_top(rules: Rules, hand: Decision, offered: frozenset[Action] | None = None) -> Position:
    """Return the hand as the first of a fresh shoe, on a bet of $10 or the nearest that the table allows."""
    unseen = tuple(count - hand.on_view.count(card) for card, count in enumerate(rules.full_shoe, ACE))
    bet = max(rules.min_bet, min(10, rules.max_bet)) * DOLLAR
    held = Counter(Card(f"{card}{suit}") for card, suit in zip(hand.cards, hand.suits, strict=False))
    suited = trio_cards(Counter(rules.pack * rules.decks) - held) if hand.suits else ()
    return Position(rules, hand, offered or allowed(rules, hand), unseen, bet, suited=suited)


def _dress(values: Sequence[int], chance: Random, pack: Sequence[Card]) -> list[Card]:
    """Return a different card of one pack for each of these points."""
    cards = chance.sample(pack, len(pack))
    return [cards.pop([points(card) for card in cards].index(value)) for value in values]


def dress_decision(rules: Rules, hand: Decision, chance: Random) -> tuple[list[Card], list[Card]]:
    """Return cards for the dealer and for the hand. Where suits matter they are the decision's, or else mixed."""
    while True:
        cards = _dress([*hand.dealer, *hand.cards], chance, rules.pack)
        dealer, held = cards[: len(hand.dealer)], cards[len(hand.dealer) :]
        if hand.suits:
            held = [Card(card[0] + suit) for card, suit in zip(held, hand.suits, strict=True)]
        suited_by_chance = rules.variant.bonuses and not hand.suits and common_suit(Hand(tuple(held)).suits)
        if not suited_by_chance and not set(dealer) & set(held):
            return dealer, held


def laid_out(position: Position, chance: Random, round_: int = 0) -> Table:
    """Return a table with the learner's hand in the middle, as it would have been dealt."""
    hand, rules = position.decision, position.rules
    if not hand.from_split:  # the highest card comes last, so that the first two are a hand that would be drawn to
        hand = hand._replace(cards=(*chance.sample(hand.cards[:2], 2), *hand.cards[2:]))
    (dealer, cards), final = dress_decision(rules, hand, chance), standing(hand, position.bet)
    held = Hand(tuple(cards), final.stake, hand.from_split, doubles=hand.doubles, tokens=final.tokens)
    spots, hole = (Spot(MIDDLE, LEARNER, position.bet, (held,)),), 0 if rules.terms.has_hole else None
    return Table(rules=rules, unseen=position.unseen, round=round_, spots=spots, dealer=Hand(tuple(dealer)), hole=hole)
