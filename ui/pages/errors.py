"""What a page says when it cannot be built."""

from nicegui import app

from engine.game.refusal import Refused
from ui.kit.refusal_page import refusal_page
from ui.server.site import Site


def register(site: Site) -> None:
    @app.on_page_exception
    def page(error: Exception) -> None:
        known = isinstance(error, Refused)
        refusal_page(
            "Something is wrong", str(error) if known else "This page failed. Your cards and chips are safe.", 500
        )
