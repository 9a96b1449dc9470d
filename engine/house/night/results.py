"""A night's results, which are frozen when its play ends, and those as CSV."""

import csv
import io
import re
from collections.abc import Sequence
from typing import NamedTuple

from engine.game.events import PlayerId
from engine.game.money import Cents
from engine.house.store.database import Database
from engine.house.store.purses import Scope

FORMER_GUEST = "Former guest"
# How the months begin in English, German, French, Spanish, Italian, Portuguese and Dutch.
_MONTH = re.compile(
    "jan|ene|gen|fe[bv]|ma[agiry]|mrt|mei|a[bpv]r|ju[inl]|giu|lug|aug|ago|aou|se[pt]|o[cktu]t|nov|d[ei][cz]"
)
# As spreadsheets write them in English, German, French, Spanish, Italian, Portuguese and Dutch.
_TRUTH_VALUES = {
    "true",
    "false",
    "wahr",
    "falsch",
    "vrai",
    "faux",
    "verdadero",
    "falso",
    "vero",
    "verdadeiro",
    "waar",
    "onwaar",
}


class StandingsRow(NamedTuple):
    """One guest's line. The fields are the columns of the `results` table."""

    rank: int | None  # None for a guest who has not played enough rounds to be given a place
    player: PlayerId | None  # None for one who has deleted their data
    name: str
    score: Cents  # chips, less rebuys
    net: Cents
    rebuys: int  # their own and the host's
    rounds: int
    final_score: Cents | None = None  # a finalist's
    tickets: int | None = None  # in a raffle
    prize: int | None = None  # 1 for the first winner drawn, and so on

    @property
    def deciding_score(self) -> Cents:
        """The score that this guest is ranked by."""
        return self.score if self.final_score is None else self.final_score


_COLUMNS = ", ".join(StandingsRow._fields)


def numbered(rows: Sequence[StandingsRow], least_rounds: int) -> list[StandingsRow]:
    """Give places, in this order, to those who have played enough rounds."""
    return [row._replace(rank=line) if row.rounds >= least_rounds else row for line, row in enumerate(rows, 1)]


def freeze(database: Database, night: Scope, ranked: Sequence[StandingsRow]) -> None:
    database.run("DELETE FROM results WHERE night = ?", (night,))
    insert = f"INSERT INTO results (night, line, {_COLUMNS}) VALUES (?, ?{', ?' * len(StandingsRow._fields)})"
    for line, row in enumerate(ranked, 1):
        database.run(insert, (night, line, *row))


def frozen(database: Database, night: Scope) -> list[StandingsRow]:
    rows = database.run(f"SELECT {_COLUMNS} FROM results WHERE night = ? ORDER BY line", (night,))
    return [StandingsRow(*row) for row in rows]


def rename(database: Database, night: Scope, player: PlayerId, name: str) -> None:
    database.run("UPDATE results SET name = ? WHERE night = ? AND player = ?", (name, night, player))


def anonymise(database: Database, player: PlayerId) -> None:
    """Take a player's name and id out of every night's results, which keep their places and figures."""
    database.run("UPDATE results SET player = NULL, name = ? WHERE player = ?", (FORMER_GUEST, player))


def as_csv(ranked: Sequence[StandingsRow]) -> bytes:
    """Return standings as CSV, with the byte-order mark without which Excel misreads names in other scripts."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(["rank", "name", "score", "net", "rebuys", "rounds", "final_score", "tickets", "raffle_prize"])
    for row in ranked:
        score, net, final_score = map(_as_dollars, (row.score, row.net, row.final_score))
        name = _as_text(row.name)
        writer.writerow([row.rank, name, score, net, row.rebuys, row.rounds, final_score, row.tickets, row.prize])
    return text.getvalue().encode("utf-8-sig")


def _as_dollars(amount: Cents | None) -> str:
    return "" if amount is None else f"{amount / 100:.2f}"


def _as_text(name: str) -> str:
    """Mark a name as text if a spreadsheet could read it as a formula, a number, a date or a truth value.

    >>> _as_text("=1+1"), _as_text("007"), _as_text("May 2"), _as_text("True"), _as_text("Zoë")
    ("'=1+1", "'007", "'May 2", "'True", 'Zoë')
    >>> _as_text("Okt 3"), _as_text("май 2"), _as_text("Sam 2")
    ("'Okt 3", "'май 2", 'Sam 2')
    """
    may_be_a_date = any(map(str.isdigit, name)) and (not name.isascii() or _MONTH.match(name.lower()))
    is_plain = name[0].isalpha() and not may_be_a_date and name.casefold() not in _TRUTH_VALUES
    return name if is_plain else f"'{name}"
