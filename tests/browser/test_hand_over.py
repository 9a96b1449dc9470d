"""Continuing on another device, and getting a lost player back from the host's page."""

import re

from playwright.sync_api import expect

from tests.browser.tab import PHONE


def path_of_link(tab):
    return tab["hand-over-link"].get_attribute("href").removeprefix(tab.url) + "?speed=instant"


def test_a_hand_goes_to_a_phone_whose_own_player_the_host_brings_back(serve, visit):
    server = serve("--stack", "Ks 9h Qd 9c")
    desk, phone = visit(server), visit(server, viewport=PHONE)
    phone.deal(10)
    phone.press("stand")
    other_tab = phone.twin()
    desk.deal(50)
    desk["settings"].click()
    desk["hand-over"].click()
    expect(desk.dialog("Settings")).to_contain_text("--lan")
    desk.check_accessible()
    link = path_of_link(desk)

    itself = desk.twin(link)
    expect(itself.page.locator("body")).to_contain_text("that player already")
    itself.page.close()
    phone.goto(link).reload()
    expect(phone.page.locator("body")).to_contain_text(re.compile(r"already has a player.*\$1,010.*1 round.*is kept"))
    phone.check_accessible()
    phone["hand-over-confirm"].dblclick()
    for tab in (phone, other_tab):
        expect(tab["balance"]).to_have_text("$950")
    expect(desk.dialog("Settings")).to_contain_text("has been used")
    phone.connected().press("stand")
    expect(desk["balance"]).to_have_text("$1,050")

    stranger = visit(server, None)
    assert stranger.page.goto(server.url + link).status == 410
    expect(stranger.page.locator("body")).to_contain_text("already been used")

    host = visit(server, re.search(r"/host\?key=\S+", server.output)[0])
    expect(host["player"]).to_have_text([re.compile(r"\$1,050.*1 round"), re.compile(r"\$1,010.*1 round")])
    host["player"].last.get_by_role("button").click()
    stranger.goto(path_of_link(host))
    host.check_accessible()
    expect(stranger.page.locator("body")).not_to_contain_text("already has a player")
    stranger["hand-over-confirm"].click()
    expect(stranger["balance"]).to_have_text("$1,010")
