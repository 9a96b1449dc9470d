"""Keeps a page that is left open up to date with facts that announce no change, such as a record or the time."""

from collections.abc import Callable

from nicegui import ui

_SECONDS = 1


def follow(version: Callable[[], object], on_change: Callable[[], object]) -> None:
    """Call `on_change` soon after each change in what `version` returns, which must be cheap to ask."""
    last = version()

    def look() -> None:
        nonlocal last
        if (now := version()) != last:
            last = now
            on_change()

    ui.timer(_SECONDS, look)
