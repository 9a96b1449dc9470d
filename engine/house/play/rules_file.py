"""Rules from a preset's name, a TOML file or a form, with a plain message for what is wrong."""

import dataclasses
import os
import re
from collections.abc import Mapping
from contextlib import suppress
from decimal import Decimal
from typing import Any, get_args, get_type_hints

from pydantic import TypeAdapter

from engine.game.adjusting import Adjusted, adjust
from engine.game.money import DOLLAR, dollars, parse_dollars
from engine.game.refusal import Refused, quoted
from engine.game.rule_errors import BadRule, reason_for
from engine.game.rules import MAX_BET, PRESETS, Rules
from engine.house.play.typed_file import blaming, by_name, parse_file, read_file, typed_path, words_of

_DEFAULTS = dataclasses.asdict(Rules())
RULE_NAMES = ("preset", *_DEFAULTS)
_CHOICES = {name: get_args(kind) for name, kind in get_type_hints(Rules).items()}


def load_rules(name_or_file: str) -> Rules:
    """Return the preset of this name, or else the rules in this TOML file."""
    with suppress(ValueError):
        return Rules.preset(name_or_file)
    path = typed_path(name_or_file)
    if not os.path.lexists(path):
        raise Refused(f"{name_or_file} is neither a file nor a preset ({', '.join(PRESETS)}).")
    data = read_file(path)
    with blaming(path):
        return make_rules(parse_file(data))


def make_rules(fields: Mapping[str, Any], base: Rules = PRESETS["classic"]) -> Rules:
    """Return `base`, or the `preset` that is named, but for these fields, written as a person would write them.

    >>> make_rules({"Max Bet": "$1,000", "surrender": " Late"}) == Rules(max_bet=1000, surrender="late")
    True
    >>> make_rules({"preset": "Double deck", "penetration": "1.5 of 2"}).terms.cut
    78
    """
    named = by_name(fields, RULE_NAMES, "rule")
    if "preset" in named:
        base = Rules.preset(str(named.pop("preset")).rstrip(" ."))
    return dataclasses.replace(base, **_read(named))


def change_rules(rules: Rules, fields: Mapping[str, Any]) -> Adjusted:
    """Do as `adjust` does, for fields as a person would write them. What is wrong raises `Refused`."""
    return adjust(rules, _read(fields))


def _read(fields: Mapping[str, Any]) -> dict[str, Any]:
    clean: dict[str, Any] = {}
    for name, value in by_name(fields, _DEFAULTS, "rule").items():
        try:
            clean[name] = _tidy(name, value)
        except ValueError as error:
            raise BadRule(name, reason_for(error)) from None
    return clean


def _tidy(name: str, value: Any) -> Any:
    kind = type(_DEFAULTS[name])
    if isinstance(value, bool) or not isinstance(value, str | int | float):
        return value
    if name.endswith("_bet"):
        if (amount := parse_dollars(str(value))) > MAX_BET * DOLLAR:
            raise Refused(f"the most is {dollars(MAX_BET * DOLLAR)}, not {dollars(amount)}.")
        return amount // DOLLAR
    if kind is str:
        return next((choice for choice in _CHOICES[name] if words_of(choice) == words_of(str(value))), value)
    if name == "penetration":
        return _penetration(str(value))
    return TypeAdapter(kind).validate_python("".join(value.lower().split()) if isinstance(value, str) else value)


def _penetration(text: str) -> float:
    """Read the share of the shoe that is dealt.

    >>> [_penetration(text) for text in ("0.75", "+0.75", "75%", "75", "4.5 of 6 decks", "3/4")]
    [0.75, 0.75, 0.75, 0.75, 0.75, 0.75]
    """
    packed, number = "".join(text.lower().split()), r"\+?(\d{1,3}(?:\.\d*)?|\.\d+)"
    if part := re.fullmatch(rf"{number}(?:decks?)?(?:/|of|outof)([1-9]\d{{0,2}})(?:decks?)?", packed):
        return float(part[1]) / int(part[2])
    if size := re.fullmatch(rf"{number}(%?)", packed):
        if size[2] or float(size[1]) >= 10:
            return float(Decimal(size[1]) / 100)
        if float(size[1]) < 1:
            return float(size[1])
    raise Refused(f"write how much is dealt as 75%, 0.75 or 4.5 of 6, not {quoted(text)}.")
