"""The chart and the hand calculator."""

import re
import struct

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


def calculate(tab):
    """Take the open square to the calculator. No other square opens until its dialog has gone."""
    tab["calculate"].click()
    expect(tab.page.locator(".q-dialog")).to_have_count(0)


def test_the_chart_is_the_published_one_prints_on_one_page_and_is_saved_as_a_picture(strategy):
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
    expect(strategy.page.locator(".chart-soft tbody th")).to_have_text([f"A,{card}" for card in range(2, 10)])
    with strategy.page.expect_download() as saving:
        strategy["save-picture"].click()
    png = saving.value.path().read_bytes()
    width, height = struct.unpack(">II", png[16:24])
    assert (saving.value.suggested_filename, png[1:4]) == ("Upcard chart - Classic.png", b"PNG")
    assert height > width >= 1000


def test_other_rules_change_the_chart_but_not_the_table(strategy):
    strategy["rules"].click()
    strategy.pick("preset", "Las Vegas Strip")
    expect(strategy["surrender"]).to_have_value("Late")
    strategy["save-rules"].click()
    expect(square(strategy, "hard-16-10")).to_have_text("Rh", timeout=COACH_MS)
    expect(strategy.page).to_have_url(re.compile("surrender=late"))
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
    expect(strategy.page).to_have_url(f"{strategy.url}/strategy")
    expect(square(strategy, "hard-16-10")).to_have_text("H")
    expect(square(ready(strategy.reload()), "hard-16-10")).to_have_text("H")
    expect(strategy.goto("/strategy?decks=99").page.get_by_role("alert").first).to_contain_text("decks")


def test_a_square_opens_by_keyboard_and_goes_to_the_calculator(strategy):
    square(strategy, "pairs-9-9").focus()
    for key in "ArrowUp", "ArrowRight", "Enter":
        strategy.page.keyboard.press(key)
    dialog = strategy.dialog("8,8 against 10")
    expect(dialog.get_by_role("listitem").first).to_contain_text("Split")
    calculate(strategy)
    expect(strategy["exactness"]).to_contain_text("A split’s value is exact if")
    assert strategy.ranks() == ["8 8"]
    expect(strategy["hand"]).to_be_in_viewport()
    square(strategy, "hard-12-4").click()
    calculate(strategy)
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
    tab["taking"].click()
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


@pytest.mark.parametrize("preset", ["classic", "spanish-21", "free-bet", "double-exposure"])
def test_every_table_of_a_chart_fits_a_small_phone_with_its_headings_and_key(server, visit, preset):
    tab = ready(visit(server, f"/strategy?preset={preset}", {"width": 390, "height": 664}))
    for part in tab["chart-part"].all() or [None]:
        if part:
            part.press("Enter")
            expect(part).to_have_attribute("aria-pressed", "true")
        for kind in filter(lambda kind: tab[f"show-{kind}"].is_visible(), ("hard", "soft", "pairs")):
            tab[f"show-{kind}"].press("Enter")
            expect(tab.page.locator(f".chart-{kind}")).to_be_visible()
            key = tab.page.get_by_role("list", name="Key").bounding_box()
            assert key["y"] + key["height"] <= tab.page.locator(".tabs").bounding_box()["y"], (part, kind)
    assert tab.page.evaluate("[scrollY, document.documentElement.scrollWidth]") == [0, 390]


def test_the_chart_and_the_calculator_know_what_each_game_adds(server, visit):
    tab = ready(visit(server, "/strategy?preset=spanish-21"))
    expect(tab["add-T"]).to_be_hidden()
    tab["chart-part"].nth(1).click()
    square(tab, "doubled-hard-16-10").click()
    expect(tab.dialog("Doubled 16 against 10").get_by_role("listitem").first).to_contain_text("Rescue")
    calculate(tab)
    expect(tab["advice"]).to_contain_text("Rescuing is best")
    for press in ("clear", "add-6", "add-8", "upcard-6"):
        tab[press].press("Enter")
    expect(tab["advice"]).to_contain_text("Standing is best")
    tab.pick("suits", "Spades")
    expect(tab["advice"]).to_contain_text("Hitting is best")

    ready(tab.goto("/strategy?preset=double-exposure"))["hole-9"].click()
    expect(tab["advice"]).to_contain_text("The dealer stands on 19")

    ready(tab.goto("/strategy?preset=free-bet"))
    for press in ("clear", "add-9", "add-8", "upcard-9"):
        tab[press].press("Enter")
    tab.pick("hands", "Into 2 hands")
    expect(tab["advice"]).to_contain_text("Standing is best")
    tab["free"].click()
    expect(tab["advice"]).to_contain_text("Hitting is best")
