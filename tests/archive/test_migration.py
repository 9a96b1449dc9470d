"""Migrations: all or nothing, after a backup, wherever they are interrupted."""

import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from engine.house.store import purses, schema
from engine.house.store.database import Database, StoreError
from tests.books import buy_ins, check_books, query
from tests.serving import ROOT

OLDEST = Path(__file__).with_name("format-1.db")
ANN = 2**32 + 1

# Opens a copy of the store again and again, each time dying one SQL statement later, until one gets through.
KILLER = """
import itertools, os, pathlib, shutil, signal, sqlite3, sys
from engine.house.store.database import Database

def open_and_die(folder, statements):
    connect, seen = sqlite3.connect, itertools.count()
    def doomed(name, *arguments, **options):
        connection = connect(name, *arguments, **options)
        if name != ":memory:":
            connection.set_trace_callback(lambda _: next(seen) == statements and os.kill(os.getpid(), signal.SIGKILL))
        return connection
    sqlite3.connect = doomed
    Database.open(folder).close()
    os._exit(0)

for statements in range(500):
    folder = pathlib.Path(sys.argv[2], str(statements))
    folder.mkdir()
    shutil.copy(sys.argv[1], folder / "upcard.db")
    if not os.fork():
        open_and_die(folder, statements)
    if os.wait()[1] != signal.SIGKILL:
        break
"""


def dump(path):
    with closing(sqlite3.connect(path)) as connection:
        return connection.execute("PRAGMA user_version").fetchone(), list(connection.iterdump())


def layout(path):
    return set(query(path, "SELECT name, sql FROM sqlite_master WHERE name NOT GLOB 'history_*'"))


@pytest.fixture
def old(tmp_path):
    (tmp_path / "old").mkdir()
    return Path(shutil.copy(OLDEST, tmp_path / "old" / "upcard.db"))


@pytest.fixture
def original(tmp_path):
    return dump(shutil.copy(OLDEST, tmp_path / "original.db"))


def test_an_old_store_is_backed_up_once_and_ends_laid_out_as_a_new_one(old, original, tmp_path):
    for folder in (old.parent, old.parent, tmp_path / "new"):
        Database.open(folder).close()
    [backup] = old.parent.glob("upcard-*")
    assert (backup.name, dump(backup)) == ("upcard-format-1.db", original)
    assert layout(old) == layout(tmp_path / "new" / "upcard.db") != layout(backup)


def test_an_earlier_backup_is_never_overwritten(old, original):
    old.with_name("upcard-format-1.db").write_text("from another day")
    Database.open(old.parent).close()
    assert old.with_name("upcard-format-1.db").read_text() == "from another day"
    assert dump(old.with_name("upcard-format-1.2.db")) == original


def test_a_failure_in_the_last_migration_undoes_them_all(old, original, monkeypatch):
    *earlier, last = schema.MIGRATIONS
    monkeypatch.setattr(schema, "MIGRATIONS", (*earlier, f"{last} DELETE FROM events; DELETE FROM nowhere;"))
    with pytest.raises(StoreError, match=r"Cannot upgrade .*no such table: nowhere"):
        Database.open(old.parent)
    assert dump(old) == original
    monkeypatch.undo()
    Database.open(old.parent).close()
    assert [path.name for path in old.parent.glob("upcard-*")] == ["upcard-format-1.db"]


@pytest.mark.skipif(not hasattr(os, "fork"), reason="It forks once for each statement.")
def test_a_kill_before_any_statement_leaves_the_old_store_or_the_new_one(old, original, tmp_path):
    (runs := tmp_path / "runs").mkdir()
    subprocess.run([sys.executable, "-c", KILLER, old, runs], cwd=ROOT, check=True, capture_output=True, timeout=120)
    Database.open(old.parent).close()
    events, found = query(old, "SELECT * FROM events"), set()
    for folder in runs.iterdir():
        left = dump(shutil.copytree(folder, tmp_path / "looked-at" / folder.name) / "upcard.db")
        found.add(left[0][0])
        assert left == original or (folder / "upcard-format-1.db").exists()
        Database.open(folder).close()
        assert [dump(backup) for backup in folder.glob("upcard-*")] == [original]
        assert (layout(folder / "upcard.db"), query(folder / "upcard.db", "SELECT * FROM events")) == (
            layout(old),
            events,
        )
        check_books(folder / "upcard.db")
    assert found == {1, schema.FORMAT}


def test_a_gift_is_a_buy_in_but_not_a_rebuy(old):
    with closing(Database.open(old.parent)) as database, database.transaction():
        purses.buy_in(database, ANN, purses.PRIVATE, 7_00, 0, gift=True)
        assert purses.own_rebuys(database, ANN, purses.PRIVATE) == 0
        purses.buy_in(database, ANN, purses.PRIVATE, 9_00, 0)
        assert purses.own_rebuys(database, ANN, purses.PRIVATE) == 1
        assert buy_ins(database, ANN, purses.PRIVATE) == [1000_00, 7_00, 9_00]
