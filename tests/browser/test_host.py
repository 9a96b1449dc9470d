"""The host's page: its key, its tables, the room's code, and what it can do about a guest."""

import re
from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.browser.layout import check_layout
from tests.browser.room import MARKUP, answer, rename, start_night
from tests.browser.tab import PHONE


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
    rename(host, host["guest"], "Annie")
    expect(display["seat"]).to_contain_text(["Annie"])
    host.pick("clock", "10 seconds")
    ann.told("your name to “Annie”")
    ann.told("10 seconds")
    check_layout(ann, [(360, 560), (640, 280)])
    ann["table-rules"].tap()
    expect(ann.dialog("This table’s rules")).to_contain_text("Blackjack pays 3 to 2")
    host["new-code"].click()
    expect(display["join-link"]).not_to_have_attribute("href", re.compile(old_path.split("?")[0]))
    assert here.server.request(old_path).status == 404
    ann.reload().phase("betting")
    host["guest"].get_by_text("Remove").click()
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
    expect(host["host-table"]).to_have_count(2)
    host["raffle"].check()
    host.pick("night-final", "Top 2")
    start_night(host)
    expect(screen["room"]).to_contain_text("Final table for the top 2, 5 hands · Raffle")
    ann, bob, cat = (here.phone(name, f"{urlsplit(room_link).path}?speed=instant") for name in ("Ann", "Bob", "Cat"))
    expect(screen["standings"]).to_contain_text("Cat$1,000")
    expect(screen["night"]).to_have_text("120 min left")
    assert screen["join-link"].get_attribute("href") == room_link
    screen.check_accessible()

    expect(host["guest"]).to_have_count(3)
    host["guest"].filter(has_text="Ann").get_by_text("Remove").dblclick(delay=200)
    ann.told("The host removed you")
    host["guest"].filter(has_text="Bob").get_by_test_id("move").click()
    answer(host, "move-to")
    expect(bob["heading"]).to_contain_text("Table 2")
    bob.told("moved you")
    bob.phase("betting")
    check_layout(bob, [(360, 560), (640, 280), (1280, 720), (390, 844)])
    bob.reload().phase("betting")
    expect(display["seat"]).to_have_text([re.compile("Cat")])

    host["pause-all"].check()
    for phone in (bob, cat):
        expect(phone["table"]).to_contain_text("paused")
    host["host-table"].last.get_by_role("button", name="Settings").click()
    host["host-table"].last.get_by_test_id("close-table").click()
    answer(host)
    bob.told("The host closed your table")
    expect(bob["balance"]).to_have_text("$1,000")
    bob.check_accessible()
    bob["elsewhere"].tap()
    expect(bob["heading"]).to_contain_text("Table 1")

    host["last-hand"].click()
    answer(host)
    expect(host["night-status"]).to_contain_text("Table 1 is paused")
    assert host.page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    host.check_accessible()
    host["end-now"].click()
    answer(host)
    expect(screen["podium"]).to_contain_text("Nobody played enough to place")


def test_the_host_shuts_the_door_strikes_a_guest_and_renews_the_private_addresses(room):
    here = room("--url", "http://192.0.2.1:8080")
    host, other_host = here.host(), here.host()
    start_night(host)
    ann = here.phone("Rude")
    host["door"].check()
    expect(here.display["table"]).to_contain_text("Closed to new guests")
    expect(here.display["table"]).not_to_contain_text("Scan to play")
    check_layout(here.display, [(1024, 768), (1080, 1920), (1280, 720)])
    expect(here.visit(here.server, here.join_path, PHONE)["table"]).to_contain_text("closed the door")
    host["guest"].filter(has_text="Rude").get_by_text("Remove").click()
    line = host["standings"].get_by_role("listitem")
    rename(host, line, "Ann")
    expect(here.display["standings"]).to_contain_text("Ann")
    line.get_by_text("Strike").click()
    answer(host)
    expect(here.display["standings"]).not_to_contain_text("Ann")
    expect(ann["table"]).to_contain_text("struck you")
    host.page.get_by_text("Let back in").click()
    expect(here.display["standings"]).to_contain_text("Ann")

    screen = here.visit(here.server, host["room-display"].get_attribute("href"))
    host["new-room-display"].click()
    answer(host)
    expect(screen.page.get_by_text("No such display", exact=True)).to_be_visible()
    host["new-key"].click()
    with host.page.expect_navigation():
        host["confirm"].click()
    expect(other_host.page.get_by_role("alert")).to_contain_text("not the host’s key")
    expect(host["host-table"]).to_have_count(1)
