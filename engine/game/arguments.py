"""Checks on what a caller hands to the public API. Each returns a plain Python value or raises ValueError."""

from collections.abc import Iterable, Mapping, Set
from itertools import islice
from numbers import Integral, Real
from reprlib import repr as brief

from engine.game.actions import Action
from engine.game.cards import ACE, RANKS, TEN
from engine.game.rules import Rules
from engine.game.side_bets import SideBet
from engine.game.stack import card_words, rank_and_suit

MAX_SEED = 2**128 - 1
MOST_CARDS = 21  # in a hand


def checked_rules(rules: object) -> Rules:
    if not isinstance(rules, Rules):
        raise ValueError(f"rules must be a Rules, such as Rules() or Rules.preset('strip'), not {brief(rules)}")
    return rules


def checked_whole(name: str, value: object) -> int:
    if isinstance(value, bool) or not isinstance(value, Integral):
        raise ValueError(f"{name} must be a whole number, not {brief(value)}")
    return int(value)


def checked_between(name: str, value: object, least: int, most: int) -> int:
    """Return a whole number within these bounds. 1e8 is as good as 10**8."""
    if isinstance(value, Real) and not isinstance(value, bool):
        number: float = value  # type: ignore[assignment]
        if least <= number <= most and number == int(number):
            return int(number)
    raise ValueError(f"{name} must be a whole number from {least} to {most:,}, not {value!r:.40}")


def checked_action(action: object) -> Action:
    try:
        return Action(action)  # type: ignore[arg-type]
    except ValueError:
        raise ValueError(f"{brief(action)} is not an action. The actions are {', '.join(Action)}") from None


def checked_side_bet(bet: object) -> SideBet:
    if not isinstance(bet, str) or bet not in tuple(SideBet):
        raise ValueError(f'A side bet must be "pairs", "21+3" or "match", not {brief(bet)}')
    return SideBet(bet)


def checked_cards(name: str, cards: object, most: int = MOST_CARDS) -> tuple[str, ...]:
    """Return the rank of each card, with its suit if it was given one. A single card needs no list.

    >>> checked_cards("hand", [1, "k", "10♥"]), checked_cards("hand", "A, 7h"), checked_cards("upcard", 10)
    (('A', 'K', 'Th'), ('A', '7h'), ('T',))
    """
    if isinstance(cards, str):
        cards = card_words(cards)
    elif not isinstance(cards, Iterable):
        cards = [cards]
    return tuple(_card(name, card) for card in checked_list(name, cards, most, "cards"))


def ranks_of(cards: Iterable[str]) -> tuple[int, ...]:
    """Return what `checked_cards` gave as numbers, from 1 (ace) to 10."""
    return tuple(min(RANKS.index(card[0]) + 1, TEN) for card in cards)


def checked_list(name: str, values: object, most: int, of: str = "whole numbers") -> list[object]:
    if getattr(values, "ndim", 1) != 1:
        values = f"an array of shape {getattr(values, 'shape', None)}"
    if isinstance(values, str | bytes | Mapping | Set) or not isinstance(values, Iterable):
        raise ValueError(f"{name} must be a list of {of}, not {brief(values)}")
    listed = list(islice(values, most + 1))
    if len(listed) > most:
        raise ValueError(f"{name} must have no more than {most} entries")
    return listed


def _card(name: str, card: object) -> str:
    if isinstance(card, str):
        return RANKS[ACE - 1] if card.strip() == str(ACE) else rank_and_suit(card.strip())
    if isinstance(card, bool) or not isinstance(card, Integral) or not ACE <= int(card) <= TEN:
        wanted = 'a whole number from 1 (ace) to 10, or text such as "A", "K" or "7h"'
        raise ValueError(f"{name}: a card must be {wanted}, not {brief(card)}")
    return RANKS[int(card) - 1]
