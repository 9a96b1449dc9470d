"""The latest night: its stage, the time that it has left, and which chips each table plays with."""

import math
from collections.abc import Iterable, Sequence

from engine.game.table import Table
from engine.house.night import results
from engine.house.night.results import StandingsRow
from engine.house.night.terms import Night, Stage
from engine.house.play.house import House
from engine.house.room.table import FIRST_TABLE
from engine.house.store.purses import SHARED, Scope
from engine.house.store.tables import TableId

SAVE_SECONDS = 5  # between saves of the time left, and so the most that a crash can add to a night


class Nights:
    """The stored nights and their clock. `latest` is the newest, and is also `tonight` until the host closes it."""

    def __init__(self, house: House) -> None:
        self._house = house
        stored = house.database.value("SELECT settings FROM nights ORDER BY id DESC LIMIT 1")
        self._hold(Night.model_validate_json(stored) if stored else None)

    @property
    def stage(self) -> Stage | None:
        return self.tonight.stage if self.tonight else None

    @property
    def scope(self) -> Scope:
        """The chips that guests play with: tonight's, or those of open play."""
        return self.tonight.scope if self.tonight else SHARED

    @property
    def next_scope(self) -> Scope:
        return (self.latest.scope if self.latest else SHARED) + 1

    @property
    def seconds_since_saved(self) -> float:
        return self._house.uptime() - self._saved_at

    @property
    def seconds_left(self) -> float:
        """The running time until the last hand is called. It stands still from then on."""
        if not self.tonight:
            return 0
        return max(0, self.tonight.seconds_left - (self.seconds_since_saved if self.stage == "playing" else 0))

    @property
    def minutes_left(self) -> int:
        return math.ceil(self.seconds_left / 60)

    def scope_for(self, table_id: TableId) -> Scope:
        """Return the chips that this table should play its next round with."""
        tonight = self.tonight
        if tonight and tonight.final and tonight.final.after_round is not None and table_id == FIRST_TABLE:
            return tonight.final_scope
        return self.scope

    def finished(self) -> list[Night]:
        """Return the nights that have reached the podium, newest first."""
        rows = self._house.database.run("SELECT settings FROM nights ORDER BY id DESC")
        nights = [Night.model_validate_json(stored) for (stored,) in rows]
        return [night for night in nights if night.stage in ("podium", "closed")]

    def save(self, night: Night, ranked: Sequence[StandingsRow] | None = None) -> None:
        """Make this the latest night. Any results are stored with it, all or nothing."""
        database = self._house.database
        with database.transaction():
            database.run("REPLACE INTO nights VALUES (?, ?)", (night.scope, night.model_dump_json()))
            if ranked is not None:
                results.freeze(database, night.scope, ranked)
        self._hold(night)

    def change(self, ranked: Sequence[StandingsRow] | None = None, **changes: object) -> None:
        """Save tonight with these changes, and with the time that it now has left."""
        assert self.tonight
        self.save(self.tonight.model_copy(update={"seconds_left": self.seconds_left} | changes), ranked)

    def keep_time(self) -> None:
        """Store the time left every few seconds, so that a restart goes on from there."""
        if self.stage == "playing" and self.seconds_since_saved >= SAVE_SECONDS:
            self.change()

    def stop_tables(self, table_ids: Iterable[TableId]) -> None:
        """Let these tables deal no more rounds tonight."""
        assert self.tonight
        stopped = {table_id: self._house.table(table_id).round for table_id in table_ids}
        self.change(last_rounds=self.tonight.last_rounds | stopped)

    def is_last_round(self, table_id: TableId, table: Table) -> bool:
        """Return whether the round in play, or else the one being bet on, is this table's last of the night."""
        if not self.tonight or self.tonight.stage != "last-hand":
            return False
        return self.tonight.last_rounds.get(table_id) == (table.round if table.in_round else table.round + 1)

    def played_out(self, table_id: TableId) -> bool:
        """Return whether the last hand has been called and this table has nothing left to play."""
        if not self.tonight or self.tonight.stage != "last-hand":
            return False
        table = self._house.table(table_id)
        return not table.in_round and (not table.seats or table.round >= self.tonight.last_rounds.get(table_id, 0))

    def _hold(self, night: Night | None) -> None:
        self.latest = night
        self.tonight = night if night and night.stage != "closed" else None
        self._saved_at = self._house.uptime()
