"""Keeps the index up to date, in batches that are worked out on a thread."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import TypeVar, TypeVarTuple

from engine.analysis.coach.advice import Standard
from engine.analysis.strategy.chart import Square
from engine.game.events import PlayerId
from engine.game.games import GameName
from engine.game.refusal import Refused
from engine.house.history import export, report
from engine.house.history.digest import Batch, behind, digest
from engine.house.history.index import MemoryIndex, StoredIndex
from engine.house.store.database import Database, StoreError
from engine.house.store.tables import TableId
from engine.house.workers.jobs import Jobs

log = logging.getLogger(__name__)

_Result = TypeVar("_Result")
_Arguments = TypeVarTuple("_Arguments")

SWEEP_SECONDS = 30


class Historian:
    """Indexes a player's rounds when they are asked for, and everyone's in the background with `sweep`.

    Once the store has refused a write, the index is kept in memory, so that every round can still be read.
    """

    def __init__(self, database: Database, jobs: Jobs) -> None:
        self._database, self._jobs = database, jobs
        self._damaged: dict[TableId, str] = {}  # these tables are indexed only up to the damage
        self._left_out: list[TableId] = []
        self._index = self._open_index()
        self.writing = asyncio.Lock()  # held from reading a batch to saving it, so that none is saved over an erasure

    async def read(self, query: Callable[[Database, *_Arguments], _Result], *arguments: *_Arguments) -> _Result:
        """Run a query on a thread, against one snapshot of the store and the index."""
        return await asyncio.to_thread(lambda: self._index.read(query, *arguments))

    async def list_rounds(self, player: PlayerId | None) -> None:
        """Index every round that has ended, of one player or of all. This needs no solver."""
        await self._work_off(player, await self._tables_behind(player, graded=False), graded=False)

    async def grade_rounds(self, player: PlayerId | None) -> None:
        """Index and grade every round that has ended, or raise `Refused` if the solver is unavailable."""
        await self._work_off(player, await self._tables_behind(player, graded=True), graded=True)

    async def check_whole(self, player: PlayerId) -> None:
        """Raise `StoreError` if damage has kept some of a player's rounds out of the index."""
        for table_id, _ in await self.read(behind, player, False):
            if table_id in self._damaged:
                raise StoreError(self._damaged[table_id])

    async def missed_squares(
        self, player: PlayerId, since: float = 0, game: GameName = "blackjack"
    ) -> dict[Square, int]:
        """Return the squares of a game that a player got wrong after the time `since`, each with its latest time."""
        await self.grade_rounds(player)
        return await self.read(report.missed_squares, player, since, game)

    async def csv(self, player: PlayerId, standard: Standard) -> AsyncIterator[str]:
        """Yield a player's indexed rounds as CSV: the header, and then a few hundred lines at a time."""
        index, text, cursor = self._index, export.HEADER, export.START
        while text:
            yield text
            text, cursor = await asyncio.to_thread(index.read, export.lines, player, standard, cursor)

    @asynccontextmanager
    async def leaving_out(self, table_id: TableId) -> AsyncIterator[None]:
        """Index none of a table's rounds during the block, so that erasing them need not take turns with that."""
        self._left_out.append(table_id)
        try:
            async with self.writing:
                pass  # the batch under way may hold some
            yield
        finally:
            self._left_out.remove(table_id)

    def after_erasing(self, player: PlayerId) -> None:
        """Drop what is held in memory about rounds that have just been erased from the store."""
        self._damaged.pop(player, None)
        if isinstance(self._index, MemoryIndex):
            self._index = self._open_index()

    async def sweep(self) -> None:
        """Grade rounds for as long as the server runs. After the first pass, busy tables are left for later."""
        before: dict[TableId, int] | None = None
        while True:
            try:
                latest = await self.read(_latest)
                quiet = {table_id for table_id, seq in latest.items() if before is None or before.get(table_id) == seq}
                before = latest
                await self._work_off(None, quiet - self._skipped, graded=True)
            except Refused as refusal:
                log.warning("The history is not up to date. %s", refusal)
            await asyncio.sleep(SWEEP_SECONDS)

    @property
    def _skipped(self) -> set[TableId]:
        return {*self._damaged, *self._left_out}

    def _open_index(self) -> StoredIndex | MemoryIndex:
        try:
            return StoredIndex(self._database)
        except StoreError as error:
            return self._index_in_memory(error)

    def _index_in_memory(self, cause: StoreError) -> MemoryIndex:
        log.warning("The history's index is kept in memory from now on. %s", cause)
        return MemoryIndex(self._database)

    async def _tables_behind(self, player: PlayerId | None, *, graded: bool) -> set[TableId]:
        return {table_id for table_id, _ in await self.read(behind, player, graded)} - self._skipped

    async def _work_off(self, player: PlayerId | None, tables: set[TableId], *, graded: bool) -> None:
        """Index these tables. Each is dropped once it is caught up, or a busy one would keep this going for ever."""
        if tables and graded:
            await self._jobs.load()
        while tables:
            async with self.writing:
                tables = tables - self._skipped  # on the loop and under the lock, so that a batch's tables are settled
                batch = await self._jobs.run_long(self._index.read, _digest, player, tables, graded)
                if batch.marks:
                    await self._save(batch)
            for table_id, cause in batch.damaged.items():
                log.warning("The history of table %s stops short. %s", table_id, cause)
            self._damaged |= batch.damaged
            tables = batch.unfinished

    async def _save(self, batch: Batch) -> None:
        try:
            await self._index.save(batch)
        except StoreError as error:
            self._index = await asyncio.to_thread(self._index_in_memory, error)
            await self._index.save(batch)


def _latest(reader: Database) -> dict[TableId, int]:
    """Return the latest seq of each table that has rounds to grade."""
    query = "SELECT max(seq) FROM events WHERE table_id = ?"
    return {table_id: reader.value(query, (table_id,)) for table_id, _ in behind(reader, None, True)}


def _digest(reader: Database, player: PlayerId | None, tables: set[TableId], graded: bool) -> Batch:
    return digest(reader, [mark for mark in behind(reader, player, graded) if mark[0] in tables], graded)
