"""A browser stays its player whatever the server's clock says, and a link is spent only by its own page's button."""

import asyncio
import html
import json
import re
import shutil
import sqlite3
import sys
from base64 import b64decode
from contextlib import closing

import pytest

from tests.serving import ROOT, Server
from tests.socket_client import SocketClient
from tests.warm_server import WarmServer

ANN = 2**32 + 1
YEAR = 365 * 86400
# As release 1.0 issued it, in December 2026, to Ann of tests/archive/format-1.db.
OLD_COOKIE = (
    "upcard-a1453638=eyJpZCI6ICIyNjE5N2RmZC1kYjc5LTRhNGMtOWM2ZS04YWI0MTUxNjM2ZTQiLCAicGxheWVyIjogNDI5NDk2NzI5NywgInNlZW"
    "4iOiAxNzk4Mjc0NzEyfQ==.ay9-mA.-e-zYieIuyAGKOHaHUMgqT7vS0U"
)


def on_a_clock_wrong_by(seconds):
    code = f"import time; true = time.time; time.time = lambda: true() + {seconds}; from ui.cli import main; main()"
    return sys.executable, "-c", f"import sys; sys.path[0] = {str(ROOT)!r}; {code}"


def cookie_in(response):
    return response.getheader("Set-Cookie").partition(";")[0]


def player_in(cookie):
    return json.loads(b64decode(cookie.partition("=")[2].partition(".")[0]))["player"]


@pytest.fixture
def server(tmp_path):
    """It has not been started."""
    prepared = Server(tmp_path)
    prepared.data.mkdir()
    shutil.copy(ROOT / "tests/archive/format-1.db", prepared.data / "upcard.db")
    return prepared


def test_old_and_new_cookies_outlast_a_clock_that_is_years_out_either_way(server):
    cookies = [OLD_COOKIE]
    for seconds in (20 * YEAR, -50 * YEAR, 5 * YEAR):
        server.command = on_a_clock_wrong_by(seconds)
        with server:
            for cookie in list(cookies):
                page = server.request("/", Cookie=cookie)
                assert ("920" in page.text, player_in(cookie_in(page))) == (True, ANN)
            cookies.append(cookie_in(page))
    assert {cookie.partition("=")[0] for cookie in cookies} == {"upcard-a1453638"}


def test_every_tab_of_a_deleted_players_browser_becomes_one_new_player(server):
    with server:
        with closing(sqlite3.connect(server.data / "upcard.db")) as connection, connection:
            connection.execute("INSERT INTO retired_players VALUES (?)", (ANN,))
        one, other = (cookie_in(server.request(path, Cookie=OLD_COOKIE)) for path in ("/", "/cards"))
        assert player_in(one) == player_in(other) == player_in(cookie_in(server.request("/", Cookie=one))) != ANN


def test_only_its_own_page_with_a_cookie_spends_a_link_and_a_double_tap_is_harmless(server):
    async def link_to_ann():
        ann = SocketClient(server.url)
        ann.session.headers["Cookie"] = OLD_COOKIE
        await ann.open()
        for button, shows in (("settings", "hand-over"), ("hand-over", "hand-over-link")):
            await ann.send(button, None)
            await ann.until(lambda shows=shows: f'"{shows}"' in json.dumps(ann.elements))
        await ann.close()
        return ann.prop("hand-over-link", "href").removeprefix(server.url)

    def opened(link):
        page = server.request(link)
        return html.unescape(re.search(r'"action": ?"(.*?)"', page.text)[1]), cookie_in(page)

    with server:
        link = asyncio.run(link_to_ann())
        (action, cookie), (rival_action, rival) = opened(link), opened(link)
        assert server.request(action, "POST", Cookie=cookie, Origin="https://elsewhere.test").status == 403
        no_cookies = server.request(action, "POST").getheader("Location")
        assert "not keeping cookies" in server.request(no_cookies).text
        assert [player_in(cookie_in(server.request(action, "POST", Cookie=cookie))) for _ in range(2)] == [ANN, ANN]
        for late in (action, rival_action):
            assert server.request(late, "POST", Cookie=rival).getheader("Set-Cookie") is None
        assert server.request("/continue", X_Forwarded_Prefix="/play").getheader("Location") == "/play/"
        assert "already been used" in server.request(link).text
    assert "Traceback" not in server.output


def test_a_browser_with_no_player_at_localhost_is_sent_to_the_one_at_the_usual_address(tmp_path):
    with WarmServer(tmp_path) as server:
        script = {"Host": f"localhost:{server.port}"}
        browser = script | {"Sec_Fetch_Dest": "document"}
        sent = server.request("/history?period=all", **browser)
        assert (sent.status, sent.getheader("Location")) == (307, f"{server.url}/history?period=all")
        cookie = server.request("/", **script).getheader("Set-Cookie").partition(";")[0]
        assert server.request("/", Cookie=cookie, **browser).status == 200
        assert server.request("/", X_Forwarded_For="192.0.2.1", **browser).status == 200
