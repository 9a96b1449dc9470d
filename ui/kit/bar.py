"""The bar at the top of a page. On a phone its links are tabs at the foot, and its tools fold into a menu."""

from collections.abc import Mapping

from ui.kit.node import Node, link


class Bar(Node):
    """Shows the logo and a link to each page.

    `pages` maps each path to its name. A page's own buttons go in `tools`, or in `corner` to stay in view.
    """

    def __init__(self, pages: Mapping[str, str], here: str) -> None:
        super().__init__("bar")
        with self:
            link("Upcard", "/", "logo", translate="no")
            with Node("menu", id="menu"):
                _links("links", pages, here)
                self.tools = Node("tools")
            _links("tabs", pages, here)
            self.corner = Node("corner")
            Node("button icon burger", tag="button", type="button", aria_controls="menu", aria_label="Menu")


def _links(classes: str, pages: Mapping[str, str], here: str) -> None:
    with Node(classes, tag="nav", aria_label="Pages"):
        for path, name in pages.items():
            link(name, path, f"to-{name.lower()}", aria_current="page" if path == here else None)
