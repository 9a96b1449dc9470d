"""The private table in a real browser: `python -m tests.benchmarks.table`. Run it on an otherwise idle machine."""

import statistics
import sys
import tempfile
import time
from pathlib import Path

import psutil
from playwright.sync_api import expect, sync_playwright

from tests.benchmarks.machine import Interference
from tests.browser.tab import COACH_MS, DESKTOP, Tab
from tests.chromium import launch
from tests.serving import Server

PRESSES, LAUNCHES, IDLE_SECONDS = 300, 5, 20
PAUSE_MS, QUICKEST_MS = 80, 20  # the server allows sixty presses a second
BARE = (sys.executable, str(Path(__file__).with_name("bare.py")))
# Each press is timed inside the page, until the table shows something new. The pause lets the browser paint.
PLAY = """async ([presses, pause]) => {
  const find = (id) => document.querySelector(`[data-testid=${id}]:enabled`);
  const table = document.querySelector("[data-testid=table]"), times = [];
  for (let press = 0; press < presses; press++) {
    const order = ["deal", "decline", "split", ...(press % 2 ? ["hit"] : []), "stand"];
    const shown = new Promise((done) => {
      const watcher = new MutationObserver(() => (watcher.disconnect(), done(performance.now())));
      watcher.observe(table, { attributeFilter: ["data-step"] });
    });
    const button = order.map(find).find(Boolean), pressed = performance.now();
    button.click();
    times.push((await shown) - pressed);
    do await new Promise((done) => setTimeout(done, pause));
    while (table.dataset.phase === "dealing");
  }
  return times;
}"""


def megabytes(server):
    return psutil.Process(server.process.pid).memory_info().rss / 1e6


def cpu_seconds(server):
    return sum(psutil.Process(server.process.pid).cpu_times()[:2])


def launch_seconds(folder):
    """From starting the process until it has served the table."""
    started = time.perf_counter()
    with Server(folder) as server:
        assert server.request("/").status == 200
        return time.perf_counter() - started, megabytes(server)


def first_load(tab):
    """Bytes on the wire, with an empty cache."""
    sizes, tools = [], tab.page.context.new_cdp_session(tab.page)
    tools.on("Network.loadingFinished", lambda event: sizes.append(event["encodedDataLength"]))
    tools.send("Network.enable")
    tab.goto("/?speed=instant").page.wait_for_load_state("networkidle")
    tools.detach()
    return sum(sizes), len(sizes)


def play(name, tab, server, presses=PRESSES, pause=PAUSE_MS):
    """The CPU time is the whole process's, so it includes the timers that run between presses."""
    interference, before = Interference(), cpu_seconds(server)
    cuts = statistics.quantiles(tab.page.evaluate(PLAY, [presses, pause]), n=100)
    cpu = (cpu_seconds(server) - before) / presses * 1e3
    print(f"{name:32}{cuts[49]:8.1f}{cuts[94]:8.1f}{cpu:8.2f}   {interference}")


def idle_ms_a_second(tab, server):
    before = cpu_seconds(server)
    tab.page.wait_for_timeout(IDLE_SECONDS * 1e3)
    return (cpu_seconds(server) - before) / IDLE_SECONDS * 1e3


def main():
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        seconds, memory = map(statistics.median, zip(*(launch_seconds(folder) for _ in range(LAUNCHES)), strict=True))
        print(f"Serving after {seconds:.2f} s, in {memory:.0f} MB")
        browser = launch(playwright)
        with Server(folder, "--bankroll", "100000") as server:
            tab = Tab(browser.new_page(viewport=DESKTOP), server.url)
            size, requests = first_load(tab)
            print(f"First load: {size / 1e3:.0f} kB in {requests} requests")
            tab["rules"].click()
            expect(tab["house-edge"]).to_contain_text("%", timeout=COACH_MS)
            tab.reload()
            print(f"{'Press to card and server CPU, ms':32}{'median':>8}{'p95':>8}{'CPU':>8}")
            for coach in ("Off", "Before I choose", "After a mistake"):
                tab.choose(coach_mode=coach)
                play(f"Coach: {coach}", tab, server)
            play(f"The same, {QUICKEST_MS} ms apart", tab, server, pause=QUICKEST_MS)
            play("The same, at normal speed", tab.goto("/?speed=normal"), server, presses=PRESSES // 6)
            print(f"Doing nothing: {idle_ms_a_second(tab, server):.1f} ms of CPU a second")
            print(f"With the coach loaded: {megabytes(server):.0f} MB")
        with Server(folder, command=BARE) as server:
            play("A bare NiceGUI page", Tab(tab.page, server.url).goto("/"), server)


if __name__ == "__main__":
    main()
