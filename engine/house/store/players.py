"""Who is playing, and how they like their table."""

import secrets
from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict

from engine.analysis.coach.advice import Standard
from engine.analysis.counting.systems import SYSTEMS, Rounding
from engine.game.events import PlayerId
from engine.house.store.database import Database

Face = Literal["classic", "four-colour", "jumbo"]
Back = Literal["crimson", "navy", "emerald", "onyx"]
Speed = Literal["relaxed", "normal", "fast", "instant"]
CoachMode = Literal["off", "mistakes", "values"]

FIRST_PLAYER_ID = 2**32  # a private table has its player's id; shared tables count from 1


def _known_system(key: str) -> str:
    if key not in SYSTEMS:
        raise ValueError(f"{key} is not a counting system")
    return key


class Preferences(BaseModel):
    """Field names and values are part of the stored format."""

    model_config = ConfigDict(frozen=True)

    face: Face = "classic"
    back: Back = "crimson"
    speed: Speed = "normal"
    sound: bool = True
    coach: CoachMode = "mistakes"
    standard: Standard = "basic"
    system: Annotated[str, AfterValidator(_known_system)] = "hi-lo"
    rounding: Rounding = Rounding.FLOOR
    ace_side_count: bool = True  # with a system that gives aces no value
    show_count: bool = False
    count_checks: bool = False
    show_edge: bool = False
    hide_totals: bool = False
    dealer_pace: bool = False
    show_indices: bool = False  # of the plan in force, on the chart

    @property
    def counting(self) -> tuple[str | None, Rounding]:
        """Return the system and rounding of a count that is shown or checked. With neither, the system is None."""
        return (self.system, self.rounding) if self.show_count or self.count_checks else (None, Rounding.FLOOR)


def new_player_id() -> PlayerId:
    return FIRST_PLAYER_ID + secrets.randbits(46)


def preferences(database: Database, player: PlayerId) -> Preferences:
    return Preferences.model_validate_json(
        database.value("SELECT preferences FROM players WHERE id = ?", (player,)) or "{}"
    )


def change_preferences(database: Database, player: PlayerId, **changes: object) -> Preferences:
    """Store these fields and return the whole. A change in counting is noted, from their table's next event on."""
    with database.transaction():
        before = preferences(database, player)
        chosen = Preferences.model_validate(before.model_dump() | changes)
        if chosen.counting != before.counting:
            seq = "SELECT coalesce(max(seq), 0) + 1 FROM events WHERE table_id = ?1"
            database.run(f"REPLACE INTO counting_spells VALUES (?1, ({seq}), ?2, ?3)", (player, *chosen.counting))
        database.run(
            "INSERT INTO players (id, preferences) VALUES (?, ?) "
            "ON CONFLICT (id) DO UPDATE SET preferences = excluded.preferences",
            (player, chosen.model_dump_json()),
        )
    return chosen


def tables_of_players(database: Database) -> list[str]:
    """Return the names of the tables that have a column `player`, apart from those of the history's index."""
    query = """SELECT tables.name FROM sqlite_master AS tables, pragma_table_info(tables.name) AS columns
               WHERE tables.type = 'table' AND columns.name = 'player' AND tables.name NOT GLOB 'history_*'"""
    return [name for (name,) in database.run(query).fetchall()]


def renew_secret(database: Database, name: str) -> None:
    """Replace a kept secret with a new one."""
    with database.transaction():
        database.run("REPLACE INTO secrets VALUES (?, ?)", (name, secrets.token_hex(32)))


def kept_secret(database: Database, name: str) -> str:
    """Return a random secret, made on first use and the same ever after."""
    secret: str | None = database.value("SELECT value FROM secrets WHERE name = ?", (name,))
    if secret is None:
        secret = secrets.token_hex(32)
        with database.transaction():
            database.run("INSERT INTO secrets VALUES (?, ?)", (name, secret))
    return secret
