"""The daily hands on a phone, over plain HTTP."""

import re

from playwright.sync_api import expect

from engine.analysis import action_values
from engine.game import Rules
from tests.browser.tab import COACH_MS
from tests.clocked import CLOCKED

SMALL_PHONE = {"width": 390, "height": 664}
POINTS = {"Ace": 1, "Jack": 10, "Queen": 10, "King": 10}
# What a page on a LAN lacks, and a record of what it copies.
PLAIN_HTTP = """delete Navigator.prototype.clipboard;
addEventListener("copy", () => (window.copied = getSelection().toString()));"""


def values(tab):
    """Of the hand on the felt, under Classic rules."""
    (hand,), (dealer,) = tab.ranks(), tab.ranks("dealer")
    upcard, *cards = (POINTS.get(rank) or int(rank) for rank in (dealer.split()[0], *hand.split()))
    return action_values(Rules(), cards, upcard)


def test_twenty_hands_survive_a_reload_and_end_in_a_result_to_copy(serve, visit):
    tab = visit(serve("--rules", "european", command=CLOCKED), None, SMALL_PHONE)
    tab.page.context.add_init_script(PLAIN_HTTP)
    tab.goto("/daily?speed=instant&day=1066-10-14").check_accessible()
    other, cost = tab.twin("/daily"), 0
    tab["start"].click()
    expect(tab["table"]).to_have_attribute("data-phase", "deciding", timeout=COACH_MS)
    for number in range(1, 21):
        if number == 8:
            cards = tab.cards()
            tab.reload().phase("deciding")
            expect(other["table"]).to_contain_text("Hand 8")
            expect(tab["verdict"]).to_have_text("✗ Hand 7 was wrong")
            assert tab.cards() == other.cards() == cards
            tab.check_accessible()
        worth = values(tab)
        best, second, *_ = sorted(worth, key=worth.get, reverse=True)
        assert tab.offered() == set(worth)
        cost += round(100_00 * (worth[best] - worth[second])) if number in (7, 20) else 0
        tab.press(second if number in (7, 20) else best)
    for page in (tab, other, tab.twin("/daily")):
        expect(page["daily-right"]).to_have_text("18 / 20")
        expect(page["miss"]).to_have_count(2)
        expect(page["start"]).to_be_hidden()
    assert float(tab["daily-cost"].inner_text().lstrip("$")) == cost / 100
    expect(tab["streak"]).to_have_text("1-day streak")
    expect(tab["day"]).to_have_attribute("aria-label", re.compile("18 of 20 right"))
    tab["copy"].click()
    expect(tab["copy"]).to_have_text("Copied ✓")
    assert tab.page.evaluate("copied").splitlines()[2:] == ["🟩" * 5, "🟩❌🟩🟩🟩", "🟩" * 5, "🟩" * 4 + "❌"]
    tab.check_accessible()
