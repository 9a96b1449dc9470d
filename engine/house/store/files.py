"""The store as a file: locking it, making it, recovering it, checking it and copying it."""

import filecmp
import logging
import os
import re
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from itertools import count
from pathlib import Path

from filelock import FileLock, Timeout

from engine.house.store import copied_shoes, marks
from engine.house.store.connecting import (
    DURABLE,
    connect,
    connect_to_read,
    connect_to_write,
    has_log,
    journal_of,
    log_index_of,
    log_of,
)
from engine.house.store.errors import StoreError, cause
from engine.house.store.schema import APPLICATION_ID, FORMAT, format_of, migrate

log = logging.getLogger(__name__)

FILE_NAME = "upcard.db"
_RESTORE = "put a backup in its place with --restore, or move it away"
_KEPT = re.compile(r"upcard-(format-\d+|rescued|before-restore)(\.\d+)?\.(db|log)(-wal|-journal)?")
_DRAFT = re.compile(rf"(upcard\.db|{_KEPT.pattern})\..+\.part(-\w+)?")


def lock(folder: Path) -> ExitStack:
    """Take sole use of a folder, until what is returned is closed, and delete any draft that a kill left in it."""
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    held = ExitStack()
    try:
        held.enter_context(FileLock(folder.absolute() / "upcard.lock", blocking=False, thread_local=False))
    except Timeout:
        raise StoreError(f"Another copy of Upcard is using {folder}. Stop it, or choose another folder.") from None
    for each in folder.iterdir():
        if _DRAFT.fullmatch(each.name):
            each.unlink()
    return held


def kept_name(path: Path, reason: str, suffix: str = ".db") -> Path:
    """Return the name under which a copy of a store, or of its log, is kept for this reason."""
    kept = path.with_name(f"{path.stem}-{reason}{suffix}")
    assert _KEPT.fullmatch(kept.name), "erasing would not find it"
    return kept


def kept_files(path: Path) -> list[Path]:
    """Return the copies and logs that Upcard has kept beside a store unasked."""
    return sorted(each for each in path.parent.iterdir() if _KEPT.fullmatch(each.name))


def is_own_name(name: str) -> bool:
    """Return whether Upcard may change or delete a file of this name in its folder."""
    return bool(re.fullmatch(r"upcard\.(db-.*|lock|reserve)", name) or _KEPT.fullmatch(name) or _DRAFT.fullmatch(name))


def create(path: Path) -> None:
    """Make a new store. It is built aside and moved in, so that an empty or half-made file can only mean damage."""
    if has_log(path):
        raise StoreError(f"{path} is missing, but its log {FILE_NAME}-wal is there. Restore it, or move the log away.")
    journal_of(path).unlink(missing_ok=True)
    with _drafting(path) as draft:
        migrate(draft)


def recover(path: Path) -> None:
    """Clear up after a crash, in a locked folder: set a foreign log aside, and undo a half-made change."""
    if not path.exists() or not path.stat().st_size:
        return
    if marks.has_foreign_log(path):
        kept = log_of(path).replace(free_name(kept_name(path, "rescued", ".log")))
        log_index_of(path).unlink(missing_ok=True)
        log.warning("%s has been replaced since the last run, whose log has been set aside as %s", path, kept)
    if journal_of(path).exists():
        connect(path, "mode=rw").close()  # only a writer can roll a journal back


def stored_format(path: Path) -> int:
    """Return the format of the store in a file, or raise `StoreError` as `check` does."""
    if not path.stat().st_size:  # connecting to an empty file would delete its log
        raise _damaged(path, _RESTORE)
    with closing(connect_to_read(path)) as stored:
        return check(stored, path)


def check(stored: sqlite3.Connection, path: Path, remedy: str = _RESTORE, *, thorough: bool = False) -> int:
    """Return the format of a store, or raise `StoreError` if it is damaged, another program's or too new."""
    version = format_of(stored)
    if stored.execute("PRAGMA application_id").fetchone() != (APPLICATION_ID,) or version < 1:
        raise _damaged(path, remedy)
    if version > FORMAT:
        raise StoreError(
            f"{path} is from a newer release (format {version}; this one reads {FORMAT}). It has been left as it is: "
            "upgrade Upcard to open it."
        )
    with closing(sqlite3.connect(":memory:")) as model:
        migrate(model, version)
        missing = table_names(model) - table_names(stored)
    if missing or stored.execute(f"PRAGMA {'integrity' if thorough else 'quick'}_check(1)").fetchone() != ("ok",):
        raise _damaged(path, remedy)
    return version


def upgrade(path: Path) -> Path:
    """Migrate a store to the current format, and return the path of the backup that was made first."""
    try:
        with closing(connect_to_write(path)) as connection:
            backup = keep_copy(connection, kept_name(path, f"format-{format_of(connection)}"))
            migrate(connection)
    except (sqlite3.Error, OSError) as error:
        raise StoreError(f"Cannot upgrade {path}: {cause(error)}. It has been left as it is.") from error
    return backup


def keep_copy(source: sqlite3.Connection, wanted: Path) -> Path:
    """Copy a store to a name like `wanted` that is free, and return it. The same copy is never kept twice."""
    target = free_name(wanted)
    copy(source, target)
    if target != wanted and wanted.exists() and filecmp.cmp(target, wanted, shallow=False):
        target.unlink()
        return wanted
    return target


def free_name(wanted: Path) -> Path:
    """Return the path itself if neither a file nor its log is there, or else the first such with a number added."""

    def is_free(path: Path) -> bool:
        return not (path.exists() or log_of(path).exists() or journal_of(path).exists())

    numbered = (wanted.with_stem(f"{wanted.stem}.{number}") for number in count(2))
    return wanted if is_free(wanted) else next(filter(is_free, numbered))


def copy(source: sqlite3.Connection, target: Path, *, mark_shoes: bool = False) -> None:
    """Write all of a store to one file that only its owner can read. With `mark_shoes`, it deals from new shoes."""
    with _drafting(target) as draft:
        source.backup(draft)
        draft.execute("PRAGMA journal_mode = MEMORY")  # the copy took the source's mode, which needs a second file
        marks.remove(draft)
        if mark_shoes:
            copied_shoes.mark(draft)


def table_names(connection: sqlite3.Connection) -> set[str]:
    """Return the names of a database's tables."""
    return {name for (name,) in connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'")}


def _damaged(path: Path, remedy: str) -> StoreError:
    return StoreError(f"{path} is damaged, or is not Upcard's. It has been left as it is: {remedy}.")


@contextmanager
def _drafting(target: Path) -> Iterator[sqlite3.Connection]:
    """Yield an empty database that only its owner can read, and give it the name `target` once it is whole."""
    descriptor, name = tempfile.mkstemp(".part", f"{target.name}.", target.parent)
    os.close(descriptor)
    draft = Path(name)
    try:
        with closing(connect(draft, "mode=rw", f"{DURABLE} PRAGMA journal_mode = MEMORY;")) as connection:
            yield connection
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
