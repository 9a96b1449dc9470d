"""What crosses the wire: no hidden card goes out, and nothing that comes in is trusted."""

import asyncio
import re
from base64 import b64decode

import aiohttp
import pytest

from tests.books import query
from tests.serving import Server
from tests.socket_client import SocketClient


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    flags = ("--stack", "2s 9h 3s Qd Jc 7d", "--url", "https://casino.test")
    with Server(tmp_path_factory.mktemp("wire"), *flags) as running:
        yield running
    assert "Traceback" not in running.output, running.output


def play(server, scenario):
    async def run():
        player = SocketClient(server.url)
        player.keep = True
        try:
            await scenario(await player.open())
        finally:
            await player.close()

    asyncio.run(run())


def test_the_hole_card_the_next_card_and_the_secret_are_not_sent_early(server):
    def heard(player):
        return re.sub(r"upcard\.preload\(.*?\)", "", "".join(player.received))  # the whole deck, in a fixed order

    async def scenario(player):
        await player.press("deal")
        before_reload = heard(player)
        await player.open()
        text = before_reload + heard(player)
        secrets = [secret.hex() for (secret,) in query(server.data / "upcard.db", "SELECT secret FROM shoes")]
        assert "9h.svg" in text
        assert [word for word in ("Qd.", '"Qd', "Queen", "Jc.", '"Jc', "Jack", *secrets) if word in text] == []
        await player.press("stand")
        assert "Queen of diamonds" in heard(player)

    play(server, scenario)


def test_a_burst_of_one_press_acts_once_and_a_forged_one_not_at_all(server):
    async def scenario(player):
        round_ = player.prop("deal", "data-token")
        for _ in range(5):
            await player.send("deal", round_)
        await player.until(lambda: player.offers("hit"))
        prompt = player.prop("hit", "data-token")
        for forged in (None, "", "0", 9, [prompt], {"token": prompt}, "9" * 5000):
            await player.send("hit", forged)
        for action in ("split", "insure", "surrender", "rebuy", "hit", "hit", "hit", "double", "stand"):
            await player.send(action, prompt)
        await player.until(lambda: len(player.cards()) > 4)
        await player.open()
        assert (player.cards()[2:], player.balance) == (["2 of spades", "3 of spades", "Jack of clubs"], 995_00)

    play(server, scenario)


def test_no_value_from_the_slider_or_the_amount_can_make_a_bad_bet(server):
    async def scenario(player):
        for junk in (None, "ten", [5], {"a": 1}, True, -10, 1e300, 7.3):
            await player.send("bet-amount", junk)
            await player.send("deal", "1")
        for junk in (None, -10, 1e300, 7.3):
            await player.send("bet-slider", junk)
        await player.until(lambda: player["deal"]["text"] == "Deal $7")
        assert player.cards() == []
        await player.press("deal")
        assert player.balance == 993_00

    play(server, scenario)


def test_connecting_does_not_wipe_an_amount_that_is_already_typed(server):
    async def scenario(player):
        await player.press("deal")
        assert "updateValue" not in "".join(player.received[1:])

    play(server, scenario)


def test_a_page_from_another_site_cannot_open_the_socket(server):
    async def scenario(player):
        for origin in ("https://elsewhere.test", "http://127.0.0.1:1", "null"):
            with pytest.raises(aiohttp.WSServerHandshakeError):
                await player.open(origin=origin)
        for origin in (server.url, "https://casino.test"):
            assert (await player.open(origin=origin)).phase == "betting"

    play(server, scenario)


def test_other_sites_and_other_names_are_turned_away_with_no_cookie(server):
    for headers in (
        {"Host": "rebound.test"},
        {"Origin": "https://elsewhere.test"},
        {"Sec_Fetch_Site": "cross-site", "Sec_Fetch_Dest": "iframe"},
    ):
        response = server.request("/", **headers)
        assert (response.status, response.getheader("Set-Cookie")) == (403, None)
    for headers in ({"Host": "localhost:80"}, {"Host": "[::1]:80"}, {"Host": "casino.test"}):
        assert server.request("/", **headers).getheader("Content-Security-Policy") == "frame-ancestors 'none'"


def test_the_cookie_is_private_lasts_over_a_year_and_a_forged_one_is_a_stranger(server):
    cookie = server.request("/").getheader("Set-Cookie")
    assert {"httponly", "samesite=lax", f"max-age={400 * 86400}"} <= set(cookie.lower().split("; "))
    name, value = cookie.split(";")[0].split("=", 1)

    def player_in(sent):
        answer = server.request("/", Cookie=f"{name}={sent}").getheader("Set-Cookie")
        return re.search(r'"player": (\d+)', b64decode(answer.split("=", 1)[1].split(".")[0]).decode())[1]

    assert player_in(value) == player_in(value) != player_in(value[:-4] + "AAAA")


def test_a_display_opened_from_another_device_shows_no_join_code(server):
    [code] = set(re.findall(r"https://casino.test/j/(\w+)", server.request("/kiosk").text))
    assert code not in server.request("/kiosk", X_Forwarded_For="192.0.2.9").text


def test_behind_a_proxy_every_address_has_the_prefix(server):
    page = server.request("/", X_Forwarded_Prefix="/play").text
    assert "/play/static/" in page
    assert not re.findall(r'(?<!/play)/static/\w{8}/|"href": ?"/(?!play)', page)
