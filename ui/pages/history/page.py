"""`/history` and `/history.csv`: the asking player's own rounds."""

import asyncio
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any
from urllib.parse import urlencode

from nicegui import app, binding, ui
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response, StreamingResponse

from engine.analysis.strategy.chart import Square
from engine.game.refusal import Refused
from engine.house.history.record import Record
from engine.house.history.report import Period, Totals
from engine.house.history.selection import Overview, RoundPage, Selection
from engine.house.store.purses import Scope
from engine.house.workers.latest import Latest
from ui.console.settings import STANDARDS, preference_choice
from ui.kit.buttons import button
from ui.kit.elements import bind_attribute, box, heading, link, paragraph, set_attributes, tagged
from ui.kit.following import follow
from ui.kit.forms import Problem, SelectField
from ui.kit.refreshing import Refreshing
from ui.pages.history.data import data_panel
from ui.pages.history.mistakes import HeatMap
from ui.pages.history.result import SkillAndLuck, counts
from ui.pages.history.rounds import RoundList
from ui.pages.history.state import HistoryState
from ui.site.frame import Frame
from ui.site.site import Site
from ui.words import history as words

PERIODS: dict[Period, str] = {"today": "Today", "week": "7 days", "all": "All time"}
_PATIENCE_SECONDS = 0.12  # for the latest rounds to be graded before the page is sent
_LONGEST_PAUSE_SECONDS = 2
_LONG = 5000  # rounds
_FAIR = "Each shoe’s order is fixed before its first card. Once a shoe is retired, you can check every card of it."


def register(site: Site) -> None:
    @ui.page("/history", response_timeout=30)
    async def page() -> None:
        await HistoryPage(site).open()

    @app.get("/history.csv")
    async def download(request: Request) -> Response:
        try:
            pieces = await Record(site.house, site.historian, site.player(request)).csv()
        except Refused as refusal:
            return PlainTextResponse(str(refusal), 500)
        headers = {"Content-Disposition": 'attachment; filename="upcard-history.csv"', "Cache-Control": "no-store"}
        return StreamingResponse(pieces, media_type="text/csv", headers=headers)


class HistoryPage:
    """Shows a player's totals, rounds, mistakes and shoes.

    The selection is kept in the address, so that a reload, or Back from a replay, returns to it.
    """

    standard = binding.BindableProperty(on_change=lambda self, _: self._refresh())  # chosen here or in another tab

    def __init__(self, site: Site) -> None:
        self._frame = frame = Frame(site, "History", "/history", ("chart", "history"))
        self._client, self._record = ui.context.client, Record(site.house, site.historian, frame.player)
        selection = Selection.parse(self._client.request.query_params)
        self._shown = shown = HistoryState(selection, RoundPage(self._record.view(selection)), Totals())
        self._caught_up = asyncio.Event()
        self._following: ui.timer | None = None
        self._catching_up = Latest(Record.catch_up, lambda _: self._stop_waiting(""), self._stop_waiting)
        self._listing = Latest(self._record.listing, self._show_listing, self._fail)
        self._overview = Latest(self._record.overview, self._show_overview, self._fail)
        for work in (self._catching_up, self._listing, self._overview):
            self._client.on_delete(work.cancel)
        self._client.on_delete(lambda: binding.remove([self]))
        self.standard = frame.preferences.standard
        binding.bind_from(self, "standard", frame, "preferences", lambda chosen: chosen.standard)
        with frame.main:
            self._build_choices()
            Problem().bind_text_from(shown, "problem")
            ui.label().classes("pending").props("role=status data-testid=pending").bind_text_from(shown, "news")
            with ui.card().classes("nothing").props("data-testid=nothing").bind_visibility_from(shown, "nothing", bool):
                heading().bind_text_from(shown, "nothing")
                paragraph("Each round that you play is kept here, to replay and to learn from.", "lead")
                link("Play a hand", "/", "button primary")
            with box("history").bind_visibility_from(shown, "totals", lambda totals: totals.rounds > 0):
                self._build_history()
            data_panel(frame, self._record)

    async def open(self) -> None:
        """Fill the page before it is sent. A long history's plot and heat map follow while the browser starts."""
        record, selection = self._record, self._shown.selection
        version = record.version()
        self._catching_up.ask(record)
        with suppress(TimeoutError):
            await asyncio.wait_for(self._caught_up.wait(), _PATIENCE_SECONDS)
        was_behind = not self._caught_up.is_set()
        self._shown.totals, listing = await asyncio.gather(record.totals(selection), record.listing(selection))
        self._show_listing(listing)
        if self._shown.totals.rounds < _LONG:
            self._show_overview(await record.overview(selection))
        else:
            self._overview.ask(selection)
        if not self._caught_up.is_set():
            self._following = ui.timer(_PATIENCE_SECONDS, self._follow)  # an earlier timer would send the page empty
        elif was_behind:
            self._refresh()
        follow(record.version, partial(self._catching_up.ask, record), since=version)

    def _build_choices(self) -> None:
        shown = self._shown
        with box("history-choices").bind_visibility_from(shown, "overview", lambda read: not read or bool(read.scopes)):
            with box("periods", role="group", aria_label="Period"):
                for period in PERIODS:
                    self._build_period(period)
            Refreshing("where", shown, "overview", self._build_purses, lambda read: read.scopes if read else [])
            preference_choice(self._frame, "standard", "Graded against", STANDARDS, "", "standard")

    def _build_purses(self, scopes: list[Scope]) -> None:
        chosen = self._shown.selection.scope
        if len(scopes) > 1 or chosen is not None:
            places: dict[Scope | None, str] = {None: "Everywhere"}
            places.update((scope, words.purse(scope)) for scope in scopes)
            SelectField("Played at", places, chosen, lambda scope: self._narrow(scope=scope), data_testid="purse")

    def _build_period(self, period: Period) -> None:
        node = button(PERIODS[period], partial(self._narrow, period=period), data_testid=f"period-{period}")
        bind_attribute(
            node, "aria_pressed", self._shown, "selection", lambda chosen: str(chosen.period == period).lower()
        )

    def _build_history(self) -> None:
        counts(self._shown)
        self._luck = SkillAndLuck(self._shown)
        self._rounds = RoundList(self._shown, self._frame.deck, self._list)
        self._heat = HeatMap(self._list_square)
        with box("panel", tag="section"):
            heading("Was the deal fair?")
            paragraph(_FAIR, "lead")
            shoes = Refreshing("row-of shoes", self._shown, "overview", self._build_shoes)
            set_attributes(shoes, data_testid="shoes")

    def _build_shoes(self, overview: Overview | None) -> None:
        now = self._frame.site.house.now()
        for shoe in overview.shoes if overview else ():
            with link(f"Shoe {shoe.fingerprint[:8]}", f"/shoe/{shoe.fingerprint}", "button"):
                tagged("span", words.when(shoe.at, now) if shoe.retired else "Still in play", "field-help")

    def _list(self, **changes: Any) -> None:
        """Change the selection, and list its rounds."""
        self._shown.selection = selection = replace(self._shown.selection, **changes)
        with self._client:
            ui.navigate.history.replace(f"?{urlencode(selection.query)}")
        self._listing.ask(selection)

    def _narrow(self, **changes: Any) -> None:
        """Change which rounds the whole page is about."""
        self._list(**changes, page=1)
        self._overview.ask(self._shown.selection)

    def _list_square(self, square: Square) -> None:
        self._list(kind=square, page=1)
        self._rounds.run_method("scrollIntoView")

    def _refresh(self) -> None:
        self._listing.ask(self._shown.selection)
        self._overview.ask(self._shown.selection)

    def _follow(self) -> None:
        """Show the rounds that have been indexed so far, and wait longer before looking again."""
        assert self._following
        self._following.interval = min(2 * self._following.interval, _LONGEST_PAUSE_SECONDS)
        self._refresh()

    def _stop_waiting(self, problem: str) -> None:
        self._shown.problem = problem
        if self._following:
            self._following.cancel()
        if self._following or self._caught_up.is_set():  # and so the page has been sent
            self._refresh()
        self._caught_up.set()

    def _fail(self, problem: str) -> None:
        self._shown.problem, self._shown.news = problem, ""

    def _show_listing(self, listing: RoundPage) -> None:
        if listing != self._shown.listing:
            self._shown.listing = listing
            self._rounds.draw(listing, self._frame.site.house.now())

    def _show_overview(self, overview: Overview) -> None:
        shown, now, working = self._shown, self._frame.site.house.now(), not self._caught_up.is_set()
        shown.overview, shown.totals = overview, overview.totals
        shown.news = words.catching_up(overview) if working else ""
        shown.nothing = "" if working and overview.unlisted else words.nothing_here(overview)
        if overview.course:
            self._luck.draw_course(overview.course, now)
            self._heat.draw(overview.squares.get("blackjack", {}))
