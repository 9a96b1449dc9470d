"""A small TOML file, as people save it, paste it or type it again. Rules files and plan files are read through this."""

import json
import re
import tomllib
import unicodedata
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from engine.game.refusal import Refused, quoted
from engine.game.rule_errors import unknown_name

MAX_BYTES = 64_000
# A word processor's quotes and minus signs become plain ones, and invisible marks go.
_AS_TYPED = str.maketrans("“”„\u2018’−", '"""' + "''-", "\u200b\u2060\ufeff")
_FRACTIONS = str.maketrans({"¼": ".25", "½": ".5", "¾": ".75"})  # before normalising, which makes 1½ into 11/2
_OWN_WORDS = re.compile(r'name *= *".*"', re.IGNORECASE)  # a line that is left exactly as it is


def typed_path(typed: str | Path) -> Path:
    """Return a path with any `~` at its start made a home folder, as a shell does unless it is quoted."""
    try:
        return Path(typed).expanduser()
    except RuntimeError:
        raise Refused(f"{Path(typed).parts[0]} is nobody’s home folder. Your own is written ~/.") from None


def read_file(path: Path) -> bytes:
    """Return as much of a file as `parse_file` needs to read it, or to refuse it as too long."""
    try:
        with path.open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except OSError as error:
        raise Refused(f"Cannot read {path}: {error.strerror}.") from None


@contextmanager
def blaming(source: object) -> Iterator[None]:
    """Put the name of a file, a field or a flag before any refusal that the block raises."""
    try:
        yield
    except Refused as refusal:
        raise Refused(f"{source}: {refusal}") from None


def parse_file(data: bytes) -> dict[str, Any]:
    """Read TOML, as it may be after pasting from a web page, a word processor or a Markdown fence.

    Quotes may be left out, and a number with decimals is kept as text, because 1.000 may mean a thousand.

    >>> parse_file("Max bet = $1,000  # ours\\nsurrender = “late”\\ndecks = 2".encode())
    {'Max bet': '$1,000', 'surrender': 'late', 'decks': 2}
    """
    if len(data) > MAX_BYTES:
        raise Refused(f"the file is too long. The limit is {MAX_BYTES:,} bytes.")
    try:
        typed = data.decode("utf-8-sig").splitlines()
    except UnicodeDecodeError:
        raise Refused("the file is not UTF-8 text. Save it as UTF-8.") from None
    lines = [line if _OWN_WORDS.match(line) else _plain(line) for line in typed]
    try:
        return tomllib.loads("".join(f"{_as_toml(line)}\n" for line in lines), parse_float=_as_written)
    except (ValueError, RecursionError) as error:
        at = re.search(r"\(at line (\d+)", str(error))
        what = f"line {at[1]}, {quoted(lines[int(at[1]) - 1])}," if at and int(at[1]) <= len(lines) else "the file"
        raise Refused(f"{what} is not valid TOML. Give each setting once, on its own line, as name = value.") from None


def by_name(fields: Mapping[str, Any], names: Collection[str], kind: str) -> dict[str, Any]:
    """Return fields under their proper names, whatever their letter case and whatever joins their words."""
    named: dict[str, Any] = {}
    for written, value in fields.items():
        name = proper_name(written)
        if name not in names:
            raise unknown_name(written, names, kind)
        if name in named:
            raise Refused(f"{name} is given twice.")
        named[name] = value
    return named


def proper_name(written: str) -> str:
    """Return a field's name in lower case, with underscores between its words."""
    return "_".join(words_of(written))


def words_of(choice: str) -> list[str]:
    """Split a choice at whatever people join its parts with, so that "3 to 2" and "3/2" are both "3:2"."""
    return re.sub(r"[:/_–-]|(?<![a-z])to(?![a-z])", " ", choice.lower().strip().rstrip(".")).split()


def _plain(line: str) -> str:
    return unicodedata.normalize("NFKC", line.translate(_FRACTIONS)).translate(_AS_TYPED)


def _as_toml(line: str) -> str:
    """Return a line with the quotes that its name and its value need, or nothing for a Markdown fence."""
    name, equals, value = (part.strip() for part in line.partition("="))
    if name.startswith("```"):
        return ""
    if not equals or not name or name.startswith(("#", "[")):
        return line
    if not name.startswith(('"', "'")):
        name = json.dumps(name, ensure_ascii=False)
    bare = re.split(r"(?:^|\s)#", value)[0].strip()
    if bare and not bare.startswith(('"', "'", "[", "{")) and not _is_toml(value):
        value = json.dumps(bare, ensure_ascii=False)
    return f"{name} = {value}"


def _is_toml(value: str) -> bool:
    try:
        return bool(tomllib.loads(f"value = {value}"))
    except ValueError:
        return False


def _as_written(number: str) -> str | float:
    return float(number) if "e" in number.lower() else number.replace("_", "")
