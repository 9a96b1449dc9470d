"""Numbered edits, so that a slow reply never overwrites newer typing. The browser's half is in static/insides.js."""

from collections.abc import Callable

from nicegui import ui
from nicegui.events import GenericEventArguments


def on_edit(element: ui.element, event: str, prop: str, handler: Callable[[object], object]) -> None:
    """Give `handler` each value that the element sends with `event`, once, though a stall may have it sent again.

    The browser puts the value in `prop`, and keeps it there until the server has heard the latest one.
    """

    def hear(edit: GenericEventArguments) -> object:
        match edit.args:
            case {"number": int(number), "value": value} if element.props["data-heard"] < number < 2**31:
                element.props["data-heard"] = number
                return handler(value)
        return None

    element.props["data-heard"] = 0
    element.on(event, hear, js_handler=f"value => upcard.edit({element.id}, '{prop}', value, emit)")
