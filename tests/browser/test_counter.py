"""A counter at their own table: a plan, casino conditions, and the readiness test."""

import re

from playwright.sync_api import expect

from tests.browser.layout import FAULTS, PARTS, SHORT
from tests.browser.tab import COACH_MS, DESKTOP, PHONE

SIZES = [*SHORT, (390, 844), (768, 1024), (1100, 700), (1180, 700), (1440, 900)]


def check_fit(tab):
    faults = {}
    for width, height in SIZES:
        tab.page.set_viewport_size({"width": width, "height": height})
        if found := tab.page.evaluate(FAULTS, f"{PARTS}, .count, .counter-notes > *"):
            faults[width, height] = found
    assert not faults, faults
    tab.page.set_viewport_size(DESKTOP)


def finish_round(tab):
    while tab["table"].get_attribute("data-phase") == "deciding":
        tab.press("decline" if "decline" in tab.offered() else "stand")


def take_starter_plan(tab):
    tab.goto("/train/ready?speed=instant")["starter-plan"].click()
    expect(tab["start-test"]).to_be_visible(timeout=COACH_MS)


def test_a_plan_from_the_lab_is_graded_at_the_table_and_can_be_ended(serve, visit):
    tab = visit(serve("--rules", "shoe", "--stack", "A 9 K 8"), "/lab?speed=instant")
    tab.pick("others", "None")
    tab["play-plan"].click()
    expect(tab["plan-name"]).to_contain_text("Plan: Hi-Lo", timeout=COACH_MS)
    tab.connected().deal(77)
    tab.phase("betting")
    expect(tab["coach"]).to_contain_text(re.compile(r"At 0 your plan bets \$\d+\. You bet \$77\."))
    tab["plan"].click()
    expect(tab["ramp"]).to_contain_text("From +")
    tab.check_accessible()
    tab["new-bankroll"].click()
    tab["bankroll-amount"].fill("2")
    tab["buy-in"].press("Enter")
    expect(tab.dialog("Start a new bankroll")).to_contain_text("A bankroll can be from the minimum bet")
    tab["bankroll-amount"].fill("$25,000")
    tab["bankroll-amount"].press("Enter")
    expect(tab["balance"]).to_have_text("$25,000")
    expect(tab.page.get_by_role("dialog")).to_have_count(0)
    tab["plan"].click()
    tab["end-plan"].click()
    expect(tab["plan"]).to_be_hidden()
    expect(tab["coach"]).not_to_contain_text("your plan")


def test_all_that_a_counter_sees_fits_a_phone_with_bots(serve, visit):
    sat_out, played = "10 10 10 10 10  9 9 9 9 8", "3 4 8 10 A 10  2 3 8 10 K 9  2 10 K"
    tab = visit(serve("--stack", f"{sat_out} {played}"), "/lab?speed=instant")
    tab.pick("others", "4")
    tab.page.get_by_role("button", name="More settings").press("Enter")
    tab["sit-out"].fill("-1")
    tab["leave"].fill("-3")
    tab["play-plan"].click()
    expect(tab["sit-out"]).to_be_visible(timeout=COACH_MS)
    tab.connected().choose(show_count=True, show_edge=True)
    expect(tab["exact-edge"]).to_have_text(re.compile(r"Your edge: (−0\.\d\d%) · by the count: \1"), timeout=COACH_MS)
    expect(tab["plan-buy-in"]).to_have_text("Buy in for $10,000")
    check_fit(tab)
    tab.press("sit-out")
    expect(tab["coach"]).to_contain_text("You sat out.")
    expect(tab["balance"]).to_have_text("$1,000")
    check_fit(tab)
    tab.deal(77)
    check_fit(tab)
    tab.press("stand")
    expect(tab["advice"]).to_contain_text("your plan calls for splitting", timeout=COACH_MS)
    check_fit(tab)
    tab.check_accessible()
    expect(tab["running-count"]).not_to_have_text("0")
    tab.press("new-shoe")
    expect(tab["running-count"]).to_have_text("0")


def test_a_readiness_test_gives_no_help_outlasts_a_reload_and_ends_in_a_report(serve, visit):
    tab = visit(serve("--stack", "9 8 7 10"))
    tab.choose(show_count=True)
    take_starter_plan(tab)
    tab["plan-buy-in"].press("Enter")
    expect(tab["next-test"]).to_contain_text("your own chips, $10,000")
    tab["start-test"].press("Enter")
    expect(tab["plan-name"]).to_have_text("Test: shoe 1 of 3")
    tab.connected().page.set_viewport_size(PHONE)
    tab.deal(5)
    for help_ in ("coach", "count"):
        expect(tab[help_]).to_be_hidden()
    expect(tab["hand"]).not_to_contain_text("16")
    expect(tab.page.locator("[aria-live=polite][role=status]")).to_contain_text("Your turn on 9 of")
    finish_round(tab)
    while not tab["typed"].count():
        tab.deal(5)
        finish_round(tab)
    tab.page.mouse.click(195, 300)
    tab.page.keyboard.press("Escape")
    tab["key-9"].click()
    expect(tab["typed"]).to_have_text("+9")
    expect(tab.reload()["typed"]).to_be_visible()
    tab.page.keyboard.type("99\n")
    expect(tab["typed"]).to_have_count(0)

    tab.page.set_viewport_size(DESKTOP)
    tab["plan"].click()
    tab["stop-test"].click()
    expect(tab["test-news"]).to_contain_text("an hour", timeout=2 * COACH_MS)
    tab["see-report"].click()
    expect(tab["report"]).to_contain_text("Not yet")
    expect(tab["mark-count"]).to_contain_text("0 of 1 right")
    expect(tab["error-cost"]).to_contain_text("an hour")
    expect(tab["drill-next"].get_by_role("link").first).to_have_attribute("href", "/train/running")
    tab.connected().check_accessible()
