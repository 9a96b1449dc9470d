"""The rules form: rules that give way, a dialog left open, and the places that a new rule reaches."""

import re

from playwright.sync_api import expect

from tests.browser.tab import COACH_MS


def save(tab):
    tab["save-rules"].click()
    expect(tab.page.get_by_role("dialog")).to_have_count(0)


def test_a_conflicting_rule_gives_way_and_an_open_dialog_keeps_another_tabs_change(server, visit):
    tab = visit(server)
    other, printed = tab.twin(), tab.page.locator(".print")
    for each in (other, tab):
        each["rules"].click()
        expect(each["charlie"]).to_be_hidden()
        each["rare"].get_by_role("button").first.click()
    tab["match_the_dealer"].check()
    expect(tab["game"]).to_have_value("Spanish 21")
    tab["match_the_dealer"].uncheck()
    expect(tab["adjusted"]).to_have_text("You took that choice back, so “Game” is now “Blackjack”.")
    tab.pick("surrender", "Early")
    expect(tab["hole_card"]).to_have_value("None")
    expect(tab["adjusted"]).to_contain_text("“Hole card” is now “None”")
    tab["min_bet"].fill("1.000")
    tab["save-rules"].click()
    expect(tab.dialog("Table rules")).to_contain_text("Minimum bet: “1.000” could mean two amounts")
    tab["min_bet"].fill("$10")
    tab["perfect_pairs"].check()
    expect(tab.dialog("Table rules")).to_contain_text("6.11% of Perfect Pairs", timeout=COACH_MS)
    tab.check_accessible()
    save(tab)

    other.pick("charlie", "5 cards")
    save(other)
    expect(printed).to_have_accessible_name(re.compile(r"\$10–\$500.*No hole card. Early surrender. 5-card Charlie"))

    other["rules"].click()
    other["original_bets_only"].check()
    tab["rules"].click()
    tab.pick("surrender", "Late")
    save(tab)
    other["save-rules"].click()
    expect(other["adjusted"]).to_contain_text(re.compile("changed while this was open.*“Surrender” is now"))
    expect(tab["table"]).to_contain_text("Late surrender")
    save(other)
    expect(printed).to_have_accessible_name(re.compile("No hole card. Original bets only. 5-card Charlie"))

    tab.page.get_by_role("button", name="How to play").click()
    expect(tab.dialog("How to play")).to_contain_text(re.compile("5-card Charlie.*Perfect pair25 to 1"))
    tab.check_accessible()
