"""Slow work for a page, which runs only while its browser is connected."""

from collections.abc import Awaitable, Callable
from typing import TypeVar

from nicegui import ui

from engine.house.workers.latest import Latest

_Request = TypeVar("_Request")
_Answer = TypeVar("_Answer")


class PageWork(Latest[_Request, _Answer]):
    """A `Latest` for the current page. It waits until the page connects, pauses while it is away, and ends with it.

    Anything can fetch a page, so what starts as the page is built must be one of these. Its work may be run twice.
    """

    def __init__(
        self,
        work: Callable[[_Request], Awaitable[_Answer]],
        on_answer: Callable[[_Answer], object],
        on_failure: Callable[[str], object],
    ) -> None:
        super().__init__(work, on_answer, on_failure)
        self._client = ui.context.client
        self._held: list[_Request] = []  # the newest request, while the page is not connected
        self._newest: list[_Request] = []
        self._client.on_connect(self._resume)
        self._client.on_disconnect(self._pause)
        self._client.on_delete(self.cancel)

    def ask(self, request: _Request) -> None:
        self._newest = [request]
        if self._client.has_socket_connection:
            self._held = []
            super().ask(request)
        else:
            self._held = [request]

    def cancel(self) -> None:
        self._held = []
        super().cancel()

    def _pause(self) -> None:
        if self.is_working and not self._client.has_socket_connection:
            self.cancel()
            self._held = self._newest

    def _resume(self) -> None:
        if self._held:
            self.ask(self._held[0])
