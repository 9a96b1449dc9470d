"""The stored format. `formats/N.sql` takes a store from format N - 1 to N, and a new store goes through them all."""

import sqlite3
from pathlib import Path

APPLICATION_ID = 0x55504344  # "UPCD"

_FOLDER = Path(__file__).with_name("formats")
FORMAT = len(list(_FOLDER.glob("[0-9]*.sql")))
MIGRATIONS = tuple((_FOLDER / f"{number}.sql").read_text(encoding="utf-8") for number in range(1, FORMAT + 1))


def format_of(connection: sqlite3.Connection) -> int:
    """Return the number of a store's format, which is 0 for an empty database."""
    return int(connection.execute("PRAGMA user_version").fetchone()[0])


def migrate(connection: sqlite3.Connection, to: int = FORMAT) -> None:
    """Bring a store up to a format in one transaction, so that a failure or a kill leaves it as it was."""
    steps = "\n".join(MIGRATIONS[format_of(connection) : to])
    with connection:
        connection.executescript(
            f"BEGIN IMMEDIATE;\n{steps}\nPRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {to};"
        )
