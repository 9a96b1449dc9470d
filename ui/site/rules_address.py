"""Rules in a page's address, so that a chart for other rules survives a reload and can be bookmarked."""

from collections.abc import Mapping
from dataclasses import asdict
from urllib.parse import urlencode

from engine.game.rules import Rules
from engine.house.play.rules_file import RULE_NAMES, make_rules

_CLASSIC = asdict(Rules())


def written(rules: Rules) -> str:
    """Return a query that has the number of decks, and whatever else differs from Classic.

    >>> written(Rules(surrender="late")), written(Rules())
    ('decks=6&surrender=late', 'decks=6')
    """
    fields = asdict(rules).items()
    return urlencode({name: str(value).lower() for name, value in fields if name == "decks" or value != _CLASSIC[name]})


def read(query: Mapping[str, str]) -> Rules | None:
    """Return the rules that a query names, by field or `preset`, or None if it names none. Bad ones raise `Refused`."""
    fields = {name: value for name, value in query.items() if name in RULE_NAMES}
    return make_rules(fields) if fields else None
