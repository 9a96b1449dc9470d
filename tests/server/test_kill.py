"""`kill -9` at random moments in play."""

import asyncio
import random
from contextlib import suppress

import aiohttp

from tests.books import check_books, query
from tests.socket_client import Disconnected, SocketClient
from tests.warm_server import WarmServer

MOVES = ("deal", "rebuy", "hit", "stand", "double", "split", "insure", "even-money", "decline")
KILLS = 6


class Player(SocketClient):
    """Remembers the last thing that it was shown, and whether a press was then on its way."""

    def view(self):
        return self.step, self.cards(), self.balance, [move for move in MOVES if self.offers(move)]

    async def play(self, rng):
        with suppress(Disconnected, aiohttp.ClientError, ConnectionError):
            for _ in range(1000):
                self.seen, self.pressing = self.view(), True
                await self.press(rng.choice(self.seen[3]))
                self.seen, self.pressing = self.view(), False
                await asyncio.sleep(0.02)


async def survive(server):
    rng, database = random.Random(1), server.data / "upcard.db"
    players = [await Player(server.url).open() for _ in range(4)]
    for player in players:
        await player.press("deal")
    unchanged = 0
    for _ in range(KILLS):
        games = [asyncio.create_task(player.play(rng)) for player in players]
        await asyncio.sleep(rng.uniform(0.05, 0.5))
        server.kill()
        await asyncio.gather(*games)
        check_books(database)
        stored = query(database, "SELECT * FROM events"), query(database, "SELECT * FROM shoes")
        server.start()
        for player in players:
            now = (await player.open()).view()
            assert now[3], "there is always a way to play on"
            assert now == player.seen or (player.pressing and now[0] > player.seen[0])
            unchanged += now == player.seen
        assert (query(database, "SELECT * FROM events"), query(database, "SELECT * FROM shoes")) == stored
        balances = sorted(balance for (balance,) in query(database, "SELECT balance FROM purses"))
        assert sorted(player.balance for player in players) == balances
    assert unchanged >= KILLS
    for player in players:
        await player.close()


def test_whatever_was_shown_is_there_after_the_restart(tmp_path):
    with WarmServer(tmp_path, "--rules", "single-deck", "--bankroll", "100000") as server:
        asyncio.run(survive(server))
    assert "Traceback" not in server.output
