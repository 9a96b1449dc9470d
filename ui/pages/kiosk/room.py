"""The room's display: the code that seats a guest anywhere, the standings, and the time left."""

from nicegui import binding, ui

from engine.house.room.queues import ROOM
from ui.felt.standings import Leaderboard, Podium, Scoreboard
from ui.kit.elements import bind_attribute, box, tagged
from ui.kit.following import while_open
from ui.pages.kiosk.invitation import Invitation
from ui.pages.kiosk.screen import reload_screen, screen_buttons, screen_frame
from ui.site.site import Site
from ui.words import night, room
from ui.words.numbers import counted

_LEADERS = 20


@binding.bindable_dataclass
class _RoomDisplayState:
    title: str = ""
    note: str = ""


class RoomPage:
    def __init__(self, site: Site) -> None:
        self._floor, self._shown, self._board = site.floor, _RoomDisplayState(), Scoreboard()
        self._edition: int | None = None
        self._opened_at = site.floor.room.display
        shown, board = self._shown, self._board
        site.floor.first_table()
        frame = screen_frame(site, "The room", ("felt",))
        with frame.main, box("stage"), box("room", data_testid="room") as screen:
            bind_attribute(screen, "data_night", board, "on", lambda on: on or None)
            with box("room-head"):
                tagged("bdi", "", "room-title", data_testid="heading").bind_text_from(shown, "title")
                ui.label().classes("room-time").props("data-testid=night").bind_text_from(board, "time_left")
            self._invitation = Invitation(site.address, site.floor.room.code)
            Leaderboard(board, _LEADERS)
            ui.label().classes("room-note").bind_text_from(shown, "note")
            Podium(board)
            screen_buttons()
        while_open(site.floor.on_tick.subscribe(self._tick))
        self._tick()

    def _tick(self) -> None:
        floor, shown = self._floor, self._shown
        if floor.edition == self._edition:
            return
        self._edition, no_entry = floor.edition, floor.gate.no_entry()
        if floor.room.display != self._opened_at:
            reload_screen(self._invitation)
            return
        vacancies = sum(map(floor.seating.vacancies, floor.tables.values()))
        door_closed = bool(floor.night and floor.night.door_closed)
        words = room.invitation(vacancies, len(floor.queues.waiting_for(ROOM)), door_closed=door_closed)
        self._invitation.invite(None if no_entry else floor.room.code, *words)
        self._board.read(floor, _LEADERS)
        shown.title = floor.room.title or "Blackjack"
        if no_entry:
            shown.note = no_entry.value
        else:
            shown.note = (
                night.terms(floor.night) if floor.night else f"{counted(len(floor.seating.seats), 'guest')} playing"
            )
