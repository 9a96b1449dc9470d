"""Keeps a page that is left open up to date."""

from collections.abc import Callable

from nicegui import ui

_SECONDS = 1


def while_open(stop: Callable[[], object]) -> None:
    """End a subscription with this page."""
    ui.context.client.on_delete(stop)


def follow(version: Callable[[], object], on_change: Callable[[], object], since: object = None) -> None:
    """Call `on_change` soon after each change in what `version` returns, which must be cheap to ask.

    It is for facts that send no signal, such as the time.
    A page that was read before this call gives the version that it was read at as `since`.
    """
    last = version() if since is None else since

    def look() -> None:
        nonlocal last
        if (now := version()) != last:
            last = now
            on_change()

    ui.timer(_SECONDS, look)
