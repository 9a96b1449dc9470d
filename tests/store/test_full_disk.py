"""A disk that is really full: a small one in memory, mounted where only the test's own process sees it."""

import shutil
import subprocess
import sys

import pytest

from tests.serving import ROOT, environment

PRELUDE = """
import contextlib, pathlib, sys
from engine.house.history.erasing import erase
from engine.house.room import guests
from engine.house.floor.floor import Floor
from engine.house.store.database import StoreError
from tests.books import query
from tests.history.casino import ANN, Casino

def fill():
    with contextlib.suppress(OSError), (disk / "filler").open("ab", buffering=0) as filler:
        while True:
            filler.write(bytes(4096))

def refuses_a_write():
    try:
        for number in range(2000):
            with played.database.transaction():
                played.database.run("INSERT INTO players (id) VALUES (NULL)")
    except StoreError:
        return True

disk = pathlib.Path(sys.argv[1])
played = Casino(disk / "data")
guests.register(played.database, ANN, "Annabel")
played.wander(300)
"""
RESERVE = "for _ in range(5): played.database.maintain()\n"


@pytest.fixture
def on_a_small_disk(tmp_path):
    mounted = ["unshare", "--map-root-user", "--mount", "sh", "-ec", 'mount -t tmpfs -o size=12m none "$0"; exec "$@"']
    if not shutil.which("unshare") or subprocess.run([*mounted, tmp_path, "true"], capture_output=True).returncode:
        pytest.skip("It needs a mount namespace.")

    def run(code):
        command = [*mounted, tmp_path, sys.executable, "-c", PRELUDE + code, tmp_path]
        ended = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=120, env=environment())
        assert ended.returncode == 0, ended.stderr
        return ended.stderr

    return run


@pytest.mark.parametrize("restart", ["", "played.close(); fill(); played = Casino(disk / 'data')"])
def test_a_player_can_be_deleted_and_a_display_can_open(on_a_small_disk, restart):
    on_a_small_disk(f"""{RESERVE}{restart}
fill()
assert refuses_a_write()
played.run(erase(played.house, played.historian, ANN, everything=True))
assert not any(b"Annabel" in path.read_bytes() for path in (disk / "data").iterdir())
{RESERVE}fill()
assert refuses_a_write()
assert played.database.with_reserve(Floor(played.house).first_table).id == 1
""")


def test_a_clean_stop_leaves_one_whole_file(on_a_small_disk):
    on_a_small_disk(f"""{RESERVE}fill()
assert refuses_a_write()
events = played.database.value("SELECT count(*) FROM events")
played.close()
assert not (disk / "data" / "upcard.db-wal").exists()
assert query(played.database.path, "SELECT count(*) FROM events") == [(events,)]
""")


def test_a_stop_with_no_reserve_says_that_the_log_is_needed_and_loses_nothing(on_a_small_disk):
    said = on_a_small_disk("""
played.database.empty_log()
played.wander(30)
fill()
balance = played.house.balance(ANN, 0)
played.close()
(disk / "filler").unlink()
assert Casino(disk / "data").house.balance(ANN, 0) == balance
""")
    assert "upcard.db-wal. Keep it with upcard.db" in said
