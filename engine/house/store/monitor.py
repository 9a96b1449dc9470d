"""Noticing that the store's file was deleted, cut short or replaced. SQLite itself would go on writing to nowhere."""

import os
import shutil
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from engine.house.store import files, marks
from engine.house.store.connecting import log_of
from engine.house.store.errors import cause


class _FileStamp(NamedTuple):
    inode: int
    size: int
    modified: int

    def may_be(self, other: "_FileStamp") -> bool:
        """Return whether both may be of one file. On FAT, an empty file has no inode of its own to tell by."""
        return self.inode == other.inode or not self.size or not other.size


class StoreLoss(NamedTuple):
    """What happened to the store, and whether the open connection still holds all of it."""

    what: str
    readable: bool


class FileMonitor:
    """Remembers the store and its log as this server last left them."""

    def __init__(self, path: Path, allowed_marks: Sequence[str | None]) -> None:
        self._path, self._log = path, log_of(path)
        self._marks = allowed_marks
        self._marked_at: _FileStamp | None = None  # the store's stamp when the log was last marked
        self._store_stamp, self._log_stamp = _stamp(self._path), _stamp(self._log)

    @contextmanager
    def transaction(self, connection: sqlite3.Connection) -> Iterator[None]:
        """Run the block in a transaction, with a new mark if the log has been moved into the file since the last."""
        stamp, allowed = self._store_stamp, self._marks
        try:
            with connection:
                connection.execute("BEGIN IMMEDIATE")
                if stamp != self._marked_at or not (self._log_stamp and self._log_stamp.size):
                    allowed = marks.renew(connection, self._path)
                yield
            self._marked_at, self._marks = stamp, allowed
        finally:
            self.note_own_write()

    def note_own_write(self) -> None:
        """Accept that the files have grown or changed. One that is gone or is another file is still found out."""
        self._store_stamp = _later(self._store_stamp, _stamp(self._path))
        self._log_stamp = _later(self._log_stamp, _stamp(self._log))

    def inspect(self, connection: sqlite3.Connection) -> StoreLoss | None:
        """Return what has happened to the files, or None if they are still this server's."""
        store, log = _stamp(self._path), _stamp(self._log)
        if not store or not self._store_stamp:
            return StoreLoss("deleted or moved", readable=True)
        if not store.may_be(self._store_stamp):
            return StoreLoss("replaced", readable=True)
        if store.size < self._store_stamp.size:
            return StoreLoss("cut short or overwritten", readable=False)
        if store != self._store_stamp and marks.of_file(self._path) not in self._marks:
            return StoreLoss("overwritten", readable=False)
        if self._log_stamp and (not log or not log.may_be(self._log_stamp)):
            return StoreLoss("parted from its log", readable=True)
        if log and self._log_stamp and log.size < self._log_stamp.size and not _checkpoints(connection):
            return StoreLoss("parted from its log", readable=False)
        self._store_stamp, self._log_stamp = store, log
        return None

    def salvage(self, connection: sqlite3.Connection, loss: StoreLoss) -> str:
        """Save what can be saved, and return a sentence that says where it is.

        The log is emptied either way, or SQLite would apply it to whatever file has the store's name next.
        """
        try:
            if loss.readable:
                _checkpoints(connection)
                self._path.parent.mkdir(mode=0o700, exist_ok=True)
                kept = files.keep_copy(connection, files.kept_name(self._path, "rescued"))
                return f"All play up to now has been copied to {kept}."
            kept = files.free_name(files.kept_name(self._path, "rescued", ".log"))
            shutil.copy(self._log, kept)
            os.truncate(self._log, 0)
        except (sqlite3.Error, OSError) as error:
            return f"Nothing could be rescued: {cause(error)}."
        return f"Its log of the latest moves has been set aside as {kept}."


def _checkpoints(connection: sqlite3.Connection) -> bool:
    """Move the log into the file that the connection has open, and return whether it could be read."""
    try:
        connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()
    except sqlite3.Error:
        return False
    return True


def _stamp(path: Path) -> _FileStamp | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return _FileStamp(status.st_ino, status.st_size, status.st_mtime_ns)


def _later(before: _FileStamp | None, now: _FileStamp | None) -> _FileStamp | None:
    return now if not before or (now and now.may_be(before)) else before
