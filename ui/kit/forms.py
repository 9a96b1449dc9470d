"""Form fields. Each has a bindable `value`, and accepts from the browser only what it offered."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, Generic, Self, TypeVar

from nicegui import binding, ui
from nicegui.events import GenericEventArguments

from ui.kit.assets import STATIC
from ui.kit.node import Node, Transform, attribute_name

_Value = TypeVar("_Value")

MAX_TYPED = 200


class Field(Node, Generic[_Value]):
    """A value with a name and a line of help. `on_change` hears the person's changes, and never the program's."""

    if TYPE_CHECKING:
        value: _Value
    else:
        value = binding.BindableProperty()

    def __init__(
        self, label: str, value: _Value, on_change: Callable[[_Value], object], help_: str, *, bare: bool = False
    ) -> None:
        super().__init__("bare-field" if bare else "field", tag="div" if bare else "label")
        self.value, self._on_change = value, on_change
        self._source: Callable[[], _Value] | None = None
        if not bare:
            with self, Node("field-words", tag="span"):
                Node("field-name", label, tag="span")
                if help_:
                    Node("field-help", help_, tag="span")

    def bind_value(self, source: object, name: str) -> Self:
        """Keep the value and a bindable property equal, whichever of them changes."""
        binding.bind(self, "value", source, name)
        return self

    def bind_value_from(self, source: object, name: str, backward: Transform = lambda value: value) -> Self:
        """Follow a bindable property. A change that `on_change` does not carry through to it is put back."""
        self._source = lambda: backward(getattr(source, name))
        binding.bind_from(self, "value", source, name, backward)
        return self

    def _changed(self, value: _Value) -> object:
        self.value = value
        result = self._on_change(value)
        if self._source:
            self.value = self._source()
        return result


class Choice(Field[_Value]):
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
        super().__init__(label, value, on_change, help_)
        with self:
            self._select = Node("select", tag="select", **attributes).bind_attribute_from("value", self, "value", str)
        self._select.on("change", self._chosen, js_handler="e => emit(e.target.value)")
        self.set_options(options)

    def set_options(self, options: Mapping[_Value, str]) -> None:
        self._values = {str(option): option for option in options}
        with self._select.clear():
            for option, words in options.items():
                Node("", words, tag="option", value=str(option))

    def _chosen(self, event: GenericEventArguments) -> object:
        if not isinstance(event.args, str) or event.args not in self._values:
            return None
        return self._changed(self._values[event.args])


class Switch(Field[bool]):
    def __init__(
        self,
        label: str,
        value: bool,
        on_change: Callable[[bool], object] = lambda _: None,
        help_: str = "",
        **attributes: Any,
    ) -> None:
        super().__init__(label, value, on_change, help_)
        with self:
            box = Node("switch", tag="input", type="checkbox", role="switch", **attributes)
        box.bind_attribute_from("checked", self, "value")
        box.on("change", lambda event: self._changed(event.args is True), js_handler="e => emit(e.target.checked)")


class _TextBox(ui.element, component=STATIC / "entry.js"):
    pass


class Entry(Field[str]):
    """Typed text. With `bare`, the name is for screen readers only. Enter presses the button whose test id is `enter`.

    Text is cut one character past `MAX_TYPED`, so that whoever reads it still refuses it as too long.
    """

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
        super().__init__(label, value, on_change, help_, bare=bare)
        with self, Node("entry"):
            self.input = _TextBox().on("edit", self._edited)
        attributes |= {"aria_label": label, "autocomplete": "off", "data_enter": enter, "text": value, "heard": 0}
        self.input.props.update({attribute_name(name): each for name, each in attributes.items() if each is not None})
        binding.bind_from(self.input, ("props", "text"), self, "value")

    def _edited(self, event: GenericEventArguments) -> object:
        match event.args:
            case {"number": int(number), "text": str(text)} if 0 < number < 2**31:
                self.input.props["heard"] = number
                return self._changed(text[: MAX_TYPED + 1])
        return None


class Problem(Node):
    """Where a refusal is shown, and read out."""

    def __init__(self, classes: str = "") -> None:
        super().__init__(f"problem {classes}", "", role="alert")
