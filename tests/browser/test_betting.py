"""Betting on the felt: circles, chips, side bets, the keyboard, and a connection that stalls."""

import re

from playwright.sync_api import expect

from tests.browser.tab import COACH_MS, PHONE

FLAGS = ("--stack", "2s 9h 3s Qd 2d 2c 4h 8s")
FOCUSED = "document.activeElement.dataset.testid"


def stacks(tab, testid="circle"):
    return tab[testid].evaluate_all("circles => circles.map(circle => Number(circle.dataset.amount ?? 0) / 100)")


def test_chips_slider_and_amount_are_one_value_within_the_limits(server, visit):
    tab = visit(server)
    slider, box = tab["bet-slider"], tab["bet-amount"]
    tab.page.get_by_label("Add $25", exact=True).dblclick()
    expect(box).to_have_value("50")
    expect(slider).to_have_attribute("aria-valuetext", "$50")
    box.fill(" $120.00")
    expect(slider).to_have_attribute("aria-valuetext", "$120")
    slider.press("ArrowRight")
    expect(box).to_have_value("150")
    box.click()
    tab.page.keyboard.type("25")
    expect(tab["deal"]).to_have_text("Deal $25")
    box.click()
    tab.page.keyboard.type("600")
    expect(tab.page.get_by_role("alert")).to_have_text("The maximum bet is $500.")
    tab.chip(5)
    expect(box).to_have_value("30")
    tab.chip(500)
    expect(box).to_have_value("500")
    assert stacks(tab) == [0, 500, 0]


def test_a_round_by_keyboard_alone_keeps_the_focus_and_the_bets(serve, visit):
    tab = visit(serve("--stack", "10 9 7 10 9 10"))
    tab.page.get_by_role("button", name="How to play").click()
    expect(tab.dialog("How to play")).to_be_visible()
    tab.page.keyboard.press("Escape")
    expect(tab.page.get_by_role("dialog")).to_have_count(0)
    for key, total in (("4", 100), ("x", 200), ("u", 100), ("ArrowRight", 100)):
        tab.page.keyboard.press(key)
        expect(tab["deal"]).to_have_text(f"Deal ${total}")
    expect(tab["circle"].last).to_have_attribute("aria-pressed", "true")
    tab.page.keyboard.press("3")
    expect(tab["deal"]).to_have_text("Deal $125")
    tab.page.keyboard.press("Space")
    expect(tab["balance"]).to_have_text("$875")
    tab.page.keyboard.press("t")
    expect(tab.page.locator("[aria-live=polite]")).to_contain_text(
        re.compile(
            r"Dealer: 7 of \w+\. 7\. You, betting \$100: 10 of \w+, 10 of \w+\. 20\. You, betting \$25.*Balance \$875"
        )
    )
    tab["rules"].click()
    expect(tab.page.get_by_role("alert")).to_contain_text("Finish this round first")
    tab.press("stand", "stand")
    expect(tab.page.get_by_role("alert")).to_have_count(0)
    assert (tab.page.evaluate(FOCUSED), stacks(tab)) == ("deal", [0, 100, 25])
    expect(tab["table"]).to_have_attribute("data-mood", "win")
    assert stacks(tab.reload()) == [0, 100, 25]


def test_a_side_bet_is_priced_before_the_deal_and_has_its_moment(serve, visit):
    tab = visit(serve("--rules", "casino", "--stack", "8h 6 8h 10 10"))
    tab.chip(25)
    tab.select("side-pairs")
    tab.chip(5)
    expect(tab["side-edge"]).to_have_text("Perfect Pairs: This $5 costs you 31¢ on average.")
    tab.check_accessible()
    tab.press("deal")
    expect(tab["table"]).to_contain_text("Perfect pair wins $125")
    expect(tab["balance"]).to_have_text("$1,100")
    tab.press("stand")
    expect(tab["table"].locator(".message")).to_have_text(
        "Perfect pair wins · You win $150 in all: hand +$25, side +$125"
    )
    assert stacks(tab, "side-pairs") == [5]
    expect(tab["advice"]).to_contain_text("splitting was better", timeout=COACH_MS)
    tab.reload()["lesson"].click()
    expect(tab.dialog("Your last lesson")).to_contain_text(re.compile("8,8 against 6.*splitting was better"))
    tab.check_accessible()
    tab.page.keyboard.press("Escape")
    tab.choose(coach_mode="Off")
    expect(tab["side-edge"]).to_be_hidden()


def test_a_stall_is_shown_and_a_press_made_during_it_stakes_only_what_its_button_said(server, link, visit):
    tab = visit(wire := link(server))
    wire.stall()
    for _ in range(3):
        tab.chip(100)
    expect(tab["stall"]).to_be_visible()
    expect(tab["deal"]).to_have_text("Deal $5")
    tab["deal"].click()
    wire.recover()
    expect(tab.page.get_by_role("alert")).to_contain_text("The button said $5, but your bets come to $300")
    expect(tab["stall"]).to_be_hidden()
    assert (tab.cards(), tab["balance"].inner_text()) == ([], "$1,000")


def test_a_choice_made_in_one_tab_reaches_the_others(server, visit):
    tab = visit(server, "/")
    tab.choose(speed="Instant", show_count=True)
    tab.deal()
    tab["settings"].click()
    gallery = tab.twin("/cards")
    gallery["face-jumbo"].click()
    gallery.pick("speed", "Fast")
    gallery["sound"].uncheck()
    gallery.goto("/train")["your-count"].click()
    gallery.pick("system", "Zen")
    expect(tab["hand"].locator("img").first).to_have_attribute("src", re.compile("jumbo/2s.svg"))
    expect(tab.page.locator(".frame")).to_have_attribute("data-speed", "fast")
    expect(tab["sound"]).not_to_be_checked()
    expect(tab["system"]).to_have_value("Zen")


def test_a_side_bet_does_not_lower_its_hand_on_a_phone(serve, visit):
    tab = visit(serve("--rules", "casino", "--stack", "8 10 6 9 7 5"), viewport=PHONE)
    tab.select("side-pairs")
    tab.chip(5)
    tab.select("circle", 0)
    tab.chip(5)
    expect(tab["deal"]).to_have_text("Deal $15")
    tab.press("deal")
    left, right = tab["hand"].evaluate_all("hands => hands.map(hand => hand.getBoundingClientRect().bottom)")
    assert abs(left - right) < 1
