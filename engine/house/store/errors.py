"""The errors raised when the store cannot be read or written."""

import sqlite3

from engine.game.refusal import Refused

_CAUSES = {
    sqlite3.SQLITE_FULL: "the disk is full",
    sqlite3.SQLITE_IOERR: "the disk is full or failing",
    sqlite3.SQLITE_READONLY: "the file cannot be written",
    sqlite3.SQLITE_CANTOPEN: "the file or its folder cannot be read or written",
    sqlite3.SQLITE_BUSY: "another program is using the file",
    sqlite3.SQLITE_CORRUPT: "the file is damaged",
    sqlite3.SQLITE_NOTADB: "the file is damaged, or is not a database",
}


class StoreError(Refused):
    """The store cannot be read or written. Nothing in it was changed."""


def cause(error: sqlite3.Error | OSError) -> str:
    """Return what went wrong, in words that can end a sentence."""
    if isinstance(error, OSError):
        return (error.strerror or str(error)).lower()
    return _CAUSES.get(_code(error), str(error))


def is_out_of_room(error: sqlite3.Error) -> bool:
    """Return whether a full disk explains the error. SQLite reports some writes that do not fit as I/O errors."""
    return _code(error) in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR)


def is_damage(error: sqlite3.Error) -> bool:
    """Return whether the error says that the file is not a whole database."""
    return _code(error) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def _code(error: sqlite3.Error) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF  # an error of Python's own making has none
