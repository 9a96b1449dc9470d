"""`/history` and `/history.csv`: the asking player's own rounds."""

import asyncio
from dataclasses import replace
from functools import partial
from typing import Any
from urllib.parse import urlencode

from nicegui import app, binding, ui
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response, StreamingResponse

from engine.analysis.strategy.chart import Square
from engine.game.games import GAMES, GameName
from engine.game.refusal import Refused
from engine.house.history.record import Record
from engine.house.history.report import Period, Totals
from engine.house.history.selection import Overview, RoundPage, Selection
from engine.house.store.purses import Scope
from ui.console.settings import STANDARDS, preference_choice
from ui.felt.hand import Fan
from ui.kit.buttons import button
from ui.kit.elements import bind_attribute, box, heading, link, paragraph
from ui.kit.following import follow
from ui.kit.forms import Problem, SelectField
from ui.kit.refreshing import Refreshing
from ui.pages.history.accounts import accounts_fold
from ui.pages.history.data import data_panel
from ui.pages.history.mistakes import CostlySquares, HeatMap
from ui.pages.history.records import fairness, records
from ui.pages.history.result import ResultPanel
from ui.pages.history.rounds import RoundList
from ui.pages.history.state import HistoryState
from ui.site.frame import Frame
from ui.site.page_work import PageWork
from ui.site.site import Site
from ui.words import history as words

PERIODS: dict[Period, str] = {"today": "Today", "week": "7 days", "all": "All time"}
_FIRST_PAUSE_SECONDS, _LONGEST_PAUSE_SECONDS = 0.15, 2  # between looks at the rounds, while they are being indexed
_ALL = "all"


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
    """Shows a player's result, rounds, records and mistakes.

    The selection is kept in the address, so that a reload, or Back from a replay, returns to it.
    """

    standard = binding.BindableProperty(on_change=lambda self, _: self._refresh())  # chosen here or in another tab

    def __init__(self, site: Site) -> None:
        self._frame = frame = Frame(site, "History", "/history", ("felt", "chart", "history"))
        frame.main.classes("history-page")
        self._client, self._record = ui.context.client, Record(site.house, site.historian, frame.player)
        selection = Selection.parse(self._client.request.query_params)
        self._shown = shown = HistoryState(selection, RoundPage(self._record.view(selection)), Totals())
        self._caught_up = False
        self._catching_up = PageWork(Record.catch_up, lambda _: self._stop_waiting(""), self._stop_waiting)
        self._listing = PageWork(self._record.listing, self._show_listing, self._fail)
        self._overview = PageWork(self._record.overview, self._show_overview, self._fail)
        self._client.on_delete(lambda: binding.remove([self]))
        self.standard = frame.preferences.standard
        binding.bind_from(self, "standard", frame, "preferences", lambda chosen: chosen.standard)
        with bind_attribute(frame.main, "aria_busy", shown, "busy", lambda busy: "true" if busy else None):
            with box("periods", role="group", aria_label="Period").bind_visibility_from(shown, "overview", _has_played):
                for period in PERIODS:
                    self._build_period(period)
            Problem().bind_text_from(shown, "problem")
            self._build_nothing()
            with box("history").bind_visibility_from(shown, "totals", lambda totals: totals.rounds > 0):
                self._result = ResultPanel(shown)
                fairness(shown, frame.deck, site.house.now)
                records(shown, site.house.now)
                self._costly = CostlySquares(frame.deck, self._list_square)
                self._rounds = RoundList(shown, frame.deck, self._list)
            with box("more"):
                self._heat = {game: HeatMap(game) for game in GAMES}
                self._build_narrowing()
                accounts_fold(shown, site.house.now)
                data_panel(frame, self._record)

    async def open(self) -> None:
        """Send the result and a page of rounds with the page, if they are indexed. All else waits for it to connect."""
        record, selection = self._record, self._shown.selection
        version = record.version()
        if await record.is_listed():
            self._shown.totals, listing = await asyncio.gather(record.totals(selection), record.listing(selection))
            self._show_listing(listing)
        self._following = ui.timer(_FIRST_PAUSE_SECONDS, self._follow, immediate=False)
        self._catching_up.ask(record)
        follow(record.version, partial(self._catching_up.ask, record), since=version)

    def _build_nothing(self) -> None:
        shown = self._shown
        ui.label().classes("pending").props("role=status data-testid=pending").bind_text_from(shown, "news")
        with box("baize nothing", data_testid="nothing", data_cloth="blackjack") as nothing:
            with box(aria_hidden="true"):
                Fan(self._frame.deck).lay([None, None])
            heading().bind_text_from(shown, "nothing")
            paragraph("Each round that you play is kept here, to replay and to learn from.")
            link("Play a hand", "/", "button primary")
        nothing.bind_visibility_from(shown, "nothing", bool)

    def _build_period(self, period: Period) -> None:
        node = button(PERIODS[period], partial(self._narrow, period=period), data_testid=f"period-{period}")
        bind_attribute(node, "aria_pressed", self._shown, "selection", lambda chosen: chosen.period == period)

    def _build_narrowing(self) -> None:
        shown, chosen = self._shown, self._shown.selection
        fold = ui.expansion(
            "Which rounds, and how they are graded", value=chosen.scope is not None or bool(chosen.game)
        )
        with fold.props("data-testid=narrowing").bind_visibility_from(shown, "overview", _has_played), box("narrowing"):
            Refreshing("where", shown, "overview", self._build_purses, lambda read: read.scopes if read else [])
            Refreshing("where", shown, "overview", self._build_games, lambda read: read.games if read else [])
            preference_choice(self._frame, "standard", "Graded against", STANDARDS, "", "standard")

    def _build_purses(self, scopes: list[Scope]) -> None:
        chosen = self._shown.selection.scope
        if len(scopes) > 1 or chosen is not None:
            places = {_ALL: "Everywhere"} | {str(scope): words.purse(scope) for scope in scopes}
            self._build_filter("Played at", "purse", places)

    def _build_games(self, games: list[GameName]) -> None:
        if len(games) > 1 or self._shown.selection.game:
            self._build_filter("Game", "game", {_ALL: "Every game"} | {game: GAMES[game].name for game in games})

    def _build_filter(self, label: str, field: str, options: dict[str, str]) -> None:
        """Add a choice that stands for one field of the address."""

        def narrow(value: str) -> None:
            chosen = Selection.parse(self._shown.selection.query | {field: value})
            self._narrow(scope=chosen.scope, game=chosen.game)

        choice = SelectField(label, options, _ALL, narrow, data_testid=field)
        choice.bind_value_from(self._shown, "selection", lambda chosen: chosen.query.get(field, _ALL))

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

    def _list_square(self, game: GameName, square: Square) -> None:
        """List the rounds with a mistake in a square. Games share squares, so the page narrows to this one."""
        if self._shown.overview and len(self._shown.overview.games) > 1:
            self._narrow(kind=square, game=game)
        else:
            self._list(kind=square, page=1)
        self._rounds.run_method("scrollIntoView")

    def _refresh(self) -> None:
        self._listing.ask(self._shown.selection)
        self._overview.ask(self._shown.selection)

    def _follow(self) -> None:
        """Show the rounds that have been indexed so far, and wait longer before looking again."""
        self._following.interval = min(2 * self._following.interval, _LONGEST_PAUSE_SECONDS)
        if not self._overview.is_working:
            self._refresh()

    def _stop_waiting(self, problem: str) -> None:
        self._shown.problem, self._caught_up = problem, True
        self._following.cancel()
        self._refresh()

    def _fail(self, problem: str) -> None:
        self._shown.problem, self._shown.news, self._shown.busy = problem, "", False

    def _show_listing(self, listing: RoundPage) -> None:
        if listing != self._shown.listing:
            self._shown.listing = listing
            self._rounds.draw(listing, self._frame.site.house.now())

    def _show_overview(self, overview: Overview) -> None:
        shown, working = self._shown, not self._caught_up
        shown.overview, shown.totals, shown.busy = overview, overview.totals, working
        shown.news = words.catching_up(overview) if working else ""
        shown.nothing = "" if working and overview.unlisted else words.nothing_here(overview)
        self._costly.draw(overview.squares)
        for game, heat in self._heat.items():
            heat.draw(overview.squares.get(game, {}))
        if overview.course:
            self._result.draw_course(overview.course, self._frame.site.house.now())


def _has_played(read: Overview | None) -> bool:
    """Return whether a player has any rounds, which is taken for granted until their history has been read."""
    return not read or bool(read.scopes)
