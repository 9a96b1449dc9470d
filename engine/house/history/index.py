"""The tables that are derived from the events, kept in the store or, when that cannot be written, in memory.

They are no part of the stored format: if they differ from the definitions here, they are dropped and rebuilt.
"""

import asyncio
import sqlite3
import threading
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from typing import TypeVar, TypeVarTuple
from uuid import uuid4

from engine.house.history.digest import Batch
from engine.house.store.database import Database

_Result = TypeVar("_Result")
_Arguments = TypeVarTuple("_Arguments")

VERSION = 5  # raise it when a round would be summed up or graded differently

_TABLES = {
    # How far each table's events have been listed, and how far graded.
    "history_marks": f"""(  -- version {VERSION}
        table_id INTEGER PRIMARY KEY, listed INTEGER NOT NULL, graded INTEGER NOT NULL
    )""",
    # One player's part in one round: see `Summary`. at and seq are those of the round's last event.
    "history_rounds": """(
        player INTEGER, at INTEGER, table_id INTEGER, seq INTEGER, scope INTEGER, shoe INTEGER, round INTEGER,
        game TEXT, spots INTEGER, bet INTEGER, staked INTEGER, tokens INTEGER, net INTEGER,
        side_bet INTEGER, side_net INTEGER,
        pushed INTEGER, blackjacks INTEGER, splits INTEGER, doubles INTEGER, decisions INTEGER, finish TEXT,
        expected REAL, side_expected REAL, side_variance REAL, blackjack_chance REAL, bust_chance REAL,
        basic_mistakes INTEGER, basic_cost INTEGER, perfect_mistakes INTEGER, perfect_cost INTEGER,
        cards TEXT, dealer TEXT, actions TEXT, outcomes TEXT, from_split TEXT, bonuses TEXT, manners TEXT,
        PRIMARY KEY (player, at, table_id, seq)
    ) WITHOUT ROWID""",
    # A wrong choice: see `Mistake`.
    "history_mistakes": """(
        player INTEGER, standard TEXT, at INTEGER, table_id INTEGER, seq INTEGER, move INTEGER, scope INTEGER,
        game TEXT, section TEXT, row INTEGER, upcard INTEGER, cost INTEGER, off_chart INTEGER,
        PRIMARY KEY (player, standard, at, table_id, seq, move)
    ) WITHOUT ROWID""",
}
_STATEMENTS = {name: f"CREATE TABLE {name} {columns}" for name, columns in _TABLES.items()}


class StoredIndex:
    """The index in the store's own file. Making one raises `StoreError` if its tables are due and cannot be made."""

    def __init__(self, database: Database) -> None:
        self._database = database
        if (found := _definitions(database)) != _STATEMENTS:
            with database.transaction():
                for name in found:
                    database.run(f'DROP TABLE "{name}"')
                for statement in _STATEMENTS.values():
                    database.run(statement)

    def read(self, query: Callable[[Database, *_Arguments], _Result], *arguments: *_Arguments) -> _Result:
        """Run a query against one snapshot of the store. Any thread may call this."""
        with _reader(self._database) as reader:
            reader.run("BEGIN")
            return query(reader, *arguments)

    async def save(self, batch: Batch) -> None:
        batch.save(self._database)


class MemoryIndex:
    """An index in memory, which starts as a copy of the stored one.

    Each reader sees it through temporary views, which hide the stored tables, so the queries need no change.
    """

    def __init__(self, database: Database) -> None:
        self._database, self._address = database, f"file:{uuid4()}?mode=memory&cache=shared"
        self._memory = Database(sqlite3.connect(self._address, uri=True, isolation_level=None, check_same_thread=False))
        self._lock = threading.Lock()  # connections that share a cache cannot read and write at once
        for statement in _STATEMENTS.values():
            self._memory.run(statement)
        with _reader(database) as stored, self._memory.transaction():
            stored.run("BEGIN")
            for name in _TABLES if _definitions(stored) == _STATEMENTS else ():
                rows = stored.run(f"SELECT * FROM {name}")
                places = ", ".join("?" for _ in rows.description)
                self._memory.connection.executemany(f"INSERT INTO {name} VALUES ({places})", rows)

    def read(self, query: Callable[[Database, *_Arguments], _Result], *arguments: *_Arguments) -> _Result:
        """Run a query against this index and one snapshot of the store. Any thread may call this."""
        with self._lock, _reader(self._database) as reader:
            reader.run("ATTACH ? AS memory", (self._address,))
            for name in _TABLES:
                reader.run(f"CREATE TEMP VIEW {name} AS SELECT * FROM memory.{name}")
            reader.run("BEGIN")
            return query(reader, *arguments)

    async def save(self, batch: Batch) -> None:
        await asyncio.to_thread(self._save, batch)

    def _save(self, batch: Batch) -> None:
        with self._lock:
            batch.save(self._memory)


@contextmanager
def _reader(database: Database) -> Iterator[Database]:
    with closing(database.reader()) as reader:
        reader.run("PRAGMA temp_store = MEMORY")  # a large sort would otherwise need room on the disk
        yield reader


def _definitions(database: Database) -> dict[str, str]:
    return dict(database.run("SELECT name, sql FROM sqlite_master WHERE type = 'table' AND name GLOB 'history_*'"))
