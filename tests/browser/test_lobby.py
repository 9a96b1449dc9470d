"""Choosing a table, and what is special at each of the three other games."""

import re

from playwright.sync_api import expect

from engine.game.rules import PRESETS
from tests.browser.layout import SHORT, SIZES, check_layout
from tests.browser.tab import COACH_MS

PHONE = {"width": 390, "height": 664}


def choice(tab, preset):
    return tab.page.locator(f"[data-testid=table-choice][data-preset={preset}]")


def test_one_press_opens_the_lobby_and_another_sits_you_at_a_table_between_rounds(serve, visit):
    tab = visit(serve("--stack", "10 9 10 9"), viewport=PHONE)
    expect(tab["course-offer"]).to_be_visible()
    tab.press("deal")
    expect(tab["course-offer"]).to_be_hidden()
    tab["tables"].click()
    expect(tab["table-choice"]).to_have_count(len(PRESETS))
    expect(choice(tab, "classic")).to_contain_text("Costs $0.16 in every $100", timeout=COACH_MS)
    expect(choice(tab, "double-exposure")).to_contain_text(re.compile(r"Costs \$0\.9[56]"), timeout=COACH_MS)
    tab.check_accessible()
    choice(tab, "six-five").click()
    expect(tab.dialog("Tables").get_by_role("alert")).to_contain_text("Finish this round first")
    tab.page.go_back()
    expect(tab.page.get_by_role("dialog")).to_have_count(0)
    menu = tab.page.get_by_role("button", name="Menu")
    menu.click()
    expect(menu).to_have_attribute("aria-expanded", "true")
    tab.page.go_back()
    expect(menu).to_have_attribute("aria-expanded", "false")
    tab.press("stand")
    tab["tables"].click()
    choice(tab, "six-five").click()
    expect(tab["table"]).to_contain_text("Blackjack pays 6 to 5")
    expect(tab.page.get_by_role("dialog")).to_have_count(0)
    expect(tab["balance"]).to_have_text("$1,005")
    assert tab.cards() == tab.reload().cards() == []
    expect(tab["course-offer"]).to_be_hidden()
    tab["tables"].click()
    choice(tab, "free-bet").click()
    expect(tab["course-offer"]).to_have_text("New to Free Bet? Learn it")
    expect(tab["course-offer"]).to_have_attribute("href", "/learn/free-bet")
    expect(tab.page.locator(".dialog")).to_have_count(0)
    tab.page.evaluate("history.back()")  # with no dialog open, one Back leaves
    tab.page.wait_for_url("about:blank")


def test_spanish_21_names_a_rescue_and_a_bonus_and_takes_three_side_bets(serve, visit, tmp_path):
    sides = 'match_the_dealer = true\nperfect_pairs = true\ntwenty_one_plus_three = "flat"'
    (rules := tmp_path / "rules.toml").write_text(f'game = "spanish-21"\nredouble = true\n{sides}')
    tab = visit(serve("--rules", str(rules), "--stack", "2s Kh 3h 9c 4d 5d   6s 6h 7s 9d 8s"))
    tab.deal(10)
    tab.press("double")
    expect(tab["double"]).to_have_text("Redouble")
    tab.press("double")
    expect(tab.reload()["surrender"]).to_have_text("Rescue")
    expect(tab["table"]).to_contain_text("Rescue takes back $20 of your $40")
    expect(tab["hand"].locator("[data-sideways]")).to_have_count(2)
    check_layout(tab, SHORT + SIZES)
    tab.press("surrender")
    expect(tab["hand"]).to_contain_text("Rescued")
    tab.select("side-match")
    tab.chip(5)
    expect(tab["side-edge"]).to_contain_text("Match the Dealer", timeout=COACH_MS)
    check_layout(tab, SHORT + SIZES)
    tab.press("deal", "hit")
    expect(tab["table"]).to_contain_text("Spades 6-7-8 pays 3 to 1 · You win $50")
    expect(tab["table"]).to_have_attribute("data-mood", "blackjack")


def test_free_bet_shows_its_tokens_and_says_why_a_22_pushes(serve, visit):
    tab = visit(serve("--rules", "free-bet", "--bankroll", "10", "--stack", "8 6 8 10 3 9 10 6"), viewport=PHONE)
    tab.deal(10)
    expect(tab["split"]).to_have_text("Free split")
    tab.press("split")
    expect(tab.reload()["double"]).to_have_text("Free double")
    tab.press("double")
    expect(tab["table"].get_by_role("img", name="Stake $10 and 2 free bets")).to_be_visible()
    check_layout(tab, SHORT + SIZES)
    tab.press("stand")
    expect(tab["table"]).to_contain_text("Dealer’s 22 pushes")
    expect(tab["balance"]).to_have_text("$10")
    tab.page.get_by_role("button", name="How to play").click()
    costs = re.compile(r"blackjack’s chart costs \$\d\.\d\d in every \$100.*costs \$1\.0\d")  # the edge is 1.014%
    expect(tab.dialog("How to play")).to_contain_text(costs, timeout=COACH_MS)


def test_double_exposure_shows_both_cards_and_says_why_a_tie_loses(serve, visit):
    tab = visit(serve("--rules", "double-exposure", "--stack", "10 K 9 9"))
    tab.deal(10)
    assert tab.ranks("dealer") == ["King 9"]
    tab.press("stand")
    expect(tab["table"]).to_contain_text("Dealer wins ties · You lose $10")
    tab.page.get_by_role("button", name="How to play").click()
    expect(tab.dialog("How to play")).to_contain_text(re.compile("gives you.*face up.*in return.*wins ties.*tie loses"))
    expect(tab.dialog("How to play")).not_to_contain_text(re.compile("nsurance|urrender"))
