"""Each table's turn clock and idle limit. They follow uptime and are not stored, so a restart gives a full turn."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from engine.game.commands import Timeout
from engine.game.events import PlayerId
from engine.game.table import Step
from engine.house.floor.gate import Gate
from engine.house.floor.seating import Seating
from engine.house.night.final import FinalTable
from engine.house.night.nights import Nights
from engine.house.play.house import House
from engine.house.play.pace import pause_after
from engine.house.room.guests import Guests, Notice
from engine.house.room.queues import ROOM, Queues
from engine.house.room.table import SharedTable
from engine.house.store.tables import TableId

IDLE_SECONDS = 300  # with nobody kept waiting, before an untouched table is cleared
WALK_UP_IDLE_SECONDS = 60
OPENING_BET_SECONDS = 60  # at least, for each bet of a final table's first hand, while the finalists gather


@dataclass
class _Clock:
    waiting_on: object = None  # the clock restarts only when this changes, so changing a bet buys no time
    seconds: int = 0
    deadline: float | None = None
    hurried: bool = False  # somebody else is waiting, so the time is short and is shown
    seated: frozenset[PlayerId] = frozenset()  # when it started, and so given a full turn
    dealt_by: float = 0  # when the screens will have shown the latest cards


class Clocks:
    """Times every shared table, and goes on without the guests whose time has run out."""

    def __init__(
        self,
        house: House,
        guests: Guests,
        queues: Queues,
        seating: Seating,
        gate: Gate,
        nights: Nights,
        final: FinalTable,
    ) -> None:
        self._house, self._guests, self._queues, self._seating = house, guests, queues, seating
        self._gate, self._nights, self._final = gate, nights, final
        self._clocks: dict[TableId, _Clock] = defaultdict(_Clock)
        self._suspensions = house.uptime.suspensions

    def seconds_left(self, shared: SharedTable) -> int | None:
        """Return the seconds that the screens count down, or None while nobody is being hurried."""
        clock = self._clocks[shared.id]
        if clock.deadline is None or not clock.hurried:
            return None
        return max(0, min(clock.seconds, math.ceil(clock.deadline - self._house.uptime())))

    def hear(self, shared: SharedTable, steps: Sequence[Step]) -> None:
        """Set a table's clock after these steps. It starts when the screens have had time to show them."""
        if dealing := sum(map(pause_after, steps)):
            self._clocks[shared.id].dealt_by = self._house.uptime() + dealing
        self.wind(shared)

    def wind(self, shared: SharedTable) -> None:
        """Start, stop or leave a table's clock, according to what the table is waiting for."""
        table, clock, now = self._house.table(shared.id), self._clocks[shared.id], self._house.uptime()
        hurried = self._is_hurried(shared)
        seconds = self._allowance(shared, hurried=hurried)
        if not hurried:
            turn: int | None = table.seq
        elif table.prompts and not table.prompts[0].insurance:
            turn = table.prompts[0].id
        else:
            turn = self._final.bettor(shared.id, table)
        waiting_on = (table.round, table.in_round, turn, seconds, hurried, self._nights.is_last_round(shared.id, table))
        if waiting_on != clock.waiting_on:
            clock.waiting_on, clock.seconds, clock.hurried = waiting_on, seconds, hurried
            clock.seated = frozenset(self._seating.seated(shared))
            clock.deadline = max(now, clock.dealt_by) + seconds if seconds else None

    def notice_suspension(self) -> bool:
        """Return whether the server has been suspended since the last call. If so, every clock is to start again."""
        self._house.uptime()
        seen, self._suspensions = self._suspensions, self._house.uptime.suspensions
        if seen != self._suspensions:
            self._clocks.clear()
        return seen != self._suspensions

    def has_run_out(self, shared: SharedTable, now: float) -> bool:
        deadline = self._clocks[shared.id].deadline
        return deadline is not None and now >= deadline

    def time_out(self, shared: SharedTable) -> None:
        """Go on without those whom a table is waiting for."""
        table, seated = self._house.table(shared.id), self._seating.seated(shared)
        clock = self._clocks.pop(shared.id)
        if not clock.hurried:
            for player in list(filter(self._guests.is_walk_up, seated)) or seated:
                self._seating.remove(player, Notice.IDLE)
        elif bettor := self._final.bettor(shared.id, table):
            self._final.pass_over(bettor)
        elif self._nights.stage == "last-hand" and not table.in_round and not any(s.stakes for s in table.seats):
            self._nights.stop_tables([shared.id])
        else:
            self.pass_for_all(shared, excused=frozenset(seated) - clock.seated)

    def pass_for_all(self, shared: SharedTable, excused: frozenset[PlayerId] = frozenset()) -> None:
        """Stand, decline or sit out for everyone whom a table is waiting for, and tell any who lose their seat."""
        seated = self._seating.seated(shared)
        self._house.submit(shared.id, Timeout(excused))
        for player in seated:
            if player not in self._seating.seats:
                self._seating.remove(player, Notice.TIMED_OUT)

    def _is_hurried(self, shared: SharedTable) -> bool:
        table = self._house.table(shared.id)
        others_wait = len(table.seats) > 1 if table.in_round else any(seat.stakes for seat in table.seats)
        queued = not {shared.id, ROOM}.isdisjoint(self._queues.places.values())
        return others_wait or queued or self._nights.stage in ("last-hand", "final")

    def _allowance(self, shared: SharedTable, *, hurried: bool) -> int:
        """Return the seconds that a table's clock starts from, or 0 if it does not run."""
        seated = self._seating.seated(shared)
        if not seated or self._gate.shut(shared):
            return 0
        if not hurried:
            return WALK_UP_IDLE_SECONDS if any(map(self._guests.is_walk_up, seated)) else IDLE_SECONDS
        if self._final.runs_at(shared.id) and not self._final.dealt(self._house.table(shared.id)):
            return max(shared.settings.clock, OPENING_BET_SECONDS)
        return shared.settings.clock
