"""Those who wait for a seat: in a table's queue, in the room's, or because the host is moving them."""

from collections.abc import Sequence

from engine.game.events import PlayerId
from engine.house.room.guests import set_queue
from engine.house.store.database import Database
from engine.house.store.tables import TableId

ROOM: TableId = 0  # the queue of those who will sit at any table
MAX_QUEUE = 50


class Queues:
    """Who waits for a seat: `places` has each guest's queue, in order of arrival, and `moves` each mover's table."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self.places: dict[PlayerId, TableId] = dict(
            database.run("SELECT player, queue FROM guests WHERE queue IS NOT NULL ORDER BY ticket").fetchall()
        )
        self.moves: dict[PlayerId, TableId] = dict(
            database.run("SELECT player, moving_to FROM guests WHERE moving_to IS NOT NULL").fetchall()
        )

    def of(self, queue: TableId) -> list[PlayerId]:
        """Return the guests in a table's queue, or in the `ROOM`'s, first to last."""
        return [player for player, joined in self.places.items() if joined == queue]

    def waiting_for(self, queue: TableId) -> list[PlayerId]:
        """Return, in order of arrival, all who would take a seat that a guest in this queue would take."""
        return [player for player, joined in self.places.items() if ROOM in (queue, joined) or joined == queue]

    def place_of(self, player: PlayerId) -> int | None:
        """Return a guest's place, from 1, among all who wait for the same seats; None if they are not queueing."""
        return self.waiting_for(self.places[player]).index(player) + 1 if player in self.places else None

    def incoming(self, table_id: TableId) -> list[PlayerId]:
        """Return the guests whom the host is moving to this table."""
        return [player for player, target in self.moves.items() if target == table_id]

    def bound_for(self, table_id: TableId) -> int:
        """Return how many guests have a claim on this table's next free seats."""
        return [*self.places.values(), *self.moves.values()].count(table_id)

    def join(self, player: PlayerId, queue: TableId) -> None:
        with self._database.transaction():
            set_queue(self._database, player, queue)
        self.places[player] = queue

    def send(self, players: Sequence[PlayerId], table_id: TableId) -> None:
        """Record that these guests are to move to a table, which ends their wait in any queue."""
        with self._database.transaction():
            for player in players:
                self._database.run("UPDATE guests SET moving_to = ?, queue = NULL WHERE player = ?", (table_id, player))
        for player in players:
            self.places.pop(player, None)
            self.moves[player] = table_id

    def drop(self, player: PlayerId) -> None:
        """End a guest's wait, whether in a queue or for a move."""
        if player in self.places or player in self.moves:
            with self._database.transaction():
                self._database.run("UPDATE guests SET moving_to = NULL, queue = NULL WHERE player = ?", (player,))
            self.places.pop(player, None)
            self.moves.pop(player, None)
