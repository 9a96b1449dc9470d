"""The pictures on a chapter's sheets, made of real cards."""

from collections.abc import Iterable

from engine.analysis.strategy.chart import UPCARDS
from engine.analysis.strategy.thumbs import Thumb
from engine.game.cards import ACE, RANKS, Card
from ui.felt.deck import Deck
from ui.felt.hand import Fan
from ui.kit.elements import box, tagged
from ui.words import thumbs

_MOST_SHOWN = 4  # of a rule's hands


def fan(deck: Deck, cards: str) -> None:
    """Add some cards, written as "Kh 6c", which only illustrate the words beside them."""
    Fan(deck).set(aria_hidden="true").lay([Card(card) for card in cards.split()])


def captioned(deck: Deck, hands: Iterable[tuple[str, str]]) -> None:
    """Add a row of hands, each with its caption."""
    with box("captioned"):
        for cards, caption in hands:
            with box():
                fan(deck, cards)
                tagged("b", caption)


def rule_picture(deck: Deck, thumb: Thumb) -> None:
    """Add some of a rule's hands, over the ten upcards with those that it is for lit."""
    words = f"You have {thumbs.hands(thumb)}, and the dealer shows {thumbs.upcards(thumb)}"
    with box("rule-picture", role="img", aria_label=words):
        tagged("span", "You have", "eyebrow")
        few = len(thumb.rows) <= _MOST_SHOWN
        with box("hands-shown", data_many=not few or None):
            captioned(deck, [_example(thumb, row) for row in thumb.rows])
        tagged("span", "The dealer shows", "eyebrow")
        with box("upcards"):
            for upcard in UPCARDS:
                deck.image(Card(RANKS[upcard - 1] + "d"), data_lit=upcard in thumb.upcards or None)


def _example(thumb: Thumb, row: int) -> tuple[str, str]:
    if thumb.section == "pairs":
        cards, caption = (row, row), "Aces" if row == ACE else f"{row}s"
    elif thumb.section == "soft":
        cards, caption = (ACE, row - 11), f"Soft {row}"
    else:
        high = 10 if row > 11 else row // 2 + 1
        cards, caption = (high, row - high), str(row)
    return f"{RANKS[cards[0] - 1]}s {RANKS[cards[1] - 1]}h", caption
