"""`/kiosk`: the big screen. It shows a shared table or, while nobody is seated, bots playing to the room."""

import ipaddress
import time
from functools import partial
from html import escape

from fastapi import Request
from nicegui import ui

from engine.game.hand import Hand
from engine.game.refusal import Refused
from engine.game.table import SPOTS
from engine.house.pace import FACTORS
from engine.house.shared import guests, idle_play
from engine.house.shared.guest_venue import GuestVenue
from engine.house.shared.idle_play import IdlePlay
from engine.house.shared.table import SharedTable
from ui.console.console import Console
from ui.felt import seats
from ui.felt.bound import BoundVisit
from ui.felt.felt import Felt, with_circles
from ui.felt.frame import TABLE_STYLES, Frame
from ui.felt.show import Show
from ui.felt.standings import Podium, Standings
from ui.kit.assets import static
from ui.kit.buttons import Press, button
from ui.kit.node import Node
from ui.kit.refusal_page import refusal_page
from ui.pages.kiosk.invitation import Invitation
from ui.server.address import is_ip
from ui.server.site import Site, caller
from ui.words import prompts

REST_SECONDS = 3.5  # at normal speed, for a finished round to be read before bots deal another
_STEER_SECONDS = 0.25
_ADDRESS_SECONDS = 10


def register(site: Site) -> None:
    @ui.page("/kiosk")
    def first(request: Request) -> None:
        Display(site, site.floor.first_table(), trusted=_on_this_machine(request))

    @ui.page("/kiosk/{display}")
    def other(display: str) -> None:
        try:
            shared = site.desk.by_display(display, caller())
        except Refused as refusal:
            refusal_page("No such display", str(refusal), 404)
        else:
            Display(site, shared, trusted=True)


def _on_this_machine(request: Request) -> bool:
    client, server = caller(), request.scope.get("server") or ("",)
    return client == server[0] or (is_ip(client) and ipaddress.ip_address(client).is_loopback)


class Display:
    """One that is not `trusted` only watches: anyone on the network can open it, so it gives no way to join."""

    def __init__(self, site: Site, shared: SharedTable, *, trusted: bool) -> None:
        self.site, self.floor, self.shared, self.trusted = site, site.floor, shared, trusted
        self.frame = frame = Frame(site, "Blackjack table", "", (*TABLE_STYLES, "kiosk"), fixed=True, bar=False)
        ui.add_head_html(f'<script defer src="{escape(static("kiosk.js"))}"></script>')
        self.idle: IdlePlay | None = None
        self.console: Console | None = None
        self._busy_at = 0.0  # when there was last something to watch
        self._public, self._looked_up = site.address.public(), time.monotonic()
        with frame.main:
            with Node("stage"):
                self.felt = Felt(frame.deck, "display", linked=False)
                with self.felt:
                    self.invitation = Invitation()
                    self.standings = Standings(most=5)
                    self.podium = Podium()
                    self.play_here = Press("Play here", self._walk_up, "primary play-here", "W", data_testid="walk-up")
                    Node("button quiet full-screen", "Full screen", tag="button", type="button")
            visit = BoundVisit(site.house, shared.id, None)
            self.show = Show(frame, self.felt, visit, self._draw, seats.names(self.floor))
        stop_watching = site.house.watch(shared.id, lambda _: self.show.redraw_soon() if self.idle else None)
        ui.context.client.on_delete(stop_watching)
        seats.on_tick(shared, self.show.redraw_soon)
        ui.context.client.on_delete(self._stop_idle_play)
        self.show.redraw()
        ui.timer(_STEER_SECONDS, self._steer)
        self._steer()

    def _steer(self) -> None:
        """Choose what to show. Bots finish the round that they are in, unless a real one has begun."""
        now, shared, showing = time.monotonic(), self.shared, self.show.visit
        table = self.site.house.table(shared.id)
        guest = self.floor.walk_ups.get(guests.screen(self.frame.player, shared.id))
        guest = guest if guest and table.seat(guest) else None
        if now - self._looked_up > _ADDRESS_SECONDS:
            self._public, self._looked_up = self.site.address.public(), now
            self.show.redraw()
        if showing.pending or (table.seats and not self.idle):
            self._busy_at = now
        rested = now - self._busy_at >= REST_SECONDS * max(0.2, FACTORS[self.frame.speed])
        rules, bots = table.rules, shared.settings.bots
        wants_bots = bots and not table.seats and not self.floor.shut(shared) and self.site.house.charts(rules)
        if self.idle and not wants_bots:
            if table.in_round or guest or not showing.pending:
                self._follow_table(guest)
        elif not self.idle and guest != showing.player:
            self._follow_table(guest)
        elif wants_bots and rested:
            if not self.idle or self.idle.shoe_finished or (self.idle.rules, self.idle.bots) != (rules, bots):
                fresh = IdlePlay(rules, bots, self.site.house.charts)
                self._follow(BoundVisit(fresh.house, idle_play.TABLE, None), fresh)
            assert self.idle
            self._busy_at = now
            self.idle.play_round()

    def _follow_table(self, guest: int | None) -> None:
        venue = None if guest is None else GuestVenue(self.site.desk, self.shared, guest, False)
        self._follow(BoundVisit(self.site.house, self.shared.id, guest, venue), None)

    def _follow(self, visit: BoundVisit, idle: IdlePlay | None) -> None:
        before, self.idle = self.idle, idle
        if self.console:
            self.console.delete()
            self.console = None
        if (guest := visit.player) is not None:
            with self.frame.main:
                self.console = console = Console(self.frame, visit)
            with console:
                leave = partial(visit.attempt, partial(self.floor.remove, guest))
                button("Leave the table", leave, "leave", "L", data_testid="leave")
        self.show.follow(visit)
        if before:
            before.close()

    def _stop_idle_play(self) -> None:
        if self.idle:
            self.idle.close()

    def _walk_up(self, _: int) -> None:
        try:
            self.site.desk.walk_up(self.shared, self.frame.player)
        except Refused as refusal:
            ui.notify(str(refusal))
        self._steer()

    def _draw(self, moving: bool) -> None:
        floor, shared, visit = self.floor, self.shared, self.show.visit
        seconds = None if visit.pending or self.idle else shared.seconds_left(floor.house.now())
        places = with_circles(seats.seats(visit.table, None, seats.names(floor), seconds, empty=True), visit)
        bare = not visit.table.in_round and not any(place.spot for place in places)
        self.felt.draw(visit.table._replace(dealer=Hand()) if bare else visit.table, places, moving=moving)
        self.felt.message.set_text(self._message(seconds))
        free = SPOTS - len(floor.people(shared))
        self._invite(free)
        room = self.trusted and shared.settings.walk_up and free > 0 and not floor.shut(shared)
        self.play_here.set_visibility(room and not self.console).offer(0 if room and not self.console else None)
        self.standings.set_visibility(bool(floor.night))
        if self.idle or not visit.pending:  # the standings must not give away a round that is still being shown
            if floor.night:
                self.standings.draw(f"Standings · {seats.night_clock(floor)}", floor.standings())
            self.podium.draw(floor.standings() if floor.night and floor.night.stage == "podium" else None)

    def _message(self, seconds: int | None) -> str:
        floor, visit = self.floor, self.show.visit
        table = floor.house.table(self.shared.id)
        if not table.seats and not floor.shut(self.shared):
            return "Take a seat: the bots will give way" if self.idle else "Take a seat"
        if self.idle:
            return floor.shut(self.shared) or "A guest has arrived: the bots give way after this round"
        own = prompts.message(visit) if self.console and visit.phase != "waiting" else ""
        words = seats.timed(own, seconds) if own else seats.waiting_for(floor, self.shared, visit, seconds)
        last = not visit.pending and floor.is_last_round(self.shared)
        return " · ".join(filter(None, ["Last hand!" if last else "", words]))

    def _invite(self, free: int) -> None:
        self.invitation.set_visibility(self.trusted and not self.shared.settings.closed)
        if not self.trusted:
            return
        url = f"{self._public or self.site.address.local}/j/{self.shared.settings.code}"
        if self._public:
            full = f"Table full · {-free} waiting" if free else "Table full: join the queue"
            room = f"{free} seat{'s' * (free > 1)} free" if free > 0 else full
            self.invitation.draw(url, "Scan to play", room)
        elif self.site.address.loopback_only:
            self.invitation.draw(url, "Phones cannot join yet", "Start Upcard\nwith --lan to let them.")
        else:
            self.invitation.draw(url, "Phones cannot join yet", "Connect this computer to the Wi-Fi.")
        self.invitation.set(data_shut=not self._public or None)
