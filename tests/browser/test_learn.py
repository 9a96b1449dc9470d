"""The course, as a newcomer takes it on a small phone."""

import re

from playwright.sync_api import expect

from tests.browser.published import by_the_chart
from tests.browser.tab import COACH_MS

SMALL_PHONE = {"width": 390, "height": 664}
PRESS_THE_FIRST_BUTTON = """() => {
  document.querySelector(".actions button:enabled")?.click();
  return document.querySelector("[data-testid=to-practise]");
}"""


def opened(tab, chapter):
    expect(tab.goto(f"/learn/{chapter}?speed=instant")["next"]).to_be_enabled(timeout=COACH_MS)
    return tab


def follow_the_coach(tab, last_button):
    """Press whatever is lit, until the button that ends the hands."""
    while not (tab["next"].is_visible() and last_button in tab["next"].inner_text()):
        (move,) = tab.offered() or {"next"}
        if move != "next":
            expect(tab["advice"]).to_be_in_viewport(ratio=1)
        tab.press(move)


def answer(tab, hands):
    for _ in range(hands):
        tab.phase("deciding")
        tab.press("decline" if tab["decline"].is_visible() else by_the_chart(tab))
    tab.phase("waiting")


def test_the_table_offers_the_course_until_a_chapter_is_done_and_no_chips_are_at_risk(server, visit):
    tab = visit(server, viewport=SMALL_PHONE)
    tab["course-offer"].click()
    expect(tab["sheet"]).to_contain_text("closer to 21")
    opened(tab, "aim").check_accessible()
    tab.press("next", "stand", "next", "hit")
    expect(tab.goto("/learn")["continue"]).to_have_text("Carry on")
    expect(tab.goto("/learn/aim?speed=instant")["advice"]).to_contain_text("That makes 12")
    follow_the_coach(tab, "Next: The dealer")
    tab.check_accessible()
    expect(tab.goto("/learn")["hero"]).to_contain_text("The dealer, and blackjack")
    expect(tab.goto("/")["balance"]).to_have_text("$1,000")
    expect(tab["course-offer"]).to_be_hidden()


def test_a_rule_is_taught_drilled_and_priced(server, visit):
    tab = opened(visit(server, None, SMALL_PHONE), "rule-1")
    expect(tab["sheet"]).to_contain_text("Stand on 13 to 16 against 2 to 6")
    tab.check_accessible()
    tab.press("next", "hit")
    expect(tab["advice"]).to_contain_text("Stand on 13 to 16 against 2 to 6. Hitting here gives away $")
    cards = tab.cards()
    tab.reload().phase("deciding")
    assert (tab.cards(), tab.offered()) == (cards, {"stand"})
    answer(tab, 5)
    tab.page.wait_for_url(re.compile("ended"))
    expect(tab.reload()["sheet"]).to_contain_text("4 of 5 right")
    expect(tab["costs"]).to_contain_text(re.compile(r"Copying the dealer\$5\.68You, now\$2\.\d\d"), timeout=COACH_MS)
    cost = tab["cost"].inner_text()
    tab.check_accessible()
    expect(tab.goto("/learn")["cost"]).to_contain_text(cost)
    expect(tab["continue"]).to_have_attribute("href", "/learn/rule-2")
    tab.check_accessible()


def test_the_last_test_says_what_to_practise_or_that_you_are_ready(server, visit):
    tab = visit(server, None, SMALL_PHONE)
    opened(tab, "test").press("next")
    tab.page.wait_for_function(PRESS_THE_FIRST_BUTTON, timeout=COACH_MS)
    expect(tab["to-practise"].get_by_role("link").first).to_contain_text("Never take insurance")
    expect(tab["next"]).to_contain_text("Practise: Double, split and insurance")
    opened(tab, "test").press("next")
    answer(tab, 20)
    expect(tab["sheet"]).to_contain_text("You are ready for a table")
    tab["next"].press("Enter")
    expect(tab["bring"]).to_have_text("Bring $350", timeout=COACH_MS)
    expect(tab["table-cost"].last).to_have_text(re.compile(r"\$1\.9\d"), timeout=COACH_MS)  # published: 1.36 more
    tab.connected().check_accessible()
    tab["next"].click()
    expect(tab["hero"]).to_contain_text("Course complete")
    expect(tab.goto("/?speed=instant")["daily-offer"]).to_have_attribute("href", "/daily")
    expect(tab.page.locator(".tray")).to_have_css("visibility", "hidden")
    tab.check_accessible()
    tab.press("deal")
    expect(tab["daily-offer"]).to_be_hidden()


def test_another_game_ends_with_what_blackjacks_chart_costs_there(server, visit):
    tab = opened(visit(server, None, SMALL_PHONE), "free-bet")
    expect(tab["sheet"]).to_contain_text("Free doubles and splits")
    tab["next"].press("Enter")
    expect(tab["sheet"]).to_contain_text("22 pushes")
    follow_the_coach(tab, "What does it cost?")
    tab["next"].press("Enter")
    expect(tab["costs"]).to_contain_text(re.compile(r"blackjack’s chart\$[2-9].*its own chart\$1\.0"), timeout=COACH_MS)
