"""A casino night: its terms, its standings, and those as CSV."""

import csv
import io
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from pydantic import BaseModel, ConfigDict

from engine.game.events import PlayerId
from engine.game.money import Cents
from engine.house.store.database import Database
from engine.house.store.purses import SHARED, Scope
from engine.house.store.tables import TableId

MAX_MINUTES = 24 * 60
MAX_REBUYS = 10


class Night(BaseModel):
    """Field names and values are part of the stored format."""

    model_config = ConfigDict(frozen=True)

    scope: Scope
    stack: Cents
    rebuys: int  # that a guest may take unasked
    ends_at: float
    stage: Literal["playing", "last-hand", "podium", "closed"] = "playing"
    last_rounds: dict[TableId, int] = {}  # from the last-hand call on


@dataclass(frozen=True, slots=True)
class Standing:
    rank: int  # equal scores share one
    player: PlayerId
    name: str
    score: Cents  # chips, less rebuys
    net: Cents
    rebuys: int


def latest(database: Database) -> Night | None:
    settings = database.value("SELECT settings FROM nights ORDER BY id DESC LIMIT 1")
    return Night.model_validate_json(settings) if settings else None


def next_scope(database: Database) -> Scope:
    return int(database.value("SELECT max(id) FROM nights") or SHARED) + 1


def save(database: Database, night: Night) -> None:
    with database.transaction():
        database.run("INSERT OR REPLACE INTO nights VALUES (?, ?)", (night.scope, night.model_dump_json()))


def standings(database: Database, night: Night, in_play: Mapping[PlayerId, Cents]) -> list[Standing]:
    """Chips that are on the felt, in `in_play`, still count as their owner's."""
    query = """
        SELECT player, coalesce(name, 'Former guest'), balance, sum(cents), count(*) - 1
        FROM purses LEFT JOIN guests USING (player) JOIN ledger ON purse = purses.id AND table_id IS NULL
        WHERE scope = ? AND name IS NOT '' GROUP BY purses.id
    """
    rows = [
        (balance + in_play.get(player, 0) - bought, player, name, rebuys)
        for player, name, balance, bought, rebuys in database.run(query, (night.scope,))
    ]
    ranked: list[Standing] = []
    for place, (net, player, name, rebuys) in enumerate(sorted(rows, key=lambda row: (-row[0], row[2])), 1):
        rank = ranked[-1].rank if ranked and ranked[-1].net == net else place
        ranked.append(Standing(rank, player, name, night.stack + net, net, rebuys))
    return ranked


def as_csv(ranked: Sequence[Standing]) -> bytes:
    """With a byte-order mark, without which Excel misreads names in other scripts."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(["rank", "name", "score", "net", "rebuys"])
    for row in ranked:
        writer.writerow([row.rank, _as_text(row.name), f"{row.score / 100:.2f}", f"{row.net / 100:.2f}", row.rebuys])
    return text.getvalue().encode("utf-8-sig")


def _as_text(name: str) -> str:
    """A spreadsheet reads a cell that starts with a sign as a formula, and one with a digit as a number or a date.

    >>> _as_text("=1+1"), _as_text("007"), _as_text("Zoë")
    ("'=1+1", "'007", 'Zoë')
    """
    return name if name[0].isalpha() else f"'{name}"
