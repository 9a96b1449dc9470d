"""A shared table's settings, and how they are stored."""

import secrets
from dataclasses import dataclass

from pydantic import BaseModel, ConfigDict, Field

from engine.game.rules import Rules
from engine.game.table import SPOTS
from engine.house.store.database import Database
from engine.house.store.tables import TableId

FIRST_TABLE: TableId = 1  # always open, and where a final table is played
CODE_LETTERS = 5
DISPLAY_LETTERS = 8
_LETTERS = "BCDFGHJKMNPQRSTVWXZ"  # none that look alike, and no words


def new_code(length: int) -> str:
    return "".join(secrets.choice(_LETTERS) for _ in range(length))


class TableSettings(BaseModel):
    """What the host has chosen for one table. Field names are part of the stored format."""

    model_config = ConfigDict(frozen=True)

    code: str  # in the address that phones join by
    display: str  # in the address of the display, which shows the code
    rules: Rules  # the table takes them up between rounds
    clock: int = Field(default=20, ge=5, le=120)  # seconds for a choice
    bots: int = Field(default=4, ge=0, le=SPOTS)  # while nobody is seated
    coach: bool = True
    walk_up: bool = True
    paused: bool = False
    closing: bool = False  # it takes no newcomers, and closes when its last guest has moved
    closed: bool = False

    def changed(self, **changes: object) -> "TableSettings":
        return TableSettings.model_validate(dict(self) | changes)


class TableTerms(BaseModel):
    """What guests play under, and are told of when it changes. Field names are part of the stored format."""

    model_config = ConfigDict(frozen=True)

    rules: Rules
    clock: int


@dataclass(eq=False)
class SharedTable:
    """A table that guests join, with what the host has chosen for it."""

    id: TableId
    settings: TableSettings


OpenTables = dict[TableId, SharedTable]


def load_tables(database: Database) -> list[SharedTable]:
    """Return every shared table, closed ones too, in the order in which they were opened."""
    rows = database.run("SELECT id, settings FROM tables WHERE settings IS NOT NULL ORDER BY id")
    return [SharedTable(table_id, TableSettings.model_validate_json(stored)) for table_id, stored in rows]


def next_table_id(database: Database) -> TableId:
    return int(database.value("SELECT max(id) FROM tables WHERE settings IS NOT NULL") or 0) + 1


def save_settings(database: Database, table_id: TableId, settings: TableSettings) -> None:
    database.run("UPDATE tables SET settings = ? WHERE id = ?", (settings.model_dump_json(), table_id))
