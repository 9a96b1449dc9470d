"""The open store, and transactions on it."""

import logging
import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import Any, TypeVar

from engine.house.store import files, marks, reserve
from engine.house.store.connecting import connect_to_read, connect_to_write, has_log, log_of
from engine.house.store.errors import StoreError as StoreError
from engine.house.store.errors import cause, is_out_of_room
from engine.house.store.files import FILE_NAME as FILE_NAME
from engine.house.store.monitor import FileMonitor, StoreLoss
from engine.house.store.schema import FORMAT, migrate

log = logging.getLogger(__name__)

_Result = TypeVar("_Result")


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
        try:
            with ExitStack() as on_failure:
                lock = on_failure.enter_context(files.lock(folder))
                files.recover(path)
                if not path.exists():
                    files.create(path)
                if files.stored_format(path) < FORMAT:
                    log.warning("The store has been upgraded. The old one is kept as %s", files.upgrade(path))
                database = StoredDatabase(path, lock)
                on_failure.pop_all()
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
            return Database(connect_to_read(self.path), self.path)
        except sqlite3.Error as error:
            raise StoreError(f"The store cannot be read: {cause(error)}.") from error

    def run(self, sql: str, parameters: Sequence[object] = ()) -> sqlite3.Cursor:
        return self.connection.execute(sql, parameters)

    def value(self, sql: str, parameters: Sequence[object] = ()) -> Any:
        """Return the first column of a query's first row, or None if it has no rows."""
        row = self.run(sql, parameters).fetchone()
        return row[0] if row else None

    def empty_log(self) -> bool:
        """Move the write-ahead log, which holds old copies of pages, into the file, and return whether that worked.

        A reader or a full disk can prevent it. The log then stays, and nothing is lost.
        """
        patience = self.value("PRAGMA busy_timeout")
        self.run("PRAGMA busy_timeout = 0")
        try:
            return not self.value("PRAGMA wal_checkpoint(TRUNCATE)")
        except sqlite3.OperationalError:
            return False
        finally:
            self.run(f"PRAGMA busy_timeout = {patience}")

    def with_reserve(self, write: Callable[[], _Result]) -> _Result:
        """Call a function that makes one transaction. If a file has no room for it, use the reserve and call again."""
        return write()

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

    def __init__(self, path: Path, lock: ExitStack) -> None:
        self.path, self._lock = path, lock
        self._closed = self._log_is_due = False
        self._loss: StoreLoss | None = None
        self._connect()

    def fault(self) -> str | None:
        """Look at the file, and return why no more play can be saved in it, or None if all is well."""
        if not self._loss and (loss := self._monitor.inspect(self.connection)):
            self._loss = loss
            saved = self._monitor.salvage(self.connection, loss)
            log.error(
                "%s was %s, so no more play can be saved. %s Stop Upcard, and put a whole copy back with --restore.",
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

    def empty_log(self) -> bool:
        self._log_is_due = bool(self.fault()) or not super().empty_log()
        if not self._loss:
            self._monitor.note_own_write()
        return not self._log_is_due

    def with_reserve(self, write: Callable[[], _Result]) -> _Result:
        try:
            return write()
        except StoreError:
            reserve.release(self.path)
            self.empty_log()
            return write()

    def maintain(self) -> None:
        """Top up the reserve, and empty the log if that was put off. A server calls this every second."""
        if not self.fault():
            reserve.top_up(self.path)
            if self._log_is_due:
                self.empty_log()

    def close(self) -> None:
        """Leave the whole store in its one file, or say that it is not, and unlock it. Closing again does nothing."""
        if self._closed:
            return
        self._closed = True
        with self._lock, closing(self.connection):
            if not self.fault() and has_log(self.path) and not self._empties_log_at_last():
                reserve.release(self.path)
                if not self._empties_log_at_last():
                    log.error(
                        "The disk is full or the store is in use, so the latest moves are still in %s. Keep it with "
                        "%s, which is not whole without it. The next start with room joins them, and --backup to "
                        "another disk makes one whole file.",
                        *(log_of(self.path), self.path.name),
                    )

    def _empties_log_at_last(self) -> bool:
        """Empty the log through a connection that can write, and that waits for readers as closing does not."""
        try:
            if self._read_only:
                self.connection.close()
            with closing(connect_to_write(self.path)) as writer:
                return not writer.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]
        except sqlite3.Error:
            return False

    @contextmanager
    def _writing(self) -> Iterator[None]:
        if fault := self.fault():
            raise StoreError(fault)
        if self._read_only:
            self.connection.close()
            self._connect()
        if self._read_only:
            raise StoreError("That could not be saved, so nothing has changed: the disk is full.")
        with self._monitor.transaction(self.connection):
            yield

    def _connect(self) -> None:
        """Connect to write, and prove it by marking the file. If the disk is too full for that, connect to read."""
        written: list[str] = []
        try:
            with ExitStack() as on_failure:
                self.connection = connect_to_write(self.path)
                on_failure.callback(self.connection.close)
                written = marks.renew(self.connection, self.path)
                self._log_is_due = not super().empty_log()
                on_failure.pop_all()
            self._read_only = False
        except sqlite3.Error as error:
            self.connection, self._read_only = connect_to_read(self.path), True
            if not is_out_of_room(error):
                raise
        finally:
            self._monitor = FileMonitor(self.path, written or [marks.of_file(self.path)])
