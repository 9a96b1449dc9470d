"""What a page says when it cannot be built."""

from nicegui import app, ui

from engine.game.refusal import Refused
from ui.parts.frame import head
from ui.parts.node import Node, link
from ui.site import Site


def register(site: Site) -> None:
    @app.on_page_exception
    def page(error: Exception) -> None:
        known = isinstance(error, Refused)
        refusal_page(
            "Something is wrong", str(error) if known else "This page failed. Your cards and chips are safe.", 500
        )


def refusal_page(heading: str, words: str, status: int) -> None:
    head(heading)
    ui.context.client.status_code = status
    with Node("frame"), Node("page"):
        Node("", heading, tag="h1")
        Node("lead", words, tag="p")
        with Node("row-of"):
            link("Play at your own table", "/", "button")
