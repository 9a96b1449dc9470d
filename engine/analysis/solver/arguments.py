"""Checks on what a caller hands to the public API. Each returns a plain Python value or raises ValueError."""

from collections.abc import Iterable, Mapping, Set
from itertools import islice
from numbers import Integral
from reprlib import repr as brief

from engine.game.cards import ACE, TEN
from engine.game.rules import Rules


def checked_rules(rules: object) -> Rules:
    if not isinstance(rules, Rules):
        raise ValueError(f"rules must be a Rules, not {brief(rules)}")
    return rules


def checked_whole(name: str, value: object) -> int:
    if isinstance(value, bool) or not isinstance(value, Integral):
        raise ValueError(f"{name} must be a whole number, not {brief(value)}")
    return int(value)


def checked_card(name: str, value: object) -> int:
    card = checked_whole(name, value)
    if not ACE <= card <= TEN:
        raise ValueError(f"{name} must be from 1 (ace) to 10 (a ten or a picture), not {brief(card)}")
    return card


def checked_list(name: str, values: object, most: int) -> list[object]:
    if getattr(values, "ndim", 1) != 1:
        values = f"an array of shape {getattr(values, 'shape', None)}"
    if isinstance(values, str | bytes | Mapping | Set) or not isinstance(values, Iterable):
        raise ValueError(f"{name} must be a list of whole numbers, not {brief(values)}")
    listed = list(islice(values, most + 1))
    if len(listed) > most:
        raise ValueError(f"{name} must have no more than {most} entries")
    return listed
