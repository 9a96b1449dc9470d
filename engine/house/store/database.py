"""Opening the SQLite file safely, and transactions on it."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from engine.game.refusal import Refused
from engine.house.store.schema import APPLICATION_ID, FORMAT, SCHEMA

FILE_NAME = "upcard.db"


class StoreError(Refused):
    """The store cannot be read or written. Nothing in it was changed."""


class Database:
    """The one writing connection. It belongs to the event loop's thread; other threads use `reader`."""

    def __init__(self, connection: sqlite3.Connection, path: Path | None = None, lock: FileLock | None = None) -> None:
        self.connection = connection
        self.path = path
        self._lock = lock

    @classmethod
    def in_memory(cls) -> "Database":
        connection = sqlite3.connect(":memory:", isolation_level=None)
        connection.executescript(SCHEMA)
        return cls(connection)

    @classmethod
    def open(cls, folder: Path) -> "Database":
        path = folder.absolute() / FILE_NAME
        lock = FileLock(path.with_suffix(".lock"), blocking=False, thread_local=False)
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            lock.acquire()
            if not path.exists():
                _create(path)
            _check(path)
            connection = sqlite3.connect(path, isolation_level=None)
            # A kiosk gets unplugged, so every commit is synced. The last statement proves that the file is writable.
            connection.executescript(
                f"PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA secure_delete = ON;"
                f"PRAGMA user_version = {FORMAT};"
            )
        except Timeout:
            raise StoreError(f"Another copy of Upcard is using {folder}. Stop it, or choose another folder.") from None
        except OSError as error:
            raise StoreError(f"Cannot write to the data folder {folder}: {error.strerror}.") from error
        except sqlite3.Error as error:
            raise StoreError(f"Cannot open {path}: {_cause(error)}. It has been left as it is.") from error
        return cls(connection, path, lock)

    def close(self) -> None:
        self.connection.close()
        if self._lock:
            self._lock.release()

    def reader(self) -> "Database":
        """A read-only connection for long queries, which do not hold up play. The caller closes it."""
        assert self.path
        return Database(_read_only(self.path), self.path)

    def run(self, sql: str, parameters: Sequence[object] = ()) -> sqlite3.Cursor:
        return self.connection.execute(sql, parameters)

    def value(self, sql: str, parameters: Sequence[object] = ()) -> Any:
        """The first column of the first row, or None."""
        row = self.run(sql, parameters).fetchone()
        return row[0] if row else None

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """All of the block or none of it. A transaction inside another is part of that one."""
        if self.connection.in_transaction:
            yield
            return
        try:
            with self.connection:
                self.run("BEGIN IMMEDIATE")
                yield
        except sqlite3.Error as error:
            if isinstance(error, sqlite3.IntegrityError | sqlite3.ProgrammingError):
                raise
            raise StoreError(f"That could not be saved, so nothing has changed: {_cause(error)}.") from error


def _cause(error: sqlite3.Error) -> str:
    return {
        sqlite3.SQLITE_FULL: "the disk is full",
        sqlite3.SQLITE_IOERR: "the disk is full or failing",
        sqlite3.SQLITE_READONLY: "the file cannot be written",
        sqlite3.SQLITE_CANTOPEN: "the file or its folder cannot be read or written",
        sqlite3.SQLITE_BUSY: "another program is using the file",
        sqlite3.SQLITE_CORRUPT: "the file is damaged",
        sqlite3.SQLITE_NOTADB: "the file is damaged, or is not a database",
    }.get(error.sqlite_errorcode & 0xFF, str(error))


def _read_only(path: Path) -> sqlite3.Connection:
    return sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True, isolation_level=None, check_same_thread=False)


def _create(path: Path) -> None:
    """Build it aside and move it in, so that an empty or half-made file can only mean damage."""
    if path.with_name(f"{FILE_NAME}-wal").exists():
        raise StoreError(f"{path} is missing, but its log {FILE_NAME}-wal is there. Restore it, or move the log away.")
    draft = path.with_suffix(".new")
    draft.unlink(missing_ok=True)
    with closing(sqlite3.connect(draft)) as connection:
        connection.executescript(f"BEGIN; {SCHEMA} COMMIT;")
    draft.replace(path)


def _check(path: Path) -> None:
    untouched = "It has been left as it is"
    damaged = StoreError(f"{path} is damaged, or is not Upcard's. {untouched}: restore a backup, or move it away.")
    if not path.stat().st_size:
        raise damaged
    with closing(Database(_read_only(path))) as database:
        if database.value("PRAGMA application_id") != APPLICATION_ID:
            raise damaged
        if (version := database.value("PRAGMA user_version")) > FORMAT:
            raise StoreError(
                f"{path} is from a newer release (format {version}; this one reads {FORMAT}). {untouched}: "
                "upgrade Upcard to open it."
            )
        with closing(Database.in_memory()) as fresh:
            missing = _tables(fresh) - _tables(database)
        if version != FORMAT or missing or database.value("PRAGMA quick_check(1)") != "ok":
            raise damaged


def _tables(database: Database) -> set[str]:
    return {name for (name,) in database.run("SELECT name FROM sqlite_master WHERE type = 'table'")}
