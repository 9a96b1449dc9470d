"""`/lab`, as a player uses it."""

import csv
import re

import pytest
from playwright.sync_api import expect

from engine.house.workers.lab import MAX_RUNS
from tests.browser.tab import COACH_MS, PHONE

FLAGS = ("--rules", "shoe")
SHORT, LONG = "10 million", "1 billion"


def start(tab, rounds):
    tab["rounds"].select_option(label=rounds)
    tab["run"].click()


def run(tab):
    start(tab, SHORT)
    expect(tab["download"]).to_be_visible(timeout=COACH_MS)
    expect(tab["status"]).to_have_text("10,000,000 rounds played")


def under_way(tab):
    expect(tab["status"]).to_contain_text("of 1,000,000,000 rounds", timeout=COACH_MS)


def test_counting_beats_flat_bets_on_screen_and_in_the_download(server, visit):
    tab = visit(server, "/lab")
    run(tab)
    expect(tab["verdict"]).to_have_text(re.compile(r"This plan wins about \$\d.* an hour\."))
    expect(tab["plots"].locator("canvas")).to_have_count(3)
    expect(tab["indices"].get_by_role("listitem").first).to_have_text("InsuranceInsure from +3")
    expect(tab["effects"].get_by_role("row").last).to_contain_text("Betting correlation0.9")
    counted = tab["hourly-A"].inner_text()

    tab["compare"].click()
    tab["system"].select_option("")
    tab["bet-0"].fill(" $25.00 ")
    tab["bet-0"].press("Enter")
    expect(tab["verdict"]).to_contain_text("A beats B")
    expect(tab["download"]).to_be_visible()
    expect(tab["hourly-A"]).to_have_text(counted)
    expect(tab["ruin-B"]).to_have_text("Certain")
    expect(tab["average-bet-B"]).to_have_text("$25")
    tab.check_accessible()

    with tab.page.expect_download() as download:
        tab["download"].click()
    rows = {(row["figure"], row["count"]): row for row in csv.DictReader(download.value.path().open())}
    assert f"+${float(rows['win_per_hour', '']['A']):.2f}" == counted
    assert float(rows["win_rate", ""]["B"]) == pytest.approx(-0.0043, abs=0.0011)  # the edge, with the cut card
    assert [rows["bet", count]["A"] for count in ("-1", "0", "1", "5", "9")] == ["5", "5", "10", "60", "60"]

    tab["compare"].click()
    expect(tab["average-bet-A"]).to_have_text("$25")
    expect(tab["average-bet-B"]).to_be_hidden()


def test_on_a_phone_nonsense_is_refused_and_a_long_run_can_be_stopped(server, visit):
    tab = visit(server, "/lab", PHONE)
    for field, typed, reason in [
        ("bet-2", "lots", "Step 2, bet: “lots” is not a number"),
        ("bet-2", "5", "The ramp falls from $10 to $5 at +2"),
        ("bet-5", "$1,000", "The maximum bet is $500"),
        ("count-3", "1.5", "Step 3, count: “1.5” is not a whole number"),
        ("bankroll", "50", "A bankroll of $50 cannot cover a bet of $60"),
        ("sit-out", "−99", "from −40 to +40"),
    ]:
        before = tab[field].input_value()
        tab[field].fill(typed)
        tab["run"].click()
        expect(tab["problem"]).to_contain_text(reason)
        tab[field].fill(before)
    expect(tab["results"]).to_have_attribute("data-state", "empty")

    tab["system"].select_option("ko")
    expect(tab["count-4"]).to_have_value("+4")
    expect(tab["count-1"]).to_have_value("−5")
    expect(tab["deviations"]).to_be_hidden()
    start(tab, LONG)
    under_way(tab)
    expect(tab["problem"]).to_be_hidden()
    expect(tab["stop"]).to_be_in_viewport()
    expect(tab["status"]).not_to_have_text(tab["status"].inner_text())
    tab["stop"].click()
    expect(tab["status"]).to_have_text(re.compile(r"Stopped after [1-9][\d,]+ rounds"))
    expect(tab["download"]).to_be_visible()
    assert tab.page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    tab.check_accessible()


def test_a_full_lab_still_deals_at_the_table_and_a_closed_page_frees_its_place(server, visit):
    last = visit(server, "/lab")
    busy = [last.twin("/lab") for _ in range(MAX_RUNS)]
    for tab in busy:
        start(tab, LONG)
        under_way(tab)
    start(last, LONG)
    expect(last["problem"]).to_contain_text("The lab is busy")

    table = last.twin()
    table.deal()
    assert table.cards()

    busy[0].page.close()
    table.reload()  # by its end the server has seen the other page go
    start(last, LONG)
    under_way(last)
