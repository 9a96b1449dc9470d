"""Buttons. A `key` is drawn on its button, and static/upcard.js presses the button for it."""

from collections.abc import Callable
from typing import Any

from nicegui.events import GenericEventArguments

from ui.kit.node import Node

Attempt = Callable[[Callable[[], object]], None]  # runs a move, shows its refusal if any, and redraws

# The token is read as the button is pressed, and sent once no card could appear blank.
_SEND_TOKEN = "e => { const token = e.currentTarget.dataset.token; upcard.deck.then(() => emit(token)); }"


def button(label: str, on_click: Callable[[], object], classes: str = "", key: str = "", **attributes: Any) -> Node:
    """Classes: `primary` for the main one, `quiet` for a lesser one, `danger` for one that destroys something."""
    node = Node(f"button {classes}", label, tag="button", type="button", **_keyed(key), **attributes)
    return node.on("click", on_click, args=[])


class Press(Node):
    """A button that acts at most once. It hands back the number of the prompt or round that it was drawn for."""

    def __init__(
        self, label: str, on_press: Callable[[int], object], classes: str = "", key: str = "", **attributes: Any
    ) -> None:
        super().__init__(f"button press {classes}", label, tag="button", type="button", **_keyed(key), **attributes)
        self._on_press = on_press
        self.on("click", self._pressed, js_handler=_SEND_TOKEN)
        self.offer(None)

    def offer(self, token: int | None) -> None:
        """None withdraws it: it keeps its place, unseen."""
        self.set(disabled=True if token is None else None, data_token=None if token is None else str(token))

    def _pressed(self, event: GenericEventArguments) -> object:
        token = self.props.get("data-token")
        return self._on_press(int(token)) if token is not None and event.args == token else None


def _keyed(key: str) -> dict[str, str]:
    return {"data_key": key, "aria_keyshortcuts": key} if key else {}
