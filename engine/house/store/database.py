"""The open store, and transactions on it."""

import logging
import secrets
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from engine.house.store import files
from engine.house.store.errors import StoreError as StoreError
from engine.house.store.errors import cause, is_out_of_room
from engine.house.store.files import FILE_NAME as FILE_NAME
from engine.house.store.schema import FORMAT, migrate
from engine.house.store.sentry import Loss, Sentry

log = logging.getLogger(__name__)


class Database:
    """A connection to a store. The one that writes belongs to the event loop's thread; other threads use `reader`."""

    def __init__(self, connection: sqlite3.Connection, path: Path | None = None) -> None:
        self.connection = connection
        self.path = path

    @staticmethod
    def in_memory() -> "Database":
        """Return an empty store that leaves no record."""
        connection = sqlite3.connect(":memory:", isolation_level=None)
        migrate(connection)
        return Database(connection)

    @staticmethod
    def open(folder: Path) -> "StoredDatabase":
        """Lock the store in a folder and return it, after making it or migrating it if need be."""
        path = folder.absolute() / FILE_NAME
        lock = FileLock(path.with_suffix(".lock"), blocking=False, thread_local=False)
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            with ExitStack() as on_failure:
                on_failure.enter_context(lock)
                for draft in folder.glob(f"{path.stem}-format-*.part*"):  # left by a kill during an upgrade
                    draft.unlink()
                if not path.exists():
                    files.create(path)
                if files.check(path) < FORMAT:
                    log.warning("The store has been upgraded. The old one is kept as %s", files.upgrade(path))
                database = StoredDatabase(path, lock)
                on_failure.pop_all()
        except Timeout:
            raise StoreError(f"Another copy of Upcard is using {folder}. Stop it, or choose another folder.") from None
        except OSError as error:
            raise StoreError(f"Cannot write to the data folder {folder}: {cause(error)}.") from error
        except sqlite3.Error as error:
            raise StoreError(f"Cannot open {path}: {cause(error)}. It has been left as it is.") from error
        return database

    def close(self) -> None:
        self.connection.close()

    def reader(self) -> "Database":
        """Return a read-only connection for long queries, which do not hold up play. The caller closes it."""
        assert self.path
        try:
            return Database(files.connect_to_read(self.path), self.path)
        except sqlite3.Error as error:
            raise StoreError(f"The store cannot be read: {cause(error)}.") from error

    def run(self, sql: str, parameters: Sequence[object] = ()) -> sqlite3.Cursor:
        return self.connection.execute(sql, parameters)

    def value(self, sql: str, parameters: Sequence[object] = ()) -> Any:
        """Return the first column of a query's first row, or None if it has no rows."""
        row = self.run(sql, parameters).fetchone()
        return row[0] if row else None

    def empty_log(self) -> None:
        """Move the write-ahead log, which holds old copies of pages, into the file. A reader puts that off."""
        patience = self.value("PRAGMA busy_timeout")
        self.run("PRAGMA busy_timeout = 0")
        with suppress(sqlite3.OperationalError):  # with no room for it, the log stays, and nothing is lost
            self.value("PRAGMA wal_checkpoint(TRUNCATE)")
        self.run(f"PRAGMA busy_timeout = {patience}")

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Save all of the block or none of it. A transaction inside another is part of that one."""
        if self.connection.in_transaction:
            yield
            return
        try:
            with self._writing():
                yield
        except (sqlite3.IntegrityError, sqlite3.ProgrammingError):
            raise
        except sqlite3.Error as error:
            raise StoreError(f"That could not be saved, so nothing has changed: {cause(error)}.") from error

    @contextmanager
    def _writing(self) -> Iterator[None]:
        with self.connection:
            self.run("BEGIN IMMEDIATE")
            yield


class StoredDatabase(Database):
    """The writing connection to a file. It can still read on a full disk, and saves nothing once the file is gone."""

    path: Path

    def __init__(self, path: Path, lock: FileLock) -> None:
        self.path, self._lock = path, lock
        self._loss: Loss | None = None
        self._connect()

    def fault(self) -> str | None:
        """Look at the file, and return why no more play can be saved in it, or None if all is well."""
        if not self._loss and (loss := self._sentry.inspect(self.connection)):
            self._loss = loss
            saved = self._sentry.salvage(self.connection, loss)
            log.error(
                "%s was %s, so no more play can be saved. %s Stop Upcard, put a whole copy there, and start it again.",
                *(self.path, loss.what, saved),
            )
        if self._loss:
            return f"Upcard’s data file was {self._loss.what}, so nothing can be saved. Upcard must be restarted."
        return None

    def reader(self) -> Database:
        if self._loss:
            raise StoreError(self.fault())
        return super().reader()

    def run(self, sql: str, parameters: Sequence[object] = ()) -> sqlite3.Cursor:
        if self._loss and not self._loss.readable:
            raise StoreError(self.fault())
        return super().run(sql, parameters)

    def empty_log(self) -> None:
        if not self.fault():
            super().empty_log()
            self._sentry.note_own_write()

    def close(self) -> None:
        """Leave the whole store in its one file, and unlock it. Closing it again does nothing."""
        if not self._lock.is_locked:
            return
        if not self.fault():
            with suppress(sqlite3.OperationalError):  # with no room for it, the log stays for the next start
                self.value("PRAGMA wal_checkpoint(TRUNCATE)")  # this waits for readers, which closing does not
        super().close()
        self._lock.release()

    @contextmanager
    def _writing(self) -> Iterator[None]:
        if fault := self.fault():
            raise StoreError(fault)
        if self._read_only:
            self.connection.close()
            self._connect()
        if self._read_only:
            raise StoreError("That could not be saved, so nothing has changed: the disk is full.")
        try:
            with super()._writing():
                yield
        finally:
            self._sentry.note_own_write()

    def _connect(self) -> None:
        """Connect to write, and prove it by marking the file. If the disk is too full for that, connect to read."""
        try:
            with ExitStack() as on_failure:
                self.connection = files.connect_to_write(self.path)
                on_failure.callback(self.connection.close)
                self.run("REPLACE INTO secrets VALUES (?, ?)", (files.RUN_MARK, secrets.token_hex(16)))
                super().empty_log()
                on_failure.pop_all()
            self._read_only = False
        except sqlite3.Error as error:
            self.connection, self._read_only = files.connect_to_read(self.path), True
            if not is_out_of_room(error):
                raise
        finally:
            self._sentry = Sentry(self.path)
