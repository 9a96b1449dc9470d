"""Shared tables under load, and one display over thousands of rounds. Everything stays on loopback.

python -m tests.benchmarks.kiosk load [PLAYERS ...]
python -m tests.benchmarks.kiosk soak [ROUNDS]
"""

import asyncio
import random
import re
import statistics
import sys
import tempfile
import time
from contextlib import closing, suppress
from pathlib import Path

import psutil
from playwright.async_api import async_playwright

from engine.house.floor.floor import Floor
from engine.house.floor.host import Host
from engine.house.floor.reception import Reception
from engine.house.night.form import NightForm
from engine.house.play.house import Defaults, House
from engine.house.store.database import Database
from tests.benchmarks.machine import Interference
from tests.books import check_books, query
from tests.chromium import launch
from tests.serving import Server
from tests.socket_client import SocketClient

RAMP_SECONDS, LOAD_SECONDS = 15, 45
MOVES = {"deal": 1, "decline": 1, "rebuy": 1, "hit": 3, "stand": 5, "double": 1, "split": 6}


def open_tables(folder, count):
    """Return each table's join code and display address, and the room's display address. A night is on."""
    with closing(Database.open(folder / "data")) as database:
        floor = Floor(House(database, Defaults()))
        tables = [floor.open_table().settings for _ in range(count)]
        Host(Reception(floor)).start_night(NightForm("10,000", 10, "600", title="Benchmark", raffle=True))
        return [(each.code, each.display) for each in tables], floor.room.display


async def sit(url, code, name, speed):
    player = await SocketClient(url).open(f"/j/{code}?speed={speed}")
    await player.edit("name", name)
    await player.press("sit")
    return player


async def wait_for_coach(url):
    player = await SocketClient(url).open()
    await player.send("rules", None)
    for _ in range(4):
        with suppress(TimeoutError):
            await player.until(lambda: any("edge 0." in each.get("text", "") for each in player.elements.values()))
    await player.close()


async def play(player, rng, gap, on_press=lambda pressed: None):
    """At most one action every `gap` seconds. `on_press` hears of each when this player's own page has taken it."""
    await asyncio.sleep(rng.random() * gap)
    while True:
        await player.until(lambda: any(map(player.offers, MOVES)), seconds=None)
        offered = [move for move in MOVES if player.offers(move)]
        move = rng.choices(offered, [MOVES[move] for move in offered])[0]
        token, pressed = player.prop(move, "data-token"), time.perf_counter()
        await player.send(move, token)
        await player.until(lambda move=move, token=token: player.prop(move, "data-token") != token)
        on_press(pressed)
        await asyncio.sleep(gap - (time.perf_counter() - pressed))


class Stopwatch:
    """Times each press until its player's page has it, and until the table's display has moved as far."""

    def __init__(self):
        self.own, self.display = [], []

    def watch(self, player, display):
        waiting, also = [], display.on_update if display else None

        def shown():
            while waiting and display.step >= waiting[0][0]:
                self.display.append(time.perf_counter() - waiting.pop(0)[1])

        def on_press(pressed):
            self.own.append(time.perf_counter() - pressed)
            if display:
                waiting.append((player.step, pressed))
                shown()

        if display:
            display.on_update = lambda: (also(), shown())
        return on_press


def milliseconds(times):
    cuts = statistics.quantiles(times, n=100)
    return f"median {cuts[49] * 1e3:.0f} ms, p95 {cuts[94] * 1e3:.0f} ms"


async def load(count, speed, *, shared=True):
    """Seven to a table in a casino night, with a display for each table and the room, and the host's page open.

    Past the limit of 280 seats, players use private tables.
    """
    folder, seated = Path(tempfile.mkdtemp()), min(count, 280) * shared
    tables, room = open_tables(folder, -(-seated // 7))
    with Server(folder) as server:
        await wait_for_coach(server.url)
        players = [await sit(server.url, tables[n // 7][0], f"Player {n}", speed) for n in range(seated)]
        players += [await SocketClient(server.url).open(f"/?speed={speed}") for _ in range(count - seated)]
        displays = [await SocketClient(server.url).open(f"/kiosk/{display}?speed={speed}") for _, display in tables]
        if seated:
            displays.append(await SocketClient(server.url).open(f"/kiosk/{room}"))
            displays.append(await SocketClient(server.url).open(re.search(r"/host\?key=\S+", server.output)[0]))
        process, stopwatch, tasks = psutil.Process(server.process.pid), Stopwatch(), []
        timed = speed == "instant"  # at any other, a display is meant to take its time
        for number, player in enumerate(players):  # a room does not start on one stroke
            on_press = stopwatch.watch(player, displays[number // 7] if timed and number < seated else None)
            tasks.append(asyncio.create_task(play(player, random.Random(number), 1, on_press)))
            await asyncio.sleep(RAMP_SECONDS / count)
        stopwatch.own.clear()
        stopwatch.display.clear()
        interference, _ = Interference(), process.cpu_percent()
        failed, _ = await asyncio.wait(tasks, timeout=LOAD_SECONDS)
        print(
            f"{count} players at {'shared' if shared else 'private'} tables, {speed} speed: "
            f"{len(stopwatch.own) / LOAD_SECONDS:.0f} actions a second, {len(failed)} stalled\n"
            f"  own page: {milliseconds(stopwatch.own)}"
            + (f"; display: {milliseconds(stopwatch.display)}" if stopwatch.display else "")
            + f"\n  server: {process.cpu_percent():.0f}% CPU, {process.memory_info().rss / 1e6:.0f} MB; {interference}"
        )
        for task in failed:
            print(f"  a player stalled with {task.exception()!r}")
        for task in tasks:
            task.cancel()
        for client in players + displays:
            await client.close()
    check_books(server.data / "upcard.db")
    print("  every ledger is exact", flush=True)


async def soak(rounds):
    """Three guests play flat out in front of a real display."""
    folder = Path(tempfile.mkdtemp())
    [(code, _)], _ = open_tables(folder, 1)
    with Server(folder) as server:
        async with async_playwright() as playwright:
            page = await (await launch(playwright)).new_page(viewport={"width": 1280, "height": 720})
            await wait_for_coach(server.url)
            await page.goto(f"{server.url}/kiosk?speed=instant")
            tools = await page.context.new_cdp_session(page)
            players = [await sit(server.url, code, f"Player {n}", "instant") for n in range(3)]
            tasks = [asyncio.create_task(play(each, random.Random(0), 0.02)) for each in players]
            played, deadline = 0, time.monotonic() + rounds * 0.4
            for mark in range(rounds // 10, rounds + 1, rounds // 10):
                while played < mark and time.monotonic() < deadline:
                    await asyncio.sleep(1)
                    [(played,)] = query(server.data / "upcard.db", "SELECT count(*) FROM events WHERE kind = 'end'")
                await tools.send("HeapProfiler.collectGarbage")
                heap = (await tools.send("Runtime.getHeapUsage"))["usedSize"] / 1e6
                elements = await page.evaluate("document.querySelectorAll('*').length")
                memory = psutil.Process(server.process.pid).memory_info().rss / 1e6
                print(
                    f"{played:6} rounds: server {memory:.0f} MB, {elements} page elements, heap {heap:.1f} MB",
                    flush=True,
                )
            for task, player in zip(tasks, players, strict=True):
                task.cancel()
                await player.close()
    check_books(server.data / "upcard.db")


if __name__ == "__main__":
    sizes = [int(size) for size in sys.argv[2:]]
    if sys.argv[1:2] == ["soak"]:
        asyncio.run(soak(sizes[0] if sizes else 5000))
    else:
        for size in sizes or [200]:
            for pace in ("normal", "instant"):
                asyncio.run(load(size, pace))
            asyncio.run(load(size, "instant", shared=False))
