"""What crosses the wire: no hidden card goes out, and nothing that comes in is trusted."""

import asyncio
import json
import re
from base64 import b64decode

import aiohttp
import pytest

from tests.books import query
from tests.socket_client import SocketClient
from tests.warm_server import WarmServer


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    flags = ("--stack", "2s 9h 3s Qd Jc 7d", "--url", "https://casino.test")
    with WarmServer(tmp_path_factory.mktemp("wire"), *flags) as running:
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


@pytest.mark.parametrize(
    ("upcard", "hole", "name", "before_the_turn"),
    [("9h", "Qd", "Queen", []), ("Kh", "Qd", "Queen", []), ("Ah", "7d", "7 of", ["decline"])],
    ids=["no peek", "a peek under a ten", "insurance and a peek under an ace"],
)
def test_the_hole_card_the_next_card_and_the_secret_are_not_sent_early(tmp_path, upcard, hole, name, before_the_turn):
    def heard(player):
        return re.sub(r"upcard\.preload\(.*?\)", "", "".join(player.received))  # the whole deck, in a fixed order

    async def scenario(player):
        text = ""
        for press in ("deal", *before_the_turn):
            await player.press(press)
            text += heard(player)
            await player.open()
        text += heard(player)
        secrets = [secret.hex() for (secret,) in query(server.data / "upcard.db", "SELECT secret FROM shoes")]
        assert (f"{upcard}.svg" in text, player.offers("stand"), len(secrets)) == (True, True, 1)
        assert [
            word for word in (f"/{hole}.", f'"{hole}"', name, "/Jc.", '"Jc"', "Jack", *secrets) if word in text
        ] == []
        await player.press("stand")
        assert (f"/{hole}." in heard(player), name in heard(player)) == (True, True)

    with WarmServer(tmp_path, "--stack", f"2s {upcard} 3s {hole} Jc") as server:
        play(server, scenario)


def test_an_offer_of_insurance_is_the_same_whether_or_not_the_dealer_has_blackjack(tmp_path):
    def shown(hole):
        async def scenario(player):
            await player.press("deal")
            await player.open()
            assert player.offers("insure")
            pages.append(re.sub(r"[0-9a-f-]{36}|[0-9a-f]{8,}", "", json.dumps(player.elements)))  # random ids

        with WarmServer(tmp_path / hole, "--stack", f"2s Ah 3s {hole}") as server:
            play(server, scenario)

    pages = []
    shown("Kd")
    shown("7d")
    assert pages[0] == pages[1]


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
        for typed in ("ten", "-10", "1e300", "7.3", "9" * 5000):
            await player.edit("bet-amount", {"subject": "1/main", "text": typed, "token": None})
            for token in ("1:0", "1:500", "1:730"):
                await player.send("deal", token)
        for junk in (None, "ten", [5], {"a": 1}, True, -10, 1e300, 7.3, {"number": 10**30, "value": "5"}):
            await player.send("bet-amount", junk)
            await player.edit("bet-amount", junk)
            await player.send("deal", junk)
        for junk in (None, -10, 1e300, 2.3):
            await player.send("bet-slider", junk)
        await player.until(lambda: player["deal"]["text"] == "Deal $15")
        assert player.cards() == []
        await player.press("deal")
        assert player.balance == 985_00

    play(server, scenario)


def test_connecting_does_not_wipe_an_amount_that_is_already_typed(server):
    async def scenario(player):
        await player.send("settings", None)  # its answer comes after all that connecting sends
        await player.until(lambda: "coach-mode" in "".join(player.received[1:]))
        assert ["bet-amount" in "".join(part) for part in (player.received[:1], player.received[1:])] == [True, False]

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
        {"Referer": "http://elsewhere.test/", "Accept": "*/*"},
        {"Referer": "http://127.0.0.1:1/", "Accept": "*/*"},
        {"Accept": "image/avif,image/webp,*/*"},
    ):
        response = server.request("/", **headers)
        assert (response.status, response.getheader("Set-Cookie")) == (403, None)
    assert server.request("/", Referer="http://elsewhere.test/", Accept="text/html,*/*").status == 200, "a link"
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
    for proxied in ({"X_Forwarded_For": "192.0.2.9"}, {"X_Forwarded_For": "127.0.0.1"}, {"Host": "casino.test"}):
        page = server.request("/kiosk", **proxied)
        assert (page.status, code in page.text) == (200, False)


def test_behind_a_proxy_every_address_has_the_prefix(server):
    page = server.request("/", X_Forwarded_Prefix="/play").text
    assert "/play/static/" in page
    assert not re.findall(r"(?<!/play)/static/\w{8}/", page)
    elements = json.loads(re.search(r"String\.raw`(.*?)`", page, re.DOTALL)[1]).values()
    # A `ui.link` gets its prefix in the browser, where tests/browser/test_kit.py checks it.
    addresses = [each.get("props", {}).get("href") or "" for each in elements if each["tag"] != "nicegui-link"]
    assert not [address for address in addresses if re.match("/(?!play)", address)]
