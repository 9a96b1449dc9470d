"""The bonuses that Spanish 21 pays on a 21 that was not doubled."""

from collections.abc import Mapping, Sequence
from enum import StrEnum

from engine.game.cards import SPADES, Card, points


class Bonus(StrEnum):
    FIVE_CARDS = "five-cards"
    SIX_CARDS = "six-cards"
    SEVEN_CARDS = "seven-cards"  # or more
    MIXED_678 = "mixed-678"
    SUITED_678 = "suited-678"
    SPADES_678 = "spades-678"
    MIXED_777 = "mixed-777"
    SUITED_777 = "suited-777"
    SPADES_777 = "spades-777"


# What each wins, in tenths of the bet.
BONUS_TENTHS = {
    **dict.fromkeys((Bonus.FIVE_CARDS, Bonus.MIXED_678, Bonus.MIXED_777), 15),
    **dict.fromkeys((Bonus.SIX_CARDS, Bonus.SUITED_678, Bonus.SUITED_777), 20),
    **dict.fromkeys((Bonus.SEVEN_CARDS, Bonus.SPADES_678, Bonus.SPADES_777), 30),
}
BY_LENGTH = {5: Bonus.FIVE_CARDS, 6: Bonus.SIX_CARDS, 7: Bonus.SEVEN_CARDS}
TRIOS: dict[tuple[int, ...], tuple[Bonus, Bonus, Bonus]] = {
    (6, 7, 8): (Bonus.MIXED_678, Bonus.SUITED_678, Bonus.SPADES_678),
    (7, 7, 7): (Bonus.MIXED_777, Bonus.SUITED_777, Bonus.SPADES_777),
}
TRIO_POINTS = tuple(sorted({card for trio in TRIOS for card in trio}))


def trio_cards(cards: Mapping[Card, int]) -> tuple[Card, ...]:
    """Return those of some counted cards that can be part of a trio."""
    return tuple(card for card in sorted(cards) if points(card) in TRIO_POINTS for _ in range(cards[card]))


def common_suit(suits: str) -> str:
    """Return the one suit of a hand, given a letter for each card, or an empty string if they are mixed or unknown."""
    return suits[0] if len(set(suits)) == 1 else ""


def trio_bonus(cards: Sequence[int], suits: str = "") -> Bonus | None:
    """Return the bonus of a 6-7-8 or a 7-7-7, or None for any other hand.

    >>> [str(trio_bonus((8, 6, 7), suits)) for suits in ("", "hhd", "hhh", "sss")]
    ['mixed-678', 'mixed-678', 'suited-678', 'spades-678']
    """
    if not (bonuses := TRIOS.get(tuple(sorted(cards)))):
        return None
    mixed, suited, spades = bonuses
    return {"": mixed, SPADES: spades}.get(common_suit(suits), suited)


def trio_card(cards: Sequence[int]) -> int:
    """Return the card that would make these two a 6-7-8 or a 7-7-7, or 0 if none would.

    >>> trio_card((8, 6)), trio_card((7, 7)), trio_card((9, 5))
    (7, 7, 0)
    """
    third = 21 - sum(cards)
    return third if len(cards) == 2 and trio_bonus((*cards, third)) else 0
