"""A display, three phones and the host, in real browsers. The server's clock moves only when a test moves it."""

import re
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.books import check_books, query
from tests.browser.layout import check_layout
from tests.browser.tab import PHONE
from tests.clocked import CLOCKED

TV = {"width": 1280, "height": 720}
MARKUP = "<img src=x>"
PLATES = """(names) => names.map((e) => ({
  name: e.textContent,
  left: e.getBoundingClientRect().left,
  size: parseFloat(getComputedStyle(e).fontSize),
  cut: e.scrollWidth > e.clientWidth || e.scrollHeight > e.clientHeight + 2,
})).sort((a, b) => a.left - b.left)"""


class Room:
    def __init__(self, server, visit):
        self.server, self.visit = server, visit
        self.display = visit(server, "/kiosk?speed=instant", TV)

    @property
    def join_path(self):
        return urlsplit(self.display["join-link"].get_attribute("href")).path + "?speed=instant"

    def phone(self, name, path=None):
        """The first three sit in seats 4, 3 and 5, so the second of them is dealt to first."""
        phone = self.visit(self.server, path or self.join_path, PHONE, has_touch=True)
        phone["name"].fill(name)
        phone["sit"].tap()
        expect(phone["sit"]).to_be_hidden()
        return phone

    def host(self, *viewport, **options):
        return self.visit(self.server, re.search(r"/host\?key=\S+", self.server.output)[0], *viewport, **options)

    def wait(self, seconds):
        self.server.request(f"/advance?seconds={seconds}")


@pytest.fixture
def room(serve, visit):
    return lambda *flags: Room(serve(*flags, command=CLOCKED), visit)


def test_three_phones_play_through_a_timeout_a_drop_and_a_restart(room):
    here = room("--stack", "10 9 5 A 10 9 6 7 9   10 10 10 9 10 8")
    display = here.display
    ann, bob, cat = (here.phone(name) for name in ("Ann", MARKUP, "李雷"))
    expect(display["seat"]).to_contain_text([MARKUP, "Ann", "李雷"])
    ann.check_accessible()
    for phone in (ann, bob, cat):
        phone.deal(10)
    ann.press("insure")
    bob.press("decline")
    expect(display["table"]).to_contain_text("Waiting for 李雷")
    here.wait(30)
    bob.phase("deciding")
    expect(bob["table"]).to_contain_text("Your turn")
    assert (ann.offered(), ann.ranks(), ann.ranks("dealer")) == (set(), ["9 9"], ["Ace Face-down"])
    display.check_accessible()

    ann.page.goto("about:blank")
    bob.press("stand")
    with display.page.expect_navigation(), cat.page.expect_navigation():
        here.server.restart()
    assert display.connected().ranks() == ["10 10", "9 9", "5 6"]
    ann.goto(here.join_path).press("stand")
    cat.connected().press("double")
    for phone, balance in ((bob, "$1,010"), (ann, "$995"), (cat, "$1,020")):
        expect(phone["balance"]).to_have_text(balance)
    expect(display["seat"].last).to_contain_text("Win $20")

    ann.deal(10)
    bob.connected().deal(10)
    here.wait(30)
    expect(display["hand"]).to_have_count(2)
    expect(cat["balance"]).to_have_text("$1,020")
    check_books(here.server.data / "upcard.db")


def test_a_night_from_start_to_podium(room):
    here = room("--stack", "10 10 10 9 10 9 6 10   10 7 10 10", "--url", "http://192.0.2.1:8080")
    display, host = here.display, here.host()
    host["night-stack"].fill("$200")
    host["night-minutes"].fill("45 min")
    host["start-night"].click()
    expect(display["standings"]).to_contain_text("45 min left")
    ann, bob, cat = (here.phone(name) for name in ("Ann", "=1+1", "Cat"))
    for phone in (ann, bob, cat):
        phone.deal(100)
    for phone in (bob, ann, cat):
        phone.press("stand")
    expect(display["standings"]).to_contain_text("1=1+1$3002Ann$2003Cat$100")
    host["guest"].filter(has_text="Cat").get_by_text("Rebuy").click()
    host["confirm"].click()
    expect(cat["balance"]).to_have_text("$300")
    host.check_accessible()

    here.wait(45 * 60)
    expect(display["table"]).to_contain_text("Last hand!")
    with display.page.expect_navigation(), ann.page.expect_navigation():
        here.server.restart()
    expect(ann.connected()["table"]).to_contain_text("Last hand!")
    ann.deal(200)
    here.wait(30)
    ann.press("stand")
    expect(display["podium"].locator(".step")).to_have_text(["Ann$4001", "=1+1$3002", "Cat$1003"])
    display.check_accessible()
    expect(host["close-night"]).to_be_visible()
    with host.connected().page.expect_download() as download:
        host["standings-csv"].click()
    assert Path(download.value.path()).read_text("utf-8-sig").splitlines() == [
        "rank,name,score,net,rebuys,rounds,final_score,tickets,raffle_prize",
        "1,Ann,400.00,200.00,0,2,,,",
        "2,'=1+1,300.00,100.00,0,1,,,",
        "3,Cat,100.00,-100.00,1,1,,,",
    ]


def test_a_double_click_draws_one_raffle_prize_and_every_screen_shows_it(room):
    here = room("--stack", "10 10 10 10 9 9")
    display, host = here.display, here.host()
    host["raffle"].check()
    host["start-night"].click()
    expect(display["standings"]).to_be_visible()
    ann, bob = here.phone("Ann"), here.phone("Bob")
    host["last-hand"].click()
    host["confirm"].click()
    expect(display["table"]).to_contain_text("Last hand!")
    for phone in (ann, bob):
        phone.deal(10)
    for phone in (bob, ann):
        phone.press("stand")
    host["draw"].dblclick()
    expect(display["raffle"]).to_have_text(re.compile("^Raffle · Prize 1(Ann|Bob)$"))
    first = display["raffle"].locator(".ticket-name").text_content()
    (second,) = {"Ann", "Bob"} - {first}
    expect(ann["raffle"]).to_have_text(f"Raffle · Prize 1{first}")
    expect(host.reload()["draw"]).to_have_text("Draw raffle prize 2")
    host["draw"].click()
    expect(bob["raffle"]).to_contain_text(f"Prize 2{second}")
    expect(display.reload()["raffle"]).to_have_text(f"Raffle · Prize 2{second}Prize 1: {first}")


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
    here = room("--stack", "10 7 10 10")
    display, host = here.display, here.host()
    host.pick("bots", "None")
    expect(host["out-of-reach"]).to_contain_text("Start Upcard with --lan")
    expect(display["welcome"]).to_contain_text("play money")
    expect(display["join-link"]).to_be_hidden()
    assert "--lan" not in display.page.content()
    display["table"].click()
    display.deal(100)
    display["hint"].click()
    expect(display["coach"]).to_contain_text(re.compile("stand", re.IGNORECASE))
    onlooker = here.visit(here.server, "/kiosk?speed=instant")
    expect(onlooker["stand"]).to_have_count(0)
    display.press("stand")
    expect(display["balance"]).to_have_text("$1,100")
    expect(display.page.locator("a[href]:visible")).to_have_count(0)
    display.page.get_by_role("button", name="How to play").click()
    display.page.get_by_role("button", name="Got it").click()
    expect(display.page.get_by_role("dialog")).to_have_count(0)
    display.check_accessible()
    here.wait(70)
    expect(display["balance"]).to_have_count(0)
    expect(display["hand"]).to_have_count(0)
    expect(display["best-stacks"]).to_contain_text("$1,100")
    assert not re.search(r"Guest|Balance|You win", display.page.locator(".frame").text_content())
    display["walk-up"].press("Enter")
    expect(display["balance"]).to_have_text("$1,000")
    host["walk_up"].uncheck()
    expect(display["balance"]).to_have_count(0)
    expect(display["walk-up"]).to_be_hidden()


def test_only_the_key_opens_the_hosts_page_and_the_host_runs_the_tables(room):
    here = room()
    display = here.display
    ann, old_path = here.phone("Ann"), here.join_path
    door = display.twin("/host")
    door.check_accessible()
    door["key"].fill("guess")
    door["key"].press("Enter")
    expect(door.page.get_by_role("alert")).to_contain_text("not the host’s key")
    door.connected()["key"].fill(re.search(r"key=(\S+)", here.server.output)[1].upper())
    door["unlock"].click()
    expect(door["host-table"]).to_have_count(1)
    expect(display.twin("/host")["host-table"]).to_have_count(0)

    host = door.connected()
    host["paused"].check()
    expect(ann["table"]).to_contain_text("paused")
    expect(ann["deal"]).to_be_hidden()
    host["paused"].uncheck()
    host["coach"].uncheck()
    expect(ann["coach"]).to_be_hidden()
    host.page.get_by_text("Rename").click()
    host["new-name"].fill("Annie")
    host["save-name"].click()
    expect(display["seat"]).to_contain_text("Annie")
    host.pick("clock", "10 seconds")
    expect(ann["notice"]).to_contain_text(["your name to “Annie”", "10 seconds"])
    check_layout(ann, [(360, 560), (640, 280)])
    ann["table-rules"].tap()
    expect(ann.dialog("This table’s rules")).to_contain_text("Blackjack pays 3 to 2")
    host["new-code"].click()
    expect(display["join-link"]).not_to_have_attribute("href", re.compile(old_path.split("?")[0]))
    assert here.server.request(old_path).status == 404
    ann.reload().phase("betting")
    host.page.get_by_text("Remove").click()
    ann.told("The host removed you")
    ann.told("$1,000 in chips is kept")
    expect(ann["table"]).to_contain_text("The host has changed the code")
    ann.goto(here.join_path)
    expect(ann["name"]).to_have_value("Annie")
    expect(ann["sit"]).to_be_visible()

    host["open-table"].click()
    expect(host["host-table"]).to_have_count(2)
    second = here.visit(here.server, host["display-link"].last.get_attribute("href"))
    assert second["join-link"].get_attribute("href") != display["join-link"].get_attribute("href")


def test_a_full_table_has_a_queue_and_stays_tidy_when_seats_split(room):
    here = room("--stack", "8 9 7 2 10 10 10 6  8 9 7 2 10 10 10 10  8 8 8 8 2 3  9 9 9 9 2 3  7 7")
    here.host()["start-night"].click()
    names = ["Alexandria", "Margaretta", "Muhammadou", "WWWWWWWWWW", "Wolfeschlegelstein 4", "Megan", "Mark", "Maria"]
    phones = [here.phone(name) for name in names]
    expect(phones[7]["table"]).to_contain_text("number 1 in the queue")
    phones[7].page.goto("about:blank")
    for number in (0, 2, 4, 6, 1, 3, 5):
        phones[number].deal(125)
        if number % 2 == 0:
            phones[number].page.close()
    for phone in (phones[5], phones[3]):
        phone.press(*["split"] * 3, *["stand"] * 4)
    phones[1].press("split")
    expect(here.display["hand"]).to_have_count(14)
    check_layout(here.display, [(1024, 768), (1280, 720), (1920, 1080), (3840, 2160), (1080, 1920)])
    for width, height in ((1024, 768), (1920, 1080)):  # the seats are in one row in the last
        here.display.page.set_viewport_size({"width": width, "height": height})
        plates = here.display["seat"].locator(".name").evaluate_all(PLATES)
        assert [plate["name"] for plate in plates if plate["cut"] and len(plate["name"]) <= 10] == []
        assert min(plate["size"] for plate in plates) >= width / 70
    assert here.display["table"].inner_text().count("20s") == 1
    check_layout(phones[3], [(360, 560), (390, 844), (844, 390)])
    on_the_phone = [plate["name"] for plate in phones[3].page.locator(".others .name").evaluate_all(PLATES)]
    assert on_the_phone == [plate["name"] for plate in plates if plate["name"] != names[3]]
    phones[1].press("stand", "stand")
    for number in (0, 2, 4, 6):
        expect(here.display["table"]).to_contain_text(f"{names[number]} to play")
        here.wait(30)
    expect(here.display["table"]).to_contain_text("Place your bets")
    check_layout(here.display, [(1280, 720), (1920, 1080)])
    check_layout(phones[1], [(360, 640), (844, 390)])
    phones[1].page.get_by_role("button", name="Menu").click()
    phones[1]["leave"].click()
    phones[7].goto(here.join_path).phase("betting")


def test_a_host_with_a_phone_runs_a_room_by_its_one_code(room):
    here = room("--url", "http://192.0.2.1:8080")
    display, host = here.display, here.host(PHONE, has_touch=True)
    host["night-title"].fill(f"Gala {MARKUP}")
    host["save-title"].click()
    expect(display["heading"]).to_have_text(f"Table 1 · Gala {MARKUP}")
    for button in ("left", "middle"):
        display["join-link"].click(button=button)
    assert display.page.locator("a[href]").count() == 1

    room_link = host["room-link"].get_attribute("href")
    screen = here.visit(here.server, host["sign"].get_attribute("href"))
    expect(screen["sign"]).to_contain_text(f"Gala {MARKUP}")
    assert (screen["join-link"].get_attribute("href"), screen["sign"].locator("li").count()) == (room_link, 3)
    assert screen.page.url.endswith(f"{urlsplit(room_link).path}/sign")  # which a browser prints in the footer
    assert len(re.findall(rb"/Type\s*/Page\b", screen.page.pdf(format="Letter"))) == 1
    screen.check_accessible()
    assert (urlsplit(display.page.url).path, len(display.page.context.pages)) == ("/kiosk", 1)
    screen.goto(host["room-display"].get_attribute("href"))
    host["open-table"].click()
    host["start-night"].click()
    ann, bob, cat = (here.phone(name, f"{urlsplit(room_link).path}?speed=instant") for name in ("Ann", "Bob", "Cat"))
    expect(screen["standings"]).to_contain_text("Cat$1,000")
    expect(screen["night"]).to_have_text("120 min left")
    assert screen["join-link"].get_attribute("href") == room_link
    screen.check_accessible()

    host["guest"].filter(has_text="Ann").get_by_text("Remove").dblclick(delay=200)
    ann.told("The host removed you")
    host["guest"].filter(has_text="Bob").get_by_test_id("move").click()
    host["move-to"].click()
    expect(bob["heading"]).to_contain_text("Table 2")
    bob.told("moved you")
    check_layout(bob, [(360, 560), (640, 280), (1280, 720), (390, 844)])
    bob.reload().phase("betting")
    expect(display["seat"]).to_have_text([re.compile("Cat")])

    host["pause-all"].check()
    for phone in (bob, cat):
        expect(phone["table"]).to_contain_text("paused")
    host["host-table"].last.get_by_role("button", name="Settings").click()
    host["host-table"].last.get_by_test_id("close-table").click()
    host["confirm"].click()
    bob.told("The host closed your table")
    expect(bob["balance"]).to_have_text("$1,000")
    bob.check_accessible()
    bob["elsewhere"].tap()
    expect(bob["heading"]).to_contain_text("Table 1")

    host["last-hand"].click()
    host["confirm"].click()
    expect(host["night-status"]).to_contain_text("Table 1 is paused")
    expect(host["confirm"]).to_have_count(0)
    assert host.page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    host.check_accessible()
    host["end-now"].click()
    host["confirm"].click()
    expect(screen["podium"]).to_contain_text("Nobody played enough to place")


def test_a_seated_guest_finds_the_way_back_and_is_never_sat_out_unawares(room):
    here = room()
    ann, bob = here.phone("Ann"), here.phone("Bob")
    expect(ann["way-back"]).to_be_hidden()
    ann.deal(10)
    ann.press("take-back", "sit-out")
    expect(ann["table"]).to_contain_text("You are sitting out")
    expect(ann["deal"]).to_be_hidden()
    ann.page.get_by_role("button", name="Deal me in").tap()
    expect(ann["deal"]).to_be_visible()
    for path in ("/history", "/?speed=instant"):
        expect(ann.goto(path)["way-back"]).to_have_text("Back to your seat at table 1")
    bob.deal(10)
    expect(ann["way-back"]).to_contain_text("waiting for you")
    check_layout(ann, [(360, 560), (390, 664)])
    ann.check_accessible()
    ann["way-back"].tap()
    expect(ann["deal"]).to_have_text(re.compile("Bet"))


def test_the_host_shuts_the_door_strikes_a_guest_and_renews_the_private_addresses(room):
    here = room("--url", "http://192.0.2.1:8080")
    host, other_host = here.host(), here.host()
    host["start-night"].click()
    ann, _ = here.phone("Rude"), here.phone("Bob")
    host["door"].check()
    expect(here.visit(here.server, here.join_path, PHONE)["table"]).to_contain_text("closed the door")
    host["guest"].filter(has_text="Rude").get_by_text("Remove").click()
    line = host["standings"].get_by_role("listitem").first
    line.get_by_text("Rename").click()
    host["new-name"].fill("Ann")
    host["save-name"].click()
    expect(here.display["standings"]).to_contain_text("Ann")
    line.get_by_text("Strike").click()
    host["confirm"].click()
    expect(here.display["standings"]).not_to_contain_text("Ann")
    expect(ann["table"]).to_contain_text("struck you")
    host.page.get_by_text("Let back in").click()
    expect(here.display["standings"]).to_contain_text("Ann")

    screen = here.visit(here.server, host["room-display"].get_attribute("href"))
    host["new-room-display"].click()
    host["confirm"].click()
    expect(screen.page.get_by_text("No such display", exact=True)).to_be_visible()
    host["new-key"].click()
    with host.page.expect_navigation():
        host["confirm"].click()
    expect(other_host.page.get_by_role("alert")).to_contain_text("not the host’s key")
    expect(host["host-table"]).to_have_count(1)


def test_the_podium_after_a_final_of_two_says_where_each_score_was_made(room):
    here = room("--stack", "10 10 10 10 10 10 10 9")
    host = here.host()
    host["raffle"].check()
    host.pick("night-final", "Top 2")
    host["start-night"].click()
    ann, bob, cat = (here.phone(name) for name in ("Ann", "Bob", "Cat"))
    host["last-hand"].click()
    host["confirm"].click()
    expect(here.display["table"]).to_contain_text("Last hand!")
    for phone, stake in ((ann, 30), (bob, 20), (cat, 5)):
        phone.deal(stake)
    for phone in (bob, ann, cat):
        phone.press("stand")
    here.wait(13)
    expect(host["night-status"]).to_contain_text("hands left")
    host["end-now"].click()
    host["confirm"].click()
    steps = ["Ann$1,000in the final1", "Bob$1,000in the final2", "Cat$1,005before the final3"]
    expect(here.display["podium"].locator(".step")).to_have_text(steps)
    for prize in "123":
        expect(host["draw"]).to_contain_text(prize)
        host["draw"].press("Enter")
    expect(cat["own-prize"]).to_contain_text("You won raffle prize")
