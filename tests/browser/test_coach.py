"""The coach at the table."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.tab import COACH_MS

FLAGS = ("--stack", "10 7 6 10   6 6 5 10 9 10")


def test_by_default_it_speaks_only_after_a_mistake_or_when_asked(server, visit):
    tab = visit(server)
    tab.deal(25)
    expect(tab["values"]).to_be_hidden()
    tab.press("stand")
    said = re.compile(r"Standing cost \$1\.\d\d.* Against a 7 the dealer busts only 26% of the time\.")
    expect(tab["advice"]).to_have_text(said, timeout=COACH_MS)
    expect(tab["broken-rule"]).to_contain_text("Rule of thumb: hit on 16 or less")
    tab.deal(25)
    tab.page.keyboard.press("?")
    expect(tab["advice"]).to_contain_text("Doubling is best")
    tab.check_accessible()
    tab.press("double")
    expect(tab["accuracy"]).to_contain_text(re.compile(r"1 of 2 right · mistakes cost \$1\.\d\d"))
    expect(tab["advice"]).to_be_empty()


def test_it_can_show_each_value_first_or_be_turned_off(server, visit):
    tab = visit(server)
    tab.choose(coach_mode="Before I choose")
    tab.deal(100)
    # 10, 6 against a 7 in six decks is worth about −0.41 to hit and −0.48 to stand.
    expect(tab["values"]).to_have_text(re.compile(r"Hit−\$4[01]\.\d\dStand−\$4[78]\.\d\dDouble"), timeout=COACH_MS)
    tab.choose(coach_mode="Off")
    expect(tab["coach"]).to_be_hidden()


@pytest.mark.parametrize(("standard", "tally"), [("Basic strategy", "1 of 1 right"), ("Perfect play", "Mistakes cost")])
def test_following_the_chart_is_a_mistake_only_against_perfect_play(serve, visit, standard, tally):
    """The chart stands on 12 against a 4, but a ten and a two is better hit: the best-known exception."""
    tab = visit(serve("--stack", "10 4 2 10 10"))
    tab.choose(standard=standard)
    tab.deal(500)
    tab.page.keyboard.press("?")
    expect(tab["values"]).to_contain_text("Hit", timeout=COACH_MS)
    tab.press("stand")
    expect(tab["accuracy"]).to_have_text(re.compile(f"^{tally}"))


def test_the_house_edge_follows_the_rules_dialog(server, visit):
    tab = visit(server)
    tab["rules"].click()
    expect(tab["house-edge"]).to_have_text("House edge 0.157%", timeout=COACH_MS)
    tab.pick("preset", "Atlantic City shoe")
    expect(tab["house-edge"]).to_have_text("House edge 0.403%")
    tab["dealer_hits_soft_17"].check()
    expect(tab["house-edge"]).to_have_text("House edge 0.615%")


def test_play_does_not_wait_for_the_very_first_compile(serve, visit, monkeypatch, tmp_path):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "empty"))
    tab = visit(serve(*FLAGS, cold=True))
    tab.deal()
    tab.page.keyboard.press("?")
    expect(tab["advice"]).to_contain_text("warming up")
    tab.press("stand")
    expect(tab["balance"]).to_have_text("$990")
