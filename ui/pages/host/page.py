"""`/host`: running the shared tables. The key is in the address and never in a cookie, which a display would share."""

from collections.abc import Callable
from functools import partial
from urllib.parse import urlencode

from nicegui import ui

from engine.game.refusal import Refused, Stale
from engine.house.floor.host import Host
from engine.house.store.tables import TableId
from ui.kit.buttons import Press, button
from ui.kit.dialog import confirm
from ui.kit.elements import box, paragraph
from ui.kit.following import while_open
from ui.kit.forms import InputField, Problem
from ui.pages.host.night import NightPanel
from ui.pages.host.players import PlayersPanel
from ui.pages.host.results import ResultsPanels
from ui.pages.host.room import RoomPanel
from ui.pages.host.table import TablePanel
from ui.site.caller import caller
from ui.site.frame import Frame
from ui.site.site import Site
from ui.words import room

_REFRESH_SECONDS = 1


def register(site: Site) -> None:
    @ui.page("/host")
    def page(key: str | None = None) -> None:
        frame = Frame(site, "Host", "/host", ("host",))
        if key is None:
            _ask_for_key(frame, "")
            return
        try:
            site.reception.check_key(key, caller())
        except Refused as refusal:
            ui.context.client.status_code = 403
            _ask_for_key(frame, str(refusal))
        else:
            HostPage(site, frame)


def _ask_for_key(frame: Frame, problem: str) -> None:
    def unlock() -> None:
        ui.navigate.to(f"/host?{urlencode({'key': key.value})}")

    with frame.main, ui.card().classes("narrow"):
        help_ = "The terminal prints it when Upcard starts."
        key = InputField("Host’s key", help_=help_, on_enter=unlock, data_testid="key")
        Problem().set_text(problem)
        button("Open", unlock, "primary", data_testid="unlock")


class HostPage:
    """Each panel has a `read` method, which copies the floor's state into the properties that its elements bind to."""

    def __init__(self, site: Site, frame: Frame) -> None:
        self._site, self._host = site, Host(site.reception)
        self._panels: dict[TableId, TablePanel] = {}
        host, self._key = self._host, site.reception.host_key
        with frame.main:
            with box("host-key"):
                paragraph("Whoever has this page’s address runs the tables. If it was seen, change the key.", "lead")
                button("New key", self._confirm_new_key, data_testid="new-key")
            self._out_of_reach = ui.label().classes("host-hint").props("data-testid=out-of-reach")
            self._room = RoomPanel(site, host, self._attempt)
            self._night = NightPanel(host, self._attempt, lambda: self._room.typed_title)
            self._tables = box("host-tables")
            with ui.row():
                self._open = Press(
                    "Open another table", lambda _: self._attempt(site.floor.open_table), data_testid="open-table"
                )
            self._results = ResultsPanels(host, self._attempt)
            PlayersPanel(site)
        self._client, self._locked = ui.context.client, False
        while_open(site.floor.on_tick.subscribe(self._check_key))
        ui.timer(_REFRESH_SECONDS, self._read)
        self._attempt(site.floor.first_table)

    def _confirm_new_key(self) -> None:
        def renew() -> None:
            self._site.reception.renew_key()
            self._key = self._site.reception.host_key
            ui.navigate.to(f"/host?{urlencode({'key': self._key})}")

        note = "Every other copy of this page closes, and the old address stops working. Bookmark the new one."
        confirm("Change the host’s key?", note, "Change it", partial(self._attempt, renew))

    def _check_key(self) -> None:
        """Take away every control of a page whose key has been replaced, so that it can do nothing more."""
        if self._key != self._site.reception.host_key and not self._locked:
            self._locked = True
            with self._client.content.clear():
                paragraph("The host’s key has been changed.", "page")
                ui.navigate.reload()

    def _attempt(self, request: Callable[[], object]) -> None:
        try:
            request()
        except Stale:
            pass
        except Refused as refusal:
            with self._tables:
                ui.notify(str(refusal), type="negative")
        self._read()

    def _read(self) -> None:
        tables, address = self._site.floor.tables, self._site.address
        public = address.public()
        base = public or address.local
        self._out_of_reach.set_text("" if public else room.out_of_reach(loopback_only=address.loopback_only))
        for table_id in self._panels.keys() - tables.keys():
            self._panels.pop(table_id).delete()
        for table_id, shared in tables.items():
            if table_id not in self._panels:
                with self._tables:
                    self._panels[table_id] = TablePanel(self._site, self._host, shared, self._attempt)
            self._panels[table_id].read(base)
        self._room.read(base)
        self._night.read()
        self._results.read()
        self._open.offer(len(tables))
