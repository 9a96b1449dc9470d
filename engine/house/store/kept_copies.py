"""Taking a deleted player out of the copies that Upcard keeps beside the store without being asked."""

import sqlite3
import threading
from collections.abc import Callable, Sequence
from contextlib import closing
from pathlib import Path

from engine.house.store import files
from engine.house.store.connecting import DURABLE, connect
from engine.house.store.database import Database
from engine.house.store.errors import StoreError, cause, is_damage, is_out_of_room

_ONE_AT_A_TIME = threading.Lock()


def erase_from(path: Path, erase: Callable[[Database], None], traces: Sequence[bytes]) -> None:
    """Call `erase` on each copy kept beside a store, so that the others in it lose nothing.

    A log or a damaged copy cannot be edited. It is deleted if it holds any of the `traces`.
    """
    with _ONE_AT_A_TIME:
        for kept in files.kept_files(path):
            try:
                edited = kept.suffix == ".db" and _edit(kept, erase)
                if not edited and _holds(kept, traces):
                    kept.unlink()
            except (sqlite3.Error, OSError) as error:
                raise StoreError(f"The server’s old copy {kept.name} cannot be changed: {cause(error)}.") from error


def _edit(kept: Path, erase: Callable[[Database], None]) -> bool:
    """Erase from a copy, and return True. If it is damaged, return False."""
    try:
        try:
            _rewrite(kept, erase, "DELETE")
        except sqlite3.Error as error:
            if not is_out_of_room(error):
                raise
            _rewrite(kept, erase, "MEMORY")
    except sqlite3.Error as error:
        if is_damage(error):
            return False
        raise
    return True


def _rewrite(kept: Path, erase: Callable[[Database], None], journal_mode: str) -> None:
    settings = f"{DURABLE} PRAGMA journal_mode = {journal_mode}; PRAGMA secure_delete = ON; PRAGMA temp_store = MEMORY;"
    with closing(connect(kept, "mode=rw", settings)) as connection:
        with connection:
            connection.execute("BEGIN IMMEDIATE")
            erase(Database(connection))
        if connection.total_changes or journal_mode == "MEMORY":
            connection.execute("VACUUM")  # the oldest stores did not wipe the pages that they freed


def _holds(kept: Path, traces: Sequence[bytes]) -> bool:
    content = kept.read_bytes() if kept.exists() else b""  # a copy's log is gone once the copy has been edited
    return any(trace in content for trace in traces)
