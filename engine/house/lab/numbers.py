"""Counts, tags, percentages and rounds, read as people type them. Whatever cannot be read raises `Refused`."""

import re
from decimal import Decimal

from engine.game.refusal import Refused, quoted
from engine.game.typed import trimmed, whole_number

_SIZES = {"": 1, "m": 10**6, "million": 10**6, "b": 10**9, "billion": 10**9}


def parse_whole(text: str) -> int:
    """Read a whole number, which may have a sign.

    >>> parse_whole(" +2 "), parse_whole("− 3"), parse_whole("1,000"), parse_whole("80.0")
    (2, -3, 1000, 80)
    """
    if (number := whole_number(text)) is None:
        raise _refusal(text, "a whole number")
    return number


def parse_tag(text: str) -> float:
    """Read a card's tag, which is a whole number or a half.

    >>> [parse_tag(text) for text in ("+1", "−.5", "1.50", "0,5", "-1½", "1/2", "2.0")]
    [1, -0.5, 1.5, 0.5, -1.5, 0.5, 2]
    """
    half = r"([.,]50?|\s?½|(?<!\d)1/2|\s1/2)"
    tag = rf"(?:([-−–])|\+)?\s*(?=[\d½]|[.,]5)(\d{{0,3}})(?:{half}|[.,]0{{0,2}})?"
    minus, whole, and_a_half = _match(tag, text, "a whole number or a half").groups()
    size = int(whole or 0) + (0.5 if and_a_half else 0)
    return -size if minus else size


def parse_percent(text: str) -> float:
    """Return the share that a percentage stands for.

    >>> parse_percent("5"), parse_percent(" 13.5 % "), parse_percent(".5%")
    (0.05, 0.135, 0.005)
    """
    return float(_match(r"(\d{1,3}(?:\.\d{0,6})?|\.\d{1,6})\s*%?", text, "a percentage")[1]) / 100


def parse_spread(text: str) -> int:
    """Return the largest bet, in smallest bets.

    >>> [parse_spread(text) for text in ("12", "1 to 12", "1-12", "1:12", "12x")]
    [12, 12, 12, 12, 12]
    """
    return int(_match(r"(?:1\s*(?:to|[-–:])\s*)?(\d{1,9})\s*[x×]?", text.lower(), "a spread, such as 1 to 12")[1])


def parse_rounds(text: str) -> int:
    """Read a number of rounds.

    >>> [parse_rounds(text) for text in ("2,500,000", " 2_500_000", "2.5e6", "2.5 million", "2.5M", "2500000.0")]
    [2500000, 2500000, 2500000, 2500000, 2500000, 2500000]
    """
    wanted = "a number of rounds, such as 1000000, 1e9 or 50 million"
    number = r"(\d{1,3}(?:[,_ ]\d{3}){1,9}|\d{1,30}(?:\.\d{1,2})?(?:e\+?\d{1,2})?)"
    digits, size = _match(rf"(?i){number}\s*({'|'.join(_SIZES)})", text, wanted).groups()
    rounds = Decimal(re.sub("[,_ ]", "", digits)) * _SIZES[size.lower()]
    if rounds < 1 or rounds != int(rounds):
        raise _refusal(text, wanted)
    return int(rounds)


def _match(pattern: str, text: str, wanted: str) -> re.Match[str]:
    if match := re.fullmatch(pattern, trimmed(text)):
        return match
    raise _refusal(text, wanted)


def _refusal(text: str, wanted: str) -> Refused:
    typed = trimmed(text)
    return Refused(f"{quoted(typed)} is not {wanted}." if typed else f"Enter {wanted}.")
