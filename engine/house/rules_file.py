"""Rules from a preset's name, a TOML file or a form, with a plain message for what is wrong."""

import dataclasses
import difflib
import re
import tomllib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from decimal import Decimal
from pathlib import Path
from typing import Any, get_args, get_type_hints

from pydantic import TypeAdapter, ValidationError

from engine.game.adjusting import Adjusted, adjust
from engine.game.money import DOLLAR, parse_dollars
from engine.game.refusal import Refused, quoted
from engine.game.rules import PRESETS, Rules

MAX_BYTES = 64_000
_DEFAULTS = dataclasses.asdict(Rules())
_CHOICES = {name: get_args(kind) for name, kind in get_type_hints(Rules).items()}


class BadRule(Refused):
    """Says that one field's value cannot be used. A form can put its own name for the field before `reason`."""

    def __init__(self, field: str, reason: str) -> None:
        super().__init__(f"{field}: {reason}")
        self.field, self.reason = field, reason


def load_rules(name_or_file: str) -> Rules:
    """Return the preset of this name, or else the rules in this TOML file."""
    if preset := PRESETS.get(_spelled(name_or_file, "-")):
        return preset
    path = typed_path(name_or_file)
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
        if len(data) > MAX_BYTES:
            raise Refused(f"it is over {MAX_BYTES:,} bytes, too long to be a rules file.")
        return make_rules(tomllib.loads(data.decode("utf-8-sig"), parse_float=_as_written))
    except FileNotFoundError:
        raise Refused(f"{name_or_file} is neither a file nor a preset ({', '.join(PRESETS)}).") from None
    except OSError as error:
        raise Refused(f"Cannot read {path}: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise Refused(f"{path} is not UTF-8 text. Save it as UTF-8.") from None
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise Refused(f"{path} is not valid TOML: {error}.") from None
    except ValueError as error:
        raise Refused(f"{path}: {error}") from None


def typed_path(typed: str | Path) -> Path:
    """Return a path with any `~` at its start made a home folder, as a shell does unless it is quoted."""
    try:
        return Path(typed).expanduser()
    except RuntimeError:
        raise Refused(f"{Path(typed).parts[0]} is nobody’s home folder. Your own is written ~/.") from None


def make_rules(fields: Mapping[str, Any]) -> Rules:
    """Return Classic but for these fields, which may be written as a person would write them.

    >>> make_rules({"Max Bet": "$1,000", "surrender": " Late"}) == Rules(max_bet=1000, surrender="late")
    True
    """
    with _explained():
        return Rules(**_read(fields))


def change_rules(rules: Rules, fields: Mapping[str, Any]) -> Adjusted:
    """Do as `adjust` does, for fields as a person would write them. What is wrong raises `Refused`."""
    with _explained():
        return adjust(rules, _read(fields))


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except ValidationError as error:
        if where := error.errors()[0]["loc"]:
            raise BadRule(str(where[0]), _reason(error)) from None
        raise Refused(_reason(error)) from None


def _as_written(number: str) -> str | float:
    """Keep a number's decimals as text, because 1.000 may mean a thousand."""
    return float(number) if "e" in number.lower() else number.replace("_", "")


def _read(fields: Mapping[str, Any]) -> dict[str, Any]:
    clean: dict[str, Any] = {}
    for written, value in fields.items():
        name = _spelled(written, "_")
        if name not in _DEFAULTS:
            near = difflib.get_close_matches(name, _DEFAULTS, 1)
            hint = f"Did you mean {near[0]}?" if near else f"The rules are {', '.join(_DEFAULTS)}."
            raise Refused(f"{quoted(written)} is not a rule. {hint}")
        if name in clean:
            raise Refused(f"{name} is given twice.")
        try:
            clean[name] = _tidy(name, value)
        except ValueError as error:
            raise BadRule(name, _reason(error)) from None
    return clean


def _tidy(name: str, value: Any) -> Any:
    kind = type(_DEFAULTS[name])
    if isinstance(value, bool) or not isinstance(value, str | int | float):
        return value
    if name.endswith("_bet"):
        return parse_dollars(str(value)) // DOLLAR
    if kind is str:
        return next((choice for choice in _CHOICES[name] if _words(choice) == _words(str(value))), value)
    if isinstance(value, str):
        value = "".join(value.lower().split())
        if kind is float and (percent := re.fullmatch(r"(\d{1,3}(?:\.\d{1,9})?)%", value)):
            return float(Decimal(percent[1]) / 100)
    return TypeAdapter(kind).validate_python(value)


def _words(choice: str) -> list[str]:
    """Split a choice at whatever people join its parts with, so that "3 to 2" and "3/2" are both "3:2"."""
    return re.sub(r"[:/_–-]|(?<![a-z])to(?![a-z])", " ", choice.lower()).split()


def _reason(error: ValueError) -> str:
    if not isinstance(error, ValidationError):
        return str(error)
    first = error.errors()[0]
    if not first["type"].startswith("value_error"):
        return f"{first['msg'].replace('Input should', 'it should')}, not {quoted(str(first['input']))}."
    return f"{first['msg'].removeprefix('Value error, ')}."


def _spelled(name: str, joiner: str) -> str:
    return joiner.join(name.lower().replace("-", " ").replace("_", " ").split())
