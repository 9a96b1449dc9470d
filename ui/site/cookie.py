"""The signed cookie that says which player a browser is. It holds no time, so no clock of the server's can void it."""

import hashlib
import hmac
import json
import secrets
from base64 import b64decode, b64encode
from dataclasses import dataclass

from itsdangerous import BadSignature, Signer
from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from engine.game.events import PlayerId
from engine.house.store.players import FIRST_PLAYER_ID, new_player_id

MAX_AGE = 400 * 24 * 3600  # the longest that browsers allow; every page renews it


@dataclass
class Cookie:
    """One request's cookie. `browser` is the same in all tabs of a browser, whichever player it becomes."""

    browser: str
    player: PlayerId
    was_sent: bool
    renew: bool = False

    def successor(self) -> PlayerId:
        """Return the new player that this browser becomes when its own is deleted. All its tabs get the same one."""
        digest = hmac.digest(self.browser.encode(), str(self.player).encode(), "sha256")
        return FIRST_PLAYER_ID + (int.from_bytes(digest[:6]) >> 2)


def cookie_of(request: HTTPConnection) -> Cookie:
    """Return the cookie that came with a request, or the new one that it is to be given."""
    cookie: Cookie = request.state.cookie
    return cookie


class CookieMiddleware:
    """Reads the cookie of every request, and sends it back with any response that asked to renew it."""

    def __init__(self, app: ASGIApp, secret: str) -> None:
        self._app, self._signer = app, Signer(secret)
        # Cookies ignore ports, so two copies on one machine would overwrite each other's under one name.
        self._name = f"upcard-{hashlib.sha256(secret.encode()).hexdigest()[:8]}"

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        request = HTTPConnection(scope)
        cookie = request.state.cookie = self._read(request.cookies.get(self._name, ""))

        async def send_with_cookie(message: Message) -> None:
            if message["type"] == "http.response.start" and cookie.renew:
                MutableHeaders(scope=message).append("Set-Cookie", self._header(cookie))
            await send(message)

        await self._app(scope, receive, send_with_cookie)

    def _read(self, value: str) -> Cookie:
        try:
            signed = self._signer.unsign(value)
        except BadSignature:
            return Cookie(secrets.token_hex(16), new_player_id(), was_sent=False)
        fields = json.loads(b64decode(signed.partition(b".")[0]))  # release 1.0 signed a time after the dot
        return Cookie(fields["id"], fields.get("player") or new_player_id(), was_sent=True)

    def _header(self, cookie: Cookie) -> str:
        value = self._signer.sign(b64encode(json.dumps({"id": cookie.browser, "player": cookie.player}).encode()))
        return f"{self._name}={value.decode()}; Path=/; Max-Age={MAX_AGE}; HttpOnly; SameSite=Lax"
