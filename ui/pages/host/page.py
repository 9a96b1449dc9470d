"""`/host`: running the shared tables. The key is in the address and never in a cookie, which a display would share."""

from collections.abc import Callable
from urllib.parse import urlencode

from nicegui import ui

from engine.game.refusal import Refused, Stale
from ui.felt.frame import Frame
from ui.kit.buttons import Press, button
from ui.kit.forms import Entry, Problem
from ui.kit.node import Node
from ui.pages.host.night import NightPanel
from ui.pages.host.table import TablePanel
from ui.server.site import Site, caller

_REFRESH_SECONDS = 1


def register(site: Site) -> None:
    @ui.page("/host")
    def page(key: str | None = None) -> None:
        frame = Frame(site, "Host", "/host", ("host",))
        try:
            if key is not None:
                site.desk.check_key(key, caller())
        except Refused as refusal:
            ui.context.client.status_code = 403
            _ask_for_key(frame, str(refusal))
        else:
            _ask_for_key(frame, "") if key is None else HostPage(site, frame)


def _ask_for_key(frame: Frame, problem: str) -> None:
    with frame.main, Node("panel narrow"):
        key = Entry(
            "Host’s key", "", help_="The terminal prints it when Upcard starts.", enter="unlock", data_testid="key"
        )
        Problem().set_text(problem)
        button(
            "Open", lambda: ui.navigate.to(f"/host?{urlencode({'key': key.value})}"), "primary", data_testid="unlock"
        )


class HostPage:
    def __init__(self, site: Site, frame: Frame) -> None:
        self.site = site
        self._panels: dict[int, TablePanel] = {}
        site.floor.first_table()
        with frame.main:
            Node("lead", "Whoever has this page’s address runs the tables, so keep it off the big screen.", tag="p")
            self._night = NightPanel(site, self.attempt)
            self._tables = Node("host-tables")
            with Node("row-of"):
                self._open = Press(
                    "Open another table", lambda _: self.attempt(site.floor.open_table), data_testid="open-table"
                )
        ui.timer(_REFRESH_SECONDS, self._draw)
        self._draw()

    def attempt(self, request: Callable[[], object]) -> None:
        try:
            request()
        except Stale:
            pass
        except Refused as refusal:
            ui.notify(str(refusal), type="negative")
        self._draw()

    def _draw(self) -> None:
        tables = self.site.floor.tables
        for table_id in self._panels.keys() - tables.keys():
            self._panels.pop(table_id).delete()
        for table_id, shared in tables.items():
            if table_id not in self._panels:
                with self._tables:
                    self._panels[table_id] = TablePanel(self.site, shared, self.attempt)
            self._panels[table_id].draw()
        self._night.draw()
        self._open.offer(len(tables))
