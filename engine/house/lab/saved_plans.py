"""A player's plans in the store: those saved by name, and the one in hand."""

from dataclasses import dataclass
from functools import cache

from pydantic import TypeAdapter, ValidationError

from engine.game.events import PlayerId
from engine.game.refusal import Refused
from engine.house.lab.draft import Draft
from engine.house.lab.result import RunResult
from engine.house.lab.sweep import Sweep
from engine.house.room.guests import clean_text
from engine.house.store.database import Database, StoreError
from engine.house.store.retired import is_retired

MAX_PLANS = 30
MAX_NAME = 40


@dataclass(frozen=True)
class StoredPlan:
    """A set-up and its last results. The fields are part of the stored format."""

    draft: Draft
    result: RunResult | None = None
    kept: RunResult | None = None  # to compare with
    origin: Draft | None = None  # as it was when it was last saved or opened
    sweep: Sweep | None = None


def name_of(draft: Draft) -> str:
    """Return the plan's name as it is shown. It may be empty."""
    return clean_text(draft["name"])


def same_name(one: Draft, other: Draft) -> bool:
    return _key(one) == _key(other)


def in_hand(database: Database, player: PlayerId) -> StoredPlan | None:
    body = database.value("SELECT body FROM plans_in_hand WHERE player = ?", (player,))
    return _decoded(body) if body else None


def has_in_hand(database: Database, player: PlayerId) -> bool:
    return bool(database.value("SELECT 1 FROM plans_in_hand WHERE player = ?", (player,)))


def keep_in_hand(database: Database, player: PlayerId, held: StoredPlan) -> None:
    """Store the set-up in hand, unless the player has deleted their data while a run went on."""
    with database.transaction():
        if not is_retired(database, player):
            database.run("REPLACE INTO plans_in_hand VALUES (?, ?)", (player, _encoded(held)))


def saved_plans(database: Database, player: PlayerId) -> list[StoredPlan]:
    """Return the player's saved plans in the order of their names."""
    query = "SELECT body FROM saved_plans WHERE player = ? ORDER BY key"
    return [_decoded(body) for (body,) in database.run(query, (player,)).fetchall()]


def find(database: Database, player: PlayerId, draft: Draft) -> StoredPlan | None:
    """Return the saved plan that has this draft's name, if there is one."""
    body = database.value("SELECT body FROM saved_plans WHERE player = ? AND key = ?", (player, _key(draft)))
    return _decoded(body) if body else None


def count_saved(database: Database, player: PlayerId) -> int:
    return int(database.value("SELECT count(*) FROM saved_plans WHERE player = ?", (player,)))


def is_saved(database: Database, player: PlayerId, draft: Draft) -> bool:
    """Return whether the player has a plan with this draft's name."""
    return bool(database.value("SELECT 1 FROM saved_plans WHERE player = ? AND key = ?", (player, _key(draft))))


def save(database: Database, player: PlayerId, draft: Draft, result: RunResult | None) -> None:
    """Save a plan under its name, in place of any that has the same name."""
    if not name_of(draft):
        raise Refused("Give the plan a name first.")
    if len(name_of(draft)) > MAX_NAME:
        raise Refused(f"A plan’s name can be at most {MAX_NAME} characters long.")
    with database.transaction():
        if is_retired(database, player):
            raise Refused("Your data has been deleted. Reload this page to start again.")
        if not is_saved(database, player, draft) and count_saved(database, player) >= MAX_PLANS:
            raise Refused(f"You have {MAX_PLANS} saved plans, which is the limit. Delete one to make room.")
        database.run(
            "REPLACE INTO saved_plans VALUES (?, ?, ?)", (player, _key(draft), _encoded(StoredPlan(draft, result)))
        )


def delete(database: Database, player: PlayerId, draft: Draft) -> None:
    """Delete the saved plan that has this draft's name."""
    with database.transaction():
        database.run("DELETE FROM saved_plans WHERE player = ? AND key = ?", (player, _key(draft)))


def _key(draft: Draft) -> str:
    """Return what tells one plan's name from another's. It is part of the stored format."""
    return " ".join("".join(filter(str.isprintable, word)) for word in draft["name"].split()).strip().casefold()


@cache
def _adapter() -> TypeAdapter[StoredPlan]:
    return TypeAdapter(StoredPlan)


def _encoded(held: StoredPlan) -> str:
    return _adapter().dump_json(held).decode()


def _decoded(body: str) -> StoredPlan:
    try:
        return _adapter().validate_json(body)
    except ValidationError as error:
        raise StoreError("One of your plans is damaged. It has been left as it is.") from error
