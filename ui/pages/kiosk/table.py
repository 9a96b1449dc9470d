"""A table's display. It shows the table or, while nobody is seated, bots playing to the room."""

import time
from functools import partial

from nicegui import binding, ui

from engine.game.refusal import Refused, Stale
from engine.game.table import SPOTS
from engine.house.play.pace import FACTORS
from engine.house.room.table import SharedTable
from engine.house.screens.display import Display, DisplayedTable, DisplayView
from engine.house.screens.venue import guest_visit
from ui.console.bound import BoundVisit
from ui.console.console import Console
from ui.console.how_to_play import open_how_to_play
from ui.console.playback import Playback
from ui.felt import seats
from ui.felt.felt import Felt
from ui.felt.standings import Leaderboard, Podium, Scoreboard
from ui.kit.buttons import Press, button
from ui.kit.elements import bind_attribute, box, tagged
from ui.kit.following import while_open
from ui.kit.redraw_queue import REDRAW_QUEUE
from ui.pages.kiosk.invitation import Invitation
from ui.pages.kiosk.screen import reload_screen, screen_buttons, screen_frame
from ui.pages.kiosk.welcome import WelcomeState, welcome
from ui.site.frame import TABLE_STYLES
from ui.site.site import Site
from ui.words import guests, room  # noqa: F401 - `guests` registers the sentences of a guest's messages

_LEADERS = 5
_ON_THE_CLOTH = "e => e.target.closest('a, button') || emit()"


@binding.bindable_dataclass
class _DisplayState:
    view: DisplayView
    heading: str = ""
    message: str = ""
    has_list: bool = False  # of standings or best stacks, for which the shoe makes room


class DisplayPage:
    def __init__(self, site: Site, shared: SharedTable, *, trusted: bool) -> None:
        self._site, self._floor, self._names = site, site.floor, seats.names(site.floor)
        self._frame = frame = screen_frame(site, f"Table {shared.id}", TABLE_STYLES)
        self._display = Display(site.floor, shared, frame.player, trusted=trusted)
        self._visit = self._new_visit(self._display.scene)
        self._shown, self._board = _DisplayState(self._display.view(self._visit)), Scoreboard()
        self._welcome = WelcomeState()
        self._console: Console | None = None
        self._invitation: Invitation | None = None
        with frame.main:
            self._stage()
            self._playback = Playback(frame, self._felt, self._visit, self._draw, self._names)
        self._lend_controls()
        while_open(site.floor.on_tick.subscribe(self._tick))
        ui.context.client.on_delete(self._close)
        self._playback.redraw()
        self._tick()

    def _stage(self) -> None:
        shown, display = self._shown, self._display
        with box("stage"), Felt(self._frame.deck, "display", linked=False) as self._felt:
            bind_attribute(self._felt, "data_list", shown, "has_list", lambda has_list: has_list or None)
            self._felt.on("click", self._touched, js_handler=_ON_THE_CLOTH)
            self._felt.message.bind_text_from(shown, "message")
            tagged("bdi", "", "plaque", data_testid="heading").bind_text_from(shown, "heading")
            if display.trusted:
                self._invitation = Invitation(self._site.address, display.shared.settings.code)
            welcome(self._welcome)
            countdown = ui.label().classes("countdown").bind_text_from(self._board, "time_left")
            countdown.bind_visibility_from(shown, "view", lambda view: not view.invites)
            Leaderboard(self._board, SPOTS)
            Podium(self._board)
            play = Press("Play here", self._walk_up, "primary play-here", "W", data_testid="walk-up")
            play.bind_visibility_from(shown, "view", lambda view: view.may_walk_up)
            play.bind_offer_from(shown, "view", lambda view: 0 if view.may_walk_up else None)
            screen_buttons(self._frame)

    def _new_visit(self, scene: DisplayedTable) -> BoundVisit:
        if scene.player:
            return guest_visit(BoundVisit, self._site.reception, self._display.shared, scene.player)
        return BoundVisit(*scene)

    def _follow(self, scene: DisplayedTable) -> None:
        self._visit = self._new_visit(scene)
        self._playback.follow(self._visit)
        self._lend_controls()

    def _lend_controls(self) -> None:
        """Give the screen a console while a walk-up guest plays at it, and none otherwise."""
        visit = self._visit
        if self._console:
            self._console.delete()
            self._console = None
        if visit.player:
            with self._frame.main, Console(self._frame, visit).classes("lent") as self._console:
                leave = partial(visit.attempt, partial(self._site.reception.leave, visit.player))
                with box("leave"):
                    button("How to play", lambda: open_how_to_play(self._frame, visit.table.rules), "quiet")
                    button("Leave", leave, "", "L", aria_label="Leave the table", data_testid="leave")
            visit.on_press.subscribe(self._tick)

    def _touched(self) -> None:
        if self._shown.view.empty and self._shown.view.may_walk_up:
            self._walk_up(0)

    def _walk_up(self, _: int) -> None:
        try:
            self._site.reception.walk_up(self._display.shared, self._frame.player)
        except Stale:
            pass
        except Refused as refusal:
            ui.notify(str(refusal))
        self._tick()

    def _tick(self) -> None:
        dealing, pace = bool(self._visit.pending), FACTORS[self._frame.speed]
        self._display.steer(self._follow, dealing=dealing, pace=pace, now=time.monotonic())
        if self._display.has_news():
            REDRAW_QUEUE.add(self._tell, urgent=True)

    def _draw(self, moving: bool) -> None:
        self._tell()
        seats.draw_table(self._felt, self._visit, self._shown.view.state, self._names, display=True, moving=moving)

    def _tell(self) -> None:
        """Bring up to date all that is said around the cards. The standings wait for a round to be shown."""
        floor, shown, display = self._floor, self._shown, self._display
        shown.view = view = display.view(self._visit)
        self._visit.gather_messages()
        shown.message = room.display_message(view, self._visit, self._names)
        shown.heading = room.heading(floor.room.title, display.watched.id, final=view.state.final_hand is not None)
        if floor.night and self._visit.player:
            shown.heading = room.joined(f"Table {display.watched.id}", "Just for fun: no place or prize")
        if self._invitation and not display.trusted:
            reload_screen(self._invitation)
        elif self._invitation:
            words = room.invitation(view.vacancies, view.queueing, door_closed=view.door_closed)
            self._invitation.invite(display.shared.settings.code if view.invites else None, *words)
        self._welcome.greets = view.empty and view.may_walk_up and not (self._invitation and self._invitation.visible)
        self._welcome.best, shown.has_list = view.best_stacks, bool(view.best_stacks or floor.night)
        if view.bots or not self._visit.pending:
            self._board.read(floor, SPOTS if floor.nights.stage == "final" else _LEADERS)

    def _close(self) -> None:
        REDRAW_QUEUE.withdraw(self._tell)
        self._display.close()
