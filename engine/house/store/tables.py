"""Tables in the store: their events and their shoes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from engine.game.cards import Card
from engine.game.events import Event, RoundStarted
from engine.game.shoe import Shoe, fingerprint
from engine.game.table import Step, Table, fold
from engine.house.store import codec
from engine.house.store.database import Database, StoreError

TableId = int
_END = 2**62


@dataclass(frozen=True, slots=True)
class ShoeRecord:
    seq: int
    secret: bytes
    stack: tuple[Card, ...]


def append(database: Database, table_id: TableId, steps: Sequence[Step], at: float) -> None:
    rows = [(table_id, step.table.seq, int(at), *codec.encode(step.event)) for step in steps]
    database.connection.executemany("INSERT INTO events VALUES (?, ?, ?, ?, ?, ?)", rows)


def add_shoe(database: Database, table_id: TableId, shoe: ShoeRecord) -> None:
    row = (table_id, shoe.seq, fingerprint(shoe.secret), shoe.secret, " ".join(shoe.stack))
    database.run("INSERT INTO shoes VALUES (?, ?, ?, ?, ?)", row)


def events(database: Database, table_id: TableId, first: int, last: int = _END) -> Iterator[Event]:
    query = "SELECT seq, kind, version, body FROM events WHERE table_id = ? AND seq BETWEEN ? AND ? ORDER BY seq"
    for expected, (seq, kind, version, body) in enumerate(database.run(query, (table_id, first, last)), first):
        if seq != expected:
            raise StoreError("This table's record is damaged: part of it is missing. It has been left as it is.")
        yield codec.decode(kind, version, body)


def resume(database: Database, table_id: TableId) -> tuple[Table, Shoe]:
    """Fold the open shoe's events. If it has dealt nothing yet, start a shoe earlier, for the last round's cards."""
    query = "SELECT seq, secret, stack FROM shoes WHERE table_id = ? ORDER BY seq DESC LIMIT 2"
    shoes = database.run(query, (table_id,)).fetchall()
    damaged = StoreError("This table's shoe is damaged. It has been left as it is.")
    if not shoes:
        raise damaged
    first, secret, stack = shoes[0]
    record = list(events(database, table_id, first))
    if not any(isinstance(event, RoundStarted) for event in record):
        first = shoes[-1][0]
        record = list(events(database, table_id, first))
    table = fold(record, Table(seq=first - 1))
    if table.fingerprint != fingerprint(secret):
        raise damaged
    return table, Shoe.shuffle(secret, table.rules, stack.split())
