"""The host's panel for one table: its guests, its settings and its addresses."""

from functools import partial
from operator import attrgetter

from nicegui import binding, ui

from engine.game.rules import Rules
from engine.game.table import SPOTS
from engine.house.floor.host import Host
from engine.house.room.table import FIRST_TABLE, SharedTable, TableSettings
from ui.console.rules_form import RulesDialog
from ui.kit.buttons import Attempt, button
from ui.kit.dialog import confirm
from ui.kit.elements import bind_attribute, box, heading, link, set_attributes
from ui.kit.forms import SelectField, SwitchField
from ui.pages.host.guests import GuestList, choose_table
from ui.site.site import Site
from ui.words import rulebook
from ui.words.numbers import counted
from ui.words.room import joined

RULES_NOTE = "A change waits for the round to end, returns any bets and starts a new shoe."
_CLOCKS = {seconds: f"{seconds} seconds" for seconds in (5, 10, 15, 20, 30, 45, 60, 90, 120)}
_BOTS = {bots: str(bots or "None") for bots in range(SPOTS + 1)}


@binding.bindable_dataclass
class _TablePanelState:
    settings: TableSettings
    rules: tuple[Rules, Rules]  # those that are chosen, and those in force
    summary: str = ""
    join_address: str = ""
    display_address: str = ""
    unfolded: bool = False  # on a phone, where the settings are folded away


class TablePanel(ui.element):
    def __init__(self, site: Site, host: Host, shared: SharedTable, attempt: Attempt) -> None:
        super().__init__("section")
        set_attributes(self.classes("panel host-table"), aria_label=f"Table {shared.id}", data_testid="host-table")
        self._jobs, self._host, self._floor, self._shared, self._attempt = site.jobs, host, site.floor, shared, attempt
        self._shown = shown = _TablePanelState(shared.settings, (shared.settings.rules, shared.settings.rules))
        with self:
            with box("panel-head"):
                with box("field-words"):
                    heading(f"Table {shared.id}")
                    ui.label().classes("field-help").bind_text_from(shown, "summary")
                self._switch("paused", "Pause", "")
                fold = button("Settings", lambda: setattr(shown, "unfolded", not shown.unfolded), "fold")
                bind_attribute(fold, "aria_expanded", shown, "unfolded")
            # Not a `ui.expansion`, because only a phone folds it: a style sheet keeps it open on a wider screen.
            with bind_attribute(box("folded"), "data_open", shown, "unfolded", lambda unfolded: unfolded or None):
                self._settings()
            self._guests = GuestList(host, attempt)

    def read(self, base: str) -> None:
        floor, shared, shown = self._floor, self._shared, self._shown
        settings, seated, queue = shared.settings, floor.seating.seated(shared), floor.queues.of(shared.id)
        shown.settings, shown.rules = settings, (settings.rules, floor.house.table(shared.id).rules)
        shown.join_address, shown.display_address = f"{base}/j/{settings.code}", f"{base}/kiosk/{settings.display}"
        shown.summary = joined(
            counted(len(seated), "guest") if seated else "Nobody is seated",
            f"{len(queue)} waiting" if queue else "",
            "Closes after this hand" if settings.closing else "",
        )
        self._guests.read([*seated, *queue], floor.purses.chips_of_seated(shared))

    def _settings(self) -> None:
        shown = self._shown
        with box("addresses"):
            ui.label("Display").classes("field-help")
            display = link("", "", new_tab=True, rel="noreferrer", translate="no", data_testid="display-link")
            display.bind_text_from(shown, "display_address")
            bind_attribute(display, "href", shown, "settings", lambda settings: f"/kiosk/{settings.display}")
            ui.label("Phones").classes("field-help")
            ui.label().props("translate=no data-testid=join-address").bind_text_from(shown, "join_address")
        with ui.row():
            button("", self._open_rules, data_testid="rules").bind_text_from(shown, "rules", _rules_label)
            button("New join code", lambda: self._change("code", self._floor.unused_code()), data_testid="new-code")
            renew = partial(confirm_new_display, self._host, self._shared, self._attempt)
            button("New display address", renew, data_testid="new-display")
            sign = link("Sign", "", "button", new_tab=True, rel="noreferrer")
            bind_attribute(sign, "href", shown, "settings", lambda settings: f"/j/{settings.code}/sign")
            button("Merge", self._choose_merge, data_testid="merge")
            if self._shared.id != FIRST_TABLE:
                button("Close table", self._confirm_closing, "danger", data_testid="close-table")
        with box("fields"):
            self._switch("coach", "Coach", "Hints and advice for each guest.")
            self._switch("walk_up", "Play at the screen", "Just for fun: it wins no place or prize.")
            self._choice("clock", "Clock", _CLOCKS, "For a choice, while others wait.")
            self._choice("bots", "Bots", _BOTS, "They play while nobody is seated.")

    def _switch(self, name: str, label: str, help_: str) -> None:
        switch = SwitchField(label, False, partial(self._change, name), help_, data_testid=name)
        switch.bind_value_from(self._shown, "settings", attrgetter(name))

    def _choice(self, name: str, label: str, options: dict[int, str], help_: str) -> None:
        choice = SelectField(label, options, 0, partial(self._change, name), help_, data_testid=name)
        choice.bind_value_from(self._shown, "settings", attrgetter(name))

    def _change(self, name: str, value: object) -> None:
        self._attempt(partial(self._floor.change, [self._shared], **{name: value}))

    def _open_rules(self) -> None:
        shared = self._shared
        RulesDialog(self._jobs, lambda: shared.settings.rules, partial(self._host.set_rules, [shared]), RULES_NOTE)

    def _choose_merge(self) -> None:
        shared = self._shared
        closes = "" if shared.id == FIRST_TABLE else ", and this table closes"
        choose_table(
            self._host,
            f"Merge table {shared.id} into another",
            f"Its guests move with their chips, after any hand in play{closes}.",
            self._floor.seating.people(shared),
            lambda target: self._attempt(partial(self._host.merge, shared, target)),
        )

    def _confirm_closing(self) -> None:
        close = partial(self._attempt, partial(self._host.close_table, self._shared))
        note = "Hands in play stand and are paid. Guests keep their chips."
        confirm(f"Close table {self._shared.id}?", note, "Close it", close)


def confirm_new_display(host: Host, shared: SharedTable | None, attempt: Attempt) -> None:
    """Ask before renewing the address of a table's display or, with None, the room's."""
    note = "Whoever has the old address stops seeing the join code. Open the new one on your own screen."
    confirm(
        "Change the display’s address?", note, "Change it", partial(attempt, partial(host.new_display_address, shared))
    )


def _rules_label(rules: tuple[Rules, Rules]) -> str:
    chosen, in_force = rules
    return rulebook.summary(chosen) if chosen == in_force else f"{rulebook.summary(chosen)} (from the next round)"
