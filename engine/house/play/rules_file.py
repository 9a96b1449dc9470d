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
from engine.game.refusal import Refused
from engine.game.rule_errors import BadRule, reason_for
from engine.game.rules import MAX_BET, PRESETS, Rules
from engine.house.play.typed_file import blaming, by_name, parse_file, read_file, typed_path, words_of

_DEFAULTS = dataclasses.asdict(Rules())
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


def make_rules(fields: Mapping[str, Any]) -> Rules:
    """Return Classic but for these fields, which may be written as a person would write them.

    >>> make_rules({"Max Bet": "$1,000", "surrender": " Late"}) == Rules(max_bet=1000, surrender="late")
    True
    """
    return Rules(**_read(fields))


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
    if isinstance(value, str):
        value = "".join(value.lower().split())
        if kind is float and (percent := re.fullmatch(r"(\d{1,3}(?:\.\d{1,9})?)%", value)):
            return float(Decimal(percent[1]) / 100)
    return TypeAdapter(kind).validate_python(value)
