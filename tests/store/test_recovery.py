"""After a crash: a half-made change is undone, a log is applied to its own file only, and a backup can be restored."""

import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path, PurePosixPath, PureWindowsPath

import pytest

from engine.house.store import monitor
from engine.house.store.backups import back_up, restore
from engine.house.store.connecting import journal_of, log_of, uri
from engine.house.store.database import Database, StoreError
from tests.books import query
from tests.serving import MAIN, ROOT, environment
from tests.store.test_lost_file import save, saved

CRASHER = """
import os, pathlib, shutil, sqlite3, sys
from engine.house.store.database import Database
folder, backup = map(pathlib.Path, sys.argv[1:])
database = Database.open(folder)
database.run("PRAGMA wal_autocheckpoint = 7")
def save(*players):
    for player in players:
        with database.transaction():
            database.run("INSERT INTO players VALUES (?, ?)", (player, "x" * 900))
{}
os._exit(0)
"""


def crash_after(code, folder, backup="-"):
    subprocess.run([sys.executable, "-c", CRASHER.format(code), folder, backup], cwd=ROOT, check=True)
    return folder / "upcard.db"


def store_of(folder, *players):
    with closing(Database.open(folder)) as database:
        for player in players:
            save(database, player)
    return folder / "upcard.db"


def reopened(path):
    Database.open(path.parent).close()
    assert query(path, "PRAGMA integrity_check") == [("ok",)]
    return saved(path)


def names(folder):
    return sorted(path.name for path in folder.iterdir() if path.suffix != ".db-shm" and path.stat().st_size)


@pytest.fixture
def backup(tmp_path):
    store_of(tmp_path / "data", 1)
    back_up(tmp_path / "data", tmp_path / "backup.db")
    return tmp_path / "backup.db"


@pytest.mark.parametrize("then", ["start", "back up"])
def test_a_hot_journal_is_rolled_back(backup, tmp_path, then):
    path = Path(shutil.copy(backup, tmp_path / "data" / "upcard.db"))
    dies = """import os, sqlite3, sys
sqlite3.connect(sys.argv[1]).executescript('''PRAGMA cache_size = 1; BEGIN; DELETE FROM players;
    INSERT INTO secrets VALUES ('big', zeroblob(500000))''') and os._exit(0)"""
    subprocess.run([sys.executable, "-c", dies, path], check=True)
    assert journal_of(path).stat().st_size and path.read_bytes() != backup.read_bytes()
    if then == "back up":
        back_up(path.parent, tmp_path / "again.db")
        assert saved(tmp_path / "again.db") == [1]
    assert reopened(path) == [1]


@pytest.mark.parametrize("moves", [1, 3, 40])
@pytest.mark.parametrize("reader", [False, True])
def test_a_stores_own_log_is_always_applied(tmp_path, moves, reader):
    hold = "held = database.reader(); held.run('BEGIN'); held.value('SELECT * FROM players')" * reader
    path = crash_after(f"save(1, 2, 3)\n{hold}\nsave(*range(4, 4 + {moves}))", tmp_path)
    assert reopened(path) == list(range(1, 4 + moves))
    assert names(tmp_path) == ["upcard.db"]


@pytest.mark.parametrize("moves", [1, 30, 31])
@pytest.mark.parametrize("made_by", ["--backup", "copying the file", "SQLite, in the run that crashed"])
def test_a_backup_copied_over_a_crashed_store_is_not_mixed_with_its_log(backup, tmp_path, made_by, moves, caplog):
    first = ""
    if made_by == "copying the file":
        shutil.copy(tmp_path / "data" / "upcard.db", backup)
    elif made_by != "--backup":
        backup.unlink()
        first = "database.connection.backup(sqlite3.connect(backup)); save(*range(100, 120))"
    path = crash_after(f"{first}\nsave(*range(2, 2 + {moves}))", tmp_path / "data", backup)
    shutil.copy(backup, path)
    assert reopened(path) == [1]
    assert names(path.parent) == ["upcard-rescued.log", "upcard.db"] and "set aside" in caplog.text


def test_restoring_keeps_all_of_a_crashed_store_aside(backup, tmp_path):
    path, before = crash_after("save(2, 3)", tmp_path / "data"), backup.read_bytes()
    kept = restore(path.parent, backup)
    assert names(path.parent) == ["upcard-before-restore.db", "upcard.db"]
    assert (saved(kept), reopened(path), backup.read_bytes()) == ([1, 2, 3], [1], before)
    assert restore(path.parent, kept).name == "upcard-before-restore.2.db"
    assert (reopened(path), path.stat().st_mode & 0o077) == ([1, 2, 3], 0)


def test_restoring_keeps_a_damaged_store_and_its_log_as_they_were(backup, tmp_path):
    path = crash_after("save(2)", tmp_path / "data")
    path.write_bytes(b"nonsense" * 999)
    log = log_of(path).read_bytes()
    kept = restore(path.parent, backup)
    assert (kept.read_bytes(), log_of(kept).read_bytes(), reopened(path)) == (b"nonsense" * 999, log, [1])


def test_a_backup_is_restored_with_its_own_log_into_a_new_folder(tmp_path):
    assert restore(tmp_path / "new", crash_after("save(1, 2)", tmp_path / "old")) is None
    assert reopened(tmp_path / "new" / "upcard.db") == [1, 2]


@pytest.mark.parametrize(
    ("harm", "cause"),
    [
        (lambda data: b"", "damaged"),
        (lambda data: b"words" * 999, "damaged"),
        (lambda data: data[: len(data) // 2], "damaged"),
        (lambda data: data[:8192] + b"\xff" * 4096 + data[12288:], "damaged"),
        (lambda data: data[:63] + b"\x63" + data[64:], "newer release"),
    ],
)
def test_a_bad_backup_changes_nothing(backup, tmp_path, harm, cause):
    path = store_of(tmp_path / "data", 2)
    backup.write_bytes(harm(backup.read_bytes()))
    with pytest.raises(StoreError, match=cause):
        restore(path.parent, backup)
    assert (names(path.parent), saved(path)) == (["upcard.db"], [1, 2])


def test_the_command_restores_but_not_under_a_running_server(backup, tmp_path):
    def run():
        command = [*MAIN, "--data", tmp_path / "data", "--restore", backup]
        return subprocess.run(command, capture_output=True, text=True, timeout=60, env=environment())

    with closing(Database.open(tmp_path / "data")) as database:
        save(database, 2)
        refused = run()
        assert (refused.returncode, "Another copy" in refused.stderr) == (1, True)
        save(database, 3)
    done = run()
    assert (done.returncode, "upcard-before-restore.db" in done.stdout) == (0, True)
    assert (saved(database.path), saved(tmp_path / "data" / "upcard-before-restore.db")) == ([1], [1, 2, 3])


@pytest.mark.parametrize(
    ("path", "expected"),
    [
        (PureWindowsPath(r"\\server\share\a b.db"), "file:////server/share/a%20b.db"),
        (PureWindowsPath(r"C:\Zoë\what?.db"), "file:///C:/Zo%C3%AB/what%3F.db"),
        (PurePosixPath("/tmp/50%#.db"), "file:///tmp/50%25%23.db"),
    ],
)
def test_a_uri_never_names_a_host(path, expected):
    assert uri(path) == expected


@pytest.mark.skipif(os.name == "nt", reason="There, it would name a server.")
def test_a_folder_that_starts_with_two_slashes_opens(tmp_path):
    assert saved(store_of(Path(f"/{tmp_path}"), 1)) == [1]


def test_an_empty_log_may_change_its_inode_as_on_fat(tmp_path, monkeypatch):
    stamp, made_up = monitor._stamp, iter(range(10**9, 10**10))

    def on_fat(path):
        found = stamp(path)
        return found._replace(inode=next(made_up)) if found and not found.size else found

    monkeypatch.setattr(monitor, "_stamp", on_fat)
    with closing(Database.open(tmp_path)) as database:
        for player in (1, 2):
            assert database.empty_log() and not database.fault()
            save(database, player)
        log_of(database.path).unlink()
        assert "log" in database.fault()


def test_a_file_that_macos_leaves_among_the_formats_is_ignored(tmp_path):
    store = ROOT / "engine" / "house" / "store"
    shutil.copytree(store / "formats", tmp_path / "formats")
    (tmp_path / "formats" / "._1.sql").write_bytes(b"\x00\x05\x16\x07\xff")
    code = "import schema; print(schema.FORMAT)"
    shutil.copy(store / "schema.py", tmp_path)
    printed = subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path)
    with closing(sqlite3.connect(store_of(tmp_path / "data"))) as new:
        assert new.execute("PRAGMA user_version").fetchone() == (int(printed),)
