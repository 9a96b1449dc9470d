"""The store under a real server: stopping, backing up, a full disk, and a file that goes missing."""

import asyncio
import os
import shutil
import signal
import subprocess

import pytest

from tests.books import check_books, query
from tests.serving import MAIN, Server, environment
from tests.socket_client import SocketClient

resource = pytest.importorskip("resource")

WIN = ("--stack", "Ks 9h Qd 9c  Kh 9s Qc 9d")
SETTLED = "SELECT count(*) FROM events WHERE kind = 'settled'"


def after_a_win(server, scenario=None):
    async def run():
        player = SocketClient(server.url)
        player.keep = True
        try:
            await player.open()
            await player.press("deal")
            await player.press("stand")
            assert player.balance == 1005_00
            if scenario:
                await scenario(player)
        finally:
            await player.close()

    asyncio.run(run())


async def is_told(player, words, seconds=30):
    await player.until(lambda: words in "".join(player.received), seconds)


async def press_deal(player):
    await player.send("deal", player.prop("deal", "data-token"))


def back_up(data, target):
    command = [*MAIN, "--data", data, "--backup", target]
    return subprocess.run(command, capture_output=True, text=True, timeout=60, env=environment())


def stored_files(server):
    return sorted(path.name for path in server.data.iterdir() if path.suffix not in (".lock", ".reserve"))


@pytest.mark.parametrize("name", ["SIGTERM", "SIGINT", "SIGHUP"])
def test_any_clean_stop_leaves_one_whole_file(tmp_path, name):
    async def stop(_):
        server.process.send_signal(getattr(signal, name))
        assert await asyncio.to_thread(server.process.wait, 60) == 0

    def as_in_a_terminal():  # the tests themselves may be under nohup, which a child inherits
        signal.signal(signal.SIGHUP, signal.SIG_DFL)

    server = Server(tmp_path, *WIN).start(preexec_fn=as_in_a_terminal)
    try:
        after_a_win(server, stop)
    finally:
        server.kill()
    assert stored_files(server) == ["upcard.db"]
    assert query(server.data / "upcard.db", SETTLED) == [(1,)]
    assert "Traceback" not in server.output


def test_a_backup_is_one_whole_private_file_and_overwrites_nothing(tmp_path):
    live, after_kill = tmp_path / "live.db", tmp_path / "after kill?.db"
    with Server(tmp_path / "server", *WIN) as server:
        after_a_win(server)
        assert back_up(server.data, live).returncode == 0
    assert back_up(server.data, after_kill).returncode == 0
    assert stored_files(server) == ["upcard.db"]
    for copy in (live, after_kill):
        assert (query(copy, SETTLED), copy.stat().st_mode & 0o777) == ([(1,)], 0o600)
        check_books(copy)
    before = live.read_bytes()
    for data, target, cause in [
        (server.data, live, "already exists"),
        (server.data, server.data / "upcard.db-wal", "keeps the name"),
        (server.data, tmp_path / "nowhere" / "copy.db", "no such file or directory"),
        (tmp_path / "empty", tmp_path / "copy.db", "no store"),
    ]:
        refused = back_up(data, target)
        assert (refused.returncode, cause in refused.stderr, "Traceback" in refused.stderr) == (1, True, False)
    assert live.read_bytes() == before
    assert sorted(path.name for path in tmp_path.iterdir()) == ["after kill?.db", "live.db", "server"]


@pytest.mark.parametrize(
    ("harm", "said"),
    [(shutil.rmtree, "deleted"), (lambda data: os.truncate(data / "upcard.db", 0), "cut short")],
    ids=["deleted", "emptied"],
)
def test_a_lost_store_is_announced_unasked_and_takes_no_round(tmp_path, harm, said):
    async def scenario(player):
        harm(server.data)
        await is_told(player, f"data file was {said}")
        player.received.clear()
        await press_deal(player)
        await is_told(player, f"data file was {said}")
        assert (player.phase, player.balance) == ("betting", 1005_00)

    with Server(tmp_path, *WIN) as server:
        after_a_win(server, scenario)
    assert f"upcard.db was {said}" in server.output


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="It changes the limits of another process.")
@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGKILL])
def test_a_server_started_on_a_full_disk_shows_the_table_and_plays_once_there_is_room(tmp_path, stop):
    unlimited = resource.RLIM_INFINITY

    async def scenario(player):
        server.process.send_signal(stop)
        await asyncio.to_thread(server.process.wait, 60)
        server.start(preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (3000, unlimited)))
        await player.open()
        assert player.balance == 1005_00
        await press_deal(player)
        await is_told(player, "disk is full")
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (unlimited, unlimited))
        await player.press("deal")
        await player.press("stand")
        assert player.balance == 1010_00

    with Server(tmp_path, *WIN) as server:
        after_a_win(server, scenario)
    assert query(server.data / "upcard.db", SETTLED) == [(2,)]
    check_books(server.data / "upcard.db")


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="It reads the limits of another process.")
def test_a_limit_of_256_open_files_is_raised(tmp_path):
    server = Server(tmp_path).start(preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (256, 3000)))
    try:
        assert resource.prlimit(server.process.pid, resource.RLIMIT_NOFILE) == (3000, 3000)
    finally:
        server.kill()
