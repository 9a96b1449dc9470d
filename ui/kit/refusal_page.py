"""A page that only says why it cannot be shown."""

from nicegui import ui

from ui.kit.head import head
from ui.kit.node import Node, link


def refusal_page(heading: str, words: str, status: int) -> None:
    head(heading)
    ui.context.client.status_code = status
    with Node("frame"), Node("page"):
        Node("", heading, tag="h1")
        Node("lead", words, tag="p")
        with Node("row-of"):
            link("Play at your own table", "/", "button")
