"""Keeps a browser one player whether it asks for `localhost` or `127.0.0.1`, whose cookies it holds apart."""

from starlette.requests import Request
from starlette.responses import RedirectResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from ui.site.caller import on_this_machine
from ui.site.cookie import cookie_of

_LOOPBACK = "127.0.0.1"


class OneLocalName:
    """Sends a browser that has no player at `localhost` to the same page at the address that Upcard itself opens."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        answer = self._app
        if scope["type"] == "http" and _is_stranger_at_localhost(request := Request(scope)):
            answer = RedirectResponse(request.url.replace(hostname=_LOOPBACK))
        await answer(scope, receive, send)


def _is_stranger_at_localhost(request: Request) -> bool:
    opens_a_page = request.method == "GET" and request.headers.get("sec-fetch-dest") == "document"
    at_localhost = request.url.hostname == "localhost" and request.scope["server"][0] == _LOOPBACK
    return opens_a_page and at_localhost and on_this_machine(request) and not cookie_of(request).was_sent
