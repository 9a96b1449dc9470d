"""A set deal: the cards that a shoe is to start with, written as text."""

import re
from collections import Counter

from engine.game.cards import RANKS, SUITS, Card, card_name, rank_name
from engine.game.refusal import Refused, quoted
from engine.game.rules import Rules

_SYMBOLS = str.maketrans("♠♥♦♣", SUITS, "\ufe0f")


def parse_stack(text: str, rules: Rules) -> tuple[Card, ...]:
    """Read cards such as "A 10 Kh 7". A card with no suit gets one of which the shoe still has a copy.

    >>> parse_stack("A, 10 kH 7♦", Rules(decks=1))
    ('As', 'Th', 'Kh', '7d')
    """
    named = [rank_and_suit(word) for word in card_words(text)]
    if missing := {word[0] for word in named} - {card[0] for card in rules.pack}:
        raise Refused(f"A {rules.variant.name} pack has no {rank_name(min(missing))}s. Write J, Q or K.")
    decks = rules.decks
    left = Counter(dict.fromkeys(rules.pack, decks))
    left.subtract(Card(word) for word in named if len(word) == 2)
    shoe = f"a {decks}-deck shoe"
    for card, copies in left.items():
        if copies < 0:
            raise Refused(f"The stack has the {card_name(card)} {decks - copies} times, but {shoe} has {decks}.")
    stack = []
    for place, word in enumerate(named):
        if len(word) == 1:
            suits = SUITS[place % 4 :] + SUITS[: place % 4]
            word = max((Card(word + suit) for suit in suits), key=left.__getitem__)
            if not left[word]:
                raise Refused(f"The stack has too many of rank {rank_name(word)}: {shoe} has {4 * decks}.")
            left[word] -= 1
        stack.append(Card(word))
    return tuple(stack)


def card_words(text: str) -> list[str]:
    return text.replace(",", " ").split()


def rank_and_suit(word: str) -> str:
    """Return a card as written, such as "10♥" or "k", in the notation of `Card`, with its suit if it has one."""
    match = re.fullmatch(f"(10|[{RANKS}])([{SUITS}]?)", word.translate(_SYMBOLS), re.IGNORECASE | re.ASCII)
    if not match:
        raise Refused(f"{quoted(word)} is not a card. Write A, 2 to 10, J, Q or K, then s, h, d or c if you like.")
    return match[1].upper().replace("10", "T") + match[2].lower()
