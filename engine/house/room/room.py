"""The room that the tables stand in: its title, the code that seats a guest anywhere, and its own display."""

from pydantic import BaseModel, ConfigDict

from engine.game.refusal import Refused
from engine.house.room.guests import clean_text
from engine.house.store.database import Database

MAX_TITLE = 40
ROOM_CODE_LETTERS = 6  # one more than a table's, so that the two are never the same


class Room(BaseModel):
    """Field names are part of the stored format."""

    model_config = ConfigDict(frozen=True)

    code: str  # in the address that phones join by
    display: str  # in the addresses of the room's display and its sign, which show the code
    title: str = ""


def load_room(database: Database) -> Room:
    return Room.model_validate_json(database.value("SELECT settings FROM room"))


def save_room(database: Database, room: Room) -> None:
    with database.transaction():
        database.run("REPLACE INTO room VALUES (1, ?)", (room.model_dump_json(),))


def clean_title(typed: str) -> str:
    """Return a typed title as it will be shown, or refuse one that is too long. It may be empty."""
    if len(title := clean_text(typed)) > MAX_TITLE:
        raise Refused(f"A title can have at most {MAX_TITLE} characters.")
    return title
