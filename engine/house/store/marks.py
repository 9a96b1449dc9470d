"""The mark that records which database file a write-ahead log belongs to.

SQLite applies whatever log it finds beside a file, so a backup copied over a crashed store would be mixed with newer
pages. A new mark is therefore written into each fresh log, with the marks that the file itself may have meanwhile.
"""

import secrets
import sqlite3
from contextlib import closing
from pathlib import Path

from engine.house.store.connecting import connect, connect_to_read, has_log

_ROW = "run"  # in the table `secrets`
_UNMARKED = "none"
_WRITE_VERSION = 18  # the byte of SQLite's header that is 1 in a file which has never had a log, such as a backup


def renew(connection: sqlite3.Connection, path: Path) -> list[str]:
    """Write a new mark, and return every mark that the file can have until the next one is written."""
    earlier, in_file = _marks(connection), of_file(path)
    marks = [secrets.token_hex(16), *([earlier[0], in_file] if in_file else earlier)]
    connection.execute("REPLACE INTO secrets VALUES (?, ?)", (_ROW, " ".join(marks)))
    return marks


def remove(connection: sqlite3.Connection) -> None:
    """Take the mark out of a copy, so that no log is taken to continue it."""
    connection.execute("DELETE FROM secrets WHERE name = ?", (_ROW,))


def of_file(path: Path) -> str | None:
    """Return the mark in the file itself, whatever its log says, or None if the file cannot be read alone."""
    try:
        with closing(connect(path, "immutable=1")) as alone:
            return _marks(alone)[0]
    except sqlite3.Error:
        return None


def has_foreign_log(path: Path) -> bool:
    """Return whether the log beside a store was written for another file.

    The store must not be open in this process, because closing a file drops all of a process's locks on it.
    """
    if not has_log(path) or not (mark := of_file(path)):
        return False
    with path.open("rb") as file:
        if file.read(_WRITE_VERSION + 1)[-1] == 1:
            return True
    with closing(connect_to_read(path)) as with_log:
        allowed = _marks(with_log)
    return len(allowed) > 1 and mark not in allowed  # release 1 wrote a single mark, which proves nothing


def _marks(connection: sqlite3.Connection) -> list[str]:
    row = connection.execute("SELECT value FROM secrets WHERE name = ?", (_ROW,)).fetchone()
    return str(row[0]).split() if row else [_UNMARKED]
