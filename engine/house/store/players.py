"""Who is playing, and how they like their table."""

import secrets
from typing import Literal

from pydantic import BaseModel, ConfigDict

from engine.analysis.coach.advice import Standard
from engine.analysis.counting.systems import Rounding
from engine.game.events import PlayerId
from engine.house.store.database import Database

Face = Literal["classic", "four-colour", "jumbo"]
Back = Literal["crimson", "navy", "emerald", "onyx"]
Speed = Literal["relaxed", "normal", "fast", "instant"]
CoachMode = Literal["off", "mistakes", "values"]

FIRST_PLAYER_ID = 2**32  # a private table has its player's id; shared tables count from 1


class Preferences(BaseModel):
    """Field names and values are part of the stored format."""

    model_config = ConfigDict(frozen=True)

    face: Face = "classic"
    back: Back = "crimson"
    speed: Speed = "normal"
    sound: bool = True
    coach: CoachMode = "mistakes"
    standard: Standard = "basic"
    system: Literal["hi-lo", "ko", "hi-opt-2", "omega-2", "zen"] = "hi-lo"
    rounding: Rounding = Rounding.FLOOR
    show_count: bool = False
    count_checks: bool = False


def new_player_id() -> PlayerId:
    return FIRST_PLAYER_ID + secrets.randbits(46)


def preferences(database: Database, player: PlayerId) -> Preferences:
    return Preferences.model_validate_json(
        database.value("SELECT preferences FROM players WHERE id = ?", (player,)) or "{}"
    )


def change_preferences(database: Database, player: PlayerId, **changes: object) -> Preferences:
    with database.transaction():
        chosen = Preferences.model_validate(preferences(database, player).model_dump() | changes)
        database.run(
            "INSERT INTO players (id, preferences) VALUES (?, ?) "
            "ON CONFLICT DO UPDATE SET preferences = excluded.preferences",
            (player, chosen.model_dump_json()),
        )
    return chosen


def kept_secret(database: Database, name: str) -> str:
    """A random secret, made on first use and the same ever after."""
    with database.transaction():
        database.run("INSERT OR IGNORE INTO secrets VALUES (?, ?)", (name, secrets.token_hex(32)))
        return str(database.value("SELECT value FROM secrets WHERE name = ?", (name,)))
