"""Noticing that the store's file was deleted, cut short or replaced. SQLite itself would go on writing to nowhere."""

import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from engine.house.store import files
from engine.house.store.errors import cause


class _Stamp(NamedTuple):
    inode: int
    size: int
    modified: int


class Loss(NamedTuple):
    """What happened to the store, and whether the open connection still holds all of it."""

    what: str
    readable: bool


class Sentry:
    """Remembers the store and its log as this server last left them."""

    def __init__(self, path: Path) -> None:
        self._path, self._log = path, files.log_of(path)
        self._mark = self._read_mark()
        self._store_stamp, self._log_stamp = _stamp(self._path), _stamp(self._log)

    def note_own_write(self) -> None:
        """Accept that the files have grown or changed. One that is gone or is another file is still found out."""
        self._store_stamp = _later(self._store_stamp, _stamp(self._path))
        self._log_stamp = _later(self._log_stamp, _stamp(self._log))

    def inspect(self, connection: sqlite3.Connection) -> Loss | None:
        """Return what has happened to the files, or None if they are still this server's."""
        store, log = _stamp(self._path), _stamp(self._log)
        if not store or not self._store_stamp:
            return Loss("deleted or moved", readable=True)
        if store.inode != self._store_stamp.inode:
            return Loss("replaced", readable=True)
        if store.size < self._store_stamp.size:
            return Loss("cut short or overwritten", readable=False)
        if store != self._store_stamp and self._read_mark() != self._mark:
            return Loss("overwritten", readable=False)
        if self._log_stamp and (not log or log.inode != self._log_stamp.inode):
            return Loss("parted from its log", readable=True)
        if log and self._log_stamp and log.size < self._log_stamp.size and not _checkpoints(connection):
            return Loss("parted from its log", readable=False)
        self._store_stamp, self._log_stamp = store, log
        return None

    def salvage(self, connection: sqlite3.Connection, loss: Loss) -> str:
        """Save what can be saved, and return a sentence that says where it is.

        The log is emptied either way, or SQLite would apply it to whatever file has the store's name next.
        """
        try:
            if loss.readable:
                _checkpoints(connection)
                self._path.parent.mkdir(mode=0o700, exist_ok=True)
                kept = files.keep_copy(connection, self._path.with_stem(f"{self._path.stem}-rescued"))
                return f"All play up to now has been copied to {kept}."
            kept = files.free_name(self._path.with_name(f"{self._path.stem}-rescued.log"))
            shutil.copy(self._log, kept)
            os.truncate(self._log, 0)
        except (sqlite3.Error, OSError) as error:
            return f"Nothing could be rescued: {cause(error)}."
        return f"Its log of the latest moves has been set aside as {kept}."

    def _read_mark(self) -> object:
        """Return the mark in the file itself, whatever its log says, or None if there is none to be read."""
        try:
            with closing(files.connect(self._path, "immutable=1")) as alone:
                return alone.execute("SELECT value FROM secrets WHERE name = ?", (files.RUN_MARK,)).fetchone()
        except sqlite3.Error:
            return None


def _checkpoints(connection: sqlite3.Connection) -> bool:
    """Move the log into the file that the connection has open, and return whether it could be read."""
    try:
        connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()
    except sqlite3.Error:
        return False
    return True


def _stamp(path: Path) -> _Stamp | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return _Stamp(status.st_ino, status.st_size, status.st_mtime_ns)


def _later(before: _Stamp | None, now: _Stamp | None) -> _Stamp | None:
    return now if not before or (now and now.inode == before.inode) else before
