"""Connections to a store's file, and the files that SQLite keeps beside it."""

import os
import sqlite3
from pathlib import Path, PurePath
from urllib.parse import quote

from engine.house.store.errors import is_out_of_room

# A kiosk gets unplugged, so every commit is synced. On macOS only a full sync reaches the disk.
DURABLE = "PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;"


def log_of(path: Path) -> Path:
    """Return the path of a store's write-ahead log, which holds the latest moves while a server runs."""
    return path.with_name(f"{path.name}-wal")


def journal_of(path: Path) -> Path:
    """Return the path of the journal that undoes a half-made change to a store that has no log yet."""
    return path.with_name(f"{path.name}-journal")


def log_index_of(path: Path) -> Path:
    """Return the path of the index of a store's log, which SQLite makes again when it is missing."""
    return path.with_name(f"{path.name}-shm")


def has_log(path: Path) -> bool:
    """Return whether there is a log beside a store with anything in it."""
    return log_of(path).exists() and log_of(path).stat().st_size > 0


def uri(path: PurePath) -> str:
    """Return an absolute path as a URI with no host, since SQLite refuses the one that `as_uri` gives a share."""
    written = quote(os.fsencode(path.as_posix()), safe="/:")
    return f"file://{written}" if written.startswith("/") else f"file:///{written}"


def connect(path: Path, options: str, first: str = "PRAGMA schema_version") -> sqlite3.Connection:
    """Open an existing file with these URI options, and run `first` on it so that any fault shows now."""
    connection = sqlite3.connect(f"{uri(path)}?{options}", uri=True, isolation_level=None, check_same_thread=False)
    try:
        connection.executescript(first)
    except sqlite3.Error:
        connection.close()
        raise
    return connection


def connect_to_write(path: Path) -> sqlite3.Connection:
    """Open the connection that saves moves."""
    settings = f"{DURABLE} PRAGMA journal_mode = WAL; PRAGMA secure_delete = ON; PRAGMA schema_version;"
    return connect(path, "mode=rw", settings)


def connect_to_read(path: Path) -> sqlite3.Connection:
    """Open a read-only connection. If the disk has no room for the index of the log, that is kept in memory."""
    try:
        return connect(path, "mode=ro")
    except sqlite3.Error as error:
        if not is_out_of_room(error):
            raise
        return connect(path, "mode=ro&readonly_shm=1")
