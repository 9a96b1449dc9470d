"""Requests that a browser gave up on, by leaving a page while it was loading or polling."""

from starlette.middleware.gzip import GZipMiddleware
from starlette.responses import Response
from starlette.types import Message, Receive, Scope, Send

_CLIENT_CLOSED_REQUEST = 499


class AnsweringGZip(GZipMiddleware):
    """Compresses, and answers a request that was left with no answer because its browser had gone.

    Starlette's files and Socket.IO both break off in silence then, which NiceGUI's middleware logs as a crash. Only the
    compressor can tell, since it holds an answer's start back until there is a body.
    """

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        answered = False

        async def send_noted(message: Message) -> None:
            nonlocal answered
            await send(message)
            answered = True

        await super().__call__(scope, receive, send_noted)
        if scope["type"] == "http" and not answered:
            await Response(status_code=_CLIENT_CLOSED_REQUEST)(scope, receive, send)
