"""The chart and the hand calculator."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.published import CHART, UPCARDS
from tests.browser.tab import COACH_MS, PHONE

FLAGS = ("--stack", "10 7 2 5 4")  # 12 against a 7, and then a 4


@pytest.fixture
def strategy(server, visit):
    return ready(visit(server, "/strategy"))


def ready(tab):
    expect(tab["chart"]).not_to_have_attribute("aria-busy", "true", timeout=COACH_MS)
    return tab


def square(tab, key):
    return tab.page.locator(f"[data-square={key}]")


def test_the_chart_is_the_published_one_and_prints_on_one_page(strategy):
    shown = strategy.page.locator("td").evaluate_all("cells => cells.map(c => [c.dataset.square, c.textContent])")
    published = {
        f"{section}-{row}-{upcard}": code
        for section in ("hard", "soft", "pairs")
        for row, codes in CHART[section].items()
        for upcard, code in zip(UPCARDS, codes.split(), strict=True)
        if row != "21"
    }
    assert len(published) == 340 and published.items() <= dict(shown).items()
    for paper in "A4", "Letter":
        assert len(re.findall(rb"/Type\s*/Page\b", strategy.page.pdf(format=paper))) == 1
    strategy.check_accessible()


def test_other_rules_change_the_chart_but_not_the_table(strategy):
    strategy["rules"].click()
    strategy.pick("preset", "Strip")
    expect(strategy["surrender"]).to_have_value("Late")
    strategy["save-rules"].click()
    expect(square(strategy, "hard-16-10")).to_have_text("Rh")
    expect(strategy["values"].first).to_contain_text("Surrender")
    expect(square(ready(strategy.reload()), "hard-16-10")).to_have_text("Rh")
    square(strategy, "hard-16-10").click()
    expect(strategy["calculate"]).to_be_visible()
    strategy.page.emulate_media(media="print")
    expect(strategy["calculate"]).to_be_hidden()
    assert len(re.findall(rb"/Type\s*/Page\b", strategy.page.pdf())) == 1
    strategy.page.emulate_media(media="screen")
    strategy.page.keyboard.press("Escape")
    strategy["my-rules"].click()
    expect(square(strategy, "hard-16-10")).to_have_text("H")
    expect(square(ready(strategy.reload()), "hard-16-10")).to_have_text("H")
    expect(strategy.goto("/strategy?decks=99").page.get_by_role("alert").first).to_contain_text("decks")


def test_a_square_opens_by_keyboard_and_goes_to_the_calculator(strategy):
    square(strategy, "pairs-9-9").focus()
    for key in "ArrowUp", "ArrowRight", "Enter":
        strategy.page.keyboard.press(key)
    dialog = strategy.dialog("8,8 against 10")
    expect(dialog.get_by_role("listitem").first).to_contain_text("Split")
    strategy["calculate"].click()
    expect(strategy["exactness"]).to_contain_text("A split’s value is exact if")
    assert strategy.ranks() == ["8 8"]
    expect(strategy["hand"]).to_be_in_viewport()
    square(strategy, "hard-12-4").click()
    strategy["calculate"].click()
    expect(strategy["advice"]).to_contain_text("Standing is best")
    expect(strategy["hand"]).to_contain_text("12")


def test_the_hand_at_the_table_is_ringed_as_it_is_played(strategy):
    table, ringed = strategy.twin(), strategy.page.locator("td[aria-current]")
    table.deal()
    expect(ringed).to_have_attribute("data-square", "hard-12-7")
    table.press("hit")
    expect(ringed).to_have_attribute("data-square", "hard-16-7")
    strategy["calculate-mine"].click()
    expect(strategy["hand"].locator("img")).to_have_count(3)
    expect(strategy["left-5"]).to_have_text("24 left")  # the hole card is not given away
    table.press("stand")
    expect(ringed).to_have_count(0)


def test_the_calculator_on_a_phone(server, visit):
    tab = ready(visit(server, "/strategy", PHONE))
    expect(tab["values"]).to_contain_text(re.compile(r"Hit−\$53\.47Stand−\$54\.10"))  # published, for 10,6 against 10
    tab["out-5"].fill(" 6.0")
    expect(tab["left-5"]).to_have_text("18 left")
    expect(tab["advice"]).to_contain_text(re.compile("Standing is best.*The chart says hitting"))
    for typed, cause in ("25", "a 6-deck shoe has only 24"), ("lots", "not a number of cards"):
        tab["out-5"].fill(typed)
        expect(tab.page.get_by_role("alert").filter(has_text=cause)).to_be_visible()
        expect(tab["left-5"]).to_have_text("18 left")
    tab["add-K"].click()
    expect(tab.page.get_by_text("That card would bust the hand, at 26.")).to_be_visible()
    tab["put-back"].click()
    tab["upcard-A"].click()
    expect(tab["insurance-value"]).to_contain_text("−$3.88")  # 50 × (3 × 95/309 − 1)
    expect(tab["answer"].get_by_role("img")).to_have_accessible_name(re.compile(r"17 1\d\.\d%.*bust 16\.\d%"))
    assert tab.page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    tab.check_accessible()
    for press in ("clear", "add-A", "add-K"):
        tab[press].press("Enter")
    declining = "+$100.00 for certain, and declining +$103.88 on average"  # 150 × (1 − 95/309)
    expect(tab["insurance-value"]).to_contain_text(declining)
    expect(tab["answer"]).to_contain_text("if the dealer has no blackjack")
