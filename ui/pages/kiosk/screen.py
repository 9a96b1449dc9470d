"""The frame of a big screen, which has no bar and no links."""

from html import escape

from nicegui import ui

from ui.console.settings import sound_button
from ui.kit.assets import static
from ui.kit.buttons import button
from ui.kit.elements import box
from ui.site.frame import Frame
from ui.site.site import Site


def screen_frame(site: Site, title: str, styles: tuple[str, ...]) -> Frame:
    """Return a frame that fills the screen and keeps it awake."""
    frame = Frame(site, title, "", (*styles, "kiosk", "night"), fixed=True, bar=False)
    ui.add_head_html(f'<script defer src="{escape(static("kiosk.js"))}"></script>')
    return frame


def screen_buttons(frame: Frame | None = None) -> None:
    """Add the button for full screen and, given the frame of a screen that makes sounds, the one for sound."""
    with box("screen-buttons"):
        if frame:
            sound_button(frame)
        button("Full screen", None, "quiet full-screen")


def reload_screen(part: ui.element) -> None:
    """Reload the screen that this part is on, whose address the host has just replaced."""
    with part:
        ui.navigate.reload()
