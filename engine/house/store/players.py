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
            "ON CONFLICT (id) DO UPDATE SET preferences = excluded.preferences",
            (player, chosen.model_dump_json()),
        )
    return chosen


def kept_secret(database: Database, name: str) -> str:
    """Return a random secret, made on first use and the same ever after."""
    secret: str | None = database.value("SELECT value FROM secrets WHERE name = ?", (name,))
    if secret is None:
        secret = secrets.token_hex(32)
        with database.transaction():
            database.run("INSERT INTO secrets VALUES (?, ?)", (name, secret))
    return secret
