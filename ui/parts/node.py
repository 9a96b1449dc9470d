"""A plain HTML element that sends an update only when something about it has really changed."""

from functools import cache
from typing import Any, Self

from nicegui import ui

from ui.parts.assets import href


@cache
def _spelled(name: str) -> str:
    return name.rstrip("_").replace("_", "-")


class Node(ui.element):
    """`data_testid="x"` is the attribute `data-testid`, and None is no attribute. Text is never markup.

    A press sets some fifty attributes, most to what they were. So a node keeps them in plain dicts, which are much
    cheaper than NiceGUI's observed ones, and adds them to those only as it is sent.
    """

    def __init__(self, classes: str = "", text: str | None = None, *, tag: str = "div", **attributes: Any) -> None:
        super().__init__(tag)
        self._text = text
        self._classes.extend(classes.split())
        self._attributes = attributes
        self._variables: dict[str, object] = {}
        self.shown = True

    def say(self, text: str) -> None:
        if text != self._text:
            self._text = text
            self.update()

    def get(self, name: str) -> Any:
        return self._attributes.get(name)

    def set(self, **attributes: Any) -> Self:
        if not attributes.items() <= self._attributes.items():
            self._attributes |= attributes
            self.update()
        return self

    def vars(self, **values: object) -> Self:
        """Set CSS custom properties."""
        if not values.items() <= self._variables.items():
            self._variables |= values
            self.update()
        return self

    def show(self, shown: bool) -> Self:
        """Hidden elements take no room, and their events are dropped."""
        if shown != self.shown:
            self.shown = shown
            self.update()
        return self

    @property
    def is_ignoring_events(self) -> bool:
        return not self.shown or super().is_ignoring_events

    def _to_dict(self) -> dict[str, Any]:
        sent = super()._to_dict()
        if not self.shown:
            sent["class"] = [*self._classes, "hidden"]
        if given := {_spelled(name): value for name, value in self._attributes.items() if value is not None}:
            sent["props"] = {**self._props, **given}
        if self._variables:
            sent["style"] = {**self._style, **{f"--{_spelled(k)}": str(v) for k, v in self._variables.items()}}
        return sent


def link(text: str | None, path: str, classes: str = "", **attributes: Any) -> Node:
    return Node(classes, text, tag="a", href=href(path), **attributes)
