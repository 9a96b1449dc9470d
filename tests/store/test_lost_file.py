"""The file is taken from under an open store: nothing more is acknowledged, and nothing else is harmed."""

import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from engine.house.store.connecting import log_of
from engine.house.store.database import Database, StoreError
from tests.books import query
from tests.serving import ROOT

pytestmark = pytest.mark.skipif(os.name == "nt", reason="Windows does not let an open file go.")
BACK_UP = "import pathlib, engine.house.store.backups as b; b.back_up(*map(pathlib.Path, sys.argv[1:]))"


def save(database, player):
    with database.transaction():
        database.run("INSERT INTO players (id) VALUES (?)", (player,))


def saved(path):
    return [player for (player,) in query(path, "SELECT id FROM players")]


def elsewhere(code, *paths):
    """Another process does it, since closing a file drops every lock that this one has on it."""
    subprocess.run([sys.executable, "-c", f"import shutil, sqlite3, sys; {code}", *paths], check=True, cwd=ROOT)


@pytest.fixture
def database(tmp_path):
    """It holds players 1 and 2, and earlier.db is a backup of it from before the second."""
    with closing(Database.open(tmp_path / "data")) as opened:
        save(opened, 1)
        elsewhere(BACK_UP, tmp_path / "data", tmp_path / "earlier.db")
        save(opened, 2)
        yield opened


@pytest.mark.parametrize(
    ("harm", "said"),
    [
        (lambda path: shutil.rmtree(path.parent), "deleted"),
        (lambda path: path.unlink(), "deleted"),
        (lambda path: path.parent.with_name("earlier.db").replace(path), "replaced"),
        (lambda path: log_of(path).unlink(), "parted from its log"),
    ],
    ids=["folder deleted", "file deleted", "file replaced", "log deleted"],
)
def test_what_was_acknowledged_is_rescued_and_nothing_more_is_taken(database, harm, said, caplog):
    harm(database.path)
    for player in (3, 4):
        with pytest.raises(StoreError, match=said):
            save(database, player)
    database.close()
    assert saved(database.path.with_name("upcard-rescued.db")) == [1, 2]
    assert (caplog.text.count(said), caplog.text.count("upcard-rescued.db")) == (1, 1)
    Database.open(database.path.parent).close()
    assert saved(database.path) == {"deleted": [], "replaced": [1], "parted from its log": [1, 2]}[said]


def test_a_file_that_is_moved_away_and_back_is_whole(database, tmp_path):
    database.path.rename(tmp_path / "away.db")
    assert "moved" in database.fault()
    database.close()
    (tmp_path / "away.db").rename(database.path)
    assert saved(database.path) == [1, 2]


@pytest.mark.parametrize("size", [0, 8192])
def test_a_file_cut_short_takes_no_more_and_is_left_as_it_is(database, size):
    os.truncate(database.path, size)
    with pytest.raises(StoreError, match="cut short"):
        save(database, 3)
    database.close()
    assert database.path.stat().st_size == size
    assert database.path.with_name("upcard-rescued.log").stat().st_size > 0


def test_a_log_cut_short_takes_no_more(database):
    os.truncate(log_of(database.path), 0)
    with pytest.raises(StoreError, match="log"):
        save(database, 3)


def test_a_backup_copied_over_the_file_is_not_mixed_with_the_log(database, tmp_path):
    elsewhere("shutil.copyfile(*sys.argv[1:])", tmp_path / "earlier.db", database.path)
    with pytest.raises(StoreError, match="overwritten"):
        save(database, 3)
    database.close()
    assert database.path.read_bytes() == (tmp_path / "earlier.db").read_bytes()
    Database.open(database.path.parent).close()
    assert saved(database.path) == [1]


def test_a_touch_a_checkpoint_and_a_long_evening_are_no_cause_for_alarm(database):
    os.utime(database.path, (0, 0))
    save(database, 3)
    elsewhere("sqlite3.connect(sys.argv[1]).execute('PRAGMA wal_checkpoint(TRUNCATE)')", database.path)
    database.run("PRAGMA wal_autocheckpoint = 3")
    for player in range(4, 30):
        save(database, player)
    database.empty_log()
    save(database, 30)
    assert saved(database.path) == list(range(1, 31))


def test_closing_leaves_all_in_the_file_though_a_reader_is_still_open(database, tmp_path):
    with closing(database.reader()):
        database.close()
        elsewhere("shutil.copyfile(*sys.argv[1:])", database.path, tmp_path / "alone.db")
    assert saved(tmp_path / "alone.db") == [1, 2]


def test_every_commit_asks_for_a_full_sync(database):
    with closing(sqlite3.connect(database.path)) as plain:
        assert plain.execute("PRAGMA fullfsync").fetchone() == (0,)
    assert (database.value("PRAGMA fullfsync"), database.value("PRAGMA synchronous")) == (1, 2)
