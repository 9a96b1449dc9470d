"""A whole casino night on a real server, which is killed at every stage. The books and the CSV must be exact.

The cards are random. What the CSV should say is worked out here, from the balances that the phones showed.
"""

import ast
import asyncio
import csv
import io
import re
from collections import Counter
from urllib.parse import urlsplit

from tests.books import check_books, query
from tests.clocked import CLOCKED
from tests.socket_client import SocketClient
from tests.warm_server import WarmServer

NAMES = ["Ann", "Bob", "Cat", "Dee", "Eve", "Fay", "Gus", "Hal", "Ida", "李雷"]
STACK, TICKET, MOST_TICKETS, FINALISTS, HANDS = 1000_00, 250_00, 5, 3, 2
WAIT_SECONDS = 60


class Page(SocketClient):
    def __init__(self, url, path):
        super().__init__(url)
        self.path, self.downloads = path, []

    def has(self, testid):
        return self._ids.get(testid) in self.elements

    def text(self, testid):
        def within(element):
            children = (self.elements[str(child)] for child in element.get("children", ()))
            return " ".join([element.get("text", ""), *map(within, children)])

        return " ".join(within(self[testid]).split()) if self.has(testid) else ""

    def offers(self, testid):
        return self.has(testid) and super().offers(testid)

    async def type(self, testid, text):
        typed = {"text": text, "subject": self.prop(testid, "subject"), "token": None}
        await self.edit(testid, typed if testid == "bet-amount" else text)

    async def click(self, testid):
        """Press the last button with this test id, once there is one."""
        await self.until(lambda: self.has(testid))
        await self.send(testid, self.prop(testid, "data-token"))

    async def press(self, testid):
        """Press a button, and wait until it has been taken. Other guests' moves also change the table's step."""
        token = self.prop(testid, "data-token")
        await self.send(testid, token)
        await self.until(lambda: self.prop(testid, "data-token") != token)

    async def agree(self, testid, choice="confirm"):
        """Press a button, and then one in the dialog that it opens."""
        self._ids.pop(choice, None)
        await self.click(testid)
        await self.click(choice)

    async def _hear(self, frame):
        if frame.startswith("b'"):  # a binary frame, as text
            self.downloads.append(ast.literal_eval(frame))
        await super()._hear(frame)


async def eventually(holds):
    async with asyncio.timeout(WAIT_SECONDS):
        while not holds():
            await asyncio.sleep(0.01)


class Evening:
    def __init__(self, server):
        self.server, self.pages, self.rounds = server, [], Counter()

    async def open(self, path):
        self.pages.append(page := Page(self.server.url, f"{path}{'&' if '?' in path else '?'}speed=instant"))
        return await page.open(page.path)

    async def sit(self, link, name):
        phone = await self.open(urlsplit(link).path)
        phone.name = name
        await phone.type("name", name)
        await phone.press("sit")
        return phone

    async def kill(self):
        await asyncio.to_thread(self.server.restart)
        await asyncio.gather(*(page.open(page.path) for page in self.pages))

    async def bet(self, phone, dollars):
        await phone.until(lambda: phone.offers("deal"))
        await phone.type("bet-amount", str(dollars))
        await phone.until(lambda: str(phone.prop("deal", "data-token")).endswith(f":{dollars}00"))
        await phone.press("deal")
        self.rounds[phone.name] += 1

    async def play_out(self, phones):
        """Stand on every hand, until no round is open in the store."""
        count = "SELECT total(kind = 'start') - total(kind = 'end') FROM events"
        async with asyncio.timeout(WAIT_SECONDS):
            while query(self.server.data / "upcard.db", count) != [(0,)]:
                for phone in phones:
                    if move := next(filter(phone.offers, ("decline", "stand")), None):
                        await phone.press(move)
                await asyncio.sleep(0.01)

    async def round(self, phones):
        for phone in phones:
            await self.bet(phone, 10 + 5 * NAMES.index(phone.name))
        await self.play_out(phones)

    async def download(self, host):
        await host.click("standings-csv")
        await host.until(lambda: host.downloads)
        return list(csv.DictReader(io.StringIO(host.downloads.pop().decode("utf-8-sig"))))


def tables(phones):
    return [phone.text("heading").partition(" · ")[0] for phone in phones]


async def run(evening):
    server = evening.server
    host = await evening.open(re.search(r"/host\?key=\S+", server.output)[0])
    for count in (2, 3):
        await host.click("open-table")
        await host.until(lambda count=count: host.prop("open-table", "data-token") == str(count))
    typed = {"night-title": "Gala", "night-minutes": "30", "night-rounds": "3", "night-hands": str(HANDS)}
    finals = host.prop("night-final", "options")
    await host.edit("night-final", next(each for each in finals if each["label"] == f"Top {FINALISTS}"))
    await host.edit("raffle", True)
    for testid, text in (typed | {"raffle-chips": str(TICKET // 100), "raffle-most": str(MOST_TICKETS)}).items():
        await host.type(testid, text)
    await host.click("start-night")
    await host.until(lambda: "30 min left" in host.text("night-status"))

    phones = [await evening.sit(host.prop("room-link", "href"), name) for name in NAMES[:7]]
    for name in NAMES[7:9]:
        phones.append(await evening.sit(host.text("join-address"), name))
        await host.until(lambda name=name: host.text("guest").startswith(name))
    assert tables(phones) == ["Table 1"] * 5 + ["Table 2"] * 2 + ["Table 3"] * 2
    await evening.round(phones)

    # A round is dealt at every table. The host moves Ida, whose row is the last, and the server dies.
    for phone in phones:
        await evening.bet(phone, 20)
    await host.agree("move", "move-to")
    await phones[8].until(lambda: "mov" in phones[8].text("notice"))
    await evening.kill()
    await evening.play_out(phones)
    await eventually(lambda: tables(phones)[7:] == ["Table 3", "Table 2"])
    await host.agree("merge", "move-to")
    await eventually(lambda: tables(phones)[5:] == ["Table 2"] * 4)
    await evening.round(phones)

    phones.append(await evening.sit(host.prop("room-link", "href"), NAMES[9]))  # too late to play three rounds
    server.request("/advance?seconds=200")
    await host.until(lambda: "27 min left" in host.text("night-status"))
    await host.agree("last-hand")
    await host.until(lambda: "has been called" in host.text("night-status"))
    await evening.round(phones)
    await host.until(lambda: "in a moment" in host.text("night-status"))
    await evening.kill()
    scores, rounds = {phone.name: phone.balance for phone in phones}, evening.rounds.copy()
    order = sorted(NAMES[:9], key=lambda name: -scores[name])  # all else is level, so ties go to the earlier arrival
    finalists = [phones[NAMES.index(name)] for name in order[:FINALISTS]]

    server.request("/advance?seconds=12")
    await eventually(lambda: tables(finalists) == ["Final table"] * FINALISTS)
    await eventually(lambda: [phone.balance for phone in finalists] == [STACK] * FINALISTS)
    for hand in range(HANDS):
        for place, phone in enumerate(finalists[hand:] + finalists[:hand]):
            await eventually(lambda phone=phone: [each for each in phones if each.offers("deal")] == [phone])
            await evening.bet(phone, 50 + 25 * place)
            if (hand, place) == (1, 0):
                await evening.kill()
        await evening.play_out(finalists)
    await host.until(lambda: host.offers("draw"))
    await host.click("draw")
    await host.until(lambda: "prize 1:" in host.text("night-status"))
    first_winner = host.text("night-status").rpartition(" ")[2]
    await evening.kill()
    await host.click("draw")
    await phones[0].until(lambda: "Prize 2" in phones[0].text("raffle"))
    assert phones[0].text("raffle").endswith(f"Prize 1: {first_winner}")
    winners = {first_winner: "1", phones[0].text("raffle").split()[4]: "2"}
    finals = {phone.name: phone.balance for phone in finalists}
    order = [*sorted(finals, key=lambda name: -finals[name]), *order[FINALISTS:], NAMES[9]]

    expected = [
        {
            "rank": str(place) if rounds[name] >= 3 else "",
            "name": name,
            "score": f"{scores[name] / 100:.2f}",
            "net": f"{(scores[name] - STACK) / 100:.2f}",
            "rebuys": "0",
            "rounds": str(rounds[name]),
            "final_score": f"{finals[name] / 100:.2f}" if name in finals else "",
            "tickets": str(min(MOST_TICKETS, 1 + scores[name] // TICKET)),
            "raffle_prize": winners.get(name, ""),
        }
        for place, name in enumerate(order, 1)
    ]
    assert (len(winners), await evening.download(host)) == (2, expected)
    await host.click("close-night")
    await host.until(lambda: host.has("past-night"))
    await evening.kill()
    assert await evening.download(host) == expected
    return scores, finals


def test_a_whole_night_with_moves_a_final_table_a_raffle_and_kills(tmp_path):
    async def main(server):
        evening = Evening(server)
        try:
            return await run(evening)
        finally:
            for page in evening.pages:
                await page.close()

    with WarmServer(tmp_path, command=CLOCKED) as server:
        scores, finals = asyncio.run(main(server))
    path = server.data / "upcard.db"
    check_books(path)
    purses = "SELECT name, balance FROM purses JOIN guests USING (player) WHERE scope = ?"
    assert (dict(query(path, purses, 2)), dict(query(path, purses, 1_000_002))) == (scores, finals)
    assert "Traceback" not in server.output, server.output
