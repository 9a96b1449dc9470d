"""The store as a file: connecting to it, making it, checking it and copying it."""

import filecmp
import os
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from itertools import count
from pathlib import Path

from engine.house.store.errors import StoreError, cause, is_out_of_room
from engine.house.store.schema import APPLICATION_ID, FORMAT, format_of, migrate

FILE_NAME = "upcard.db"
RUN_MARK = "run"  # the row of `secrets` by which a running server knows its own file

# A kiosk gets unplugged, so every commit is synced. On macOS only a full sync reaches the disk.
_DURABLE = "PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;"


def log_of(path: Path) -> Path:
    """Return the path of a store's write-ahead log, which holds the latest moves while a server runs."""
    return path.with_name(f"{path.name}-wal")


def connect(path: Path, options: str, first: str = "PRAGMA schema_version") -> sqlite3.Connection:
    """Open an existing file with these URI options, and run `first` on it so that any fault shows now."""
    connection = sqlite3.connect(f"{path.as_uri()}?{options}", uri=True, isolation_level=None, check_same_thread=False)
    try:
        connection.executescript(first)
    except sqlite3.Error:
        connection.close()
        raise
    return connection


def connect_to_write(path: Path) -> sqlite3.Connection:
    """Open the connection that saves moves."""
    settings = f"{_DURABLE} PRAGMA journal_mode = WAL; PRAGMA secure_delete = ON; PRAGMA schema_version;"
    return connect(path, "mode=rw", settings)


def connect_to_read(path: Path) -> sqlite3.Connection:
    """Open a read-only connection. If the disk has no room for the index of the log, that is kept in memory."""
    try:
        return connect(path, "mode=ro")
    except sqlite3.Error as error:
        if not is_out_of_room(error):
            raise
        return connect(path, "mode=ro&readonly_shm=1")


def create(path: Path) -> None:
    """Make a new store. It is built aside and moved in, so that an empty or half-made file can only mean damage."""
    if log_of(path).exists() and log_of(path).stat().st_size:
        raise StoreError(f"{path} is missing, but its log {FILE_NAME}-wal is there. Restore it, or move the log away.")
    with _drafting(path) as draft:
        migrate(draft)


def check(path: Path) -> int:
    """Return the format of a store, or raise `StoreError` if it is damaged, another program's or too new."""
    untouched = "It has been left as it is"
    damaged = StoreError(f"{path} is damaged, or is not Upcard's. {untouched}: restore a backup, or move it away.")
    if not path.stat().st_size:
        raise damaged
    with closing(connect_to_read(path)) as stored, closing(sqlite3.connect(":memory:")) as model:
        version = format_of(stored)
        if stored.execute("PRAGMA application_id").fetchone() != (APPLICATION_ID,) or version < 1:
            raise damaged
        if version > FORMAT:
            raise StoreError(
                f"{path} is from a newer release (format {version}; this one reads {FORMAT}). {untouched}: "
                "upgrade Upcard to open it."
            )
        migrate(model, version)
        if _tables(model) - _tables(stored) or stored.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
            raise damaged
    return version


def upgrade(path: Path) -> Path:
    """Migrate a store to the current format, and return the path of the backup that was made first."""
    try:
        with closing(connect_to_write(path)) as connection:
            backup = keep_copy(connection, path.with_stem(f"{path.stem}-format-{format_of(connection)}"))
            migrate(connection)
    except (sqlite3.Error, OSError) as error:
        raise StoreError(f"Cannot upgrade {path}: {cause(error)}. It has been left as it is.") from error
    return backup


def back_up(folder: Path, target: Path) -> None:
    """Copy the store in a folder to a new private file. A server may be running on it."""
    path, target = folder.absolute() / FILE_NAME, target.absolute()
    try:
        if not path.is_file():
            raise StoreError(f"There is no store in {folder}. Name its folder with --data.")
        if os.path.lexists(target):
            raise StoreError(f"{target} already exists, and has been left as it is. Choose a new file's name.")
        if target.resolve().parent == path.resolve().parent and target.name.startswith(f"{FILE_NAME}-"):
            raise StoreError(f"The store keeps the name {target.name} for itself. Choose another.")
        check(path)
        with closing(connect_to_read(path)) as source:
            _copy(source, target)
    except (sqlite3.Error, OSError) as error:
        raise StoreError(f"Cannot copy {path} to {target}: {cause(error)}.") from error
    with suppress(sqlite3.Error):
        connect(path, "mode=rw").close()  # only a writer clears away the empty log that reading leaves


def keep_copy(source: sqlite3.Connection, wanted: Path) -> Path:
    """Copy a store to a name like `wanted` that is free, and return it. The same copy is never kept twice."""
    target = free_name(wanted)
    _copy(source, target)
    if target != wanted and filecmp.cmp(target, wanted, shallow=False):
        target.unlink()
        return wanted
    return target


def free_name(wanted: Path) -> Path:
    """Return the path itself if nothing is there, or else the first free one with a number added."""
    numbered = (wanted.with_stem(f"{wanted.stem}.{number}") for number in count(2))
    return next(path for path in numbered if not path.exists()) if wanted.exists() else wanted


def _copy(source: sqlite3.Connection, target: Path) -> None:
    with _drafting(target) as draft:
        source.backup(draft)
        draft.execute("PRAGMA journal_mode = MEMORY")  # the copy took the source's mode, which needs a second file
        draft.execute("DELETE FROM secrets WHERE name = ?", (RUN_MARK,))


@contextmanager
def _drafting(target: Path) -> Iterator[sqlite3.Connection]:
    """Yield an empty database that only its owner can read, and give it the name `target` once it is whole."""
    descriptor, name = tempfile.mkstemp(".part", f"{target.name}.", target.parent)
    os.close(descriptor)
    draft = Path(name)
    try:
        with closing(connect(draft, "mode=rw", f"{_DURABLE} PRAGMA journal_mode = MEMORY;")) as connection:
            yield connection
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def _tables(connection: sqlite3.Connection) -> set[str]:
    return {name for (name,) in connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'")}
