"""Backups that a person asks for: making one, and making one the store again."""

import os
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from engine.house.store import files, marks
from engine.house.store.connecting import connect, connect_to_read, has_log, journal_of, log_index_of, log_of
from engine.house.store.errors import StoreError, cause
from engine.house.store.files import FILE_NAME


def back_up(folder: Path, target: Path) -> None:
    """Copy the store in a folder to a new private file. A server may be running on it, in another process."""
    path, target = folder.absolute() / FILE_NAME, target.absolute()
    try:
        if not path.is_file():
            raise StoreError(f"There is no store in {folder}. Name its folder with --data.")
        if os.path.lexists(target):
            raise StoreError(f"{target} already exists, and has been left as it is. Choose a new file's name.")
        if target.resolve().parent == path.resolve().parent and files.is_own_name(target.name):
            raise StoreError(f"The store keeps the name {target.name} for itself. Choose another.")
        if journal_of(path).exists() or marks.has_foreign_log(path):
            with files.lock(folder):
                files.recover(path)
        files.stored_format(path)
        with closing(connect_to_read(path)) as source:
            files.copy(source, target, mark_shoes=True)
    except (sqlite3.Error, OSError) as error:
        raise StoreError(f"Cannot copy {path} to {target}: {cause(error)}.") from error
    with suppress(sqlite3.Error):
        connect(path, "mode=rw").close()  # only a writer clears away the empty log that reading leaves


def restore(folder: Path, backup: Path) -> Path | None:
    """Make a copy of a backup the store in a folder. Return where the store that was there is kept, if any was."""
    path, backup = folder.absolute() / FILE_NAME, backup.absolute()
    draft = path.with_name(f"{FILE_NAME}.restored.part")
    try:
        if not backup.is_file():
            raise StoreError(f"There is no file {backup}.")
        with closing(_open_backup(backup)) as source:
            files.check(source, backup, "choose another backup", thorough=True)
            with files.lock(folder):
                files.copy(source, draft, mark_shoes=True)
                source.close()  # it may be the very file that is about to be moved
                kept = _set_aside(path)
                draft.replace(path)
    except (sqlite3.Error, OSError) as error:
        raise StoreError(f"Cannot restore {backup} to {path}: {cause(error)}.") from error
    return kept


def _open_backup(backup: Path) -> sqlite3.Connection:
    """Open a backup with its own log if it has one. Otherwise nothing is written beside it."""
    if has_log(backup) and not marks.has_foreign_log(backup):
        return connect_to_read(backup)
    return connect(backup, "immutable=1")


def _set_aside(path: Path) -> Path | None:
    """Move a store to a free name: as one file if it is whole, or else untouched and with its log."""
    kept = files.free_name(files.kept_name(path, "before-restore"))
    with suppress(StoreError, sqlite3.Error, FileNotFoundError):
        files.recover(path)
        files.stored_format(path)
        connect(path, "mode=rw").close()  # the last writer to close moves the log into the file
    log_index_of(path).unlink(missing_ok=True)
    moves = [(path, kept), (log_of(path), log_of(kept)), (journal_of(path), journal_of(kept))]
    moved = [old.replace(new) for old, new in moves if old.exists()]
    return moved[0] if moved else None
