"""Rules from a preset's name, a TOML file or a form, with a plain message for what is wrong."""

import dataclasses
import difflib
import re
import tomllib
import unicodedata
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from decimal import Decimal
from pathlib import Path
from typing import Any, get_args, get_type_hints

from pydantic import TypeAdapter, ValidationError

from engine.game.adjusting import Adjusted, adjust
from engine.game.money import DOLLAR, dollars, parse_dollars
from engine.game.refusal import Refused, quoted
from engine.game.rules import MAX_BET, PRESETS, Rules

MAX_BYTES = 64_000
# A word processor's quotes become plain ones, and invisible marks go.
_AS_TYPED = str.maketrans("“”„\u2018’", '"""' + "''", "\u200b\u2060\ufeff")
_PLAIN_REASONS = {
    "less_than_equal": "the most is {le:,}",
    "greater_than_equal": "the least is {ge:,}",
    "literal_error": "it must be {expected}",
}
_KINDS = {"int": "a whole number", "float": "a number", "finite": "a number", "bool": "true or false"}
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
        return make_rules(_parse(data.decode("utf-8-sig")))
    except FileNotFoundError:
        raise Refused(f"{name_or_file} is neither a file nor a preset ({', '.join(PRESETS)}).") from None
    except OSError as error:
        raise Refused(f"Cannot read {path}: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise Refused(f"{path} is not UTF-8 text. Save it as UTF-8.") from None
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


def _parse(text: str) -> dict[str, Any]:
    """Read TOML, as it may be after pasting from a web page, a word processor or a Markdown fence."""
    lines = unicodedata.normalize("NFKC", text).translate(_AS_TYPED).splitlines()
    unfenced = "".join("\n" if line.startswith("```") else f"{line}\n" for line in lines)
    try:
        return tomllib.loads(unfenced, parse_float=_as_written)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        at = re.search(r"\(at line (\d+)", str(error))
        what = f"line {at[1]}, {quoted(lines[int(at[1]) - 1])}," if at and int(at[1]) <= len(lines) else "it"
        raise Refused(
            f"{what} is not valid TOML. Give each rule once, as name = value, with quotes round any value but a plain "
            'number, true or false: surrender = "late".'
        ) from None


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
        if (amount := parse_dollars(str(value))) > MAX_BET * DOLLAR:
            raise Refused(f"the most is {dollars(MAX_BET * DOLLAR)}, not {dollars(amount)}.")
        return amount // DOLLAR
    if kind is str:
        return next((choice for choice in _CHOICES[name] if _words(choice) == _words(str(value))), value)
    if isinstance(value, str):
        value = "".join(value.lower().split())
        if kind is float and (percent := re.fullmatch(r"(\d{1,3}(?:\.\d{1,9})?)%", value)):
            return float(Decimal(percent[1]) / 100)
    return TypeAdapter(kind).validate_python(value)


def _words(choice: str) -> list[str]:
    """Split a choice at whatever people join its parts with, so that "3 to 2" and "3/2" are both "3:2"."""
    return re.sub(r"[:/_–-]|(?<![a-z])to(?![a-z])", " ", choice.lower().strip().rstrip(".")).split()


def _reason(error: ValueError) -> str:
    if not isinstance(error, ValidationError):
        return str(error)
    first = error.errors()[0]
    kind = first["type"]
    if kind.startswith("value_error"):
        return f"{first['msg'].removeprefix('Value error, ')}."
    wanted = _PLAIN_REASONS.get(kind, f"it must be {_KINDS.get(kind.partition('_')[0], 'another kind of value')}")
    given = f"{first['input']:,}" if type(first["input"]) is int else quoted(str(first["input"]))
    return f"{wanted.format(**first.get('ctx', {}))}, not {given}."


def _spelled(name: str, joiner: str) -> str:
    return joiner.join(name.lower().replace("-", " ").replace("_", " ").split())
