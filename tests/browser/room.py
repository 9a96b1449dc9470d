"""A server with table 1 on a display, for tests of shared tables. Its clock moves only when a test moves it."""

import re
from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.browser.tab import PHONE

TV = {"width": 1280, "height": 720}
MARKUP = "<img src=x>"


class Room:
    def __init__(self, server, visit):
        self.server, self.visit = server, visit
        self.display = visit(server, "/kiosk?speed=instant", TV)

    @property
    def join_path(self):
        return urlsplit(self.display["join-link"].get_attribute("href")).path + "?speed=instant"

    def phone(self, name, path=None):
        """Seat a new guest. The first three take seats 4, 3 and 5, so the second of them is dealt to first."""
        phone = self.visit(self.server, path or self.join_path, PHONE, has_touch=True)
        phone["name"].fill(name)
        phone["sit"].tap()
        phone.phase("betting")
        return phone

    def phone_with(self, cookie, path=None):
        """Open the phone of a guest who was already in the store."""
        phone = self.visit(self.server, None, PHONE, has_touch=True)
        phone.page.context.add_cookies([{"name": cookie[0], "value": cookie[1], "url": self.server.url}])
        return phone.goto(path or self.join_path)

    def host(self, *viewport, **options):
        return self.visit(self.server, re.search(r"/host\?key=\S+", self.server.output)[0], *viewport, **options)

    def run_clock(self, seconds, once):
        """Move the clock once the display says these words, since a press may still be on its way until then."""
        expect(self.display["table"]).to_contain_text(once)
        self.server.request(f"/advance?seconds={seconds}")


def start_night(host):
    host["start-night"].click()
    expect(host["last-hand"]).to_be_visible()


def answer(host, testid="confirm"):
    """Press a dialog's button, and wait until the dialog has gone and has given the focus back."""
    host[testid].click()
    expect(host[testid]).to_have_count(0)


def rename(host, row, name):
    row.get_by_role("button", name="Rename").click()
    host["new-name"].fill(name)
    answer(host, "save-name")
