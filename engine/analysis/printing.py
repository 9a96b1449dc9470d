"""Plain data that prints as a table."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any


def aligned(rows: Sequence[Sequence[str]], alignments: str) -> str:
    """Return rows of text in columns. `alignments` has a "<" or a ">" for each column.

    >>> print(aligned([["Action", "Value"], ["hit", "1"]], "<>"))
    Action  Value
    hit         1
    """
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = (zip(row, alignments, widths, strict=True) for row in rows)
    return "\n".join("  ".join(f"{text:{side}{width}}" for text, side, width in line).rstrip() for line in lines)


class Rows(list[dict[str, Any]]):
    """A list of dicts, which `json` and pandas take as it is, and which prints as a table.

    `formats` has a format for each column. A column with an empty one is text.

    >>> print(Rows([{"count": 1, "edge": 0.005}, {"count": 2, "edge": None}], {"count": "+d", "edge": ".1%"}))
    Count  Edge
       +1  0.5%
       +2
    """

    def __init__(self, rows: Iterable[dict[str, Any]], formats: Mapping[str, str]) -> None:
        super().__init__(rows)
        self._formats = formats

    def __str__(self) -> str:
        formats = self._formats
        heading = [name.replace("_", " ").capitalize() for name in formats]
        body = [["" if row[name] is None else format(row[name], formats[name]) for name in formats] for row in self]
        return aligned([heading, *body], "".join(">" if each else "<" for each in formats.values()))
