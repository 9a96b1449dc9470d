"""A guest's phone: which table it shows, what the guest is told, and what they may do."""

from typing import Literal, NamedTuple

from engine.game.commands import TakeBack
from engine.game.events import PlayerId
from engine.game.money import Cents
from engine.house.floor.gate import ClosedReason
from engine.house.floor.reception import JoinCode, Reception
from engine.house.floor.table_state import TableState, sits_out, table_state
from engine.house.play.visit import Visit
from engine.house.room.table import FIRST_TABLE, SharedTable

LINGER_SECONDS = 3  # at normal speed, for a guest to read their last round before the phone changes table

WayIn = Literal["sit", "queue", "elsewhere"]


class PhoneView(NamedTuple):
    """What a guest's phone shows and offers around the cards."""

    state: TableState
    table: int | None  # its number; None until a guest who will sit anywhere has a seat
    seated: bool
    queue_place: int | None  # from 1
    way_in: WayIn | None  # for a guest with no place; `elsewhere` is for one whose table has closed
    no_entry: ClosedReason | None
    free_table: int | None  # one with a seat for a guest whose own is full
    sitting_out: bool
    chips: Cents | None  # those that are kept for a guest with no seat
    may_skip_rounds: bool  # others play here, and it is not a final table
    sit_out: int | None  # the round that the guest may sit out
    take_back: int | None  # the round for which the guest may take back their bet, or their sitting out


class Phone:
    """What a guest's phone shows: the table `shared`, which follows the guest once they have used this join code."""

    def __init__(self, reception: Reception, player: PlayerId, door: JoinCode) -> None:
        self.reception, self.floor, self.player, self.door = reception, reception.floor, player, door
        self._follows = not door.table or self.floor.guests.get(player).code == door.code
        self._busy_at = float("-inf")  # when the guest's own cards last moved
        self._seen: object = None
        self.shared = door.table or self.floor.seating.suitable(player) or self.floor.first_table()
        self.shared = self._wanted()

    def join(self, typed_name: str, *, anywhere: bool = False) -> None:
        """Take a seat or a place in a queue: at this door's table, or `anywhere`."""
        self.reception.join(self.door, self.player, typed_name, anywhere=anywhere)
        self._follows, self._busy_at = True, float("-inf")

    def leave(self) -> None:
        self.reception.leave(self.player)

    @property
    def shows_own_place(self) -> bool:
        """Whether the phone follows its guest to their seat or queue, which it does not by another table's code."""
        return self._follows

    def take_back(self, visit: Visit, round_: int) -> None:
        """Take back the guest's bet, or their sitting out, and have the table wait for them."""
        visit.submit(TakeBack(self.player, round_))

    def steer(self, visit: Visit, *, pace: float, now: float) -> bool:
        """Return whether the phone has changed to another table, which waits until the guest's round is shown."""
        played = bool(visit.table.spots_of(self.player))
        if played and (visit.pending or visit.table.in_round):
            self._busy_at = now
        wanted = self._wanted()
        if wanted is self.shared:
            return False
        called = self.floor.house.table(wanted.id).prompt_for(self.player)
        if played and pace and not called and now - self._busy_at < LINGER_SECONDS * pace:
            return False
        self.shared = wanted
        return True

    def has_news(self) -> bool:
        """Return whether, since the last call, something has changed that no step of the table tells of."""
        floor, shared = self.floor, self.shared
        awaited = self.player in floor.house.table(shared.id).awaited
        seconds = floor.clocks.seconds_left(shared) if awaited else None
        seen, self._seen = self._seen, (floor.edition, seconds, floor.guests.get(self.player))
        return seen != self._seen

    def view(self, visit: Visit) -> PhoneView:
        """Return what the guest is told and offered around the cards that `visit` has shown so far."""
        floor, shared, me = self.floor, self.shared, self.player
        table, seat, resting = visit.table, visit.seat, not visit.pending
        state = table_state(floor, shared, table)
        if not (resting and state.waiting and me in state.waiting.players):
            state = state._replace(seconds=None)  # only those whose time is running are shown the clock
        queue, way_in = floor.queues.places.get(me), None if seat else self._way_in()
        betting = resting and not (state.shut or state.final_hand or table.in_round)
        has_company = len(table.seats) > 1
        may_move = self.door.table and not self.reception.barred(self.door, me)
        free = floor.seating.suitable(me) if may_move and (queue or way_in == "queue") else None
        barred = None if floor.seating.is_here(me) else self.reception.barred(self.door, me)
        no_entry = barred or floor.gate.no_entry()
        return PhoneView(
            state if resting else state._replace(waiting=None),
            table=shared.id if seat or state.final_hand or shared is self.door.table else None,
            seated=seat is not None,
            queue_place=floor.queues.place_of(me),
            way_in=way_in,
            no_entry=no_entry,
            free_table=free.id if free and not no_entry else None,
            sitting_out=resting and not state.final_hand and sits_out(table, me),
            chips=None if seat else floor.purses.chips_at(shared, me),
            may_skip_rounds=has_company and not state.final_hand,
            sit_out=table.round + 1 if betting and seat and not seat.ready and has_company else None,
            take_back=table.round + 1 if betting and seat and seat.ready else None,
        )

    def _way_in(self) -> WayIn | None:
        floor, me, table = self.floor, self.player, self.door.table
        if self._follows and floor.seating.is_here(me):
            return None
        if self.reception.barred(self.door, me):
            return None
        if floor.final.spot_of(me) is not None or floor.seating.has_hand(table or self.shared, me):
            return "sit"
        if floor.gate.no_entry():
            return None
        if not table and self.shared.settings.closed:
            return "elsewhere"
        if not table:
            return "sit" if any(map(floor.seating.vacancies, floor.tables.values())) else "queue"
        if table.settings.closed or table.settings.closing:
            return "elsewhere"
        return "sit" if floor.seating.vacancies(table) else "queue"

    def _wanted(self) -> SharedTable:
        floor, own = self.floor, self.floor.seating.table_of(self.player)
        if floor.night and floor.final.begun:  # everyone watches it
            self._follows |= self.player in floor.night.finalists
            return floor.tables[FIRST_TABLE]
        if own and (self._follows or own is self.door.table):
            self._follows = True
            return own
        if self.door.table and not self.door.table.settings.closed and not floor.gate.no_entry():
            return self.door.table
        return self.shared
