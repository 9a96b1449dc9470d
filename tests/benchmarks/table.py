"""The private table in a real browser: `python -m tests.benchmarks.table`. Run it on an otherwise idle machine."""

import statistics
import tempfile
import time

import psutil
from playwright.sync_api import expect, sync_playwright

from tests.benchmarks.machine import Interference
from tests.browser.tab import COACH_MS, DESKTOP, Tab
from tests.chromium import launch
from tests.serving import Server

PRESSES, LAUNCHES = 300, 5
# Each press is timed inside the page, until the table shows something new. The pause lets the browser paint.
PLAY = """async (presses) => {
  const find = (id) => document.querySelector(`[data-testid=${id}]:enabled`);
  const table = document.querySelector("[data-testid=table]"), times = [];
  for (let press = 0; press < presses; press++) {
    const order = ["deal", "decline", "split", ...(press % 2 ? ["hit"] : []), "stand"];
    const shown = new Promise((done) => {
      const watcher = new MutationObserver(() => (watcher.disconnect(), done(performance.now())));
      watcher.observe(table, { attributeFilter: ["data-step"] });
    });
    const button = order.map(find).find(Boolean), pressed = performance.now();
    upcard.keying = true;
    button.click();
    times.push((await shown) - pressed);
    await new Promise((done) => setTimeout(done, 80));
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


def main():
    with tempfile.TemporaryDirectory() as folder:
        seconds, memory = map(statistics.median, zip(*(launch_seconds(folder) for _ in range(LAUNCHES)), strict=True))
        print(f"Serving after {seconds:.2f} s (target 3), in {memory:.0f} MB (target 150)")
        with Server(folder, "--bankroll", "100000") as server, sync_playwright() as playwright:
            tab = Tab(launch(playwright).new_page(viewport=DESKTOP), server.url)
            size, requests = first_load(tab)
            print(f"First load: {size / 1e3:.0f} kB in {requests} requests (target 1,000 kB)")
            tab["rules"].click()
            expect(tab["house-edge"]).to_contain_text("%", timeout=COACH_MS)
            tab.reload()
            interference = Interference()
            for coach in ("off", "mistakes", "values"):
                tab.choose(coach_mode=coach)
                before = cpu_seconds(server)
                cuts = statistics.quantiles(tab.page.evaluate(PLAY, PRESSES), n=100)
                print(
                    f"Coach {coach}: press to card median {cuts[49]:.1f} ms (target 30), p95 {cuts[94]:.1f} ms (50); "
                    f"server CPU {(cpu_seconds(server) - before) / PRESSES * 1e3:.2f} ms an action (4)"
                )
            print(f"With the coach loaded: {megabytes(server):.0f} MB (target 300); {interference}")


if __name__ == "__main__":
    main()
