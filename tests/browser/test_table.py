"""Journeys at the private table."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.tab import PHONE

FLAGS = ("--stack", "2s 9h 3s Qd 2d 2c 4h 8s")


def test_a_newcomer_lands_ready_to_deal_and_plays_a_hand(server, visit):
    tab = visit(server)
    expect(tab["balance"]).to_have_text("$1,000")
    expect(tab["table"]).to_contain_text("Set deal")
    tab.check_accessible()
    tab["deal"].click()
    tab.phase("deciding")
    assert tab.cards("dealer") == [["9 of hearts", "Face-down card"]]
    assert (tab.cards(), tab.offered()) == ([["2 of spades", "3 of spades"]], {"hit", "stand", "double"})
    tab.check_accessible()
    tab.press("hit", "hit", "hit", "hit")
    assert (tab.ranks(), tab.ranks("dealer"), tab.offered()) == (["2 3 2 2 4 8"], ["9 Queen"], set())
    expect(tab["balance"]).to_have_text("$1,005")
    expect(tab.page.locator("[aria-live=polite]")).to_contain_text("Dealer: Queen of diamonds. 19. You win $5.")
    tab.check_accessible()


def test_a_bad_bet_is_refused_with_its_reason_and_nothing_moves(serve, visit):
    tab = visit(serve("--bankroll", "300"))
    step = tab["table"].get_attribute("data-step")
    reasons = {"0": "more than", "-10": "negative", "7.3": "cents", "NaN": "not a number", "<b>ten": "“<b>ten”"}
    for typed, reason in (reasons | {"4": "minimum", "501": "maximum", "301": "balance is $300", "": "Enter"}).items():
        tab["bet-amount"].fill(typed)
        tab["bet-amount"].press("Enter")
        expect(tab.page.get_by_role("alert")).to_contain_text(reason)
    expect(tab["balance"]).to_have_text("$300")
    assert (tab.cards(), tab["table"].get_attribute("data-step")) == ([], step)


def test_split_double_insurance_even_money_and_surrender(serve, visit):
    cards = "8 6 8 10 8 10 3 9 10 K   10 A 9 K   A A K 5   10 10 6 9"
    tab = visit(serve("--rules", "strip", "--stack", cards))
    tab.deal(10)
    tab.press("split", "split", "double", "stand", "stand")
    assert tab.ranks() == ["8 3 10", "8 9", "8 10"]
    expect(tab["balance"]).to_have_text("$1,040")
    expect(tab["bet-amount"]).to_have_value("10")
    tab.deal(5)
    assert tab.offered() == {"insure", "decline"}
    tab.press("insure")
    expect(tab["balance"]).to_have_text("$1,040")
    tab.deal(25)
    assert tab.offered() == {"even-money", "decline"}
    tab.press("even-money")
    tab.deal(7)
    tab.press("surrender")
    expect(tab["balance"]).to_have_text("$1,061.50")


@pytest.mark.parametrize("speed", ["instant", "fast"])
def test_split_hands_lie_in_order_and_leave_nothing_behind_in_later_rounds(serve, visit, speed):
    cards = "8 10 8 10 8 2 3 4   9 10 9 10 5 9 6 7   K 10 Q 10"
    tab = visit(serve("--stack", cards), f"/?speed={speed}")
    tab.deal()
    tab.press("split", "split", "stand", "stand", "stand")
    assert tab.ranks() == ["8 3", "8 4", "8 2"]
    tab.deal()
    tab.press("split", "stand", "split")
    assert tab.ranks() == ["9 5", "9 6", "9 7"]
    tab.press("stand", "stand")
    tab.deal()
    assert tab.ranks() == ["King Queen"]
    expect(tab["table"].locator("img")).to_have_count(4)
    expect(tab["table"].locator(".cell:visible")).to_have_count(1)


def test_out_of_chips_offers_a_new_bankroll(serve, visit):
    tab = visit(serve("--bankroll", "14", "--stack", "6 10 5 10"))
    tab.deal(10)
    expect(tab["table"]).to_contain_text("Not enough chips to double")
    tab.press("stand", "rebuy")
    expect(tab["balance"]).to_have_text("$18")
    expect(tab["deal"]).to_be_enabled()


@pytest.mark.parametrize("card_comes_between", [False, True])
def test_a_double_click_acts_once(server, visit, card_comes_between):
    tab = visit(server).with_a_clock()
    tab.deal()
    for _ in range(2):
        tab.page.mouse.click(*tab.centre(tab["hit"]))
        if card_comes_between:
            expect(tab["hand"].locator("img")).to_have_count(3)
    expect(tab["hand"].locator("img")).to_have_count(3)
    tab.press("stand")
    assert tab.ranks() == ["2 3 2"]


def test_a_held_key_acts_once(server, visit):
    tab = visit(server)
    tab.deal()
    for _ in range(4):
        tab.page.keyboard.down("h")
        expect(tab["hand"].locator("img")).to_have_count(3)
    tab.page.keyboard.up("h")
    tab.press("stand")
    assert tab.ranks() == ["2 3 2"]


def test_two_tabs_are_one_game_and_another_browser_is_its_own(server, visit):
    tab, stranger = visit(server), visit(server)
    twin = tab.twin()
    tab.deal(50)
    twin.press("hit")
    expect(tab["hand"].locator("img")).to_have_count(3)
    expect(twin["balance"]).to_have_text("$950")
    expect(stranger["balance"]).to_have_text("$1,000")
    assert stranger.cards() == []


def test_the_page_comes_back_by_itself_to_the_same_hand_after_kill_9(serve, visit):
    server = serve(*FLAGS)
    tab = visit(server)
    tab.deal(50)
    tab.press("hit")
    with tab.page.expect_navigation():
        server.restart()
    assert (tab.connected().ranks(), tab.ranks("dealer")) == (["2 3 2"], ["9 Face-down"])
    tab.press("stand")
    expect(tab.reload()["balance"]).to_have_text("$950")


def test_changing_the_rules_starts_a_new_shoe_and_changes_the_felt_and_the_lesson(server, visit):
    tab = visit(server)
    shoe = tab.page.locator(".shoe").get_attribute("href")
    tab["rules"].click()
    tab["rare"].get_by_role("button").first.click()
    tab.pick("preset", "European")
    tab.pick("surrender", "Late")
    expect(tab["adjusted"]).to_contain_text("peek")
    expect(tab["hole_card"]).to_have_value("Dealer peeks")
    tab.pick("hole_card", "None")
    expect(tab["surrender"].last).not_to_have_value("Late")
    tab.pick("blackjack_pays", "6 to 5")
    tab["min_bet"].fill("$25")
    expect(tab["preset"]).to_have_value("House rules")
    tab.check_accessible()
    tab["save-rules"].click()
    expect(tab["table"]).to_contain_text(re.compile("Blackjack pays 6 to 5.*\\$25–\\$500.*No hole card"))
    expect(tab["bet-amount"]).to_have_value("25")
    assert tab.page.locator(".shoe").get_attribute("href") != shoe
    tab.reload().page.get_by_role("button", name="How to play").click()
    expect(tab.dialog("How to play")).to_contain_text(re.compile("wins \\$12.*hard 9–11"))
    tab.check_accessible()


def test_the_gallery_has_the_whole_deck_and_choices_are_remembered(server, visit):
    tab = visit(server, "/cards", PHONE)
    pictures = tab.page.locator(".gallery img")
    assert len(set(pictures.evaluate_all("images => images.map(image => image.alt)"))) == 52
    tab["face-four-colour"].click()
    tab["back-navy"].click()
    tab.pick("speed", "Instant")
    tab["sound"].uncheck()
    expect(tab.page.locator(".frame")).to_have_attribute("data-sound", "off")
    tab.check_accessible()
    tab.goto("/").deal()
    sources = tab["dealer"].locator("img").evaluate_all("images => images.map(image => image.src)")
    assert [source.split("/cards/")[1] for source in sources] == ["four-colour/9h.svg", "backs/navy.svg"]
    expect(tab.page.locator(".frame")).to_have_attribute("data-speed", "instant")
    expect(tab.page.get_by_role("button", name="Sound")).to_have_attribute("aria-pressed", "false")


WATCH = """() => {
  window.seen = { animated: [], blank: [], story: [] };
  const find = (id) => document.querySelector(`[data-testid=${id}]`);
  addEventListener("animationstart", (e) => e.target.alt && seen.animated.push(`${e.animationName} ${e.target.alt}`));
  new MutationObserver(() => {
    for (const image of document.images) if (!image.complete || !image.naturalWidth) seen.blank.push(image.alt);
    const now = `${find("table").querySelectorAll("img:not([alt^=Face])").length} ${find("balance").textContent}`;
    if (seen.story.at(-1) !== now) seen.story.push(now);
  }).observe(document.body, { subtree: true, childList: true, attributes: true, characterData: true });
}"""


def test_at_dealing_pace_each_card_moves_once_none_is_blank_and_the_balance_comes_last(serve, visit):
    tab = visit(serve("--stack", "8s 6h 8d Td 9c 7c Kh"), "/?speed=normal")
    asked = []
    tab.page.on("request", lambda request: asked.append(request.url))
    tab.page.evaluate(WATCH)
    tab.press("deal", "split", "stand", "stand")
    seen = tab.page.evaluate("seen")
    assert [card.rsplit(" of ")[0] for card in seen["animated"]] == [
        *("deal 8", "deal 6", "deal 8", "deal Face-down card", "part 8", "deal 9", "deal 7", "flip 10", "deal King")
    ]
    assert (seen["blank"], [url for url in asked if "/cards/" in url]) == ([], [])
    assert seen["story"][-3:] == ["7 $990", "7 $1,000", "7 $1,010"]


def test_a_press_skips_ahead_and_reduced_motion_is_honoured(server, visit):
    tab = visit(server, "/?speed=relaxed", reduced_motion="reduce")
    tab.page.evaluate(WATCH)
    tab.page.evaluate("""() => new MutationObserver(() => document.querySelector("[data-phase=dealing]")?.click())
        .observe(document.body, { subtree: true, attributeFilter: ["data-phase"] })""")
    tab.press("deal")
    seen = tab.page.evaluate("seen")
    assert (seen["animated"], seen["story"][-2:]) == ([], ["1 $995", "3 $995"])
