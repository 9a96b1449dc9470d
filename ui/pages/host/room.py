"""The host's panel for the whole room: its title, its code, its queue, and settings for every table at once."""

from functools import partial

from nicegui import binding, ui

from engine.game.rules import Rules
from engine.house.floor.host import Host
from engine.house.room.queues import ROOM
from engine.house.room.room import MAX_TITLE
from ui.console.rules_form import RulesDialog
from ui.kit.buttons import Attempt, button
from ui.kit.dialog import confirm
from ui.kit.elements import bind_attribute, box, heading, link, set_attributes
from ui.kit.forms import InputField, SwitchField
from ui.pages.host.guests import GuestList
from ui.pages.host.table import RULES_NOTE, confirm_new_display
from ui.site.site import Site
from ui.words.numbers import counted
from ui.words.room import joined


@binding.bindable_dataclass
class _RoomPanelState:
    typed_title: str
    title: str
    unsaved: bool = False
    summary: str = ""
    join_address: str = ""
    sign_path: str = ""
    display_path: str = ""
    paused: bool = False


class RoomPanel(ui.element):
    def __init__(self, site: Site, host: Host, attempt: Attempt) -> None:
        super().__init__("section")
        set_attributes(self.classes("panel"), aria_label="The room")
        self._jobs, self._host, self._floor, self._attempt = site.jobs, host, site.floor, attempt
        self._shown = shown = _RoomPanelState(site.floor.room.title, site.floor.room.title)
        with self:
            with box("panel-head"):
                with box("field-words"):
                    heading("The room")
                    ui.label().classes("field-help").bind_text_from(shown, "summary")
                SwitchField("Pause all", False, self._pause, data_testid="pause-all").bind_value_from(shown, "paused")
            self._title_field()
            with box("addresses"):
                ui.label("Phones").classes("field-help")
                join = link("", "", rel="noreferrer", translate="no", data_testid="room-link", new_tab=True)
                bind_attribute(join.bind_text_from(shown, "join_address"), "href", shown, "join_address")
            with ui.row():
                sign = link("Sign to print", "", "button", new_tab=True, rel="noreferrer", data_testid="sign")
                bind_attribute(sign, "href", shown, "sign_path")
                display = link("Room display", "", "button", new_tab=True, rel="noreferrer", data_testid="room-display")
                bind_attribute(display, "href", shown, "display_path")
                button("Rules for all tables", self._open_rules, data_testid="all-rules")
                button("New room code", self._confirm_new_code, data_testid="new-room-code")
                renew = partial(confirm_new_display, host, None, attempt)
                button("New display address", renew, data_testid="new-room-display")
            self._queue = GuestList(host, attempt)

    @property
    def typed_title(self) -> str:
        return self._shown.typed_title

    def read(self, base: str) -> None:
        floor, shown = self._floor, self._shown
        queue = floor.queues.of(ROOM)
        if floor.room.title != shown.title:
            shown.title = shown.typed_title = floor.room.title
        shown.unsaved = shown.typed_title != shown.title
        shown.join_address = f"{base}/j/{floor.room.code}"
        shown.sign_path, shown.display_path = f"/j/{floor.room.code}/sign", f"/kiosk/{floor.room.display}"
        shown.paused = bool(floor.tables) and all(shared.settings.paused for shared in floor.tables.values())
        shown.summary = joined(
            f"{counted(len(floor.seating.seats), 'guest')} at {counted(len(floor.tables), 'table')}",
            f"{len(floor.queues.places)} waiting: open another table" if floor.queues.places else "",
        )
        self._queue.read(queue, {})

    def _title_field(self) -> None:
        shown = self._shown
        with box("title-field"):
            InputField(
                "Title",
                on_change=lambda typed: setattr(shown, "unsaved", typed != shown.title),
                help_=f"On the sign and every screen. Up to {MAX_TITLE} characters.",
                on_enter=partial(self._attempt, self._save_title),
                data_testid="night-title",
            ).bind_value(shown, "typed_title")
            save = button("Save", partial(self._attempt, self._save_title), data_testid="save-title")
            bind_attribute(save, "data_suggested", shown, "unsaved", lambda unsaved: unsaved or None)

    def _save_title(self) -> None:
        self._host.set_title(self.typed_title)
        self._shown.typed_title = self._floor.room.title

    def _pause(self, paused: bool) -> None:
        self._attempt(partial(self._floor.change, list(self._floor.tables.values()), paused=paused))

    def _open_rules(self) -> None:
        def save(rules: Rules) -> None:
            self._host.set_rules(list(self._floor.tables.values()), rules)

        RulesDialog(
            self._jobs, lambda: self._floor.first_table().settings.rules, save, f"For every table. {RULES_NOTE}"
        )

    def _confirm_new_code(self) -> None:
        note = "Guests who are here play on. A sign that you have printed will no longer work."
        confirm("Change the room’s code?", note, "Change it", partial(self._attempt, self._host.new_room_code))
