"""Rules from a preset's name, a TOML file or a form, with a plain message for what is wrong."""

import dataclasses
import difflib
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter, ValidationError

from engine.game.money import DOLLAR, parse_dollars
from engine.game.refusal import Refused, quoted
from engine.game.rules import PRESETS, Rules

MAX_BYTES = 64_000
_DEFAULTS = dataclasses.asdict(Rules())


def load_rules(name_or_file: str) -> Rules:
    if preset := PRESETS.get(_spelled(name_or_file, "-")):
        return preset
    path = Path(name_or_file).expanduser()
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
        if len(data) > MAX_BYTES:
            raise Refused(f"it is over {MAX_BYTES:,} bytes, too long to be a rules file.")
        return make_rules(tomllib.loads(data.decode("utf-8-sig")))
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


def make_rules(fields: Mapping[str, Any]) -> Rules:
    """Classic, but for these fields, as a person would write them.

    >>> make_rules({"Max Bet": "$1,000", "surrender": " Late"}) == Rules(max_bet=1000, surrender="late")
    True
    """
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
            raise Refused(f"{name}: {_reason(error)}") from None
    try:
        return Rules(**clean)
    except ValidationError as error:
        raise Refused("".join(f"{name}: " for name in error.errors()[0]["loc"]) + _reason(error)) from None


def _tidy(name: str, value: Any) -> Any:
    kind = type(_DEFAULTS[name])
    if isinstance(value, bool) or not isinstance(value, str | int | float):
        return value
    if name.endswith("_bet"):
        return parse_dollars(str(value)) // DOLLAR
    if isinstance(value, str):
        value = "".join(value.lower().replace("–", "-").split())
    return value if kind is str else TypeAdapter(kind).validate_python(value)


def _reason(error: ValueError) -> str:
    if not isinstance(error, ValidationError):
        return str(error)
    first = error.errors()[0]
    if not first["type"].startswith("value_error"):
        return f"{first['msg'].replace('Input should', 'it should')}, not {quoted(str(first['input']))}."
    return f"{first['msg'].removeprefix('Value error, ')}."


def _spelled(name: str, joiner: str) -> str:
    return joiner.join(name.lower().replace("-", " ").replace("_", " ").split())
