"""The host's panel for one table: its addresses, its settings and its guests."""

from functools import partial

from engine.game.events import PlayerId
from engine.game.money import dollars
from engine.game.refusal import Refused
from engine.game.table import SPOTS
from engine.house.shared.floor import FIRST_TABLE
from engine.house.shared.table import SharedTable
from ui.console.rules_form import RulesDialog
from ui.kit.buttons import Attempt, button
from ui.kit.dialog import Dialog, confirm
from ui.kit.forms import Choice, Entry, Problem, Switch
from ui.kit.node import Node, link
from ui.server.site import Site
from ui.words import rulebook

_CLOCKS = {seconds: f"{seconds} seconds" for seconds in (5, 10, 15, 20, 30, 45, 60, 90, 120)}
_BOTS = {bots: str(bots or "None") for bots in range(SPOTS + 1)}


class TablePanel(Node):
    def __init__(self, site: Site, shared: SharedTable, attempt: Attempt) -> None:
        super().__init__("panel", tag="section", aria_label=f"Table {shared.id}", data_testid="host-table")
        self._site, self._floor, self._shared, self._attempt = site, site.floor, shared, attempt
        self._base = site.address.public() or site.address.local
        self._guests: dict[PlayerId, tuple[Node, Node, Node]] = {}
        now = shared.settings

        def setting(name: str, value: object) -> None:
            attempt(partial(self._floor.change, shared, **{name: value}))

        with self:
            Node("", f"Table {shared.id}", tag="h2")
            with Node("addresses"):
                Node("field-help", "Display")
                path = f"/kiosk/{now.display}"
                link(self._base + path, path, target="_blank", rel="noreferrer", data_testid="display-link")
                Node("field-help", "Phones")
                self._join = Node(data_testid="join-address")
            with Node("row-of"):
                self._rules = button("", self._open_rules, data_testid="rules")
                button("New join code", lambda: setting("code", self._floor.unused_code()), data_testid="new-code")
                if shared.id != FIRST_TABLE:
                    button("Close table", self._confirm_closing, "danger", data_testid="close-table")
            with Node("fields"):
                self._switches = {
                    name: Switch(label, getattr(now, name), partial(setting, name), help_, data_testid=name)
                    for name, label, help_ in (
                        ("paused", "Paused", "No moves, and no clock."),
                        ("coach", "Coach", "Private advice on each phone."),
                        ("walk_up", "Play at the screen", "Turn it off for a display-only screen."),
                    )
                }
                self._choices = {
                    name: Choice(label, options, getattr(now, name), partial(setting, name), help_, data_testid=name)
                    for name, label, options, help_ in (
                        ("clock", "Clock", _CLOCKS, "For a choice, while others wait."),
                        ("bots", "Bots", _BOTS, "They play while nobody is seated."),
                    )
                }
            self._nobody = Node("field-help", "Nobody is seated.")
            self._list = Node("guests", role="list")

    def draw(self) -> None:
        floor, shared = self._floor, self._shared
        table, settings = floor.house.table(shared.id), shared.settings
        self._join.set_text(f"{self._base}/j/{settings.code}")
        self._rules.set_text(
            rulebook.summary(settings.rules) + ("" if settings.rules == table.rules else " (from the next round)")
        )
        for name, switch in self._switches.items():
            switch.set(getattr(settings, name))
        for name, choice in self._choices.items():
            choice.set(getattr(settings, name))
        people = floor.people(shared)
        self._nobody.set_visibility(not people)
        self._list.set_visibility(bool(people))
        for player in self._guests.keys() - set(people):
            self._guests.pop(player)[0].delete()
        for player in people:
            _, name_node, detail = self._guests.get(player) or self._add_guest(player)
            seat, balance = table.seat(player), floor.house.balance(player, floor.house.scope(shared.id))
            name_node.set_text(floor.name(player) or "")
            detail.set_text(f"Seat {seat.spots[0] + 1} · {dollars(balance)}" if seat else "In the queue")

    def _add_guest(self, player: PlayerId) -> tuple[Node, Node, Node]:
        with self._list, Node("guest", role="listitem", data_testid="guest") as row:
            with Node("field-words"):
                self._guests[player] = row, Node("field-name", tag="bdi"), Node("field-help")
            button("Rename", partial(self._rename, player), "quiet")
            button("Rebuy", partial(confirm_rebuy, self._site, player, self._attempt), "quiet")
            button("Remove", partial(self._attempt, partial(self._floor.remove, player)), "quiet")
        return self._guests[player]

    def _open_rules(self) -> None:
        floor, shared = self._floor, self._shared
        note = "A change waits for the round to end, and starts a new shoe."
        RulesDialog(self._site.jobs, shared.settings.rules, lambda rules: floor.change(shared, rules=rules), note)

    def _confirm_closing(self) -> None:
        close = partial(self._attempt, partial(self._floor.close_table, self._shared))
        confirm(
            f"Close table {self._shared.id}?",
            "Hands in play stand and are paid. Guests keep their chips.",
            "Close it",
            close,
        )

    def _rename(self, player: PlayerId) -> None:
        def save() -> None:
            try:
                self._site.desk.rename(player, name.value)
            except Refused as refusal:
                problem.set_text(str(refusal))
            else:
                dialog.close()

        dialog = Dialog("Rename")
        with dialog.body:
            name = Entry("Name", self._floor.name(player) or "", enter="save-name", data_testid="new-name")
        with dialog.foot:
            problem = Problem()
            button("Save", save, "primary", data_testid="save-name")


def confirm_rebuy(site: Site, player: PlayerId, attempt: Attempt) -> None:
    amount, name = dollars(site.floor.stack), site.floor.name(player)
    note = "It counts against their place in the standings." if site.floor.night else "It is recorded as a buy-in."
    confirm(
        "Grant a rebuy?",
        f"{name} gets {amount} more. {note}",
        f"Grant {amount}",
        partial(attempt, partial(site.desk.grant_rebuy, player)),
    )
