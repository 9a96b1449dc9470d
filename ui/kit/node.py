"""Plain HTML elements, with NiceGUI's bindings for their text, visibility and attributes."""

from collections.abc import Callable
from functools import cache
from typing import Any, Self

from nicegui import binding, ui

from ui.kit.assets import href

Transform = Callable[[Any], Any]


@cache
def attribute_name(name: str) -> str:
    """Return the HTML spelling of a keyword argument, such as `data-testid` for `data_testid`."""
    return name.rstrip("_").replace("_", "-")


class Node(ui.label):
    """A `ui.label` with any tag, which may also hold other elements. Its text is never read as markup.

    `data_testid="x"` is the attribute `data-testid`, and None is no attribute.
    """

    def __init__(self, classes: str = "", text: str = "", *, tag: str = "div", **attributes: Any) -> None:
        super().__init__(text)
        self.tag = tag
        if classes:
            self.classes.extend(classes.split())
        self.set(**attributes)

    def set(self, **attributes: Any) -> Self:
        """Set HTML attributes. The browser is sent an update only if one of them has changed."""
        props = self.props
        for name, value in attributes.items():
            if props.get(spelled := attribute_name(name)) != value:
                props.set_optional(spelled, value)
        return self

    def vars(self, **values: object) -> Self:
        """Set CSS custom properties."""
        for name, value in values.items():
            if self.style.get(spelled := f"--{attribute_name(name)}") != str(value):
                self.style[spelled] = str(value)
        return self

    def bind_attribute_from(self, attribute: str, source: object, name: str, backward: Transform | None = None) -> Self:
        """Keep an HTML attribute equal to a bindable property, as `bind_text_from` does for the text."""
        binding.bind_from(self, ("props", attribute_name(attribute)), source, name, backward)
        return self

    def bind_var_from(self, variable: str, source: object, name: str, backward: Transform = str) -> Self:
        """Keep a CSS custom property equal to a bindable property."""
        binding.bind_from(
            self, ("style", f"--{attribute_name(variable)}"), source, name, lambda value: str(backward(value))
        )
        return self


def link(text: str, path: str, classes: str = "", **attributes: Any) -> Node:
    """Return a link to a page of this site."""
    return Node(classes, text, tag="a", href=href(path), **attributes)
