"""`/lab`, as a player uses it."""

import csv
import re

import pytest
from playwright.sync_api import expect

from tests.browser.tab import COACH_MS, PHONE

FLAGS = ("--rules", "shoe")


def unfold(tab, name):
    fold = tab.page.get_by_role("button", name=name)
    expect(fold).to_have_attribute("aria-expanded", "false")
    fold.press("Enter")
    expect(fold).to_have_attribute("aria-expanded", "true")


def load(tab, path):
    with tab.page.expect_file_chooser() as asking:
        tab["load-plan"].click()
    asking.value.set_files(path)


def state(tab, wanted):
    expect(tab["results"]).to_have_attribute("data-state", wanted, timeout=COACH_MS)


def run(tab):
    unfold(tab, "More settings")
    tab.pick("rounds", "10 million")
    tab["run"].click()
    state(tab, "done")
    expect(tab["status"]).to_have_text("10,000,000 rounds played")


def under_way(tab):
    expect(tab["status"]).to_have_text(re.compile(r"^[\d,]+ of 1,000,000,000 rounds"), timeout=COACH_MS)


def test_counting_beats_flat_bets_on_screen_and_in_the_download(server, visit):
    tab = visit(server, "/lab")
    run(tab)
    expect(tab["verdict"]).to_have_text(re.compile(r"This plan wins about \$\d.* an hour\."))
    expect(tab["by-count"].get_by_role("row").last).to_have_text(
        re.compile(r"\+5 or more[23]\.\d%\+[23]\.\d+%\$60\+\d+%")
    )
    for name in ("More figures", "Plots by count", "What each card is worth"):
        unfold(tab, name)
    expect(tab["plots"].locator("canvas")).to_have_count(3)
    expect(tab["indices"].get_by_role("listitem").first).to_have_text("InsuranceInsure from +3.")
    expect(tab["effects"].get_by_role("row").nth(-2)).to_contain_text("Betting correlation0.9")
    expect(tab["lab-flat-edge"]).to_have_text("−0.40%")
    counted = tab["lab-hourly"].inner_text()

    tab["compare"].click()
    tab.pick("system", "None: flat bets")
    expect(tab["needs-run"]).to_contain_text("You changed the count, which needs a new run.")
    tab["bet-0"].fill(" $25.00 ")
    tab["bet-0"].press("Enter")
    state(tab, "done")
    expect(tab["verdict"]).to_contain_text("A beats B")
    expect(tab["kept-hourly"]).to_have_text(counted)
    expect(tab["lab-risk"]).to_have_text("100%")
    expect(tab["lab-average-bet"]).to_have_text("$25")
    tab.check_accessible()

    with tab.page.expect_download() as download:
        tab["download"].click()
    rows = {(row["figure"], row["count"]): row for row in csv.DictReader(download.value.path().open())}
    assert f"+${float(rows['win_per_hour', '']['A']):.2f}" == counted
    assert float(rows["win_rate", ""]["B"]) == pytest.approx(-0.0043, abs=0.0011)  # the edge, with the cut card
    assert [rows["bet", count]["A"] for count in ("-1", "0", "1", "5", "9")] == ["5", "5", "10", "60", "60"]

    tab["compare"].click()
    expect(tab["kept-average-bet"]).to_be_hidden()
    expect(tab["lab-average-bet"]).to_have_text("$25")


def test_a_plan_is_tuned_saved_printed_and_taken_to_the_table(server, visit):
    tab = visit(server, "/lab")
    tab.pick("others", "2")
    run(tab)
    score = tab["lab-score"].inner_text()
    tab["best-ramp"].click()
    expect(tab["ramp-note"]).to_contain_text("Filled in: $5 up to $60")
    expect(tab["lab-score"]).not_to_have_text(score)
    risk = tab["lab-risk"].inner_text()
    tab["bankroll"].fill("$5,000")
    expect(tab["lab-risk"]).not_to_have_text(risk)

    tab["edit-indices"].click()
    tab["deviation"].first.get_by_role("textbox").fill("4")
    sixteen = tab["chart"].locator("[data-square=hard-16-10]")
    expect(sixteen).to_have_text("S0")
    sixteen.click()
    expect(tab["deviation"]).to_contain_text(re.compile(r"16 against 10.*At 0 it adds \$0\.\d\d in 100 rounds"))
    tab["deviation"].get_by_role("switch").press("Space")
    expect(sixteen).to_have_text("0")
    expect(tab["needs-run"]).to_contain_text("You changed the deviations")
    tab.check_accessible()
    tab.page.get_by_role("button", name="Done").click()
    expect(tab.page.locator(".q-dialog")).to_have_count(0)
    expect(tab["indices"].get_by_role("listitem")).to_have_count(17)

    other = tab.twin("/lab")
    tab["name"].fill("<b>Reno</b>")
    tab["name"].press("Enter")
    expect(other["saving"]).to_have_text("Saved.")
    other["plans"].click()
    other["new-plan"].click()
    expect(tab["bankroll"]).to_have_value("$10,000")
    other.page.close()
    tab["plans"].click()
    tab.page.get_by_role("group", name="<b>Reno</b>").get_by_role("button", name="Open").click()
    expect(tab.page.get_by_role("dialog")).to_have_count(0)

    tab.page.emulate_media(media="print")
    expect(tab["card"]).to_contain_text(re.compile(r"<b>Reno</b>.*Hi-Lo.*\$60.*Insure from \+4\."))
    expect(tab["card"]).to_be_visible()
    expect(tab["results"]).to_be_hidden()
    tab.page.emulate_media(media="screen")

    expect(tab["play-note"]).to_contain_text("these rules, 2 bots and a fresh shoe")
    tab["play-plan"].click()
    expect(tab.page).to_have_url(f"{server.url}/")
    tab.connected()["settings"].click()
    expect(tab["bots"]).to_have_value("2")
    tab.page.go_back()
    expect(tab.page.get_by_role("dialog")).to_have_count(0)
    tab.page.go_back()
    expect(tab["bankroll"]).to_have_value("$5,000")
    tab.goto("/strategy")["plan-indices"].click(timeout=COACH_MS)
    expect(tab["chart"].locator("[data-square=hard-12-3]")).to_have_text("S+2")
    expect(tab.reload()["plan-insurance"]).to_have_text("Your plan: Insure from +4.")


def test_five_decks_of_six_are_swept_with_a_side_count_and_another_game_is_not_counted(server, visit, tmp_path):
    tab = visit(server, "/lab")
    (tmp_path / "short.toml").write_text("system = hi-lo\nrules = shoe\nrounds = 200,000")
    load(tab, tmp_path / "short.toml")
    expect(tab["loaded"]).to_be_visible(timeout=COACH_MS)
    tab.pick("decks-dealt", "5 of 6 (83%)")
    tab.pick("system", "Hi-Opt II")
    expect(tab["ace-side-count"]).to_be_checked()
    expect(tab["card"]).to_contain_text(re.compile(r"83\.3% dealt.*add 2 to the running count"), timeout=COACH_MS)
    unfold(tab, "More settings")
    expect(tab["rounds"]).to_have_value("200,000")
    tab["start-sweep"].click()
    expect(tab["sweep"]).to_have_attribute("data-state", "done", timeout=COACH_MS)
    expect(tab["sweep-scores"].get_by_role("row").last).to_contain_text("5 of 6")
    tab.check_accessible()
    tab["rules"].click()
    tab.pick("preset", "Spanish 21")
    tab["save-rules"].click()
    expect(tab["uncounted"]).to_contain_text("Counting is for blackjack.")
    expect(tab["sweep"]).to_be_hidden()


def test_the_printed_card_is_one_sheet_with_every_instruction_and_no_bet_that_is_sat_out(server, visit):
    tab = visit(server, "/lab")
    tab.pick("deviations", "All of them")
    unfold(tab, "More settings")
    tab["sit-out"].fill("2")
    expect(tab["indices"].get_by_role("listitem").nth(40)).to_be_attached(timeout=COACH_MS)
    expect(tab["card"]).to_contain_text(re.compile("blackjack pays 3 to 2 · 75% dealt"))
    expect(tab["card"].get_by_role("list", name="Bets")).to_contain_text("Below +2Sit outFrom +2$20")
    for paper in ("Letter", "A4"):
        assert len(re.findall(rb"/Type\s*/Page\b", tab.page.pdf(format=paper))) == 1


def test_a_list_of_plans_left_open_follows_the_other_tabs(server, visit):
    tab = visit(server, "/lab")
    tab["name"].fill("Reno")
    tab["save-plan"].click()
    other = tab.twin("/lab")
    for each in (tab, other):
        each["plans"].click()
        expect(each["saved-plan"]).to_have_count(1)
    other["saved-plan"].get_by_role("button", name="Delete").press("Enter")
    other["confirm"].press("Enter")
    expect(tab["saved-plan"]).to_have_count(0)
    expect(tab["saving"]).to_have_text("Kept here until you open another.")


def test_a_plan_is_carried_to_another_browser_and_a_bad_file_changes_nothing(server, visit, tmp_path):
    tab = visit(server, "/lab")
    tab["name"].fill("Road trip")
    tab["bankroll"].fill("12345")
    with tab.page.expect_download(timeout=COACH_MS) as downloading:
        tab["download-plan"].click()
    assert downloading.value.suggested_filename == "road-trip.toml"

    other = visit(server, "/lab", PHONE)
    other["bankroll"].fill("777")
    (tmp_path / "picture.png").write_bytes(b"\x89PNG" * 500_000)
    load(other, tmp_path / "picture.png")
    expect(other["save-problem"]).to_have_text("Not loaded: the file is too long. The limit is 64,000 bytes.")
    expect(other["bankroll"]).to_have_value("777")
    load(other, downloading.value.path())
    other["confirm"].click(timeout=COACH_MS)
    expect(other["bankroll"]).to_have_value("$12,345")
    expect(other["loaded"]).to_be_visible()
    other["bankroll"].fill("5000")
    expect(other["loaded"]).to_be_hidden()
    expect(other.reload()["name"]).to_have_value("Road trip")


def test_on_a_phone_nonsense_is_refused_and_a_long_run_outlasts_a_reload_until_it_is_stopped(server, visit):
    tab = visit(server, "/lab", PHONE)
    unfold(tab, "More settings")
    tab.pick("system", "KO")
    expect(tab["count-4"]).to_have_value("+4")
    expect(tab["count-1"]).to_have_value("−5")
    expect(tab["rounding"]).to_be_hidden()
    tab.pick("system", "Hi-Lo")
    expect(tab["count-1"]).to_have_value("+1")
    tab["bet-2"].fill("lots")
    tab["run"].click()
    expect(tab["problem"]).to_contain_text("Step 2, bet: “lots” is not a number")
    expect(tab["bet-2"]).to_have_value("lots")
    tab["bet-2"].fill("20")
    expect(tab["problem"]).to_be_hidden()
    expect(tab["results"]).to_have_attribute("data-state", "empty")

    tab.pick("rounds", "1 billion")
    tab["run"].click()
    under_way(tab)
    expect(tab["stop"]).to_be_in_viewport()
    tab.goto("/?speed=instant").deal()
    assert tab.cards()
    under_way(tab.goto("/lab"))
    expect(tab["status"]).not_to_have_text(tab["status"].inner_text())
    tab["stop"].click()
    expect(tab["status"]).to_have_text(re.compile(r"Stopped after [1-9][\d,]+ of 1,000,000,000 rounds"))
    expect(tab["compare"]).to_be_visible()
    tab.page.wait_for_function("width => document.documentElement.scrollWidth === width", arg=PHONE["width"])
    tab.check_accessible()


def test_a_count_in_halves_can_be_keyed_in(server, visit):
    tab = visit(server, "/train", PHONE)
    tab["your-count"].click()
    tab.pick("system", "Wong Halves")
    expect(tab["tags"]).to_contain_text("+1.5")
    tab.goto("/train/true-count?speed=instant")["next"].click()
    for key in ("key-minus", "key-2", "key-half"):
        tab[key].click()
    expect(tab["typed"]).to_have_text("−2.5")
    tab["answer"].click()
    expect(tab["verdict"]).to_contain_text("✗")  # a true count is whole
