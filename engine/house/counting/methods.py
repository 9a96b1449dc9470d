"""How a player was counting at any event of their own table. The coach and the history both grade by this."""

from bisect import bisect_right
from typing import NamedTuple

from engine.analysis.counting.method import CountingMethod
from engine.analysis.counting.systems import SYSTEMS, Rounding
from engine.game.events import PlayerId
from engine.house.counting.in_force import Adopted, plan_at
from engine.house.store.database import Database
from engine.house.store.players import Preferences


class Methods(NamedTuple):
    """A player's methods over a stretch of events. Each holds from the seq at its place in `starts`."""

    starts: tuple[int, ...]
    methods: tuple[CountingMethod | None, ...]

    @classmethod
    def read(cls, database: Database, player: PlayerId, first: int, last: int) -> "Methods":
        """Return the methods from the seq `first` to `last`. A shared table's id is no player's, and has none."""
        changes = "SELECT seq FROM {} WHERE player = ?1 AND seq > ?2 AND seq <= ?3"
        query = f"{changes.format('counting_spells')} UNION {changes.format('plans_in_force')} ORDER BY seq"
        starts = (first, *(seq for (seq,) in database.run(query, (player, first, last)).fetchall()))
        return cls(starts, tuple(method_at(database, player, seq) for seq in starts))

    def at(self, seq: int) -> CountingMethod | None:
        return self.methods[bisect_right(self.starts, seq) - 1]


def method_at(database: Database, player: PlayerId, seq: int) -> CountingMethod | None:
    """Return the method of the plan in force at an event, or else the one that was shown or checked, or else None."""
    adopted = plan_at(database, player, seq)
    if adopted and (method := adopted.plan.method):
        return method
    query = "SELECT system, rounding FROM counting_spells WHERE player = ? AND seq <= ? ORDER BY seq DESC LIMIT 1"
    system, rounding = database.run(query, (player, seq)).fetchone() or (None, "")
    return CountingMethod(SYSTEMS[system], Rounding(rounding)) if system else None


def chosen_method(adopted: Adopted | None, chosen: Preferences) -> CountingMethod:
    """Return the method to show, check and drill: the plan's, or else that of the player's settings."""
    if adopted and adopted.plan.method:
        return adopted.plan.method
    system = SYSTEMS[chosen.system]
    return CountingMethod(system, chosen.rounding, ace_side_count=chosen.ace_side_count and system.ace_weight > 0)


def restart_counting(database: Database, player: PlayerId) -> None:
    """Keep only the present method, and drop a test that is under way. Call it as the table's events are erased."""
    latest = "SELECT max(seq) FROM counting_spells WHERE player = ?1"
    with database.transaction():
        database.run(f"DELETE FROM counting_spells WHERE player = ?1 AND seq < ({latest})", (player,))
        database.run("UPDATE counting_spells SET seq = 0 WHERE player = ?", (player,))
        database.run("DELETE FROM readiness_attempts WHERE player = ?", (player,))
        database.run("DELETE FROM count_displays WHERE player = ?", (player,))
