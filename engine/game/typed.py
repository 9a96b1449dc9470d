"""Whole numbers, as people type them."""

import re

_WHOLE = re.compile(r"(?:(?P<minus>[-−–])|\+)?\s*(?P<digits>\d{1,9}|\d{1,3},\d{3})(?:\.0{0,2})?")


def trimmed(text: str) -> str:
    """Return typed text without the spaces around it, or the byte order mark that pasting can bring."""
    return text.replace("\ufeff", "").strip()


def whole_number(text: str) -> int | None:
    """Return the whole number that the text spells, which may have a sign, or None if it spells none.

    >>> [whole_number(text) for text in (" +2 ", "− 3", "1,000", "80.0", "1.000", "1.5", "")]
    [2, -3, 1000, 80, None, None, None]
    """
    if not (match := _WHOLE.fullmatch(trimmed(text))):
        return None
    size = int(match["digits"].replace(",", ""))
    return -size if match["minus"] else size
