"""Guests' phones at a shared table."""

import re

from playwright.sync_api import expect

from tests.books import check_books
from tests.browser.layout import check_layout
from tests.browser.room import MARKUP


def test_three_phones_play_through_a_timeout_a_drop_and_a_restart(room):
    here = room("--stack", "10 9 5 A 10 9 6 7 9   10 10 10 9 10 8")
    display = here.display
    ann, bob, cat = (here.phone(name) for name in ("Ann", MARKUP, "李雷"))
    expect(display["seat"]).to_contain_text([MARKUP, "Ann", "李雷"])
    ann.check_accessible()
    for phone in (ann, bob, cat):
        phone.deal(10)
    ann.press("insure")
    bob.press("decline")
    here.run_clock(30, once="Waiting for 李雷")
    bob.phase("deciding")
    expect(bob["table"]).to_contain_text("Your turn")
    expect(ann["table"]).to_contain_text(f"{MARKUP} to play")
    assert (ann.offered(), ann.ranks(), ann.ranks("dealer")) == (set(), ["9 9"], ["Ace Face-down"])
    display.check_accessible()

    ann.page.goto("about:blank")
    bob.press("stand")
    expect(display["table"]).to_contain_text("Ann to play")
    with display.page.expect_navigation(), cat.page.expect_navigation():
        here.server.restart()
    expect(display.connected()["hand"]).to_have_count(3)
    assert display.ranks() == ["10 10", "9 9", "5 6"]
    ann.goto(here.join_path).press("stand")
    cat.connected().press("double")
    for phone, balance in ((bob, "$1,010"), (ann, "$995"), (cat, "$1,020")):
        expect(phone["balance"]).to_have_text(balance)
    expect(display["seat"].last).to_contain_text("Win $20")

    ann.deal(10)
    bob.connected().deal(10)
    here.run_clock(30, once="Waiting for 李雷 to bet")
    expect(display["table"]).to_contain_text(f"{MARKUP} to play")
    expect(display["hand"]).to_have_count(2)
    cat.told("Your time ran out")
    expect(cat["balance"]).to_have_text("$1,020")
    check_books(here.server.data / "upcard.db")


def test_a_seated_guest_finds_the_way_back_and_is_never_sat_out_unawares(room):
    here = room()
    ann, bob = here.phone("Ann"), here.phone("Bob")
    expect(ann["way-back"]).to_be_hidden()
    ann.deal(10)
    ann.press("take-back", "sit-out")
    expect(ann["table"]).to_contain_text("You are sitting out")
    expect(ann["deal"]).to_be_hidden()
    ann.page.get_by_role("button", name="Deal me in").tap()
    expect(ann["deal"]).to_be_visible()
    for path in ("/history", "/?speed=instant"):
        expect(ann.goto(path)["way-back"]).to_have_text("Back to your seat at table 1")
    bob.deal(10)
    expect(ann["way-back"]).to_contain_text("waiting for you")
    check_layout(ann, [(360, 560), (390, 664)])
    ann.check_accessible()
    ann["way-back"].tap()
    expect(ann["deal"]).to_have_text(re.compile("Bet"))
