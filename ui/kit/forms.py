"""Form fields. Each has a name and an optional line of help, and accepts from the browser only what it offered."""

from collections.abc import Callable, Mapping
from typing import Any, Generic, TypeVar

from nicegui import ui
from nicegui.awaitable_response import AwaitableResponse, NullResponse
from nicegui.events import GenericEventArguments

from ui.kit.node import Node

_Value = TypeVar("_Value")

MAX_TYPED = 200


def _field(label: str, help_: str, kind: str = "") -> Node:
    with Node(f"field {kind}", tag="label") as field, Node("field-words", tag="span"):
        Node("field-name", label, tag="span")
        if help_:
            Node("field-help", help_, tag="span")
    return field


class Choice(Generic[_Value]):
    """One of several values, each with its wording."""

    def __init__(
        self,
        label: str,
        options: Mapping[_Value, str],
        value: _Value,
        on_change: Callable[[_Value], object] = lambda _: None,
        help_: str = "",
        **attributes: Any,
    ) -> None:
        self._values = {str(option): option for option in options}
        self._on_change = on_change
        self.field = _field(label, help_)
        with self.field, Node("select", tag="select", **attributes) as self._select:
            for option, words in options.items():
                Node("", words, tag="option", value=str(option))
        self._select.on("change", self._changed, js_handler="e => emit(e.target.value)")
        self.set(value)

    def set(self, value: _Value) -> None:
        self.value = value
        self._select.set(value=str(value))

    def _changed(self, event: GenericEventArguments) -> object:
        if not isinstance(event.args, str) or event.args not in self._values:
            return None
        self.set(self._values[event.args])
        return self._on_change(self.value)


class Switch:
    def __init__(
        self,
        label: str,
        value: bool,
        on_change: Callable[[bool], object] = lambda _: None,
        help_: str = "",
        **attributes: Any,
    ) -> None:
        self._on_change = on_change
        self.field = _field(label, help_)
        with self.field:
            self._box = Node("switch", tag="input", type="checkbox", role="switch", **attributes)
        self._box.on("change", self._changed, js_handler="e => emit(e.target.checked)")
        self.set(value)

    def set(self, value: bool) -> None:
        self.value = value
        self._box.set(checked=value)

    def _changed(self, event: GenericEventArguments) -> object:
        self.set(event.args is True)
        return self._on_change(self.value)


class _Input(ui.input):
    def run_method(self, name: str, *args: Any, timeout: float = 1) -> AwaitableResponse:
        """NiceGUI resets the text when the page connects if it was ever set before, which wipes early typing."""
        return super().run_method(name, *args, timeout=timeout) if self.client.has_socket_connection else NullResponse()


class Entry:
    """Typed text. With `bare`, the name is for screen readers only. Enter presses the button named by `enter`."""

    def __init__(
        self,
        label: str,
        value: str = "",
        on_change: Callable[[str], object] = lambda _: None,
        help_: str = "",
        *,
        bare: bool = False,
        enter: str | None = None,
        **attributes: Any,
    ) -> None:
        self.field = Node("bare-field") if bare else _field(label, help_)
        with self.field:
            self.input = _Input(value=value, on_change=lambda: on_change(self.value)).classes("entry")
        attributes |= {"aria_label": label, "autocomplete": "off"} | ({"data_enter": enter} if enter else {})
        self.input.props.update({name.replace("_", "-"): value for name, value in attributes.items()})
        self.input.props("borderless dense hide-bottom-space")

    @property
    def value(self) -> str:
        """Whatever the browser sent, as text, cut a little past any field's limit so that it is still refused."""
        return "" if self.input.value is None else str(self.input.value)[: MAX_TYPED + 1]

    def set(self, value: str) -> None:
        self.input.value = value


class Problem(Node):
    """Where a refusal is shown, and read out."""

    def __init__(self, classes: str = "") -> None:
        super().__init__(f"problem {classes}", "", role="alert")
