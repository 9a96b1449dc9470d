"""Changing some rules, and with them any others that would conflict."""

from collections.abc import Mapping
from dataclasses import asdict
from typing import Any, NamedTuple

from engine.game.rules import REQUIREMENTS, Rules


class Adjusted(NamedTuple):
    rules: Rules
    reasons: dict[str, str]  # for each field that had to give way, why


def adjust(rules: Rules, changes: Mapping[str, Any]) -> Adjusted:
    """Return the rules with these fields changed. Another field that conflicts gives way, and the reason is given.

    A bad value, changes that conflict with each other, and a minimum bet above the maximum raise ValueError.

    >>> rules, reasons = adjust(Rules(), {"surrender": "early"})
    >>> rules.hole_card, reasons
    ('none', {'hole_card': 'Early surrender needs a dealer with no hole card'})
    """
    fields, reasons = asdict(rules) | dict(changes), dict[str, str]()
    for _ in REQUIREMENTS:  # one field's giving way can unsettle the next
        for need in REQUIREMENTS:
            if fields[need.field] not in need.values or fields[need.other] == need.needed:
                continue
            if need.field not in changes and need.field not in reasons:
                fields[need.field], reasons[need.field] = getattr(Rules(), need.field), need.reason
            elif need.other not in changes:
                fields[need.other], reasons[need.other] = need.needed, need.reason
    return Adjusted(Rules(**fields), reasons)


def changes_between(before: Rules, after: Rules) -> dict[str, Any]:
    """Return the fields that differ, each with its value in `after`."""
    return {name: value for name, value in asdict(after).items() if value != getattr(before, name)}


def taken_back(before: Rules, after: Rules, now: Rules) -> dict[str, Any]:
    """Return the changes that undo one from `before` to `after`, except in fields that have been changed again since.

    >>> early, _ = adjust(Rules(), {"surrender": "early", "decks": 8})
    >>> taken_back(Rules(), early, adjust(early, {"decks": 2}).rules) == {"hole_card": "peek", "surrender": "none"}
    True
    """
    changed_since = changes_between(after, now)
    return {name: value for name, value in changes_between(after, before).items() if name not in changed_since}
