"""What a page says when it cannot be built, or does not exist."""

from nicegui import app, ui
from starlette.requests import Request
from starlette.responses import Response

from engine.game.refusal import Refused
from ui.kit.refusal_page import refusal_page
from ui.site import plain_page
from ui.site.site import Site

_RETRY_SECONDS = 15


def register(site: Site) -> None:
    @app.exception_handler(404)
    async def not_found(request: Request, _: Exception) -> Response:
        return plain_page.not_found(request)

    @app.on_page_exception
    def page(error: Exception) -> None:
        known = isinstance(error, Refused)
        refusal_page(
            "Something is wrong", str(error) if known else "This page failed. Your cards and chips are safe.", 500
        )
        ui.timer(_RETRY_SECONDS, ui.navigate.reload, once=True)  # nobody stands at a display to do it
