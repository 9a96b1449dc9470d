"""`/continue/TOKEN`: where a link from "Continue on another device" leads. Only its button spends the link."""

import secrets
from urllib.parse import quote, urlencode

from nicegui import app, ui
from starlette.requests import Request
from starlette.responses import RedirectResponse

from engine.game.refusal import Refused
from engine.house.players import directory
from ui.console.hand_over import profile_lines
from ui.kit.assets import href
from ui.kit.buttons import button
from ui.kit.elements import box, heading, link, paragraph
from ui.kit.forms import Problem
from ui.kit.head import head
from ui.kit.refusal_page import refusal_page
from ui.site.cookie import cookie_of
from ui.site.site import Site, reload_pages
from ui.words.players import called

_NEW_LINK = "Make a new one in Settings on the other device, or ask the host for one."
_NO_COOKIES = "This browser is not keeping cookies, so it cannot become a player. Allow them, then press again."


def register(site: Site) -> None:
    @ui.page("/continue/{token}", response_timeout=30)
    async def page(token: str, speed: str = "", cookies: str = "") -> None:
        own = site.player()
        try:
            offered = site.hand_overs.player_of(token)
        except Refused as refusal:
            refusal_page("This link is no longer good", f"{refusal} {_NEW_LINK}", 410)
            return
        coming, going = [await directory.profile(site.historian, player) for player in (offered, own)]
        press = urlencode({"press": secrets.token_hex(8), "speed": speed})
        action, problem = f"/continue/{quote(token)}?{press}", _NO_COOKIES if cookies else ""
        _ask(coming, going, action, problem, has_seat=site.floor.table_of(own) is not None)

    @app.post("/continue/{token}")
    async def confirm(request: Request, token: str, press: str, speed: str = "") -> RedirectResponse:
        """Spend the link. This is a form, and no event on the socket, since only a response can set a cookie."""
        cookie = cookie_of(request)
        if not cookie.was_sent:
            return _redirect(f"/continue/{quote(token)}", speed=speed, cookies="none")
        try:
            cookie.player, cookie.renew = site.hand_overs.spend(token, f"{cookie.browser}/{press}"), True
        except Refused:
            return _redirect(f"/continue/{quote(token)}")  # which says why
        return _redirect("/continue", speed=speed)

    @app.get("/continue")
    async def arrive(request: Request, speed: str = "") -> RedirectResponse:
        """Send the browser to its player's table. It has the new cookie by now, so its other tabs can follow."""
        player, browser = site.player(request), cookie_of(request).browser

        def is_left_behind(tab: Request) -> bool:
            is_on_its_way = "/continue/" in tab.url.path  # reloading the link's own page would call off this journey
            return cookie_of(tab).browser == browser and cookie_of(tab).player != player and not is_on_its_way

        reload_pages(is_left_behind)
        way_back = site.reception.way_back(player)
        return _redirect(f"/j/{way_back.code}" if way_back else "/", speed=speed)


def _ask(coming: directory.Profile, going: directory.Profile, action: str, problem: str, *, has_seat: bool) -> None:
    head("Continue here", ("hand-over",))
    with box("frame"), box("page continue"):
        heading("Continue here", level=1)
        with box("panel", tag="section"):
            with box("profile"):
                profile_lines(coming)
            if coming.player == going.player:
                paragraph("This browser is that player already. Open the link on your other device.")
                link("Back to the table", "/continue", "button primary")
                return
            paragraph("This browser will be that player, with their chips, history and any hand in play.")
            if going.is_stored:
                _warn_of(going, has_seat=has_seat)
            if problem:
                Problem().set_text(problem)
            with box("row-of", tag="form", method="post", action=href(action)):
                words = f"Continue as {called(coming)}"
                button(words, None, "primary", type="submit", data_testid="hand-over-confirm")
                link("Cancel", "/continue", "button")


def _warn_of(going: directory.Profile, *, has_seat: bool) -> None:
    heading("This browser already has a player")
    with box("profile"):
        profile_lines(going)
    kept = (
        f"{called(going)} is kept, chips and history too, but will no longer be in this browser. "
        "The host’s page lists every player, and makes a link that brings one back."
    )
    paragraph(kept)
    if has_seat:
        paragraph("They have a place at a shared table, and will miss their turns there.")


def _redirect(path: str, **query: str) -> RedirectResponse:
    asked = urlencode({name: value for name, value in query.items() if value})
    return RedirectResponse(f"{path}?{asked}".removesuffix("?"), 303)  # NiceGUI adds a proxy's prefix
