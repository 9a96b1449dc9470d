"""Binds a `ui.refreshable` to a bindable property."""

from collections.abc import Callable
from typing import Any

from nicegui import binding, ui

from ui.kit.elements import Transform, set_attributes


class Refreshing(ui.element):
    """A box round `ui.refreshable(build)`, which is given the property's value and refreshed when that changes."""

    shown = binding.BindableProperty(on_change=lambda self, value: self._contents.refresh(value))

    def __init__(
        self,
        classes: str,
        source: object,
        name: str,
        build: Callable[[Any], object],
        backward: Transform = lambda value: value,
        *,
        tag: str = "div",
        **attributes: Any,
    ) -> None:
        super().__init__(tag)
        self._contents, self.shown = ui.refreshable(build), backward(getattr(source, name))
        with set_attributes(self.classes(classes), **attributes):
            self._contents(self.shown)
        binding.bind_from(self, "shown", source, name, backward)
