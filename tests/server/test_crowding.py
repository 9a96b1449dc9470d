"""Pages that never connect take no place and no work from those that do."""

import asyncio
import sys

import pytest

from tests.socket_client import SocketClient
from tests.warm_server import WarmServer

# A server with room for five pages, which prints each job that it gives to a worker.
SMALL = """
from engine.house.workers.pool import Pool
from ui.cli import main
from ui.server import guard

def submit(pool, function, *arguments, submit=Pool.submit):
    print("job", function.__name__, flush=True)
    return submit(pool, function, *arguments)

guard.MAX_PAGES, Pool.submit = 5, submit
main()
"""


@pytest.fixture
def server(tmp_path):
    (tmp_path / "small.py").write_text(SMALL)
    with WarmServer(tmp_path, command=(sys.executable, str(tmp_path / "small.py"))) as server:
        yield server
    assert "Traceback" not in server.output


def with_players(server, count, scenario):
    async def run():
        players = [SocketClient(server.url) for _ in range(count)]
        try:
            await scenario(*players)
        finally:
            for player in players:
                await player.close()

    asyncio.run(run())


def test_fetches_lock_nobody_out_and_throw_nobody_out(server):
    async def scenario(early, late):
        await early.open()
        for path, status in [("/robots.txt", 404), ("/", 200), ("/history", 200), ("/kiosk", 200), ("/kiosk/x", 404)]:
            assert {server.request(path).status for _ in range(6)} == {status}
        await late.open()
        for player in (early, late):
            await player.press("deal")

    with_players(server, 2, scenario)


def test_past_the_limit_of_connected_pages_a_page_says_so_and_tries_again(server):
    async def scenario(*players):
        for player in players:
            await player.open("/cards")
        refused = server.request("/")
        assert (refused.status, refused.getheader("Retry-After")) == (503, "5")
        assert '<meta http-equiv="refresh" content="5">' in refused.text and "5 pages open" in refused.text

    with_players(server, 5, scenario)


def test_no_work_is_done_for_a_page_until_it_connects(server):
    async def scenario(visitor):
        for path in ("/strategy?decks=1", "/strategy?decks=3", "/train", "/train/strategy", "/"):
            assert server.request(path).status == 200
        visitor.keep = True
        await visitor.open("/strategy")
        await visitor.until(lambda: visitor.prop("chart", "aria-busy") is None, 120)
        assert server.output.count("job _derive_chart") == server.output.count("job work_out") == 1

    with_players(server, 1, scenario)
