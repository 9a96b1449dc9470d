"""The host's panel for a casino night: starting it, ending it, and the full standings."""

import time
from functools import partial

from nicegui import ui

from engine.game.money import DOLLAR, dollars
from engine.game.refusal import Refused
from engine.house.shared.desk import read_minutes
from engine.house.shared.night import MAX_REBUYS, Standing, as_csv
from ui.felt import seats
from ui.kit.buttons import Attempt, button
from ui.kit.dialog import confirm
from ui.kit.forms import Choice, Entry
from ui.kit.node import Node
from ui.pages.host.table import confirm_rebuy
from ui.server.site import Site

_REBUYS = {count: f"{count} each" if count else "None" for count in range(MAX_REBUYS + 1)}
_COLUMNS = {"#": "", "Name": "", "Score": "number", "Rebuys": "number", "Chips": "number"}


class NightPanel(Node):
    def __init__(self, site: Site, attempt: Attempt) -> None:
        super().__init__("panel", tag="section", aria_label="Casino night")
        self._site, self._floor, self._attempt = site, site.floor, attempt
        self._shown: object = None
        with self:
            Node("", "Casino night", tag="h2")
            self._status = Node("lead", tag="p", data_testid="night-status")
            with Node("fields") as self._form:
                stack = str(site.house.defaults.bankroll // DOLLAR)
                self._stack = Entry(
                    "Stack", stack, help_="Dollars that everyone starts with.", data_testid="night-stack"
                )
                self._rebuys = Choice("Rebuys", _REBUYS, 0, help_="A new stack when broke.", data_testid="night-rebuys")
                self._minutes = Entry(
                    "Minutes", "120", lambda _: self.draw(), "Until the last hand.", data_testid="night-minutes"
                )
            with Node("row-of"):
                self._start = button("", partial(attempt, self._start_night), "primary", data_testid="start-night")
                self._call = button("Call the last hand now", self._confirm_call, data_testid="last-hand")
                self._close = button(
                    "Back to open play", partial(attempt, site.desk.close_night), data_testid="close-night"
                )
                self._download = button("Standings as CSV", self._send_csv, data_testid="standings-csv")
            self._standings = Node("data", tag="table", data_testid="standings")

    def draw(self) -> None:
        floor = self._floor
        tonight, ranked = floor.night, floor.standings()
        stage = tonight.stage if tonight else None
        self._form.set_visibility(not tonight)
        self._start.set_visibility(not tonight).set_text(f"Start the night{self._ending()}")
        self._call.set_visibility(stage == "playing")
        self._close.set_visibility(stage == "podium")
        self._download.set_visibility(bool(ranked))
        if not tonight:
            status = "Equal stacks, live standings across the tables, and a podium at the end."
            status += " Below are the last night’s standings." * bool(ranked)
        elif stage == "playing":
            status = f"{seats.night_clock(floor)}: the last hand is called at {_clock(tonight.ends_at)}."
        else:
            status = (
                "The last hand is being played." if stage == "last-hand" else "The night is over: the podium is up."
            )
        self._status.set_text(status)
        if (shown := (ranked, stage)) != self._shown:
            self._shown = shown
            self._draw_standings(ranked, live=stage in ("playing", "last-hand"))

    def _draw_standings(self, ranked: list[Standing], *, live: bool) -> None:
        with self._standings.set_visibility(bool(ranked)).clear():
            with Node(tag="thead"), Node(tag="tr"):
                for heading, classes in list(_COLUMNS.items())[: 4 + live]:
                    Node(classes, heading, tag="th", scope="col")
            with Node(tag="tbody"):
                for row in ranked:
                    with Node(tag="tr"):
                        for text, classes in zip(
                            (row.rank, row.name, dollars(row.score), row.rebuys), _COLUMNS.values(), strict=False
                        ):
                            Node(classes, str(text), tag="td")
                        if live:
                            with Node("number", tag="td"):
                                button("Rebuy", partial(confirm_rebuy, self._site, row.player, self._attempt), "quiet")

    def _ending(self) -> str:
        try:
            return f", until {_clock(self._floor.house.now() + 60 * read_minutes(self._minutes.value))}"
        except Refused:
            return ""

    def _start_night(self) -> None:
        self._site.desk.start_night(self._stack.value, self._rebuys.value, self._minutes.value)

    def _confirm_call(self) -> None:
        call = partial(self._attempt, self._floor.call_last_hand)
        confirm("Call the last hand?", "Every table plays one more round, and the podium goes up.", "Call it", call)

    def _send_csv(self) -> None:
        ui.download.content(as_csv(self._floor.standings()), "standings.csv", "text/csv")


def _clock(moment: float) -> str:
    return time.strftime("%H:%M", time.localtime(moment))
