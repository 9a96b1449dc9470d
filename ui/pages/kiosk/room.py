"""The room's display: the code that seats a guest anywhere, the standings, and the time left."""

from nicegui import binding

from engine.house.shared.queues import ROOM
from ui.felt import seats
from ui.felt.standings import Leaderboard, Podium, Scoreboard
from ui.kit.node import Node
from ui.pages.kiosk.invitation import Invitation
from ui.pages.kiosk.screen import screen_buttons, screen_frame
from ui.server.site import Site
from ui.words import night, room
from ui.words.numbers import counted

_LEADERS = 20


@binding.bindable_dataclass
class _RoomDisplayState:
    title: str = ""
    invites: bool = True
    note: str = ""


class RoomPage:
    def __init__(self, site: Site) -> None:
        self._floor, self._shown, self._board = site.floor, _RoomDisplayState(), Scoreboard()
        self._edition: int | None = None
        shown, board = self._shown, self._board
        site.floor.first_table()
        frame = screen_frame(site, "The room", ("felt",))
        with frame.main, Node("stage"), Node("room", data_testid="room") as screen:
            screen.bind_attribute_from("data_night", board, "on", lambda on: on or None)
            with Node("room-head"):
                Node("room-title", tag="bdi", data_testid="heading").bind_text_from(shown, "title")
                Node("room-time", data_testid="night").bind_text_from(board, "time_left")
            self._invitation = Invitation(site.address, site.floor.room.code).bind_visibility_from(shown, "invites")
            Leaderboard(board, _LEADERS)
            Node("room-note").bind_text_from(shown, "note")
            Podium(board)
            screen_buttons()
        seats.on_tick(site.floor, self._tick)
        self._tick()

    def _tick(self) -> None:
        floor, shown = self._floor, self._shown
        if floor.edition == self._edition:
            return
        self._edition, no_entry = floor.edition, floor.gate.no_entry()
        vacancies = sum(map(floor.seating.vacancies, floor.tables.values()))
        self._invitation.invite(floor.room.code, room.seats_left(vacancies, len(floor.queues.of(ROOM))))
        self._board.read(floor, _LEADERS)
        shown.title, shown.invites = floor.room.title or "Blackjack", not no_entry
        if no_entry:
            shown.note = no_entry.value
        else:
            shown.note = (
                night.terms(floor.night) if floor.night else f"{counted(len(floor.seating.seats), 'guest')} playing"
            )
