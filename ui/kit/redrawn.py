"""An element whose contents are built again whenever a bindable property changes."""

from collections.abc import Callable
from typing import Any

from nicegui import binding

from ui.kit.node import Node, Transform

_NOTHING_YET = object()


class Redrawn(Node):
    """Calls `build` with the property's value, inside this element, now and after each change. It suits short lists."""

    shown = binding.BindableProperty(on_change=lambda self, value: self._rebuild(value))

    def __init__(
        self,
        classes: str,
        source: object,
        name: str,
        build: Callable[[Any], object],
        backward: Transform | None = None,
        **attributes: Any,
    ) -> None:
        super().__init__(classes, **attributes)
        self._build, self.shown = build, _NOTHING_YET
        binding.bind_from(self, "shown", source, name, backward)

    def _rebuild(self, value: object) -> None:
        with self.clear():
            self._build(value)
