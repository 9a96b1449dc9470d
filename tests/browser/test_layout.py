"""One screen: nothing scrolls, clips or overlaps, from a small phone to 4K, with the largest hands."""

import pytest
from playwright.sync_api import expect

from tests.browser.layout import SHORT, SIZES, SMALLEST_PRINT, check_layout, check_readable
from tests.browser.tab import COACH_MS, DESKTOP


@pytest.mark.parametrize(
    ("rules", "spots", "cards", "moves"),
    [
        ("classic", 1, "A 2 A 2 A A A A A 5 A A A  2 A A A A A 5 2", "hit " * 9),
        ("casino", 1, "8 A 8 6 8 8 8 8 2 3 2 2 2", "insure split split split hit hit hit"),
        (
            "classic",
            3,
            "8 9 7 6 8 9 7 10  8 8 8 8 2 3  9 9 9 9 2 3  7 7 7 7 2 3",
            ("split " * 3 + "stand " * 4) * 2 + "split " * 3,
        ),
    ],
    ids=["eleven cards", "four hands", "twelve hands"],
)
def test_the_private_table(serve, visit, rules, spots, cards, moves):
    tab = visit(serve("--rules", rules, "--stack", cards, "--bankroll", "12345"))
    tab.choose(coach_mode="Before I choose")
    tab.deal_spots(*[125] * spots)
    tab.press(*moves.split())
    tab["values"].wait_for(timeout=120_000)
    check_layout(tab, SHORT + SIZES)
    while tab.offered():
        tab.press("stand")
    check_layout(tab, SHORT + SIZES)


@pytest.mark.parametrize("coach", ["After a mistake", "Before I choose"])
def test_bots_side_bets_and_the_longest_verdict(serve, visit, coach):
    cards = "10 9 8h 6 6 7 10 6   2 9 8h 5 5 J 10 10   2 9 10 10 10"
    tab = visit(serve("--rules", "casino", "--bankroll", "12345", "--stack", cards))
    expect(tab.goto("/strategy")["chart"]).not_to_have_attribute("aria-busy", "true", timeout=COACH_MS)  # for the bots
    tab.goto("/?speed=instant").choose(bots="4", coach_mode=coach)
    tab.page.set_viewport_size({"width": 360, "height": 560})
    places = [tab.centre(circle) for circle in tab["circle"].all()]
    for spot in range(3):
        tab.select("circle", spot)
        tab.chip(500)
        for side in ("side-pairs", "side-21-3"):
            expect(tab[side]).to_have_count(max(2, spot + 1))
            tab.select(side, spot)
            tab.chip(25)
    expect(tab["deal"]).to_have_text("Deal $1,650")
    expect(tab["side-edge"]).to_contain_text("21+3", timeout=COACH_MS)
    for circle, place in zip(tab["circle"].all(), places, strict=True):  # the coach and the side circles moved none
        assert tab.centre(circle) == pytest.approx(place, abs=2)
    for moves, lesson in (("deal stand", "splitting was better"), ("stand hit", "doubling was better")):
        tab.page.set_viewport_size(DESKTOP)
        tab.press(*moves.split())
        expect(tab["advice"]).to_contain_text(lesson, timeout=COACH_MS)
        check_layout(tab, [*SHORT, *SIZES, (1100, 700)])
        check_readable(tab, SHORT + SIZES)


def test_a_long_list_of_rules_is_printed_whole_on_a_laptop_and_a_phone(serve, visit):
    tab = visit(serve("--rules", "macau"))
    for width, height in ((1280, 720), (390, 664)):
        tab.page.set_viewport_size({"width": width, "height": height})
        for rule in ("No hole card", "Early surrender"):
            expect(tab.page.locator(".print text", has_text=rule)).to_be_visible()
        assert tab.page.evaluate(SMALLEST_PRINT) >= 11


def test_the_verdict_on_a_missed_double_can_be_read_and_silence_gives_the_room_back(serve, visit):
    tab = visit(serve("--stack", "6 6 5 10 2"), viewport={"width": 360, "height": 560})
    quiet = tab["table"].bounding_box()["height"]
    tab.press("deal", "hit")
    expect(tab["advice"]).to_contain_text("doubling was better", timeout=COACH_MS)
    check_layout(tab, SHORT)
    check_readable(tab, SHORT)
    assert quiet >= 560 - 44 - 160
