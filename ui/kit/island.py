"""A part of a page that the browser renders on its own."""

from nicegui import ui

from ui.kit.assets import STATIC


class Island(ui.element, component=STATIC / "island.js"):
    """Keeps a change inside it from rendering the rest of the page again, and a change outside from rendering it.

    Without islands, any update renders every element. An island adds nothing to the HTML, and so cannot be styled.
    """

    def __init__(self) -> None:
        super().__init__()
        self.props["edition"] = []
