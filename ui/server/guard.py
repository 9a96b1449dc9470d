"""Keeps other sites out: no foreign host name, no foreign origin, no framing, and a limit on open pages."""

from urllib.parse import urlsplit

from nicegui import Client
from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ui.server.address import Address, is_ip

MAX_PAGES = 1000
_HEADERS = {
    "Content-Security-Policy": "frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
}


class Guard:
    def __init__(self, app: ASGIApp, address: Address) -> None:
        self.app = app
        self.names = address.names
        self.public = urlsplit(address.url).netloc if address.url else None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        refusal = None if scope["type"] == "lifespan" else self._refusal(scope)
        if not refusal:
            await self.app(scope, receive, send_guarded)
        elif scope["type"] == "websocket":
            await send({"type": "websocket.close"})
        else:
            await refusal(scope, receive, send)

    def _refusal(self, scope: Scope) -> PlainTextResponse | None:
        headers = Headers(scope=scope)
        host, origin = headers.get("host", "").lower(), headers.get("origin")
        name = host[1:].partition("]")[0] if host.startswith("[") else host.partition(":")[0]
        # A name that somebody else controls can be pointed at this machine, which would make their page same-origin.
        if name not in self.names and not is_ip(name):
            return PlainTextResponse("Upcard does not answer to that name. Start it with --url to allow it.", 403)
        foreign_origin = origin is not None and origin.lower().partition("://")[2] not in (host, self.public)
        embedded = headers.get("sec-fetch-site") in ("cross-site", "same-site") and (
            headers.get("sec-fetch-dest") != "document"
        )
        if foreign_origin or embedded:
            return PlainTextResponse("A page from another site cannot use Upcard.", 403)
        if len(Client.instances) >= MAX_PAGES and not scope["path"].startswith(("/_nicegui", "/static/")):
            return PlainTextResponse(f"Upcard has {MAX_PAGES:,} pages open, its limit. Try again in a minute.", 503)
        return None
