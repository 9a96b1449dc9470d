"""Requests that a browser gave up on, by leaving a page while its files were still loading."""

import asyncio

from starlette.types import ASGIApp, Message, Receive, Scope, Send

_FILES = ("/_nicegui/", "/static/", "/favicon.ico")


class AnswerAbandoned:
    """Has a file sent to its end even if the browser has gone, in which case the server drops it.

    Starlette would otherwise break off with no answer, which NiceGUI's middleware logs as a crash.
    """

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        is_file = scope["type"] == "http" and scope["method"] == "GET" and scope["path"].startswith(_FILES)
        await self._app(scope, _hear_nothing if is_file else receive, send)


async def _hear_nothing() -> Message:
    never: asyncio.Future[Message] = asyncio.Future()
    return await never
