"""`/history` and `/history.csv`: the asking player's own rounds."""

import asyncio
from collections.abc import AsyncIterator, Mapping
from dataclasses import dataclass, replace
from functools import partial
from urllib.parse import urlencode

from nicegui import app, background_tasks, ui
from starlette.responses import PlainTextResponse, Response, StreamingResponse

from engine.analysis.coach.advice import Standard
from engine.analysis.strategy.chart import Square
from engine.game.events import PlayerId
from engine.game.money import Cents
from engine.house.history import export, report
from engine.house.history.digest import Summary, behind
from engine.house.history.report import Kind, Period, PlayedShoe, Point, Totals, View
from engine.house.store.database import Database, StoreError
from engine.house.store.players import preferences
from engine.house.store.purses import Scope
from ui.console.settings import STANDARDS
from ui.felt.frame import Frame
from ui.kit.buttons import button
from ui.kit.forms import Choice, Problem
from ui.kit.node import Node, link
from ui.pages.history.data import data_panel
from ui.pages.history.mistakes import HeatMap
from ui.pages.history.result import Counts, SkillAndLuck
from ui.pages.history.rounds import KINDS, PAGE_SIZE, RoundList, last_page
from ui.server.site import Site
from ui.words import history as words
from ui.words.numbers import counted

PERIODS: dict[Period, str] = {"today": "Today", "week": "7 days", "all": "All time"}
_PATIENCE_SECONDS = 0.12  # for the latest rounds to be graded before the page is sent
_REDRAW_SECONDS = 2
_SHOES = 6
_LONG = 5000  # rounds


def register(site: Site) -> None:
    @ui.page("/history", response_timeout=30)
    async def page() -> None:
        await HistoryPage(site).open()

    @app.get("/history.csv")
    async def download() -> Response:
        player = site.player()
        try:
            await site.historian.list_rounds(player)
            site.historian.check_whole(player)
        except StoreError as error:
            return PlainTextResponse(f"Your history cannot be exported in full. {error}", 500)
        if site.jobs.ready:
            await asyncio.wait([background_tasks.create(site.historian.grade_rounds(player))], timeout=1)
        headers = {"Content-Disposition": 'attachment; filename="upcard-history.csv"', "Cache-Control": "no-store"}
        return StreamingResponse(_csv(site, player), media_type="text/csv", headers=headers)


async def _csv(site: Site, player: PlayerId) -> AsyncIterator[str]:
    historian, standard = site.historian, preferences(site.house.database, player).standard
    yield export.HEADER
    text, cursor = await historian.read(export.lines, player, standard, export.START)
    while text:
        yield text
        text, cursor = await historian.read(export.lines, player, standard, cursor)


@dataclass(frozen=True)
class Asked:
    """What the player has chosen to see. It is kept in the address, so that Back from a replay returns to it."""

    period: Period = "all"
    scope: Scope | None = None
    kind: Kind | Square = "all"
    page: int = 1

    @classmethod
    def read(cls, query: Mapping[str, str]) -> "Asked":
        def number(name: str) -> int | None:
            text = query.get(name, "")
            return int(text) if text.isdecimal() and len(text) < 10 else None

        period = next((period for period in PERIODS if period == query.get("period")), cls.period)
        kind = next((kind for kind in KINDS if kind == query.get("show")), cls.kind)
        return cls(period, number("purse"), kind, number("page") or 1)

    @property
    def query(self) -> str:
        kind, page = ("mistakes", 1) if isinstance(self.kind, Square) else (self.kind, self.page)
        fields = {"period": self.period, "purse": self.scope, "show": kind, "page": page}
        return urlencode({name: value for name, value in fields.items() if value is not None})


@dataclass(frozen=True)
class Overview:
    course: list[Point]
    squares: dict[Square | None, tuple[int, Cents]]
    scopes: list[Scope]
    shoes: list[PlayedShoe]
    unlisted: bool

    @classmethod
    def read(cls, database: Database, view: View) -> "Overview":
        return cls(
            report.course(database, view),
            report.costly_squares(database, view),
            report.scopes(database, view.player),
            report.recent_shoes(database, view, _SHOES),
            bool(behind(database, view.player, graded=False)),
        )


def _listing(database: Database, view: View, asked: Asked) -> tuple[list[Summary], int, int]:
    """A page of rounds, its number, and how many rounds match."""
    count = report.count(database, view, asked.kind)
    page = min(asked.page, last_page(count))
    return report.latest(database, view, asked.kind, (page - 1) * PAGE_SIZE, PAGE_SIZE), page, count


class HistoryPage:
    def __init__(self, site: Site) -> None:
        self._frame = frame = Frame(site, "History", "/history", ("chart", "history"))
        self._site, self._client = site, ui.context.client
        self._asked = Asked.read(self._client.request.query_params)
        self._drawing = asyncio.Lock()
        self._scopes: list[Scope] = []
        self._catching_up = background_tasks.create(self._catch_up())
        self._client.on_delete(lambda: self._catching_up.cancel())
        with frame.main:
            self._build_choices()
            self._problem = Problem()
            self._pending = Node("pending", "", role="status", data_testid="pending")
            with Node("panel nothing", data_testid="nothing").set_visibility(False) as self._nothing:
                self._nothing_title = Node("", "", tag="h2")
                Node("lead", "Each round that you play is kept here, to replay and to learn from.", tag="p")
                link("Play a hand", "/", "button primary")
            with Node("history") as self._body:
                self._counts, self._luck = Counts(), SkillAndLuck()
                self._rounds = RoundList(frame.deck, lambda kind, page: self._ask(kind=kind, page=page))
                self._heat = HeatMap(self._list_square)
                with Node("panel", tag="section"):
                    Node("", "Was the deal fair?", tag="h2")
                    Node("lead", _FAIR, tag="p")
                    self._shoes = Node("row-of shoes", data_testid="shoes")
            data_panel(frame)

    async def open(self) -> None:
        """A long history's plot and heat map are worked out while the browser starts the page."""
        summing = background_tasks.create(self._site.historian.read(report.totals, self._view))
        await asyncio.wait([self._catching_up], timeout=_PATIENCE_SECONDS)
        caught_up = self._catching_up.done()
        await self._draw(only_list=True)
        totals = await summing  # it may lack the latest few rounds, which the full drawing adds
        if totals.rounds < _LONG:
            await self._draw()
        else:
            self._draw_totals(totals)
            background_tasks.create(self._draw())
        if not caught_up:
            background_tasks.create(self._follow())

    @property
    def _view(self) -> View:
        since = report.start_of(self._asked.period, self._site.house.now())
        return View(self._frame.player, self._frame.preferences.standard, since, self._asked.scope)

    def _build_choices(self) -> None:
        frame = self._frame
        with Node("history-choices") as self._choices:
            with Node("periods", role="group", aria_label="Period"):
                self._periods = {
                    period: button(name, partial(self._ask, period=period, page=1), data_testid=f"period-{period}")
                    for period, name in PERIODS.items()
                }
            self._where = Node("where")
            Choice("Graded against", STANDARDS, frame.preferences.standard, self._judge_by, data_testid="standard")

    async def _catch_up(self) -> None:
        try:
            await self._site.historian.list_rounds(self._frame.player)
            await self._site.historian.grade_rounds(self._frame.player)
            self._site.historian.check_whole(self._frame.player)
        except StoreError as error:
            self._problem.set_text(f"Some of your rounds are missing here. {error}")

    async def _follow(self) -> None:
        """Redraw as rounds are listed and graded."""
        done, pause = False, _PATIENCE_SECONDS
        while not done:
            done = bool((await asyncio.wait([self._catching_up], timeout=pause))[0])
            pause = min(2 * pause, _REDRAW_SECONDS)
            await self._draw()

    async def _ask(self, **changes: object) -> None:
        before, self._asked = self._asked, replace(self._asked, **changes)  # type: ignore[arg-type]
        with self._client:
            ui.navigate.history.replace(f"?{self._asked.query}")
        await self._draw(only_list="kind" in changes and before.period == self._asked.period)

    async def _judge_by(self, standard: Standard) -> None:
        self._frame.prefer(standard=standard)
        await self._ask(page=1)

    async def _list_square(self, square: Square) -> None:
        await self._ask(kind=square, page=1)
        self._rounds.run_method("scrollIntoView")

    async def _draw(self, *, only_list: bool = False) -> None:
        async with self._drawing:
            view, asked, now, read = self._view, self._asked, self._site.house.now(), self._site.historian.read
            overview = None if only_list else await read(Overview.read, view)
            rows, page, count = await read(_listing, view, asked)
            if self._body.is_deleted:
                return
            with self._client:
                self._rounds.draw(rows, asked.kind, page, count, view.standard, now)
                if overview:
                    self._draw_overview(overview, asked, now)

    def _draw_overview(self, overview: Overview, asked: Asked, now: float) -> None:
        for period, node in self._periods.items():
            node.set(aria_pressed=str(period == asked.period).lower())
        self._draw_purses(overview.scopes)
        self._choices.set_visibility(bool(overview.scopes))
        self._body.set_visibility(bool(overview.course))
        working = not self._catching_up.done()
        self._nothing.set_visibility(not overview.course and not (working and overview.unlisted))
        self._nothing_title.set_text("No rounds in this period" if overview.scopes else "No rounds yet")
        pending = overview.course[-1].so_far.pending if overview.course else 0
        notes = ["Your rounds are still being read, so these figures will grow."] * (working and overview.unlisted)
        notes += [f"{counted(pending, 'round')} pending: the coach is grading."] * bool(pending)
        self._pending.set_text(" ".join(notes))
        if overview.course:
            self._draw_totals(overview.course[-1].so_far)
            self._luck.draw_course(overview.course, now)
            self._heat.draw(overview.squares)
            self._draw_shoes(overview.shoes, now)

    def _draw_totals(self, totals: Totals) -> None:
        self._counts.draw(totals)
        self._luck.draw_parts(totals)

    def _draw_purses(self, scopes: list[Scope]) -> None:
        if scopes != self._scopes and (len(scopes) > 1 or self._asked.scope is not None):
            self._scopes = scopes
            places: dict[Scope | None, str] = {None: "Everywhere"}
            places.update((scope, words.purse(scope)) for scope in scopes)
            with self._where.clear():
                Choice(
                    "Played at", places, self._asked.scope, lambda s: self._ask(scope=s, page=1), data_testid="purse"
                )

    def _draw_shoes(self, shoes: list[PlayedShoe], now: float) -> None:
        with self._shoes.clear():
            for shoe in shoes:
                with link(f"Shoe {shoe.fingerprint[:8]}", f"/shoe/{shoe.fingerprint}", "button"):
                    Node("field-help", words.when(shoe.at, now) if shoe.retired else "Still in play", tag="span")


_FAIR = "Each shoe’s order is fixed before its first card. Once a shoe is retired, you can check every card of it."
