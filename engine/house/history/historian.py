"""Keeps the index up to date, in batches that are read off the event loop and saved on it."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import closing
from typing import TypeVar, TypeVarTuple

from engine.analysis.strategy.chart import Square
from engine.game.events import PlayerId
from engine.house.history import index, report
from engine.house.history.digest import Batch, behind, digest
from engine.house.store.database import Database, StoreError
from engine.house.store.tables import TableId
from engine.house.workers.jobs import Jobs

log = logging.getLogger(__name__)

_Result = TypeVar("_Result")
_Arguments = TypeVarTuple("_Arguments")

SWEEP_SECONDS = 30


class Historian:
    """Whoever asks about a player brings their rounds up to date; `sweep` does the rest in its own time."""

    def __init__(self, database: Database, jobs: Jobs) -> None:
        index.prepare(database)
        self.database, self._jobs = database, jobs
        self.writing = asyncio.Lock()  # held from reading a batch to saving it, so that none is saved over an erasure
        self.damaged: dict[TableId, str] = {}  # passed over from the damage on

    async def read(self, query: Callable[[Database, *_Arguments], _Result], *arguments: *_Arguments) -> _Result:
        """Run a query on a thread, against one snapshot of the store."""
        return await asyncio.to_thread(lambda: self._read(query, *arguments))

    async def list_rounds(self, player: PlayerId | None) -> None:
        """Index every round that has ended. This does not wait for the solver."""
        await self._work_off(player, await self._tables_behind(player, graded=False), graded=False)

    async def grade_rounds(self, player: PlayerId | None) -> None:
        await self._work_off(player, await self._tables_behind(player, graded=True), graded=True)

    def check_whole(self, player: PlayerId) -> None:
        """Raise `StoreError` if damage has kept some of a player's rounds out of the index."""
        for table_id, _ in behind(self.database, player, graded=False) if self.damaged else ():
            if table_id in self.damaged:
                raise StoreError(self.damaged[table_id])

    async def missed_squares(self, player: PlayerId, since: float = 0) -> dict[Square, int]:
        """The chart's squares that a player got wrong at a table after the time `since`, each with its latest time."""
        await self.grade_rounds(player)
        return await self.read(report.missed_squares, player, since)

    async def sweep(self) -> None:
        """For as long as the server runs. After the first pass it leaves busy tables alone, to spare a full house."""
        before: dict[TableId, int] | None = None
        while True:
            try:
                latest = await self.read(self._latest)
                quiet = {table_id for table_id, seq in latest.items() if before is None or before.get(table_id) == seq}
                before = latest
                await self._work_off(None, quiet, graded=True)
            except StoreError as error:
                log.warning("The history is not up to date. %s", error)
            await asyncio.sleep(SWEEP_SECONDS)

    async def _tables_behind(self, player: PlayerId | None, *, graded: bool) -> set[TableId]:
        return {table_id for table_id, _ in await self.read(self._behind, player, graded)}

    async def _work_off(self, player: PlayerId | None, tables: set[TableId], *, graded: bool) -> None:
        """Only up to about now, or a busy table would keep this going for ever."""
        if tables and graded:
            await self._jobs.load()
        while tables:
            async with self.writing:
                batch = await self._jobs.grind(self._read, self._digest, player, tables, graded)
                if batch.marks:
                    batch.save(self.database)
            for table_id, cause in batch.damaged.items():
                log.warning("The history of table %s stops short. %s", table_id, cause)
            self.damaged |= batch.damaged
            tables = batch.unfinished

    def _read(self, query: Callable[[Database, *_Arguments], _Result], *arguments: *_Arguments) -> _Result:
        with closing(self.database.reader()) as reader:
            reader.run("BEGIN")
            return query(reader, *arguments)

    def _behind(self, reader: Database, player: PlayerId | None, graded: bool) -> list[tuple[TableId, int]]:
        return [mark for mark in behind(reader, player, graded=graded) if mark[0] not in self.damaged]

    def _latest(self, reader: Database) -> dict[TableId, int]:
        """The seq of each table that has rounds to grade."""
        query = "SELECT max(seq) FROM events WHERE table_id = ?"
        return {table_id: reader.value(query, (table_id,)) for table_id, _ in self._behind(reader, None, True)}

    def _digest(self, reader: Database, player: PlayerId | None, tables: set[TableId], graded: bool) -> Batch:
        return digest(reader, [mark for mark in self._behind(reader, player, graded) if mark[0] in tables], graded)
