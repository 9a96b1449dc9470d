"""Screens waiting to be redrawn. They take turns, so that a press never waits for a whole room to be redrawn."""

import asyncio
from collections.abc import Callable
from functools import partial

Drawing = Callable[[], None]

_TURNS_BETWEEN = 8  # of the event loop: as many as a press takes to get in and out


class RedrawQueue:
    """Holds each screen once, however often it is added, so a busy server sends fewer and larger updates."""

    def __init__(self) -> None:
        self._urgent: dict[Drawing, None] = {}
        self._others: dict[Drawing, None] = {}
        self._running = False

    def add(self, drawing: Drawing, *, urgent: bool) -> None:
        if urgent:
            self._others.pop(drawing, None)
        (self._urgent if urgent or drawing in self._urgent else self._others)[drawing] = None
        self._go_on()

    def withdraw(self, drawing: Drawing) -> bool:
        """Take a drawing out of the queue, and return whether it was waiting."""
        waiting = self._urgent if drawing in self._urgent else self._others
        return waiting.pop(drawing, False) is None

    def _go_on(self) -> None:
        if (self._urgent or self._others) and not self._running:
            self._running = True
            self._give_way(_TURNS_BETWEEN)

    def _give_way(self, turns: int) -> None:
        waits = turns and (self._urgent or self._others)
        asyncio.get_running_loop().call_soon(partial(self._give_way, turns - 1) if waits else self._draw_one)

    def _draw_one(self) -> None:
        try:
            if drawing := next(iter(self._urgent or self._others), None):
                self.withdraw(drawing)
                drawing()
        finally:  # one broken page must not keep the cards from the others
            self._running = False
            self._go_on()


REDRAW_QUEUE = RedrawQueue()
