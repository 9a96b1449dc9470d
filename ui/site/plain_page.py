"""A refusal as bare HTML. It opens no socket and takes none of the places for pages, so any number can be sent."""

from html import escape

from nicegui import helpers
from starlette.requests import Request
from starlette.responses import HTMLResponse

_PAGE = """<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">{refresh}
<title>{heading} · Upcard</title>
<style>
body {{ max-width: 32rem; margin: 18vh auto 0; padding: 0 1.5rem; background: #0b1210; color: #f3efe4;
  font: 1.1rem/1.5 system-ui, sans-serif; text-align: center }}
h1 {{ font: 600 2rem "Iowan Old Style", Palatino, Georgia, serif }}
a {{ color: #e5c374 }}
</style>
<main><h1>{heading}</h1><p>{words}</p>{link}</main></html>"""
RETRY_SECONDS = 5


def not_found(request: Request) -> HTMLResponse:
    """Return the page for an address that leads nowhere."""
    link = f'<p><a href="{escape(helpers.get_forwarded_prefix(request))}/">Go to the table</a></p>'
    words = "There is nothing at this address."
    return HTMLResponse(_PAGE.format(heading="No such page", words=words, link=link, refresh=""), 404)


def busy(reason: str) -> HTMLResponse:
    """Return a page that gives the reason why the server is busy, and asks again until it is not."""
    words = f"{escape(reason)} This page will try again by itself."
    refresh = f'<meta http-equiv="refresh" content="{RETRY_SECONDS}">'
    headers = {"Retry-After": str(RETRY_SECONDS), "Cache-Control": "no-store"}
    return HTMLResponse(_PAGE.format(heading="One moment", words=words, link="", refresh=refresh), 503, headers)
