"""Buttons. A `key` is drawn on its button, and static/keys.js presses the button for it."""

from collections.abc import Callable
from typing import Any, Self

from nicegui import binding, ui
from nicegui.events import GenericEventArguments

from ui.kit.elements import Transform, set_attributes
from ui.kit.node import Node

Attempt = Callable[[Callable[[], object]], None]  # runs a request, and shows its refusal if there is one

SEND_TOKEN = "e => emit(e.currentTarget.dataset.token)"


def button(
    label: str, on_click: Callable[[], object] | None = None, classes: str = "", key: str = "", **attributes: Any
) -> ui.button:
    """Add a button. Its classes may be `primary`, `quiet` for a lesser one, or `danger` for one that destroys."""
    made = ui.button(label, on_click=on_click, color=None).classes(f"button {classes}")
    return set_attributes(made, ripple=False, **keyed(key), **attributes)


class Press(Node):
    """A button that acts at most once. It hands back the number of the prompt or round that it was drawn for.

    It is not a `ui.button`, which answers Enter only when the key comes up. By then it may stand for another prompt.
    """

    token = binding.BindableProperty(on_change=lambda self, token: self._show_token(token))

    def __init__(
        self, label: str, on_press: Callable[[int], object], classes: str = "", key: str = "", **attributes: Any
    ) -> None:
        super().__init__(f"button press {classes}", label, tag="button", type="button", **keyed(key), **attributes)
        self._on_press = on_press
        self.on("click", self._pressed, js_handler=SEND_TOKEN)
        self.token = None
        self._show_token(None)

    def offer(self, token: int | None) -> None:
        """Offer the button for one token. None withdraws it: it keeps its place, unseen."""
        self.token = token

    def bind_offer_from(self, source: object, name: str, token: Transform) -> Self:
        """Offer the button for whatever token, or None, a bindable property gives."""
        binding.bind_from(self, "token", source, name, token)
        return self

    def _show_token(self, token: int | None) -> None:
        self.set(disabled=token is None or None, data_token=None if token is None else str(token))

    def _pressed(self, event: GenericEventArguments) -> object:
        return self._on_press(self.token) if self.token is not None and event.args == str(self.token) else None


def keyed(key: str) -> dict[str, str]:
    """Return the attributes that give a button this key."""
    return {"data_key": key, "aria_keyshortcuts": key} if key else {}
