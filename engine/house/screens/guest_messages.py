"""What a guest at a shared table is told about their seat, their name and the terms that they play under."""

from collections.abc import Iterator
from dataclasses import dataclass

from engine.game.decide import MAX_MISSES
from engine.game.events import PlayerId
from engine.game.money import Cents
from engine.house.floor.floor import Floor
from engine.house.play.messages import Message
from engine.house.play.visit import Visit
from engine.house.room.guests import Notice
from engine.house.room.table import SharedTable, TableTerms


@dataclass(frozen=True)
class GuestNotice(Message):
    """Something was done without the guest's asking. It holds until they bet, or sit down again."""

    notice: Notice
    name: str  # the guest's, as it is now
    chips_kept: Cents | None = None  # for a guest who has no seat
    may_play_on: bool = True


@dataclass(frozen=True)
class TermsChanged(Message):
    """The rules or the clock are not those of the guest's last bet."""

    before: TableTerms
    now: TableTerms


@dataclass(frozen=True)
class BeingMoved(Message):
    """The host is moving the guest to this table once their hand is over."""

    table: int


@dataclass(frozen=True)
class TimeRanOut(Message):
    """The guest's latest choice was made for them. This many more timeouts will free their seat."""

    timeouts_left: int


@dataclass(frozen=True)
class InFromNextHand(Message):
    """The guest is seated, and a round is being played without them."""


class GuestMessages:
    """A source of messages for a guest's visit to a shared table.

    Nothing new is said while cards are being shown, since it could give their result away.
    """

    def __init__(self, floor: Floor, shared: SharedTable, visit: Visit, player: PlayerId) -> None:
        self._floor, self._shared, self._visit, self._player = floor, shared, visit, player
        self._told: list[Message] = []

    def __call__(self) -> list[Message]:
        holding = [] if self._floor.nights.stage == "podium" else [*self._notices(), *self._about_the_seat()]
        if self._visit.pending:
            holding = [each for each in holding if each in self._told or each == InFromNextHand()]
        self._told = holding
        return holding

    def _notices(self) -> Iterator[Message]:
        floor, me = self._floor, self._player
        guest, is_here = floor.guests.get(me), floor.seating.is_here(me)
        for line, notice in enumerate(guest.notices):
            chips = None if is_here or line else floor.purses.chips_at(self._shared, me)
            yield GuestNotice(notice, guest.name or "", chips, may_play_on=is_here or not floor.gate.no_entry())

    def _about_the_seat(self) -> Iterator[Message]:
        floor, shared, me, table = self._floor, self._shared, self._player, self._visit.table
        if not (seat := self._visit.seat):
            return
        if before := floor.guests.get(me).earlier_terms:
            now = TableTerms(rules=table.rules, clock=shared.settings.clock)
            if now != before:
                yield TermsChanged(before, now)
        if me in floor.queues.moves and not floor.gate.no_entry():
            yield BeingMoved(floor.queues.moves[me])
        if floor.gate.shut(shared):
            return
        if seat.misses:
            yield TimeRanOut(MAX_MISSES - seat.misses)
        is_the_end = floor.nights.is_last_round(shared.id, table) or floor.final.runs_at(shared.id)
        if table.in_round and not table.spots_of(me) and not is_the_end:
            yield InFromNextHand()
