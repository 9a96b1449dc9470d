"""A long history: `python -m tests.benchmarks.history`.

One player's 10,000 rounds are played through the house. The store of 100,000 repeats their events ten times over.
Each store is given to a real server with no index, and another player plays on while it works.
"""

import asyncio
import random
import shutil
import statistics
import tempfile
import time
from pathlib import Path

import psutil
from playwright.sync_api import sync_playwright

from engine.analysis.strategy.basic import basic_strategy
from engine.game import Rules
from engine.game.actions import Action
from engine.house.play.house import NewShoe
from engine.house.store import tables
from engine.house.store.database import FILE_NAME
from tests.books import query
from tests.chromium import launch
from tests.history.casino import ANN, Casino
from tests.serving import Server
from tests.socket_client import SocketClient

PLAYED = 10_000
IN_LIVE_SHOE = 10
MOST_SECONDS = 600


def chooser():
    """Basic strategy, and any choice at all one time in ten."""
    chart, chance = basic_strategy(Rules()), random.Random(1)

    def choose(table, prompt, offered):
        if chance.random() < 0.1:
            return chance.choice(sorted(offered))
        return Action.DECLINE if prompt.insurance else chart.play(table.decision(prompt.spot, prompt.hand), offered)

    return choose


def repeat(database, times):
    """Follow the table's record with copies of itself. Only the last keeps its fingerprints, which must be unique."""
    length = database.value("SELECT max(seq) FROM events")
    with database.transaction():
        for copy in range(1, times):
            shift = copy * length
            database.run(f"UPDATE shoes SET fingerprint = fingerprint || '{copy}' WHERE seq > {shift - length}")
            for table, columns in (
                ("events", f"table_id, seq + {shift}, at + {copy * PLAYED}, kind, version, body"),
                ("shoes", f"table_id, seq + {shift}, substr(fingerprint, 1, 64), secret, stack"),
                ("ledger", f"purse, cents, at, table_id, seq + {shift}, gift"),
            ):
                database.run(f"INSERT INTO {table} SELECT {columns} FROM {table} WHERE seq <= {length}")
        database.run("UPDATE purses SET balance = (SELECT sum(cents) FROM ledger)")


def make_stores(folder):
    """Each ends ten rounds into a shoe. All of it is today's play, which is the most work for the table's coach."""
    choose, cookies = chooser(), {}
    for rounds in (IN_LIVE_SHOE, PLAYED, 10 * PLAYED):
        data = folder / str(rounds) / "data"
        if rounds > PLAYED:
            shutil.copytree(folder / str(PLAYED) / "data", data)
        casino = Casino(data)
        casino.now = time.time()
        if rounds == PLAYED:
            casino.wander(PLAYED - IN_LIVE_SHOE, choose=choose, seconds=1, most_spots=1)
            casino.house.submit(ANN, NewShoe(Rules()))
        if rounds > PLAYED:
            repeat(casino.database, rounds // PLAYED)
        else:
            casino.wander(IN_LIVE_SHOE, choose=choose, seconds=1, most_spots=1)
        resuming = median_ms(lambda: tables.resume(casino.database, ANN), 50)  # noqa: B023
        print(f"Resuming the table, {rounds:,} rounds: {resuming:.1f} ms")
        cookies[rounds] = casino.cookie()
        casino.database.close()
    return cookies


def median_ms(work, times):
    def timed():
        start = time.perf_counter()
        work()
        return 1000 * (time.perf_counter() - start)

    return statistics.median(timed() for _ in range(times))


async def while_playing(server, name, work):
    """Time `work`, and each of another player's presses meanwhile."""
    player, presses = await SocketClient(server.url).open(), []
    process = psutil.Process(server.process.pid)
    before = peak = process.memory_info().rss
    start, task = time.perf_counter(), asyncio.create_task(work)
    async with asyncio.timeout(MOST_SECONDS):
        while not task.done():
            pressed = time.perf_counter()
            await player.press(next(filter(player.offers, ("decline", "stand", "deal"))))
            presses.append(1000 * (time.perf_counter() - pressed))
            peak = max(peak, process.memory_info().rss)
            await asyncio.wait([task], timeout=min(0.5, 0.02 + (pressed - start) / 50))
    seconds, presses = time.perf_counter() - start, sorted(presses)
    await player.close()
    print(
        f"  {name}: {seconds:.2f} s{task.result() or ''}; memory {(peak - before) / 1e6:+.0f} MB; a press takes "
        f"{statistics.median(presses):.0f} ms, p95 {presses[len(presses) * 95 // 100]:.0f}, worst {presses[-1]:.0f}"
    )


async def until(path, sql):
    while not (await asyncio.to_thread(query, path, sql))[0][0]:
        await asyncio.sleep(0.25)


async def export(client, rounds):
    lines = size = 0
    async with client.session.get(f"{client.url}/history.csv") as response:
        async for chunk in response.content.iter_any():
            lines, size = lines + chunk.count(b"\n"), size + len(chunk)
    assert lines == rounds + 1
    return f", {size / 1e6:.1f} MB"


async def erase(client, path):
    await client.send("afresh", None)
    await client.until(
        lambda: any(e.get("props", {}).get("data-testid") == "confirm" for e in client.elements.values())
    )
    await client.send("confirm", "0")
    await until(path, f"SELECT count(*) = 0 FROM history_marks WHERE table_id = {ANN} AND graded > 10")


def opening_ms(server, cookie):
    """In Chromium with a warm cache: until the rounds show, the figures do, and the plot does."""
    with sync_playwright() as playwright:
        context = launch(playwright).new_context()
        context.add_cookies([{"name": cookie[0], "value": cookie[1], "url": server.url}])
        context.add_init_script(
            """window.shown = {};
            new MutationObserver(() => {
              for (const what of [".round", ".figure:not(:empty)", ".plot canvas"])
                if (document.querySelector(what)) shown[what] ??= performance.now();
            }).observe(document, {childList: true, subtree: true});"""
        )
        page, runs = context.new_page(), []
        for _ in range(6):
            page.goto(f"{server.url}/history")
            page.wait_for_function("Object.keys(shown).length == 3")
            runs.append(
                page.evaluate("[shown['.round'], shown['.figure:not(:empty)'], Math.max(...Object.values(shown))]")
            )
    return [statistics.median(column) for column in zip(*runs[1:], strict=True)]


async def measure(server, rounds, cookie):
    path, header = server.data / FILE_NAME, "=".join(cookie)
    print(f"{rounds:,} rounds")
    latest = f"SELECT max(seq) FROM events WHERE table_id = {ANN}"
    graded = f"SELECT count(*) FROM history_marks WHERE table_id = {ANN} AND graded = ({latest})"
    await while_playing(server, "Indexing and grading from nothing", until(path, graded))
    for page in ("/", "/history"):
        print(f"  Serving {page}: {median_ms(lambda: server.request(page, Cookie=header), 7):.0f} ms")  # noqa: B023
    listed, figures, plot = await asyncio.to_thread(opening_ms, server, cookie)
    print(
        f"  Opening /history in Chromium: rounds at {listed:.0f} ms, figures at {figures:.0f}, the plot at {plot:.0f}"
    )
    if rounds < PLAYED:
        await while_playing(server, "Nothing", asyncio.sleep(3))
        return
    size = query(path, "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size")[0][0]
    print(f"  Stored, with the index: {size / rounds:,.0f} bytes a round")
    client = SocketClient(server.url)
    client.session.cookie_jar.update_cookies(dict([cookie]))
    await client.open("/history")
    await while_playing(server, "Exporting", export(client, rounds))
    await while_playing(server, "Erasing", erase(client, path))
    await client.close()


def main():
    with tempfile.TemporaryDirectory() as folder:
        for rounds, cookie in make_stores(Path(folder)).items():
            with Server(Path(folder) / str(rounds), "--bankroll", "100000") as server:
                asyncio.run(measure(server, rounds, cookie))
            assert "Traceback" not in server.output, server.output


if __name__ == "__main__":
    main()
