"""A table's display: whether it shows the table, a guest who plays at it, the final table, or bots."""

from collections.abc import Callable
from typing import NamedTuple

from engine.game.events import PlayerId
from engine.house.floor.floor import Floor
from engine.house.floor.table_state import TableState, table_state
from engine.house.play.house import House
from engine.house.play.visit import Visit
from engine.house.room.guests import screen
from engine.house.room.table import FIRST_TABLE, SharedTable
from engine.house.screens import idle_play
from engine.house.screens.best_stacks import BestStack, best_stacks, midnight
from engine.house.screens.idle_play import IdlePlay
from engine.house.store.tables import TableId

REST_SECONDS = 3.5  # at normal speed, for a finished round to be read before bots deal another
_QUICKEST_PACE = 0.2


class DisplayedTable(NamedTuple):
    """The table for a display to follow, and the walk-up guest, if any, whose controls it shows."""

    house: House
    table_id: TableId
    player: PlayerId | None = None


class DisplayView(NamedTuple):
    """What a display shows around the cards."""

    state: TableState  # of the real table, even while bots play
    bots: bool
    empty: bool
    vacancies: int
    queueing: int
    invites: bool  # whether the join code is shown
    door_closed: bool  # the code lets in only those who are already in the night
    may_walk_up: bool
    best_stacks: tuple[BestStack, ...]  # of today, while nobody is seated and no night is played


class Display:
    """What a big screen shows. Anyone on the network can open one that is not `trusted`, so it has no way to join."""

    def __init__(self, floor: Floor, shared: SharedTable, browser: PlayerId, *, trusted: bool) -> None:
        self.floor, self.shared = floor, shared
        self._trusted_at = shared.settings.display if trusted else None
        self._screen = screen(browser, shared.id)
        self._idle: IdlePlay | None = None
        self._busy_at = float("-inf")  # when there was last something to watch
        self._seen: object = None
        self._best: tuple[object, tuple[BestStack, ...]] = None, ()
        self.scene = self._real_scene()

    @property
    def trusted(self) -> bool:
        """Whether it may show the join code, which ends when the host gives the table's display a new address."""
        return self._trusted_at == self.shared.settings.display

    @property
    def watched(self) -> SharedTable:
        """The real table that this display is about: its own, or the final table once that has been seated."""
        final_table = self.floor.nights.scope_for(FIRST_TABLE) != self.floor.nights.scope
        return self.floor.tables[FIRST_TABLE] if final_table else self.shared

    def steer(self, follow: Callable[[DisplayedTable], object], *, dealing: bool, pace: float, now: float) -> None:
        """Call `follow` if the display should show another scene, and have the bots deal when they are due.

        `dealing` is whether cards are still moving on the screen. Bots finish their round unless a real one has begun.
        """
        real, shared = self._real_scene(), self.watched
        table = self.floor.house.table(shared.id)
        if dealing or (table.seats and not self._idle):
            self._busy_at = now
        bots = 0 if table.seats or self.floor.gate.shut(shared) else shared.settings.bots
        if self._idle and not bots:
            if table.in_round or real.player or not dealing:
                self._change(follow, real, None)
        elif not self._idle and real != self.scene:
            self._change(follow, real, None)
        elif bots and now - self._busy_at >= REST_SECONDS * max(_QUICKEST_PACE, pace):
            idle = self._idle
            if not idle or idle.shoe_finished or (idle.rules, idle.bots) != (table.rules, bots):
                idle = IdlePlay(table.rules, bots, self.floor.house.charts)
                self._change(follow, DisplayedTable(idle.house, idle_play.TABLE), idle)
            self._busy_at = now
            idle.play_round()

    def has_news(self) -> bool:
        """Return whether, since the last call, something has changed that no step of the scene's table tells of."""
        floor, shared = self.floor, self.watched
        real = (shared.settings, floor.house.table(shared.id).seq) if self._idle else floor.clocks.seconds_left(shared)
        seen, self._seen = self._seen, (floor.edition, real)
        return seen != self._seen

    def view(self, visit: Visit) -> DisplayView:
        """Return what the display says around the cards that `visit` has shown so far."""
        floor, shared = self.floor, self.watched
        real = floor.house.table(shared.id)
        state = table_state(floor, shared, real if self._idle else visit.table)
        vacancies = floor.seating.vacancies(shared)
        invites = self.trusted and not (floor.gate.no_entry() or shared.settings.closed or shared.settings.closing)
        return DisplayView(
            state._replace(waiting=None, seconds=None) if self._idle or visit.pending else state,
            bots=self._idle is not None,
            empty=not real.seats,
            vacancies=vacancies,
            queueing=len(floor.queues.waiting_for(shared.id)),
            invites=invites,
            door_closed=bool(floor.night and floor.night.door_closed),
            best_stacks=() if real.seats or floor.night else self._best_stacks(),
            may_walk_up=bool(invites and shared.settings.walk_up and vacancies and not (state.shut or visit.player)),
        )

    def close(self) -> None:
        if self._idle:
            self._idle.close()

    def _best_stacks(self) -> tuple[BestStack, ...]:
        """Return today's best stacks, read again only when guests have come or gone, or the day has changed."""
        house = self.floor.house
        if (as_of := (self.floor.edition, house.table(self.shared.id).seq, midnight(house))) != self._best[0]:
            self._best = as_of, best_stacks(house)
        return self._best[1]

    def _real_scene(self) -> DisplayedTable:
        shared, guest = self.watched, self.floor.guests.walk_ups.get(self._screen)
        seated_here = guest is not None and self.floor.seating.seats.get(guest) is shared
        return DisplayedTable(self.floor.house, shared.id, guest if seated_here else None)

    def _change(self, follow: Callable[[DisplayedTable], object], scene: DisplayedTable, idle: IdlePlay | None) -> None:
        before, self._idle, self.scene = self._idle, idle, scene
        follow(scene)
        if before:
            before.close()
