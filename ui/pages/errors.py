"""What a page says when it cannot be built."""

from nicegui import app

from engine.game.refusal import Refused
from ui.parts.frame import head
from ui.parts.node import Node, link
from ui.site import Site


def register(site: Site) -> None:
    @app.on_page_exception
    def page(error: Exception) -> None:
        head("Something is wrong")
        with Node("frame"), Node("page"):
            Node("", "Something is wrong", tag="h1")
            known = isinstance(error, Refused)
            Node("lead", str(error) if known else "This page failed. Your cards and chips are safe.", tag="p")
            link("Back to the table", "/", "button")
