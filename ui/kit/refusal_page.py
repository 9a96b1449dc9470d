"""A page that only says why it cannot be shown."""

from nicegui import ui

from ui.kit.elements import box, heading, link, paragraph
from ui.kit.head import head


def refusal_page(title: str, words: str, status: int) -> None:
    head(title)
    ui.context.client.status_code = status
    with box("frame"), box("page"):
        heading(title, level=1)
        paragraph(words, "lead")
        with ui.row():
            link("Play at your own table", "/", "button")
