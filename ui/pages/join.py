"""`/j/CODE`: a guest's phone at the shared tables. The code is a table's, or the room's."""

import time
from functools import partial

from nicegui import binding, ui

from engine.game.refusal import Refused
from engine.house.floor.reception import JoinCode
from engine.house.play.pace import FACTORS
from engine.house.room.guests import MAX_NAME
from engine.house.screens.phone import Phone, PhoneView
from engine.house.screens.venue import guest_visit
from ui.console.bound import BoundVisit
from ui.console.console import Console
from ui.console.hand_over import hand_over_section
from ui.console.how_to_play import open_how_to_play
from ui.console.playback import Playback
from ui.console.settings import open_settings, sound_button
from ui.felt import seats
from ui.felt.felt import Felt
from ui.felt.standings import Leaderboard, Podium, Scoreboard
from ui.kit.buttons import Press, button
from ui.kit.dialog import Dialog
from ui.kit.elements import box, set_attributes, tagged
from ui.kit.following import while_open
from ui.kit.forms import InputField
from ui.kit.redraw_queue import REDRAW_QUEUE
from ui.kit.refusal_page import refusal_page
from ui.site.caller import caller
from ui.site.frame import TABLE_STYLES, Frame
from ui.site.site import Site
from ui.words import guests, night, room

_LEADERS = 20


def register(site: Site) -> None:
    @ui.page("/j/{code}")
    def page(code: str) -> None:
        try:
            door = site.reception.door_for(site.player(), code, caller())
            site.floor.first_table()
        except Refused as refusal:
            refusal_page("Cannot join", str(refusal), 404)
        else:
            PhonePage(site, door)


@binding.bindable_dataclass
class _PhoneState:
    view: PhoneView
    typed_name: str = ""
    heading: str = ""
    night: str = ""
    message: str = ""
    result: str = ""
    prize: str = ""


class PhonePage:
    def __init__(self, site: Site, door: JoinCode) -> None:
        self._site, self._floor, self._names = site, site.floor, seats.names(site.floor)
        title = room.heading(site.floor.room.title, door.table.id if door.table else None, final=False)
        self._frame = frame = Frame(site, title, "", (*TABLE_STYLES, "kiosk", "night"), fixed=True)
        self._phone = Phone(site.reception, frame.player, door)
        frame.seat_link.is_there = lambda: self._phone.shows_own_place
        frame.seat_link.read()
        self._visit = self._new_visit()
        self._shown, self._board = _PhoneState(self._phone.view(self._visit)), Scoreboard()
        self._name: str | None = None
        with frame.main:
            self._stage()
            self._playback = Playback(frame, self._felt, self._visit, self._draw, self._names, brief=True)
            self._console = self._new_console()
        self._tools()
        while_open(site.floor.on_tick.subscribe(self._tick))
        ui.context.client.on_delete(lambda: REDRAW_QUEUE.withdraw(self._tell))
        self._playback.redraw()

    def _stage(self) -> None:
        shown = self._shown
        with box("phone-column"):
            with box("phone-strip"):
                tagged("bdi", "", "phone-heading", data_testid="heading").bind_text_from(shown, "heading")
                ui.label().classes("night-line").props("data-testid=night").bind_text_from(shown, "night")
            with box("stage"):
                self._felt = Felt(self._frame.deck, "phone")
                self._felt.message.bind_text_from(shown, "message")
                with self._felt, Podium(self._board):
                    ui.label().classes("own-prize").props("data-testid=own-prize").bind_text_from(shown, "prize")
                    ui.label().classes("own-result").bind_text_from(shown, "result")

    def _tools(self) -> None:
        frame = self._frame
        with frame.tools:
            standings = button("Standings", self._open_standings, "quiet", data_testid="show-standings")
            standings.bind_visibility_from(self._board, "on")
            button("How to play", lambda: open_how_to_play(frame, self._visit.table.rules), "quiet")
            button("Settings", self._open_settings, "quiet", data_testid="settings")
            leave = button("Leave the table", self._leave, "quiet", data_testid="leave")
            leave.bind_visibility_from(self._shown, "view", lambda view: view.seated)
        with frame.corner:
            button("Rules", self._open_rules, "quiet rules-button", data_testid="table-rules")
            sound_button(frame)

    def _new_visit(self) -> BoundVisit:
        return guest_visit(BoundVisit, self._site.reception, self._phone.shared, self._frame.player)

    def _new_console(self) -> Console:
        visit, shown = self._visit, self._shown
        console = Console(self._frame, visit)
        visit.on_press.subscribe(self._steer)
        console.purse.bind_visibility_from(shown, "view", lambda view: view.seated or view.chips is not None)
        sit_out = lambda round_: visit.attempt(partial(visit.sit_out, round_))  # noqa: E731
        with console.bets.buttons:
            skip = Press("Sit out", sit_out, "", "O", data_testid="sit-out")
            skip.bind_offer_from(shown, "view", lambda view: view.sit_out)
            skip.bind_visibility_from(shown, "view", lambda view: view.may_skip_rounds)
        with console.controls:
            take_back = Press("", self._take_back, "wide", "O", data_testid="take-back")
            take_back.bind_text_from(
                shown, "view", lambda view: "Deal me in" if view.sitting_out else "Take back my bet"
            )
            take_back.bind_offer_from(shown, "view", lambda view: view.take_back)
            take_back.bind_visibility_from(shown, "view", lambda view: view.take_back is not None)
            self._ways_in()
        return console

    def _ways_in(self) -> None:
        shown = self._shown
        with box("joining").bind_visibility_from(shown, "view", lambda view: bool(view.way_in or view.queue_place)):
            name = InputField("Your name", help_=f"Up to {MAX_NAME} characters", on_enter=self._sit, data_testid="name")
            name.bind_value(shown, "typed_name").bind_visibility_from(shown, "view", lambda view: bool(view.way_in))
            with box("ways-in"):
                elsewhere = Press(
                    "", lambda _: self._join(anywhere=True), "primary wide elsewhere", data_testid="elsewhere"
                )
                elsewhere.bind_text_from(shown, "view", _elsewhere)
                elsewhere.bind_visibility_from(shown, "view", lambda view: bool(_elsewhere(view)))
                elsewhere.bind_offer_from(shown, "view", lambda view: 0 if _elsewhere(view) else None)
                sit = Press("", lambda _: self._sit(), "primary wide", data_testid="sit")
                sit.bind_text_from(
                    shown, "view", lambda view: "Join the queue" if view.way_in == "queue" else "Sit down"
                )
                sit.bind_visibility_from(shown, "view", lambda view: view.way_in in ("sit", "queue"))
                sit.bind_offer_from(shown, "view", lambda view: 0 if view.way_in in ("sit", "queue") else None)
                unqueue = button("Leave the queue", self._leave, "press wide", data_testid="unqueue")
                unqueue.bind_visibility_from(shown, "view", lambda view: view.queue_place is not None)

    def _open_rules(self) -> None:
        dialog = Dialog("This table’s rules")
        with dialog.body, box("table-rules", tag="ul"):
            if tonight := self._floor.night:
                tagged("li", f"Tonight: {night.terms(tonight)}")
            for line in guests.terms_in_full(self._floor.seating.terms(self._phone.shared)):
                tagged("li", line)
        with dialog.foot:
            button("Got it", dialog.close, "primary")

    def _open_standings(self) -> None:
        dialog = Dialog("Tonight")
        with dialog.body:
            Leaderboard(self._board, _LEADERS)
        with dialog.foot:
            button("Done", dialog.close, "primary")

    def _open_settings(self) -> None:
        with open_settings(self._frame).body:
            hand_over_section(self._frame)

    def _sit(self) -> None:
        if self._shown.view.way_in in ("sit", "queue"):
            self._join(anywhere=False)

    def _join(self, *, anywhere: bool) -> None:
        self._visit.attempt(lambda: self._phone.join(self._shown.typed_name, anywhere=anywhere))

    def _take_back(self, round_: int) -> None:
        self._visit.attempt(partial(self._phone.take_back, self._visit, round_))

    def _leave(self) -> None:
        self._visit.attempt(self._phone.leave)

    def _tick(self) -> None:
        self._steer()
        if self._phone.has_news():
            REDRAW_QUEUE.add(self._tell, urgent=False)

    def _steer(self) -> None:
        if self._phone.steer(self._visit, pace=FACTORS[self._frame.speed], now=time.monotonic()):
            self._console.delete()
            self._visit = self._new_visit()
            with self._frame.main:
                self._playback.follow(self._visit)
                self._console = self._new_console()

    def _draw(self, moving: bool) -> None:
        self._tell()
        seats.draw_table(self._felt, self._visit, self._shown.view.state, self._names, display=False, moving=moving)
        set_attributes(self._felt, data_my_turn=self._visit.offer.prompt is not None or None)

    def _tell(self) -> None:
        """Bring up to date all that is said around the cards. The standings wait for a round to be shown."""
        floor, visit, shown, me = self._floor, self._visit, self._shown, self._frame.player
        shown.view = view = self._phone.view(visit)
        visit.gather_messages()
        shown.message = room.phone_message(view, visit, self._names, floor.night)
        shown.heading = room.heading(floor.room.title, view.table, final=view.state.final_hand is not None)
        if (name := floor.guests.name(me)) != self._name:
            self._name, shown.typed_name = name, name or ""
        if visit.pending:
            return
        self._board.read(floor, _LEADERS)
        if tonight := floor.night:
            own = floor.standings.of(me), floor.standings(), tonight
            shown.night = room.joined(night.place(*own), self._board.time_left)
            shown.result = night.own_result(*own) if tonight.stage == "podium" else ""
            shown.prize = night.own_prize(own[0])
        else:
            shown.night = ""


def _elsewhere(view: PhoneView) -> str:
    if view.way_in == "elsewhere":
        return "Find me a seat"
    return f"Sit at table {view.free_table}" if view.free_table else ""
