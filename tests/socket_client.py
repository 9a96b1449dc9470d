"""A player with no browser: it loads a page, then speaks NiceGUI's socket protocol as the page's script would."""

import asyncio
import json
import re
import uuid

import aiohttp

WAIT_SECONDS = 30


class Disconnected(Exception):
    pass


class SocketClient:
    def __init__(self, url):
        self.url = url
        self.session = aiohttp.ClientSession(cookie_jar=aiohttp.CookieJar(unsafe=True))
        self.received = []  # the page and every frame since, if `keep` is set
        self.keep = False
        self.on_update = lambda: None
        self._reader = self._socket = None
        self._edits = 0

    async def open(self, path="/?speed=instant", **options):
        await self.disconnect()
        # As in a browser, the socket gets a connection of its own. On the page's, a keep-alive timer may cut it.
        async with self.session.get(self.url + path, headers={"Connection": "close"}) as response:
            page = await response.text()
        self.received = [page] * self.keep
        self.elements, self._ids, self._next, self._changed = {}, {}, 0, asyncio.Event()
        self._update(json.loads(re.search(r"String\.raw`(.*?)`", page, re.DOTALL)[1]))
        self.client_id = re.search(r"client_id['\"]: ?['\"]([\w-]+)", page)[1]
        query = {"EIO": 4, "transport": "websocket", "implicit_handshake": "true", "next_message_id": 0}
        query |= {"client_id": self.client_id, "tab_id": str(uuid.uuid4()), "document_id": str(uuid.uuid4())}
        self._socket = await self.session.ws_connect(f"{self.url}/_nicegui_ws/socket.io/", params=query, **options)
        await self._socket.receive()
        await self._socket.send_str("40")
        self._reader = asyncio.create_task(self._read())
        self._connected = False
        await self.until(lambda: self._connected)
        return self

    async def disconnect(self):
        if self._reader:
            self._reader.cancel()
            await self._socket.close()
            self._reader = None

    async def close(self):
        await self.disconnect()
        await self.session.close()

    def __getitem__(self, testid):
        return self.elements[self._ids[testid]]

    def prop(self, testid, name):
        return self[testid].get("props", {}).get(name)

    @property
    def phase(self):
        return self.prop("table", "data-phase")

    @property
    def step(self):
        return self.prop("table", "data-step")

    @property
    def balance(self):
        return round(float(self["balance"]["text"].strip("$").replace(",", "")) * 100)

    def offers(self, testid):
        return self.prop(testid, "data-token") is not None

    def cards(self):
        """The names of the cards on the felt, in page order."""

        def below(element):
            if element["tag"] == "img":
                yield element["props"]["alt"]
            for child in element.get("children", ()):
                yield from below(self.elements[str(child)])

        return list(below(self["table"]))

    async def edit(self, testid, value):
        """Give a field a value, as its numbered edit. That of a select is `{"value": the option's place}`."""
        self._edits += 1
        numbered = [each for each in self[testid]["events"] if "upcard.edit" in (each.get("js_handler") or "")]
        await self.send(testid, {"number": self._edits, "value": value}, numbered)

    async def send(self, testid, value, listeners=None):
        """Fire an element's listeners with this argument."""
        for listener in self[testid]["events"] if listeners is None else listeners:
            event = {"id": int(self._ids[testid]), "client_id": self.client_id, "listener_id": listener["listener_id"]}
            await self._socket.send_str("42" + json.dumps(["event", event | {"args": [json.dumps(value)]}]))

    async def press(self, testid):
        """Press a button, and wait for the table to show something new."""
        step = self.step
        await self.send(testid, self.prop(testid, "data-token"))
        await self.until(lambda: self.step != step)

    async def until(self, holds, seconds=WAIT_SECONDS):
        async with asyncio.timeout(seconds):
            while not holds():
                if self._reader.done():
                    raise Disconnected
                self._changed.clear()
                await self._changed.wait()

    def _update(self, elements):
        for key, element in elements.items():
            if element is None:
                self.elements.pop(key, None)
                continue
            self.elements[key] = element
            if testid := element.get("props", {}).get("data-testid"):
                self._ids[testid] = key

    async def _read(self):
        try:
            async for message in self._socket:
                await self._hear(str(message.data))
                self._changed.set()
        finally:
            self._changed.set()

    async def _hear(self, frame):
        if self.keep:
            self.received.append(frame)
        if frame == "2":
            await self._socket.send_str("3")
        elif frame.startswith("40"):
            self._connected = True
        elif frame.startswith("42"):
            kind, data = json.loads(frame[2:])
            self._next = data.pop("_id") + 1
            if kind == "update":
                self._update(data)
                self.on_update()
            if self._next % 20 == 0:
                ack = {"client_id": self.client_id, "next_message_id": self._next}
                await self._socket.send_str("42" + json.dumps(["ack", ack]))
