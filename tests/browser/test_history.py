"""The history, a replay, a second try and a shoe's page, as a player meets them."""

import csv
import io
import re
import sys
from decimal import Decimal

import pytest
from playwright.sync_api import expect

from engine.game.actions import Action
from engine.game.commands import Leave
from engine.house.room import guests
from engine.house.store.database import FILE_NAME
from tests.books import query
from tests.browser.tab import COACH_MS, DESKTOP, PHONE
from tests.history import verifier
from tests.history.casino import ANN, BOB, TABLE, Casino
from tests.serving import ROOT, Server
from tests.warm_server import WarmServer

# A blackjack; 20 against a 6, which the 9 busts; and 16 against a king, with a 9 in the hole.
STACK = "As 9c Kh 7d Ts 6c Qh Td 9s Tc Kd 6s 9h"

WITHOUT_SOLVER = f"""
import sys
sys.path.insert(0, {str(ROOT)!r})
from engine.house.workers import jobs
from ui.cli import main

async def fail(*_):
    raise jobs.Unavailable

jobs.Jobs.load, jobs.Jobs.compile = fail, lambda _: None
main()
"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """Ann has 120 old rounds of her own and one with Bob, stored with no index. Newcomers get the stack."""
    folder = tmp_path_factory.mktemp("history")
    casino = Casino(folder / "data")
    casino.now = 1_600_000_000
    casino.wander(120)
    casino.share("Ts 9s Kd Th 9h 7d")
    guests.register(casino.database, BOB, "<b>Bob</b>")
    casino.wander(1, TABLE, (ANN, BOB), lambda *_: Action.STAND)
    casino.house.submit(TABLE, Leave(ANN), Leave(BOB))
    cookie, winnings = casino.cookie(ANN), casino.winnings()
    casino.database.close()
    with WarmServer(folder, "--stack", STACK) as running:
        running.cookie, running.winnings = cookie, winnings
        yield running
    assert "Traceback" not in running.output, running.output


@pytest.fixture
def ann(server, visit):
    def open_(path, viewport=DESKTOP):
        tab = visit(server, None, viewport)
        tab.page.context.add_cookies([{"name": server.cookie[0], "value": server.cookie[1], "url": server.url}])
        return tab.goto(path)

    return open_


@pytest.fixture
def player(server, visit):
    """A newcomer who has won $15, and then lost $10 by hitting 20."""
    tab = visit(server)
    tab.deal()
    tab.deal()
    tab.press("hit")
    return tab


def follow(tab, link, address):
    link.click()
    tab.page.wait_for_url(re.compile(address))
    tab.connected()


def graded(tab):
    expect(tab.page.locator("[aria-busy]")).to_have_count(0, timeout=COACH_MS)


def amount(element):
    return Decimal(re.sub("[$,+]", "", element.inner_text()).replace("−", "-"))


def exported(tab):
    response = tab.page.request.get(f"{tab.url}/history.csv")
    assert response.headers["content-type"].startswith("text/csv")
    return list(csv.DictReader(io.StringIO(response.body().decode("ascii"))))


def test_a_newcomer_has_no_history_and_cannot_see_anyone_elses(server, visit, ann):
    tab = visit(server, "/history?page=-1&period=%00&purse=%C2%B2&show=1)")
    expect(tab["nothing"]).to_contain_text("No rounds yet")
    tab.check_accessible()
    assert exported(tab) == []
    anns = ann("/history")["round"].nth(1).get_attribute("href")
    for path in (anns, f"{anns}/try/1", "/replay/x/1", f"/replay/1/{'9' * 30}", "/shoe/0", "/shoe/%27"):
        assert tab.page.request.get(server.url + path).status == 404, path


def test_rounds_show_at_once_and_the_three_parts_add_up(player):
    player.deal()  # unfinished, so no part of the history
    history = player.twin("/history")
    expect(history["round"]).to_have_count(2)
    graded(history)
    figures = {name: history[f"total-{name}"].inner_text() for name in ("result", "rounds", "blackjacks", "accuracy")}
    assert figures == {"result": "+$5", "rounds": "2", "blackjacks": "1", "accuracy": "0%"}
    edge, mistakes, luck = (amount(history[f"part-{name}"]) for name in ("edge", "mistakes", "luck"))
    assert (round(edge, 1), round(mistakes), edge + mistakes + luck) == (0, -16, 5)
    expect(history["blackjacks"]).to_contain_text("1 blackjack in 2 hands. Chance expects 0.1.")
    expect(history["records"]).to_contain_text("$15Biggest win")
    history["accounts"].click()
    expect(history["account"].locator("tbody td")).to_have_text(["+$1,000", "+$5", "−$10", "$995"])
    expect(history["worst"]).to_contain_text("10,10 against 6")
    assert [row["net"] for row in exported(history)] == ["15.00", "-10.00"]
    assert "9 of hearts" not in history.page.content()
    assert history.page.request.get(f"{history.url}/history").text().count("round-when") == 2, "sent with the page"


def test_the_costliest_mistake_opens_at_the_choice_that_made_it(serve, visit):
    tab = visit(serve("--stack", "2 5 4 10 3 8 10"))
    tab.press("deal", "hit", "hit", "hit")  # on 6, 9 and 17
    graded(tab.goto("/history"))
    follow(tab, tab["next-step"].filter(has_text="costliest"), "/replay/")
    expect(tab["hand"].locator("img")).to_have_count(4, timeout=COACH_MS)
    expect(tab["advice"]).to_contain_text("standing was better")


def test_a_page_that_never_connects_has_no_round_indexed_or_graded(serve, visit):
    server = serve("--stack", STACK)
    tab = visit(server)
    tab.deal()
    assert "round-when" not in tab.page.request.get(f"{tab.url}/history").text()
    tab.deal()  # by when any work that the fetch had started would be done
    assert query(server.data / FILE_NAME, "SELECT count(*) FROM history_rounds") == [(0,)]
    expect(tab.goto("/history")["round"]).to_have_count(1)


def test_pages_left_open_show_what_a_fresh_one_does(server, visit):
    table = visit(server)
    pages = {path: table.twin(path) for path in ("/history", "/train", "/train/ready")}
    table.deal()
    table.deal()
    table.press("hit")
    starter = table.twin("/train/ready")
    while table.offered():
        table.press("stand")
    starter["starter-plan"].click()
    expect(starter["start-test"]).to_be_visible(timeout=COACH_MS)
    expect(pages["/history"]["total-rounds"]).to_have_text("2")
    expect(pages["/history"]["total-accuracy"]).to_have_text("0%", timeout=COACH_MS)
    expect(pages["/train"]["due"]).to_have_text("1", timeout=COACH_MS)
    for path, left_open in pages.items():
        fresh = table.twin(path)
        if path == "/train":
            expect(fresh["due"]).to_have_text("1")
        expect(fresh.page.locator("[aria-busy]")).to_have_count(0)
        expect(left_open.page.locator(".page")).to_have_text(fresh.page.locator(".page").text_content())


def test_the_running_accuracy_survives_a_reload_in_the_middle_of_a_hand(server, visit):
    tab = visit(server)
    tab.deal()
    tab.deal()
    tab.press("split")
    expect(tab["accuracy"]).to_contain_text("Mistakes cost $", timeout=COACH_MS)
    before = tab["accuracy"].inner_text()
    expect(tab.reload()["accuracy"]).to_have_text(before)
    tab.press("stand", "stand")
    expect(tab["accuracy"]).to_contain_text("2 of 3 right ")
    expect(tab.reload()["accuracy"]).to_contain_text("2 of 3 right ")


def test_a_long_history_is_paged_and_filtered(server, ann):
    for viewport in (DESKTOP, PHONE):
        tab = ann("/history", viewport)
        expect(tab["page"]).to_have_text("1–10 of 121")
        graded(tab)
        expect(tab.page.locator(".plot canvas")).to_be_visible()
        assert tab.page.evaluate("document.documentElement.scrollWidth") == viewport["width"]
        tab.check_accessible()
    tab["oldest"].click()
    expect(tab["round"].locator(".round-when")).to_have_text([re.compile("round 1$")])
    rows = exported(tab)
    tab["show-doubles"].click()
    doubles = sum("double" in row["actions"] for row in rows)
    expect(tab["page"]).to_have_text(f"1–10 of {doubles}")
    expect(tab.reload()["page"]).to_have_text(f"1–10 of {doubles}")
    tab["worst"].get_by_role("button").first.click()
    expect(tab["show-doubles"]).to_have_attribute("aria-pressed", "false")
    expect(tab["round"].first).to_contain_text("cost $")
    tab["heat-blackjack"].click()
    expect(tab["chart"].locator("[data-tone=heat]").first).to_be_visible()
    tab["narrowing"].click()
    tab.pick("purse", "Your table")
    expect(tab["total-rounds"]).to_have_text("120")
    square, listed = tab["show-square"].inner_text(), tab["round"].first.get_attribute("href")
    follow(tab, tab["round"].first, "/replay/")
    tab.page.go_back()
    expect(tab.connected()["show-square"]).to_have_text(square)
    expect(tab["round"].first).to_have_attribute("href", listed)
    expect(tab["total-rounds"]).to_have_text("120")
    in_file = sum(Decimal(row["net"]) for row in rows if row["purse"] == "private")
    assert amount(tab["total-result"]) * 100 == in_file * 100 == server.winnings
    by_the_chart = tab["part-mistakes"].inner_text()
    tab.pick("standard", "Perfect play")
    expect(tab["part-mistakes"]).not_to_have_text(by_the_chart)
    tab.pick("standard", "Basic strategy")
    expect(tab["part-mistakes"]).to_have_text(by_the_chart)
    tab["period-week"].click()
    expect(tab["nothing"]).to_contain_text("No rounds in this period")


def test_a_round_is_replayed_and_tried_again_without_changing_the_record(player):
    record = [row["net"] for row in exported(player)]
    player.goto("/history")
    follow(player, player["round"].first, "/replay/")
    assert (player.ranks(), player.ranks("dealer")) == (["10 Queen"], ["6 Face-down"])
    expect(player["advice"]).to_contain_text("standing was better", timeout=COACH_MS)
    expect(player["values"]).to_contain_text("Stand")
    player.check_accessible()
    player.page.keyboard.press("End")
    expect(player["table"]).to_contain_text("You lose $10")
    assert (player.ranks(), player.ranks("dealer")) == (["10 Queen 9"], ["6 10"])
    last = int(player["table"].get_attribute("data-step"))
    for _ in range(3):
        player.page.keyboard.press("ArrowLeft")
    expect(player["table"]).to_have_attribute("data-step", str(last - 3))
    expect(player["table"]).to_contain_text("You hit")
    assert (player.ranks(), player.ranks("dealer")) == (["10 Queen"], ["6 Face-down"])
    follow(player, player["try-again"], "/try/1")
    expect(player["balance"]).to_have_count(0)
    for _ in range(2):
        assert (player.ranks(), player.offered()) == (["10 Queen"], {"hit", "stand", "double", "split"})
        player.press("stand")
        expect(player["table"]).to_contain_text("Practice only")
        player.press("deal-again")
    player.check_accessible()
    assert [row["net"] for row in exported(player)] == record
    expect(player.goto("/")["balance"]).to_have_text("$1,005")


def test_a_shared_round_replays_with_the_others_names_as_text(ann):
    tab = ann("/history")
    expect(tab["round"].first).to_contain_text("Shared table")
    follow(tab, tab["round"].first, "/replay/1/")
    expect(tab["table"]).to_contain_text("<b>Bob</b>")
    assert tab.ranks() == ["10 10"]


def test_a_shoe_keeps_its_secret_until_it_is_retired_and_then_checks_out(server, visit):
    tab = visit(server)
    follow(tab, tab.page.locator("a.shoe"), "/shoe/")
    expect(tab["verdict"]).to_have_text("Still in play")
    shown = tab["fingerprint"].inner_text()
    tab["retire"].click()
    expect(tab.page.get_by_role("alert").first).to_contain_text("No card has been dealt")
    table = tab.twin()
    table.deal()
    table.deal()
    ((secret,),) = query(server.data / FILE_NAME, "SELECT secret FROM shoes WHERE fingerprint = ?", shown)
    assert secret.hex() not in tab.reload().page.content()
    tab["retire"].click()
    expect(tab.page.get_by_role("alert").first).to_contain_text("Finish the round")
    table.press("hit")
    tab["retire"].click()
    expect(tab["verdict"]).to_have_text("Dealt as promised")
    expect(tab.connected()["set"]).to_contain_text("Ace of spades, 9 of clubs")
    cards = "images => images.map(image => image.src.match(/(..)\\.svg$/)[1])"
    order = tab.page.locator("img.card").evaluate_all(cards)
    assert len(order) == 312
    assert verifier.fault(shown, tab["secret"].inner_text(), 6, order, STACK.split()) is None
    assert tab.page.locator("[data-mine]").evaluate_all(cards) == ["As", "Kh", "Ts", "Qh", "9s"]
    tab.check_accessible()


@pytest.mark.parametrize("way", ["afresh", "delete"])
def test_erasing_asks_first_and_other_tabs_follow(player, way):
    player.choose(bots="2")
    player.deal()
    history = player.twin("/history")
    table_before = history["round"].first.get_attribute("href").split("/")[2]
    history[way].click()
    history.page.get_by_role("button", name="Cancel").click()
    expect(history["confirm"]).to_have_count(0)
    assert [row["net"] for row in exported(history)][:2] == ["15.00", "-10.00"]
    history[way].click()
    with player.page.expect_event("load"), history.page.expect_event("load"):
        history["confirm"].click()
    expect(history["nothing"]).to_contain_text("No rounds yet")
    expect(player["balance"]).to_have_text("$1,000")
    player.connected()["settings"].click()
    expect(player["bots"]).to_have_value("2" if way == "afresh" else "None")
    player.reload().choose(bots="None")
    player.deal()
    assert [row["net"] for row in exported(player)] == ["15.00"]
    table_now = history.reload()["round"].get_attribute("href").split("/")[2]
    assert (table_now == table_before) == (way == "afresh"), "a private table has its player's id"


def test_the_record_is_whole_on_a_full_disk_without_the_solver(tmp_path, visit):
    resource = pytest.importorskip("resource")
    casino = Casino(tmp_path / "data")
    casino.wander(25, choose=lambda _, prompt, __: Action.DECLINE if prompt.insurance else Action.STAND)
    (name, value), winnings = casino.cookie(ANN), casino.winnings()
    casino.database.close()
    server = Server(tmp_path, command=(sys.executable, "-c", WITHOUT_SOLVER))
    server.start().kill()  # which makes the host's key
    server.start(preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (3000, resource.RLIM_INFINITY)))
    try:
        tab = visit(server, None)
        tab.page.context.add_cookies([{"name": name, "value": value, "url": server.url}])
        assert sum(Decimal(row["net"]) for row in exported(tab)) * 100 == winnings
        expect(tab.goto("/history")["page"]).to_have_text("1–10 of 25")
        expect(tab.page.get_by_role("alert").first).to_contain_text("not graded yet")
        expect(tab["pending"]).to_have_text("")
        follow(tab, tab["round"].filter(has_text="Not graded yet").first, "/replay/")
        expect(tab["advice"]).to_contain_text("unavailable")
        for path in ("/strategy", "/train", "/train/strategy", "/train/deviations"):
            expect(tab.goto(path).page.get_by_text("unavailable").first).to_be_visible()
            expect(tab.page.locator("[aria-busy=true]")).to_have_count(0)
        tab.goto("/history")["afresh"].click()
        tab["confirm"].click()
        expect(tab["erase-problem"]).to_contain_text("disk is full")
        expect(tab["confirm"]).to_be_enabled()
    finally:
        server.kill()
    assert "kept in memory" in server.output and "Traceback" not in server.output, server.output
