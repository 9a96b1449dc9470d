"""A press acts on what the person saw: double taps, slow links, and keyboards that are not American."""

import pytest
from playwright.sync_api import expect

FLAGS = ("--stack", "6s 9h 5s Qd 2d 2c 4h 8s")
SMALL = {"width": 360, "height": 560}


def stacks(tab):
    return tab["circle"].evaluate_all("circles => circles.map(circle => Number(circle.dataset.amount ?? 0) / 100)")


@pytest.mark.parametrize("gaps", [(0,), (700, 700, 700)], ids=["a pair", "an impatient run"])
def test_taps_to_skip_do_not_land_on_what_the_first_brought(server, visit, gaps):
    tab = visit(server, "/?speed=relaxed", SMALL, has_touch=True).with_a_clock()
    tab["bet-amount"].fill("100")
    tab["bet-amount"].press("Enter")
    tab.phase("dealing")
    place = tab.centre(tab.page.locator(".slot[data-action=double]"))
    tab.page.touchscreen.tap(*place)
    tab.phase("deciding")
    for gap in gaps:
        tab.page.clock.run_for(gap)
        tab.page.touchscreen.tap(*place)
    tab.press("hit")
    assert (tab.ranks(), tab["balance"].inner_text()) == (["6 5 2"], "$900")


def test_a_double_click_opens_one_dialog_and_leaves_it_open(server, visit):
    tab = visit(server).with_a_clock()
    place = tab.centre(tab.page.get_by_role("button", name="How to play"))
    tab.page.mouse.click(*place)
    expect(tab.dialog("How to play")).to_be_visible()
    tab.page.mouse.click(*place, click_count=2)
    tab.page.clock.resume()
    tab.check_accessible()
    expect(tab.page.get_by_role("dialog")).to_have_count(1)


def test_a_press_made_in_a_stall_stakes_no_typed_amount_that_its_button_did_not_show(server, link, visit):
    tab = visit(wire := link(server))
    wire.stall()
    tab["bet-amount"].fill("400")
    expect(tab["stall"]).to_be_visible()
    tab["deal"].click()
    wire.recover()
    expect(tab["deal"]).to_have_text("Deal $400")
    expect(tab["stall"]).to_be_hidden()
    tab.page.keyboard.press("t")
    expect(tab.page.locator("[aria-live=polite]")).to_contain_text("Balance $1,000")
    tab.told("The button said $5, but your bets come to $400")


def test_typed_text_stays_with_its_circle_through_a_stall(server, link, visit):
    tab = visit(wire := link(server))
    wire.stall()
    tab["bet-amount"].fill("200")
    tab["circle"].first.click()
    tab.chip(25)
    expect(tab["stall"]).to_be_visible()
    wire.recover()
    expect(tab["deal"]).to_have_text("Deal $225")
    assert stacks(tab) == stacks(tab.reload()) == [25, 200, 0]


def test_typing_after_pressing_a_circle_replaces_its_amount_whenever_the_reply_comes(server, link, visit):
    tab = visit(wire := link(server))
    for circle, reply_comes_first, typed, bets in ((0, False, "40", [40, 5, 0]), (1, True, "25", [40, 25, 0])):
        wire.stall()
        tab["circle"].nth(circle).click()
        tab["bet-amount"].click()
        if reply_comes_first:
            wire.recover()
            expect(tab["bet-amount"]).to_have_value("5")
        tab.page.keyboard.type(typed)
        wire.recover()
        expect(tab["deal"]).to_have_text(f"Deal ${sum(bets)}")
        assert stacks(tab) == bets


def test_enter_deals_a_typed_amount_without_waiting_for_the_button(server, link, visit):
    tab = visit(wire := link(server))
    wire.stall()
    tab["bet-amount"].fill("75")
    tab["bet-amount"].press("Enter")
    wire.recover()
    expect(tab["balance"]).to_have_text("$925")


@pytest.mark.parametrize(
    ("chip", "double"),
    [(('"', "Digit3"), ("x", "KeyX")), (("3", "Digit3"), ("\u0447", "KeyX")), (("3", "Numpad3"), ("x", "KeyB"))],
    ids=["French", "Russian", "Dvorak"],
)
def test_a_key_goes_by_its_letter_if_that_is_latin_and_otherwise_by_its_place(server, visit, chip, double):
    tab = visit(server)
    for key, code in (chip, double):
        tab.page.locator("body").dispatch_event("keydown", {"key": key, "code": code})
    expect(tab["deal"]).to_have_text("Deal $50")
