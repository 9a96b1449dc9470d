"""A page shows what its reload would: translated, after lost traffic, and with no WebSocket."""

import pytest
from playwright.sync_api import expect

from tests.browser.tab import TRANSLATE, Tab

FLAGS = ("--stack", "2s 7h 3s Qd 2d 2c 4h 8s")


def test_a_translated_page_keeps_up(server, visit):
    tab = visit(server)
    tab.page.evaluate(TRANSLATE)
    expect(tab["balance"].locator("font").first).to_be_attached()
    tab.chip(100)
    expect(tab["deal"]).to_have_text("«Deal $100»")
    tab.press("deal", "stand")
    expect(tab["balance"]).to_have_text("«$900»")
    expect(tab["dealer"]).to_have_text("«17»")
    expect(tab.page.locator(".logo")).to_have_text("Upcard")
    tab["settings"].click()
    expect(tab.page.get_by_role("dialog")).to_contain_text("«Settings»")


@pytest.fixture
def two_tabs(server, link, visit):
    """A link, a tab that goes through it, and another of the same player's that does not."""
    tab = visit(wire := link(server))
    return wire, tab, Tab(tab.page.context.new_page(), server.url).goto("/?speed=instant")


@pytest.mark.parametrize(("queued", "other_tab_hits"), [("hhhs", False), ("s", True)])
def test_a_press_queued_while_cut_off_acts_only_on_the_hand_that_was_shown(two_tabs, queued, other_tab_hits):
    wire, tab, twin = two_tabs
    tab.deal()
    wire.losing = True
    wire.cut()
    tab.page.wait_for_function("!socket.connected")
    if other_tab_hits:
        twin.press("hit")
    for key in queued:
        tab.page.keyboard.press(key)
    wire.recover()
    expect(tab["hand"].locator("img")).to_have_count(3)
    tab.press("hit")  # which the server hears after those that were queued
    assert (tab.ranks(), tab.offered()) == (["2 3 2 2"], {"hit", "stand"})


def test_updates_that_were_lost_do_not_overwrite_newer_ones(two_tabs):
    wire, tab, twin = two_tabs
    wire.losing = True
    twin.deal(50)
    wire.cut()
    twin.press("stand")
    wire.recover()
    expect(tab["dealer"]).to_have_text("17")
    expect(tab["deal"]).to_have_text("Deal $50")
    wire.losing = True
    tab["bet-amount"].fill("55")  # which is lost too, and sent again
    wire.cut()
    wire.recover()
    expect(tab["deal"]).to_have_text("Deal $55")
    assert tab["table"].inner_text() == twin.reload()["table"].inner_text()


def test_the_table_works_while_its_websocket_hangs(server, link, visit):
    tab, said = visit(link(server, hangs_websockets=True), path=None), []
    tab.page.on("console", lambda message: said.append(message.text))
    tab.goto("/?speed=instant")
    assert not [words for words in said if "timed out" in words]  # which NiceGUI says after its own 20 s
    assert tab.page.evaluate("socket.io.engine.transport.name") == "polling"
    tab.deal(25)
    expect(tab["balance"]).to_have_text("$975")
