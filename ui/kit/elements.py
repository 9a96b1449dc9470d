"""Short ways to make NiceGUI's plain elements, and to set or bind the HTML attributes of any element.

A keyword argument is an attribute: `data_testid="x"` is `data-testid="x"`. False is `"false"`, and None is left out.
"""

from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar

from nicegui import binding, ui

Transform = Callable[[Any], Any]
_Element = TypeVar("_Element", bound=ui.element)

ui.row.default_classes("row-of")
ui.card.default_classes("panel")
ui.expansion.default_props("hide-expand-icon :duration=120")


@cache
def _spelled(name: str) -> str:
    return name.rstrip("_").replace("_", "-")


def set_attributes(element: _Element, **attributes: Any) -> _Element:
    """Set HTML attributes. The browser is sent an update only if one of them has changed."""
    props = element.props
    for name, value in attributes.items():
        if props.get(spelled := _spelled(name)) != value:
            props.set_optional(spelled, value)
    return element


def set_vars(element: _Element, **values: object) -> _Element:
    """Set CSS custom properties."""
    for name, value in values.items():
        if element.style.get(spelled := f"--{_spelled(name)}") != str(value):
            element.style[spelled] = str(value)
    return element


def bind_attribute(
    element: _Element, attribute: str, source: object, name: str, backward: Transform | None = None
) -> _Element:
    """Keep an HTML attribute equal to a bindable property, as `bind_text_from` does for the text."""
    binding.bind_from(element, ("props", _spelled(attribute)), source, name, backward)
    return element


def bind_var(element: _Element, variable: str, source: object, name: str, backward: Transform = str) -> _Element:
    """Keep a CSS custom property equal to a bindable property."""
    binding.bind_from(element, ("style", f"--{_spelled(variable)}"), source, name, lambda value: str(backward(value)))
    return element


def box(classes: str = "", *, tag: str = "div", **attributes: Any) -> ui.element:
    """Add an element that holds others, for a style sheet to lay out."""
    return set_attributes(ui.element(tag).classes(classes), **attributes)


def tagged(tag: str, text: str = "", classes: str = "", **attributes: Any) -> ui.label:
    """Add a `ui.label` with another HTML tag, such as `li`."""
    label = ui.label(text).classes(classes)
    label.tag = tag
    return set_attributes(label, **attributes)


def heading(text: str = "", classes: str = "", *, level: int = 2, **attributes: Any) -> ui.label:
    return tagged(f"h{level}", text, classes, **attributes)


def paragraph(text: str = "", classes: str = "", **attributes: Any) -> ui.label:
    return tagged("p", text, classes, **attributes)


def person(name: str = "", classes: str = "") -> ui.label:
    """Add somebody's name. It keeps its own direction of writing, and a browser does not translate it."""
    return tagged("bdi", name, classes, translate="no")


def link(text: str, target: str, classes: str = "", *, new_tab: bool = False, **attributes: Any) -> ui.link:
    """Add a link. NiceGUI puts a proxy's prefix before a target that starts with a slash."""
    return set_attributes(ui.link(text, target, new_tab).classes(replace=classes), **attributes)
