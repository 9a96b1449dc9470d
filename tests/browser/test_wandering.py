"""Wanders over a table with random presses, double taps, typing, stalls and reloads.

After each step the page must show what a fresh tab does, no text may be covered or cut off, and no money may have
moved but what a visible button said. For a long run: `UPCARD_WANDER_STEPS=500 UPCARD_WANDER_SEED=7 pytest <this file>`.
"""

import json
import os
import re
from random import Random

import pytest
from playwright.sync_api import expect

from tests.books import query
from tests.browser.layout import UNREADABLE
from tests.browser.tab import DESKTOP, Tab
from tests.clocked import CLOCKED

STEPS = int(os.environ.get("UPCARD_WANDER_STEPS", "12"))
SEED = int(os.environ.get("UPCARD_WANDER_SEED", "1"))
SCREENS = ["table", "phone", "display"]
PRESETS = ["spanish-21", "casino", "free-bet", "macau"]  # the seed chooses
SIZES = [(360, 560), (390, 664), (640, 280), (844, 390), (768, 1024), (1100, 700), (1440, 900)]
TYPED = ["5", "25", "$40", "400", "600", "7.5", "", "abc"]
CONTROLS = ":is(.controls button:enabled, .ring:not([data-shut]), [data-testid=walk-up]:enabled):visible"
# A refusal answers one tab's press, and the coach's words are about the last move that the tab saw.
SHOWN = """() => ({
  felt: [...document.querySelectorAll(".table > :not(.print)")].map((part) => part.innerText),
  print: document.querySelector(".print").ariaLabel,
  cards: [...document.querySelectorAll(".table img[alt]")].map((card) => card.alt),
  bets: [...document.querySelectorAll(".ring")].filter((ring) => ring.offsetParent).map((ring) => ring.ariaLabel),
  parts: [...document.querySelectorAll(".balance, .controls button:enabled, .amount input, .notice:not([role=alert])")]
    .filter((part) => part.checkVisibility()).map((part) => part.value || part.innerText),
})"""
# Notes what each press that reaches a button says that it will stake, as the person saw it.
WATCH_PRESSES = """addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  if (button) notePress(button.dataset.testid ?? "", button.innerText);
})"""


class Wanderer:
    def __init__(self, server, wire, tab, path, rng, sizes):
        self.server, self.wire, self.tab, self.rng, self.sizes = server, wire, tab, rng, sizes
        self.pressed, self.story = [], []
        tab.page.expose_function("notePress", lambda *press: self.pressed.append(press))
        tab.page.add_init_script(WATCH_PRESSES)
        tab.reload()
        self.fresh = Tab(tab.page.context.new_page(), server.url).goto(path)
        self.last_row = self.stakes(0)[1]

    def step(self):
        moves = [self.press, self.play, self.double_tap, self.type, self.stall, self.tab.reload, self.turn]
        move = self.rng.choices(moves, [4, 6, 3, 2, 2, 1, 2])[0]
        self.story.append(move.__name__)
        self.tab.page.bring_to_front()
        hands = self.stakes_on_the_felt()
        move()
        self.settle()
        self.check_money(hands)
        unreadable = self.tab.page.evaluate(UNREADABLE)
        assert not unreadable, (unreadable, self.tab.page.viewport_size, self.story[-6:])
        self.check_against_a_fresh_tab()

    def press(self, among=CONTROLS, taps=1):
        if controls := self.tab.page.locator(among).all():
            control = self.rng.choice(controls)
            self.story.append(control.get_attribute("aria-label") or control.inner_text())
            expect(self.tab.page.locator(".tap-shield")).to_have_count(0)
            self.tab.page.mouse.click(*self.tab.centre(control), click_count=taps, delay=30 * (taps - 1))

    def play(self):
        self.press(":is(.actions .press, .press.primary):enabled:visible")

    def double_tap(self):
        self.press(taps=2)
        spent = [press for press in self.pressed if press[0] in ("deal", "hit", "stand", "double", "split", "insure")]
        assert len(spent) <= 1, self.story[-6:]

    def type(self):
        if self.tab["bet-amount"].is_visible():
            self.story.append(text := self.rng.choice(TYPED))
            self.tab["bet-amount"].fill(text)

    def stall(self):
        self.wire.stall()
        for move in self.rng.choices([self.press, self.play, self.type], k=3):
            move()
        self.wire.recover()

    def turn(self):
        width, height = self.rng.choice(self.sizes)
        self.tab.page.set_viewport_size({"width": width, "height": height})

    def settle(self):
        """Wait until the server has answered all that was sent, which it has once it answers a later request."""
        live = self.tab.page.locator("[aria-live=polite]")
        for _ in range(2):  # the first may be answered together with a press
            before = live.text_content()
            self.tab["read-out"].dispatch_event("click")
            self.tab.page.wait_for_function(
                "([e, text]) => e.textContent !== text", arg=[live.element_handle(), before]
            )
        expect(self.tab["table"]).not_to_have_attribute("data-phase", "dealing")
        expect(self.tab["stall"]).to_be_hidden()

    def stakes(self, after):
        """The bets placed since a row of the ledger, in dollars, and the last row."""
        rows = query(self.server.data / "upcard.db", f"SELECT rowid, cents, seq FROM ledger WHERE rowid > {after}")
        return sum(-cents for _, cents, seq in rows if cents < 0 and seq) / 100, max([after, *(r[0] for r in rows)])

    def stakes_on_the_felt(self):
        return self.tab["circle"].evaluate_all("all => all.map(circle => Number(circle.dataset.amount ?? 0) / 100)")

    def check_money(self, hands):
        staked, self.last_row = self.stakes(self.last_row)
        said = [re.search(r"\$([\d,]+)", words) for testid, words in self.pressed if testid == "deal"]
        allowed = {0, *(int(amount[1].replace(",", "")) for amount in said if amount)}
        if {testid for testid, _ in self.pressed} & {"double", "split", "insure"}:
            allowed |= {circle / share for circle in hands for share in range(1, 9)}  # a circle holds all its hands
        assert any(abs(staked - amount) < 0.01 for amount in allowed), (staked, self.pressed, self.story[-8:])
        self.pressed.clear()

    def check_against_a_fresh_tab(self):
        self.fresh.page.set_viewport_size(self.tab.page.viewport_size)
        self.fresh.reload()
        shown, fresh = self.tab.page.evaluate(SHOWN), self.fresh.page.evaluate(SHOWN)
        assert shown == fresh, self.story[-6:]


@pytest.mark.parametrize("screen", SCREENS)
def test_wandering(serve, link, visit, screen):
    rules = PRESETS[(SEED + SCREENS.index(screen)) % len(PRESETS)]
    flags = ("--rules", rules, "--bankroll", "700", "--stack", "8 6 8 Q 3 8 9 J A 9 K 5")
    server = serve(*flags, command=CLOCKED)
    wire, path, sizes = link(server), "/?speed=instant", SIZES
    if screen != "table":
        server.request("/kiosk")
        ((stored,),) = query(server.data / "upcard.db", "SELECT settings FROM tables WHERE settings NOT NULL")
        path = ("/j/{code}" if screen == "phone" else "/kiosk/{display}").format(
            **json.loads(stored)
        ) + "?speed=instant"
    tab = visit(wire, path, DESKTOP if screen == "display" else {"width": 360, "height": 560})
    if screen == "phone":
        tab["name"].fill("Ann")
        tab["sit"].click()
    elif screen == "display":
        tab["walk-up"].click()
        sizes = [(1280, 720), (1920, 1080), (1080, 1920)]
    else:
        tab.page.set_viewport_size(DESKTOP)
        tab.choose(bots=str(SEED % 3))
        tab.page.set_viewport_size({"width": 360, "height": 560})
    tab.phase("betting")
    wanderer = Wanderer(server, wire, tab, path, Random(f"{SEED} {screen}"), sizes)
    for _ in range(STEPS):
        wanderer.step()
