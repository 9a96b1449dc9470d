"""The bar at the top of a page. On a phone its links are tabs at the foot, and its tools fold into a menu."""

from collections.abc import Mapping

from nicegui import ui

from ui.kit.buttons import button
from ui.kit.elements import box, link


class Bar(ui.element):
    """Shows the logo and a link to each page.

    `pages` maps each path to its name. A page's own buttons go in `tools`, or in `corner` to stay in view.
    """

    def __init__(self, pages: Mapping[str, str], here: str) -> None:
        super().__init__()
        self.classes("bar")
        with self:
            link("Upcard", "/", "logo", translate="no")
            with box("menu", id="menu"):
                _links("links", pages, here)
                self.tools = box("tools")
            _links("tabs", pages, here)
            self.corner = box("corner")
            button("", None, "icon burger", aria_controls="menu", aria_label="Menu")


def _links(classes: str, pages: Mapping[str, str], here: str) -> None:
    with box(classes, tag="nav", aria_label="Pages"):
        for path, name in pages.items():
            link(name, path, f"to-{name.lower()}", aria_current="page" if path == here else None)
