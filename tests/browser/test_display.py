"""A table's display: idle, with a passer-by playing at it, and full."""

import re

from playwright.sync_api import expect

from tests.books import query
from tests.browser.layout import check_layout
from tests.browser.tab import COACH_MS
from tests.cookies import cookie
from tests.house.casino import PLAYERS, Casino, act, bet

NAMES = ["Alexandria", "Margaretta", "Muhammadou", "WWWWWWWWWW", "Wolfeschlegelstein 4", "Megan", "Mark", "Maria"]
PLATES = """(names) => names.map((e) => ({
  name: e.textContent,
  left: e.getBoundingClientRect().left,
  size: parseFloat(getComputedStyle(e).fontSize),
  cut: e.scrollWidth > e.clientWidth || e.scrollHeight > e.clientHeight + 2,
})).sort((a, b) => a.left - b.left)"""


def test_bots_play_to_an_empty_room_store_nothing_and_give_way(room):
    here = room()
    display, database = here.display, here.server.data / "upcard.db"
    expect(display["seat"].filter(has_text="Bot")).to_have_count(4)
    for _ in range(2):
        expect(display["table"]).not_to_have_attribute("data-step", display["table"].get_attribute("data-step"))
    expect(display["hand"].first).to_be_visible()
    display.check_accessible()
    assert query(database, "SELECT kind FROM events") == [("shoe",)]
    here.phone("Ann")
    expect(display["seat"]).to_have_text([re.compile("Ann")])


def test_a_walk_up_guest_plays_at_the_screen_and_leaves_nothing_behind(room):
    here = room("--stack", "10 7 10 10", "--rules", "casino")
    display, host = here.display, here.host()
    host.pick("bots", "None")
    expect(host["out-of-reach"]).to_contain_text("Start Upcard with --lan")
    expect(display["welcome"]).to_contain_text("play money")
    expect(display["join-link"]).to_be_hidden()
    assert "--lan" not in display.page.content()
    expect(display["seat"]).to_have_count(0)
    display["table"].click()
    display.deal(100)
    display["hint"].click()
    expect(display["coach"]).to_contain_text(re.compile("stand", re.IGNORECASE), timeout=COACH_MS)
    onlooker = here.visit(here.server, "/kiosk?speed=instant")
    expect(onlooker["stand"]).to_have_count(0)
    display.press("stand")
    expect(display["balance"]).to_have_text("$1,100")
    check_layout(display, [(360, 560), (768, 1024), (1440, 900)])
    expect(display.page.locator("a[href]:visible")).to_have_count(0)
    display.page.get_by_role("button", name="How to play").click()
    display.page.get_by_role("button", name="Got it").click()
    expect(display.page.get_by_role("dialog")).to_have_count(0)
    display.check_accessible()
    here.run_clock(70, once="You win $100")
    expect(display["balance"]).to_have_count(0)
    expect(display["hand"]).to_have_count(0)
    expect(display["best-stacks"]).to_contain_text("$1,100")
    expect(display.page.locator(".frame")).not_to_contain_text(re.compile("Guest|Balance|You win"))
    expect(display["walk-up"]).to_be_visible()
    display["walk-up"].press("Enter")
    expect(display["balance"]).to_have_text("$1,000")
    host["walk_up"].uncheck()
    expect(display["balance"]).to_have_count(0)
    expect(display["walk-up"]).to_be_hidden()


def full_table(folder):
    """Store a night's table of seven and a queue of one. Two seats have four hands, and the third has just split."""
    casino = Casino(folder, "8 9 7 2 10 10 10 6  8 9 7 2 10 10 10 10  8 8 8 8 2 3  9 9 9 9 2 3  7 7")
    casino.start_night("1000")
    shared = casino.floor.first_table()
    for player, name in zip(PLAYERS, NAMES, strict=False):
        casino.join(shared, player, name)
    visits = [casino.visit(player, shared) for player in PLAYERS[:7]]
    for visit in visits:
        bet(visit, "125")
    for visit in (visits[5], visits[3]):
        act(visit, "split " * 3 + "stand " * 4)
    act(visits[1], "split")
    cookies = cookie(casino.database, PLAYERS[3]), cookie(casino.database, PLAYERS[1])
    casino.close()
    return cookies


def test_a_full_table_stays_tidy_when_seats_split(room, tmp_path):
    cookies = full_table(tmp_path / "full")
    here = room("--data", str(tmp_path / "full"))
    display, (four_hands, two_hands) = here.display, map(here.phone_with, cookies)
    expect(display["hand"]).to_have_count(14)
    expect(display["table"]).to_contain_text("Full · 1 waiting")
    check_layout(display, [(1024, 768), (1280, 720), (1920, 1080), (3840, 2160), (1080, 1920)])
    for width, height in ((1024, 768), (1920, 1080)):  # the seats are in one row in the last
        display.page.set_viewport_size({"width": width, "height": height})
        plates = display["seat"].locator(".name").evaluate_all(PLATES)
        assert [plate["name"] for plate in plates if plate["cut"] and len(plate["name"]) <= 10] == []
        assert min(plate["size"] for plate in plates) >= width / 70
    expect(display["table"].get_by_text("20s").filter(visible=True)).to_have_count(1)
    expect(four_hands["hand"]).to_have_count(4)
    check_layout(four_hands, [(360, 560), (390, 844), (844, 390)])
    on_the_phone = [plate["name"] for plate in four_hands.page.locator(".others .name").evaluate_all(PLATES)]
    assert on_the_phone == [plate["name"] for plate in plates if plate["name"] != NAMES[3]]
    four_hands.page.close()

    two_hands.press("stand", "stand")
    for name in NAMES[0:7:2]:
        here.run_clock(30, once=f"{name} to play · 20s")
    expect(display["table"]).to_contain_text("Place your bets")
    check_layout(display, [(1280, 720), (1920, 1080)])
    two_hands.phase("betting")
    check_layout(two_hands, [(360, 640), (844, 390)])
    two_hands.page.get_by_role("button", name="Menu").click()
    two_hands["leave"].click()
    expect(display["seat"].filter(has_text="Maria")).to_be_visible()
