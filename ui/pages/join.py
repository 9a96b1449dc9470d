"""`/j/CODE`: a guest's phone at a shared table."""

from functools import partial

from nicegui import ui

from engine.game.money import dollars
from engine.game.refusal import Refused
from engine.house.shared.guest_venue import GuestVenue
from engine.house.shared.guests import MAX_NAME
from engine.house.shared.table import SharedTable
from ui.console.console import Console
from ui.console.how_to_play import open_how_to_play
from ui.console.settings import open_settings, sound_button
from ui.felt import seats
from ui.felt.bound import BoundVisit
from ui.felt.felt import Felt, with_circles
from ui.felt.frame import TABLE_STYLES, Frame
from ui.felt.show import Show
from ui.felt.standings import Podium
from ui.kit.buttons import Press, button
from ui.kit.forms import Entry
from ui.kit.node import Node
from ui.kit.refusal_page import refusal_page
from ui.server.site import Site, caller
from ui.words import prompts


def register(site: Site) -> None:
    @ui.page("/j/{code}")
    def page(code: str) -> None:
        own = site.floor.table_of(site.player())
        try:
            shared = own if own and own.settings.code == code else site.desk.by_code(code, caller())
        except Refused as refusal:
            if not own:
                refusal_page("Cannot join", str(refusal), 404)
                return
            Phone(site, own, code)  # a new code shuts out newcomers, not those who are seated
        else:
            Phone(site, shared, shared.settings.code)


class Phone:
    def __init__(self, site: Site, shared: SharedTable, code: str) -> None:
        self.site, self.floor, self.shared, self.code = site, site.floor, shared, code
        self.frame = frame = Frame(site, f"Table {shared.id}", "", (*TABLE_STYLES, "kiosk"), fixed=True)
        self.me = frame.player
        self.visit = visit = BoundVisit(site.house, shared.id, self.me, GuestVenue(site.desk, shared, self.me, True))
        with frame.main:
            with Node("stage"):
                self.felt = Felt(frame.deck, "phone")
                with self.felt:
                    self.night = Node("night-line", "", data_testid="night")
                    self.podium = Podium()
            self.show = Show(frame, self.felt, visit, self._draw, seats.names(self.floor), brief=True)
            self.console = console = Console(frame, visit)
        sit_out = lambda round_: visit.attempt(partial(visit.sit_out, round_))  # noqa: E731
        with console.bets.buttons:
            self.sit_out = Press("Sit out", sit_out, "", "O", data_testid="sit-out")
        with console.controls:
            self.take_back = Press("Take back my bet", sit_out, "wide", "O", data_testid="take-back")
            with Node("joining") as self.joining:
                known = self.floor.name(self.me) or ""
                self.name = Entry(
                    "Your name", known, help_=f"Up to {MAX_NAME} characters", enter="sit", data_testid="name"
                )
                self.sit = Press("Sit down", lambda _: visit.attempt(self._sit), "primary wide", data_testid="sit")
            self.unqueue = button("Leave the queue", self._leave, "wide", data_testid="unqueue")
        with frame.tools:
            button("How to play", lambda: open_how_to_play(frame.deck, visit.table.rules), "quiet")
            button("Settings", partial(open_settings, frame), "quiet", data_testid="settings")
            self.leave = button("Leave the table", self._leave, "quiet", data_testid="leave")
        with frame.corner:
            sound_button(frame)
        seats.on_tick(shared, self._tick)
        self.show.redraw()

    def _tick(self) -> None:
        """Only those whose time is running are shown the clock."""
        if self.me in self.visit.table.awaited:
            self.show.redraw_soon()
        elif self.floor.night and not self.visit.pending:
            self._draw_night()

    def _sit(self) -> None:
        if self.code != self.shared.settings.code:
            raise Refused("The host has changed this table’s code. Scan the one on the screen again.")
        self.site.desk.join(self.shared, self.me, self.name.value)

    def _leave(self) -> None:
        self.visit.attempt(partial(self.floor.remove, self.me))

    def _draw(self, moving: bool) -> None:
        floor, shared, visit = self.floor, self.shared, self.visit
        table, seat, shut = visit.table, visit.seat, floor.shut(shared)
        queueing = self.me in shared.queue
        outside = not queueing and not seat and not floor.house.table(shared.id).seat(self.me)
        self.felt.draw(
            table,
            with_circles(seats.seats(table, self.me, seats.names(floor), None, empty=False), visit),
            moving=moving,
        )
        self.felt.message.set_text(self._message(shut))
        self.felt.set(data_my_turn=bool(visit.prompt and not shut) or None)
        self.console.purse.set_visibility(seat is not None)
        betting = seat is not None and not shut and not table.in_round and not visit.pending
        may_sit_out = bool(betting and seat and not seat.ready and len(table.seats) > 1)
        self.sit_out.set_visibility(len(table.seats) > 1).offer(table.round + 1 if may_sit_out else None)
        staked = bool(betting and seat and seat.stakes)
        self.take_back.set_visibility(staked).offer(table.round + 1 if staked else None)
        self.joining.set_visibility(outside)
        self.sit.offer(0 if outside else None)
        if outside:
            self.sit.set_text("Sit down" if table.free_spots and not shared.queue else "Join the queue")
        self.unqueue.set_visibility(queueing)
        self.leave.set_visibility(seat is not None)
        if not visit.pending:
            self._draw_night()

    def _draw_night(self) -> None:
        floor = self.floor
        ranked = floor.standings() if floor.night else []
        mine = [f"#{row.rank} of {len(ranked)}" for row in ranked if row.player == self.me]
        self.night.set_text("\n".join([*mine, seats.night_clock(floor)]))
        self.podium.draw(ranked if floor.night and floor.night.stage == "podium" else None)

    def _message(self, shut: str) -> str:
        floor, shared, visit = self.floor, self.shared, self.visit
        seconds = None if visit.pending else shared.seconds_left(floor.house.now())
        if self.me in shared.queue:
            return f"The table is full. You are number {shared.queue.index(self.me) + 1} in the queue"
        if not visit.seat:
            stack = f"Tonight everyone starts with {dollars(floor.night.stack)}" if floor.night else ""
            return shut or stack or f"Welcome to table {shared.id}"
        if visit.phase == "deciding" and not shut:
            return seats.timed(" · ".join(filter(None, ["Your turn", prompts.message(visit)])), seconds)
        if visit.phase == "betting":
            calling = floor.is_last_round(shared)
            own = prompts.message(visit)
            words = [own if own != "Place your bet" or not shut else "", shut or ("Last hand!" if calling else "")]
            return seats.timed(" · ".join(filter(None, words)), None if visit.seat.ready else seconds)
        return seats.waiting_for(floor, shared, visit, None)
