"""Whether pricing a course's rules delays a page: `python -m tests.benchmarks.course`.

A learner opens /learn on a new server, which starts on its prices. Meanwhile, and again once they are known, someone
else fetches /learn and presses a button at their table, turn and turn about.
"""

import asyncio
import statistics
import tempfile
import time
from collections import defaultdict

from tests.benchmarks.machine import Interference
from tests.serving import Server
from tests.socket_client import SocketClient

PRESETS = ("classic", "strip", "european")
MOST_TURNS, GAP_SECONDS = 400, 0.1


async def timed(work):
    start = time.perf_counter()
    await work
    return 1000 * (time.perf_counter() - start)


async def fetch(client):
    async with client.session.get(f"{client.url}/learn") as response:
        await response.read()


async def take_turn(player, times, when):
    times["Serving /learn", when].append(await timed(fetch(player)))
    button = next(filter(player.offers, ("decline", "stand", "deal")))
    times["A press", when].append(await timed(player.press(button)))
    await asyncio.sleep(GAP_SECONDS)


def says(client, words):
    return any(words in (element.get("text") or "") for element in client.elements.values())


async def measure(server, times):
    """Add to the timings, and return how long the prices took."""
    player, learner = await SocketClient(server.url).open(), await SocketClient(server.url).open("/learn")
    await learner.until(lambda: says(learner, "These rules are worked out"), 300)  # so the solver is loaded
    start, turns = time.perf_counter(), 0
    while turns < MOST_TURNS and not says(learner, "The full chart"):
        await take_turn(player, times, "while pricing")
        turns += 1
    seconds = time.perf_counter() - start
    for _ in range(turns):
        await take_turn(player, times, "afterwards")
    await asyncio.gather(player.close(), learner.close())
    return seconds


def main():
    times, interference = defaultdict(list), Interference()
    for preset in PRESETS:
        with tempfile.TemporaryDirectory() as folder, Server(folder, "--rules", preset, "--bankroll", "9000") as server:
            print(f"Pricing {preset}: {asyncio.run(measure(server, times)):.1f} s")
    for (what, when), taken in sorted(times.items()):
        p95 = statistics.quantiles(taken, n=20)[-1]
        print(f"{what}, {when}: {statistics.median(taken):.0f} ms, p95 {p95:.0f}, of {len(taken)}")
    print(interference)


if __name__ == "__main__":
    main()
