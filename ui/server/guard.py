"""Keeps other sites out: no foreign host name, no foreign origin, no framing, and a limit on open pages."""

from collections import Counter
from urllib.parse import urlsplit

from nicegui import Client
from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ui.site import plain_page
from ui.site.address import Address, is_ip, split_host

MAX_PAGES = 1000
_ASSETS = ("/_nicegui", "/static/", "/favicon.ico")
_HEADERS = {
    "Content-Security-Policy": "frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
}


class Guard:
    """Turns a request away before it can build a page, count as a wrong try or be given a cookie."""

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

    def _refusal(self, scope: Scope) -> Response | None:
        headers = Headers(scope=scope)
        name, _ = split_host(headers.get("host", ""))
        is_asset = scope["path"].startswith(_ASSETS)
        # A name that somebody else controls can be pointed at this machine, which would make their page same-origin.
        if name not in self.names and not is_ip(name):
            return PlainTextResponse("Upcard does not answer to that name. Start it with --url to allow it.", 403)
        if self._is_from_another_site(headers) or (_is_for_an_element(headers) and not is_asset):
            return PlainTextResponse("A page from another site cannot use Upcard.", 403)
        if not is_asset and not _make_room():
            return plain_page.busy(f"Upcard has {MAX_PAGES:,} pages open, which is its limit.")
        return None

    def _is_from_another_site(self, headers: Headers) -> bool:
        """Return whether another site's page made this request, other than by a link that a person followed.

        `Origin`, `Referer` and `Accept` decide it over plain HTTP on a LAN, where browsers send no `Sec-Fetch-*`.
        """

        def is_foreign(header: str) -> bool:
            site = headers.get(header, "").lower().partition("://")[2].partition("/")[0]
            return header in headers and site not in (headers.get("host", "").lower(), self.public)

        if "sec-fetch-dest" in headers:
            is_link = headers["sec-fetch-dest"] == "document"
        else:
            is_link = "text/html" in headers.get("accept", "")
        came_from_outside = is_foreign("referer") or headers.get("sec-fetch-site") in ("cross-site", "same-site")
        return is_foreign("origin") or (came_from_outside and not is_link)


def _make_room() -> bool:
    """Return whether there is a place for another page. A page that has never connected gives up its own.

    The oldest from the address with the most of them goes first. If it does connect after all, it reloads.
    """
    while len(Client.instances) >= MAX_PAGES:
        unconnected = [client for client in Client.instances.values() if client.environ is None]
        if not unconnected:
            return False
        [(address, _)] = Counter(client.ip for client in unconnected).most_common(1)
        next(client for client in unconnected if client.ip == address).delete()
    return True


def _is_for_an_element(headers: Headers) -> bool:
    """Return whether a picture, sound or style sheet is wanted. Its page may have hidden where it comes from."""
    return headers.get("accept", "").startswith(("image/", "audio/", "video/", "text/css"))
