"""One browser tab, driven as a player would drive it."""

import re

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

DESKTOP = {"width": 1440, "height": 900}
PHONE = {"width": 390, "height": 844}
ACTIONS = ("hit", "stand", "double", "split", "surrender", "insure", "even-money", "decline")
COACH_MS = 120_000  # the first run on a machine compiles the solver
# What Chrome's translation does to a page, with guillemets for the other language.
TRANSLATE = """() => {
  const translate = () => {
    const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), found = [];
    while (walker.nextNode()) found.push(walker.currentNode);
    for (const text of found) {
      if (!text.data.trim() || text.parentElement.closest("font, script, style, svg, [translate=no]")) continue;
      const outer = document.createElement("font");
      outer.appendChild(document.createElement("font")).textContent = `«${text.data}»`;
      text.replaceWith(outer);
    }
  };
  translate();
  new MutationObserver(() => setTimeout(translate)).observe(document.body, { subtree: true, childList: true });
}"""


class Tab:
    def __init__(self, page, url):
        self.page, self.url = page, url

    def __getitem__(self, testid):
        return self.page.get_by_test_id(testid)

    def dialog(self, title):
        """By its title, since a dialog that has just closed may still be fading out."""
        return self.page.get_by_role("dialog", name=title)

    def goto(self, path):
        self.page.goto(self.url + path)
        return self.connected()

    def reload(self):
        self.page.reload()
        return self.connected()

    def connected(self):
        self.page.wait_for_function("window.did_handshake && upcard.images.every(image => image.complete)")
        return self

    def twin(self, path="/?speed=instant"):
        """Another tab of the same browser."""
        return Tab(self.page.context.new_page(), self.url).goto(path)

    def with_a_clock(self):
        """Stop the page's timers, so that two taps are a quick pair however long the test waits between them."""
        self.page.clock.install()
        self.page.clock.pause_at(self.page.evaluate("Date.now() / 1000 + 60"))
        return self

    def centre(self, locator):
        box = locator.bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def phase(self, phase):
        expect(self["table"]).to_have_attribute("data-phase", phase)

    def told(self, words):
        """Wait for a notice with these words. Others may stand beside it."""
        expect(self["notice"].filter(has_text=words)).to_be_visible()

    def press(self, *testids):
        """By keyboard, which the double-click guard lets through at once. Each press waits for the table to rest."""
        for testid in testids:
            expect(self[testid]).to_be_enabled()
            step = self["table"].get_attribute("data-step")
            self[testid].press("Enter")
            expect(self["table"]).not_to_have_attribute("data-step", step)
            expect(self["table"]).not_to_have_attribute("data-phase", "dealing")

    def deal(self, amount=10):
        self["bet-amount"].fill(str(amount))
        expect(self["deal"]).to_contain_text(re.compile(rf"\${amount:,}$"))
        self.press("deal")

    def chip(self, amount):
        self.page.get_by_label(f"Add ${amount:,}", exact=True).click()

    def select(self, testid, index=0):
        """Press a betting circle."""
        self[testid].nth(index).click()
        expect(self[testid].nth(index)).to_have_attribute("aria-pressed", "true")

    def deal_spots(self, *amounts):
        """Bet on the spots from the left, and deal."""
        self["clear"].click()
        for spot, amount in enumerate(amounts):
            self.select("circle", spot)
            self["bet-amount"].fill(str(amount))
        expect(self["deal"]).to_have_text(f"Deal ${sum(amounts):,}")
        self.press("deal")

    def cards(self, testid="hand"):
        """For each hand, its cards' names."""
        return self[testid].evaluate_all(
            "hands => hands.map(hand => [...hand.querySelectorAll('img')].map(i => i.alt))"
        )

    def ranks(self, testid="hand"):
        return [" ".join(name.split()[0] for name in hand) for hand in self.cards(testid)]

    def offered(self):
        return {action for action in ACTIONS if self[action].is_visible() and self[action].is_enabled()}

    def pick(self, testid, wording):
        """Choose from a select, by keyboard and then by a click that leaves no tap shield behind."""
        self.page.get_by_role("combobox").and_(self[testid]).last.press("ArrowDown")
        self.page.get_by_role("option", name=wording, exact=True).dispatch_event("click")
        expect(self.page.get_by_role("listbox")).to_have_count(0)

    def choose(self, **settings):
        """Change settings, named by their test ids."""
        self["settings"].click()
        for testid, value in settings.items():
            name = testid.replace("_", "-")
            self[name].set_checked(value) if isinstance(value, bool) else self.pick(name, value)
        self.page.get_by_role("button", name="Done").click()
        expect(self.page.get_by_role("dialog")).to_have_count(0)

    def check_accessible(self):
        self.page.wait_for_function("document.getAnimations().every(a => a.playState !== 'running')")
        found = Axe().run(self.page)
        assert found.violations_count == 0, found.generate_report()
