"""The drills, and counting at the player's own table."""

import math
import re
import sqlite3
from contextlib import closing

from playwright.sync_api import expect

from tests.browser.published import by_the_chart, hi_lo, number
from tests.browser.tab import COACH_MS, PHONE

FLAGS = ("--stack", "10 7 6 5 6")  # 16 against a 7; the dealer turns a 5 and draws a 6


def drill(tab, path="/train/strategy?speed=instant"):
    expect(tab.goto(path)["table"]).to_have_attribute("data-phase", "deciding", timeout=COACH_MS)
    return tab


def key_in(tab, *keys):
    step = tab["table"].get_attribute("data-step")
    for key in keys:
        tab.page.keyboard.press(key)
    tab.page.wait_for_function("step => document.querySelector('.table').dataset.step !== step", arg=step)


def cards_on_show(tab):
    return tab.page.locator(".table img").evaluate_all("cards => cards.map(card => card.alt)")


def play_round(tab):
    tab.press("deal")
    stand_on_all(tab)


def stand_on_all(tab):
    while tab["table"].get_attribute("data-phase") == "deciding":
        tab.press("decline" if tab["decline"].is_visible() else "stand")


def test_looking_stores_nothing(server, visit):
    def rows():
        with closing(sqlite3.connect(server.data / "upcard.db")) as database:
            names = ("players", "memories", "best_scores", "tables", "chapters")
            return [database.execute(f"SELECT count(*) FROM {name}").fetchone() for name in names]

    before = rows()
    tab = drill(visit(server, None)).goto("/learn").goto("/learn/aim").goto("/train")
    expect(tab["drill"]).to_be_visible()
    expect(tab.page.get_by_role("main")).not_to_contain_text(re.compile(r"\b0\b|340"))
    tab.check_accessible()
    assert rows() == before


def test_the_drill_returns_to_a_table_mistake_and_the_chart_shows_progress(server, visit):
    tab = visit(server, viewport=PHONE)
    play_round(tab)
    expect(drill(tab)["table"]).to_contain_text("You missed this one at the table")
    expect(tab["hand"]).to_contain_text("16")
    tab.press("stand")
    expect(tab["advice"]).to_contain_text("Against a 7 the dealer busts only 26% of the time.")
    assert tab.offered() == {"hit"}
    tab.check_accessible()
    tab.press("hit")
    expect(tab["verdict"]).to_have_text("Coach")
    for _ in range(8):
        tab.press(by_the_chart(tab))
    expect(tab["score"]).to_have_text("Streak 8")
    expect(tab["accuracy"]).to_contain_text("8 of 9 right")
    expect(tab.goto("/train")["best-streak"]).to_have_text("8")
    expect(tab.page.locator("td[data-tone]")).not_to_have_count(0)
    assert tab.page.locator("td[data-tone]").count() in (8, 9)  # on a slow machine, the 16 has come back by now
    expect(tab.page.locator("[data-square=hard-16-7]")).to_have_attribute("data-tone", re.compile("poor|fair"))
    assert tab.page.locator("[data-square=hard-16-7]").bounding_box()["width"] > 24


def test_card_values_pass_with_one_slip_and_keep_a_best_score(server, visit):
    tab = visit(server, "/train/values?speed=instant")
    key_in(tab, "Space")
    key_in(tab, "sda"[hi_lo(cards_on_show(tab)) + 1])
    expect(tab["verdict"]).to_have_text("✗ Wrong")
    key_in(tab, "Space")
    expect(tab["coach"]).not_to_contain_text(re.compile("Wrong|counts"))
    for asked in range(2, 27):  # by mouse, and faster than a double click
        expect(tab["score"]).to_have_text(f"{asked} / 26")
        tab["option"].nth(hi_lo(cards_on_show(tab)) + 1).click(force=True)
    expect(tab["sheet"]).to_contain_text("Passed25 of 26")
    expect(tab.goto("/train")["rung-values"]).to_contain_text("Passed. Best: 25 of 26")
    tab["your-count"].click()
    tab.pick("system", "KO")
    expect(tab["rung-values"]).not_to_contain_text("Best")
    expect(tab["rung-true-count"]).to_contain_text("KO has no true count")


def test_a_dealt_round_is_counted_with_its_hole_card(server, visit):
    tab = visit(server, "/train/running")
    tab.page.evaluate("""() => new MutationObserver(() => {
        const cards = [...document.querySelectorAll('.table img')].map(card => card.alt);
        if (cards.length) window.dealt = cards;
    }).observe(document.querySelector('.table'), {subtree: true, childList: true, attributes: true})""")
    key_in(tab, "f")
    tab.phase("deciding")
    dealt = tab.page.evaluate("dealt")
    assert len(dealt) >= 8 and "Face-down card" not in dealt and not cards_on_show(tab)
    key_in(tab, "9", "Backspace", *str(hi_lo(dealt)), "Enter")
    expect(tab["verdict"]).to_have_text("✓ Right")


def test_the_tray_the_true_count_and_deviations(server, visit):
    tab = visit(server, "/train/tray?speed=instant", PHONE)
    key_in(tab, "Space")
    pile, deck = (edges.bounding_box()["height"] for edges in tab["tray"].locator(".edges").all())
    errors = [abs(number(option) - (6 - pile / deck)) for option in tab["option"].all_text_contents()]
    key_in(tab, "asdfg"[errors.index(min(errors))])
    expect(tab["verdict"]).to_have_text("✓ Right")

    key_in(tab.goto("/train/true-count?speed=instant"), "Space")
    for _ in range(12):
        running, decks = (number(tab[given].text_content()) for given in ("given-count", "given-decks"))
        key_in(tab, *str(math.floor(running / decks)), "Enter")
    expect(tab["sheet"]).to_contain_text("Perfect12 of 12")

    tab["next-rung"].click()
    expect(tab["indices"]).to_contain_text("InsuranceInsure from +3", timeout=COACH_MS)
    for size in ({"width": 360, "height": 560}, {"width": 780, "height": 304}, PHONE):
        tab.page.set_viewport_size(size)
        plays = tab["indices"].get_by_role("listitem").all()
        assert len(plays) == 18
        for play in plays:
            expect(play).to_be_in_viewport(ratio=1)
    tab.connected().press("next")
    expect(tab["table"]).to_contain_text("True count")
    assert len(tab.offered()) >= 2


def test_the_hole_card_counts_when_it_is_turned_and_a_shuffle_resets_the_count(server, visit):
    tab = visit(server)
    tab.choose(show_count=True)
    tab.deal()
    expect(tab["running-count"]).to_have_text("0")
    tab.press("stand")
    expect(tab["running-count"]).to_have_text("+2")
    tab.page.keyboard.press("k")
    expect(tab["running-count"]).to_have_text("?")
    expect(tab.reload()["running-count"]).to_have_text("?")
    tab["count"].press("Enter")
    expect(tab["running-count"]).to_have_text("+2")
    tab["rules"].click()
    tab.pick("decks", "2")
    tab["save-rules"].click()
    expect(tab["running-count"]).to_have_text("0")


def test_a_surprise_check_counts_the_bots_cards_and_hides_its_answer(server, visit):
    tab, running = visit(server), 0
    tab.choose(bots="2", show_count=True, count_checks=True)
    for _ in range(6):
        play_round(tab)
        running += hi_lo(cards_on_show(tab))
        expect(tab["running-count"]).to_have_text("?")
        if tab["typed"].count():
            break
    expect(tab.page.locator(".plate[data-bot]")).to_have_count(2)
    tab.check_accessible()
    tab.page.keyboard.type(f"{running}\n")
    expect(tab["check-verdict"]).to_contain_text("✓ Right")
    assert number(tab["running-count"].text_content()) == running


def test_the_count_overlaps_nothing_on_a_full_table(server, visit):
    tab = visit(server)
    tab.choose(bots="4", show_count=True)
    tab.deal_spots(5, 5)
    stand_on_all(tab)
    for width, height in (360, 640), (390, 844), (844, 390), (768, 1024), (1100, 700), (1440, 900), (3840, 2160):
        tab.page.set_viewport_size({"width": width, "height": height})
        overlapped = tab["count"].evaluate("""count => {
            const a = count.getBoundingClientRect();
            if (Math.min(a.width, a.height) < 44) return ['too small'];
            return [...document.querySelectorAll('.card, .pill, .plate, .pack, .message, .console')].filter(other => {
                const b = other.getBoundingClientRect();
                return Math.min(a.right, b.right) > Math.max(a.left, b.left)
                    && Math.min(a.bottom, b.bottom) > Math.max(a.top, b.top) + 1;
            }).map(other => other.className);
        }""")
        assert not overlapped, (width, height)


def test_at_spanish_21_the_drill_names_a_rescue_and_counting_is_said_to_be_blackjacks(serve, visit):
    tab = visit(serve("--rules", "spanish-21"), "/train")
    expect(tab["about-counting"]).to_contain_text("Counting is for blackjack")
    expect(tab["drill-doubled-hard"]).to_be_visible()
    expect(drill(tab, "/train/strategy?only=doubled-hard&speed=instant")["surrender"]).to_have_text("Rescue")
    assert tab.offered() == {"stand", "surrender"}
    expect(tab.goto("/train/ready")["next-test"]).to_contain_text("Counting is for blackjack")
