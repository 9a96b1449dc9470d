"""The plan that a player follows at their own table, and the one that they followed at any earlier event there."""

from dataclasses import dataclass
from functools import cache, lru_cache

from pydantic import TypeAdapter

from engine.analysis.simulator.outlook import Outlook
from engine.analysis.simulator.plan import Plan
from engine.analysis.simulator.tally import Tally
from engine.game.events import PlayerId
from engine.game.refusal import Refused
from engine.house.play.companions import COMPANION_SPOTS, seating
from engine.house.play.house import House, NewShoe
from engine.house.store.database import Database

_NOW = 2**62  # a seq after every event


@dataclass(frozen=True)
class Adopted:
    """A plan as it was when it was taken to the table. Later changes in the lab leave it alone."""

    name: str  # may be empty
    plan: Plan
    tally: Tally | None = None  # of its last run, if it has had one

    @property
    def outlook(self) -> Outlook | None:
        return Outlook(self.plan, self.tally) if self.tally else None


def bots_for(others: int) -> int:
    """Return how many of a plan's other players a private table has room for."""
    return min(others, len(COMPANION_SPOTS))


def put_in_force(house: House, player: PlayerId, adopted: Adopted) -> None:
    """Give the player's own table the plan's rules, its bots and an untouched shoe, and follow the plan from there."""
    table = house.table(player)
    if table.in_round:
        raise Refused("You have a hand in play at your table. Finish it first: a plan starts between rounds.")
    house.play(player, NewShoe(adopted.plan.rules), *seating(table, bots_for(adopted.plan.others)))
    _record(house, player, _adapter().dump_json(adopted).decode())


def end_plan(house: House, player: PlayerId) -> None:
    """Follow no plan from the table's next event on. Its rules and bots stay."""
    if plan_in_force(house.database, player):
        _record(house, player, None)


def plan_in_force(database: Database, player: PlayerId) -> Adopted | None:
    """Return the plan that the player follows now, if any."""
    return plan_at(database, player, _NOW)


def plan_at(database: Database, player: PlayerId, seq: int) -> Adopted | None:
    """Return the plan that was in force when the event with this seq happened at the player's own table, if any."""
    query = "SELECT body FROM plans_in_force WHERE player = ? AND seq <= ? ORDER BY seq DESC LIMIT 1"
    body = database.value(query, (player, seq))
    return _decoded(body) if body else None


def played_under_plan(database: Database, player: PlayerId) -> bool:
    """Return whether a round has been dealt at the player's own table since their plan last changed."""
    since = "SELECT max(seq) FROM plans_in_force WHERE player = ?1"
    query = f"SELECT 1 FROM events WHERE table_id = ?1 AND seq >= ({since}) AND kind = 'start'"
    return bool(database.value(query, (player,)))


def restart_plans(database: Database, player: PlayerId) -> None:
    """Keep only the plan now in force, from the first event on. Call it as the table's events are erased."""
    latest = "SELECT max(seq) FROM plans_in_force WHERE player = ?1"
    with database.transaction():
        database.run(f"DELETE FROM plans_in_force WHERE player = ?1 AND seq < ({latest})", (player,))
        database.run("UPDATE plans_in_force SET seq = 0 WHERE player = ?", (player,))


def _record(house: House, player: PlayerId, body: str | None) -> None:
    with house.database.transaction():
        house.database.run("REPLACE INTO plans_in_force VALUES (?, ?, ?)", (player, house.table(player).seq + 1, body))
    house.tell(player)


@cache
def _adapter() -> TypeAdapter[Adopted]:
    return TypeAdapter(Adopted)


@lru_cache(maxsize=256)
def _decoded(body: str) -> Adopted:
    return _adapter().validate_json(body)
