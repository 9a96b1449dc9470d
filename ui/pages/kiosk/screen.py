"""The frame of a big screen, which has no bar and no links."""

from html import escape

from nicegui import ui

from ui.felt.frame import Frame
from ui.kit.assets import static
from ui.kit.node import Node
from ui.server.site import Site


def screen_frame(site: Site, title: str, styles: tuple[str, ...]) -> Frame:
    """Return a frame that fills the screen and keeps it awake."""
    frame = Frame(site, title, "", (*styles, "kiosk", "night"), fixed=True, bar=False)
    ui.add_head_html(f'<script defer src="{escape(static("kiosk.js"))}"></script>')
    return frame


def full_screen_button() -> None:
    Node("button quiet full-screen", "Full screen", tag="button", type="button")
