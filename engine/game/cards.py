"""Cards: their notation, names and points."""

from collections.abc import Iterable
from typing import NewType

Card = NewType("Card", str)  # a rank and a suit, such as "Kh" or "Td"
Counts = tuple[int, ...]  # how many aces, twos ... nines and ten-values

RANKS = "A23456789TJQK"
SUITS = "shdc"
PACK = tuple(Card(rank + suit) for suit in SUITS for rank in RANKS)  # every card; a table deals `Rules.pack`
SPADES = "s"
ACE = 1
TEN = 10

SUIT_NAMES = {"s": "spades", "h": "hearts", "d": "diamonds", "c": "clubs"}
COUNT_NAMES = ("aces", "twos", "threes", "fours", "fives", "sixes", "sevens", "eights", "nines", "ten-values")
_RANK_NAMES = {"A": "Ace", "T": "10", "J": "Jack", "Q": "Queen", "K": "King"}
POINTS = {card: min(RANKS.index(card[0]) + 1, TEN) for card in PACK}


def points(card: Card) -> int:
    """Return a card's points, from 1 for an ace to 10 for a ten or a picture.

    >>> points(Card("As")), points(Card("7d")), points(Card("Kh"))
    (1, 7, 10)
    """
    return POINTS[card]


def rank_name(card: str) -> str:
    return _RANK_NAMES.get(card[0], card[0])


def card_name(card: Card) -> str:
    """Return a card's name in full.

    >>> card_name(Card("Ks")), card_name(Card("Th"))
    ('King of spades', '10 of hearts')
    """
    return f"{rank_name(card)} of {SUIT_NAMES[card[1]]}"


def counts(cards: Iterable[Card]) -> Counts:
    """Count these cards by their points.

    >>> counts(PACK)
    (4, 4, 4, 4, 4, 4, 4, 4, 4, 16)
    """
    tally = [0] * TEN
    for card in cards:
        tally[points(card) - 1] += 1
    return tuple(tally)
