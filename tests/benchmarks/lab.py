"""Pricing a changed plan from a finished run: `python -m tests.benchmarks.lab`."""

import statistics
import tempfile

from playwright.sync_api import expect, sync_playwright

from tests.benchmarks.machine import Interference
from tests.browser.tab import COACH_MS, DESKTOP, Tab
from tests.chromium import launch
from tests.serving import Server

PAUSE_MS = 300
CHANGES = {"bankroll": range(11_000, 51_000, 1000), "bet-5": range(200, 400, 5)}
# Each change is timed inside the page, from the keystroke until the frame with the new figures has been drawn.
CHANGE = """async ([testid, amounts, pause]) => {
  const find = (id) => document.querySelector(`[data-testid=${id}]`);
  const box = find(testid), times = [];
  for (const amount of amounts) {
    const shown = new Promise((done, fail) => {
      setTimeout(() => fail(new Error(`${amount} in ${testid} changed no figure`)), 5000);
      const watcher = new MutationObserver(() => (watcher.disconnect(), requestAnimationFrame(() => setTimeout(done))));
      watcher.observe(find("results"), { subtree: true, childList: true, characterData: true });
    });
    const typed = performance.now();
    box.value = amount;
    box.dispatchEvent(new Event("input", { bubbles: true }));
    await shown;
    times.push(performance.now() - typed);
    await new Promise((done) => setTimeout(done, pause));
  }
  return times;
}"""


def main():
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright, Server(folder) as server:
        tab = Tab(launch(playwright).new_page(viewport=DESKTOP), server.url).goto("/lab")
        tab.page.get_by_role("button", name="More settings").press("Enter")
        tab.pick("rounds", "10 million")
        tab["run"].click()
        expect(tab["results"]).to_have_attribute("data-state", "done", timeout=COACH_MS)
        expect(tab["plots"].locator("canvas").first).to_be_visible()
        for testid, amounts in CHANGES.items():
            interference = Interference()
            cuts = statistics.quantiles(tab.page.evaluate(CHANGE, [testid, list(amounts), PAUSE_MS]), n=100)
            print(f"A change of {testid}: median {cuts[49]:.0f} ms, p95 {cuts[94]:.0f} ms; {interference}")


if __name__ == "__main__":
    main()
