"""A plain HTML element that sends an update only when something about it has really changed."""

from functools import cache
from typing import Any, Self

from nicegui import ui

from ui.parts.assets import href


@cache
def _spelled(name: str) -> str:
    return name.rstrip("_").replace("_", "-")


class Node(ui.element):
    """`data_testid="x"` is the attribute `data-testid`, and None is no attribute. Text is never markup."""

    def __init__(self, classes: str = "", text: str | None = None, *, tag: str = "div", **attributes: Any) -> None:
        super().__init__(tag)
        self._text = text
        self._attributes = attributes  # as last given, to tell cheaply that nothing has changed
        if classes:
            self._classes.extend(classes.split())
        if attributes:
            self._props.update({_spelled(name): value for name, value in attributes.items() if value is not None})

    def say(self, text: str) -> None:
        if text != self._text:
            self._text = text
            self.update()

    def set(self, **attributes: Any) -> Self:
        for name, value in attributes.items():
            if self._attributes.get(name) != value:
                self._attributes[name] = value
                self._props.set_optional(_spelled(name), value)
        return self

    def vars(self, **values: object) -> Self:
        """Set CSS custom properties."""
        for name, value in values.items():
            key = f"--{_spelled(name)}"
            if self._style.get(key) != str(value):
                self._style[key] = str(value)
        return self

    def show(self, visible: bool) -> Self:
        """Hidden elements take no room, and their events are dropped."""
        if visible != self.visible:
            self.visible = visible
        return self


def link(text: str | None, path: str, classes: str = "", **attributes: Any) -> Node:
    return Node(classes, text, tag="a", href=href(path), **attributes)
