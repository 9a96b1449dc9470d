"""NiceGUI's select, switch and input, each with a name and a line of help."""

from collections.abc import Callable, Mapping
from typing import Any, Self

from nicegui import ui
from nicegui.elements.mixins.value_element import ValueElement

from ui.kit.edits import on_edit
from ui.kit.elements import Transform, box, set_attributes, tagged

MAX_TYPED = 200


class _FormRow(ValueElement[Any]):
    """What the fields add to NiceGUI's own. `on_change` hears the person's changes, and never the program's."""

    _source: Callable[[], Any] | None = None

    def _set_up(self, slot: str, label: str, help_: str, on_change: Callable[[Any], object] | None) -> None:
        self._on_change = on_change
        if label:
            with self.classes("field").slots.get(slot) or self.add_slot(slot), box("field-words", tag="span"):
                tagged("span", label, "field-name")
                if help_:
                    tagged("span", help_, "field-help")
        on_edit(self, f"update:{self.VALUE_PROP}", self.VALUE_PROP, self._edited)

    def bind_value_from(
        self, target_object: Any, target_name: Any = "value", backward: Transform | None = None, **options: Any
    ) -> Self:
        """Follow a bindable property. A change that `on_change` does not carry through to it is put back."""
        self._source = lambda: (backward or (lambda value: value))(getattr(target_object, target_name))
        return super().bind_value_from(target_object, target_name, backward, **options)

    def _read(self, sent: object) -> object:
        """Return the value that the browser's message stands for, or None if the field never offered it."""
        raise NotImplementedError

    def _edited(self, sent: object) -> object:
        result = None
        if (value := self._read(sent)) is not None:
            self.value = value
            result = self._on_change(value) if self._on_change else None
        if self._source:
            self.value = self._source()
        return result


class SelectField(ui.select, _FormRow):
    """`options` maps each value to its wording."""

    def __init__(
        self,
        label: str,
        options: Mapping[Any, str],
        value: object,
        on_change: Callable[[Any], object] | None = None,
        help_: str = "",
        **attributes: Any,
    ) -> None:
        super().__init__(dict(options), value=value if value in options else None)
        self.props("borderless hide-dropdown-icon behavior=menu transition-duration=0 virtual-scroll-slice-size=60")
        set_attributes(self, **attributes)._set_up("before", label, help_, on_change)

    def _read(self, sent: object) -> object:
        match sent:
            case {"value": int(place)} if 0 <= place < len(self.options):
                return list(self.options)[place]
        return None


class SwitchField(ui.switch, _FormRow):
    def __init__(
        self,
        label: str,
        value: bool,
        on_change: Callable[[bool], object] | None = None,
        help_: str = "",
        **attributes: Any,
    ) -> None:
        super().__init__(value=value)
        set_attributes(self, left_label=True, **attributes)._set_up("default", label, help_, on_change)

    def _read(self, sent: object) -> object:
        return sent is True


class InputField(ui.input, _FormRow):
    """With `bare`, the name is for screen readers only. Attributes go on the `<input>`.

    Text is cut one character past `MAX_TYPED`, so that whoever reads it still refuses it as too long.
    """

    def __init__(
        self,
        label: str,
        value: str = "",
        on_change: Callable[[str], object] | None = None,
        help_: str = "",
        *,
        bare: bool = False,
        on_enter: Callable[[], object] | None = None,
        **attributes: Any,
    ) -> None:
        super().__init__(value=value, on_change=lambda event: self.set_value(self._read(event.value)))
        set_attributes(self, borderless=True, aria_label=label, autocomplete="off", **attributes)
        self.classes("bare-field" if bare else "")._set_up("before", "" if bare else label, help_, on_change)
        if on_enter:
            self.on("keydown.enter", on_enter, js_handler="e => e.repeat || e.isComposing || emit()")

    def _read(self, sent: object) -> str:
        return sent[: MAX_TYPED + 1] if isinstance(sent, str) else ""


class Problem(ui.label):
    """Where a refusal is shown, and read out."""

    def __init__(self, classes: str = "", **attributes: Any) -> None:
        super().__init__()
        set_attributes(self.classes(f"problem {classes}"), role="alert", **attributes)
