"""Turning events into the index's rows. This reads on a worker thread, and only `Batch.save` writes."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, field

from engine.game.events import PlayerId
from engine.house.history.rounds import Round, purse_of, rounds, shoe_span
from engine.house.history.summary import Mistake, Summary, summarise
from engine.house.play.bots import is_bot
from engine.house.store.database import Database, StoreError
from engine.house.store.players import FIRST_PLAYER_ID
from engine.house.store.tables import TableId
from engine.house.workers.pool import give_way

_BATCH_SECONDS = 0.1


@dataclass
class Batch:
    """New rows for the index, with how far each table has been read and which tables are still to be finished."""

    graded: bool
    summaries: list[Summary] = field(default_factory=list)
    mistakes: list[Mistake] = field(default_factory=list)
    marks: dict[TableId, int] = field(default_factory=dict)
    damaged: dict[TableId, str] = field(default_factory=dict)
    unfinished: set[TableId] = field(default_factory=set)

    def save(self, database: Database) -> None:
        many = database.connection.executemany
        with database.transaction():
            many(f"REPLACE INTO history_rounds VALUES ({', '.join('?' * len(Summary._fields))})", self.summaries)
            many(f"REPLACE INTO history_mistakes VALUES ({', '.join('?' * len(Mistake._fields))})", self.mistakes)
            many(
                """INSERT INTO history_marks VALUES (?, ?, ?) ON CONFLICT (table_id) DO UPDATE
                   SET listed = max(listed, excluded.listed), graded = max(graded, excluded.graded)""",
                [(table_id, seq, seq if self.graded else 0) for table_id, seq in self.marks.items()],
            )


def behind(database: Database, player: PlayerId | None, graded: bool) -> list[tuple[TableId, int]]:
    """Return the tables with events still to be indexed, each with its mark. Without a player, all tables count."""
    theirs = f"""(id = ?1 OR id < {FIRST_PLAYER_ID}) AND EXISTS (
        SELECT 1 FROM purses JOIN ledger ON purse = purses.id WHERE player = ?1 AND ledger.table_id = tables.id)"""
    query = f"""SELECT id, coalesce({"graded" if graded else "listed"}, 0) AS mark
                FROM tables LEFT JOIN history_marks ON table_id = id
                WHERE {"?1 IS NULL" if player is None else theirs}
                AND mark < (SELECT max(seq) FROM events WHERE events.table_id = id)"""
    return database.run(query, (player,)).fetchall()


def digest(database: Database, tables: Sequence[tuple[TableId, int]], graded: bool) -> Batch:
    """Read on from each table's mark, a shoe at a time, for about a tenth of a second. Grading needs the solver."""
    batch, deadline = Batch(graded), time.monotonic() + _BATCH_SECONDS
    for place, (table_id, mark) in enumerate(tables):
        try:
            while (span := shoe_span(database, table_id, mark + 1))[1] > mark:
                if batch.marks and time.monotonic() > deadline:
                    batch.unfinished = {table_id for table_id, _ in tables[place:]}
                    return batch
                for round_ in rounds(database, table_id, *span):
                    if round_.table.seq > mark and not round_.table.in_round:
                        _add(batch, database, round_)
                    give_way()
                batch.marks[table_id] = mark = span[1]
        except StoreError as error:
            batch.damaged[table_id] = str(error)
    return batch


def _add(batch: Batch, database: Database, round_: Round) -> None:
    at = database.value("SELECT at FROM events WHERE table_id = ? AND seq = ?", (round_.table_id, round_.table.seq))
    for player in {spot.player for spot in round_.table.spots if not is_bot(spot.player)}:
        scope = purse_of(database, round_, player)
        if scope is not None:
            summary = summarise(round_, player, at, scope)
            if batch.graded:
                from engine.house.history.grading import graded  # which loads the solver

                summary, mistakes = graded(round_, summary)
                batch.mistakes += mistakes
            batch.summaries.append(summary)
