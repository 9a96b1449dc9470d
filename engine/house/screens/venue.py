"""The terms on which one guest plays at one shared table, as their visit asks for them."""

from typing import TypeVar

from engine.game.events import PlayerId
from engine.game.money import Cents
from engine.house.floor.reception import Reception
from engine.house.floor.table_state import sits_out
from engine.house.play.venue import Conditions
from engine.house.play.visit import Visit
from engine.house.room.table import SharedTable
from engine.house.screens.guest_messages import GuestMessages

_AnyVisit = TypeVar("_AnyVisit", bound=Visit)


class SharedVenue:
    """The `Venue` of one guest at one shared table."""

    def __init__(self, reception: Reception, shared: SharedTable, player: PlayerId) -> None:
        self._reception, self._floor, self._shared, self._player = reception, reception.floor, shared, player

    def shut(self) -> str:
        """Return why this guest can make no move now, or nothing if they can."""
        floor, shared = self._floor, self._shared
        if shut := floor.gate.shut(shared):
            return shut.value
        table = floor.house.table(shared.id)
        if floor.final.bettor(shared.id, table) not in (None, self._player):
            return "It is not your turn to bet"
        return "You are sitting out this hand" if sits_out(table, self._player) else ""

    def allows_coach(self) -> bool:
        """Return whether the coach may speak to this guest."""
        floor, shared = self._floor, self._shared
        seated = floor.seating.seats.get(self._player) is shared
        return seated and shared.settings.coach and not floor.gate.shut(shared)

    def conditions(self) -> Conditions:
        return Conditions()

    def method_at(self, seq: int) -> None:
        return None

    def rebuy_on_offer(self) -> Cents:
        return self._floor.purses.rebuy_for(self._shared, self._player)

    def rebuy(self) -> None:
        self._reception.rebuy(self._shared, self._player)


def guest_visit(kind: type[_AnyVisit], reception: Reception, shared: SharedTable, player: PlayerId) -> _AnyVisit:
    """Return a visit of this class for a guest at a shared table, with the table's terms and the guest's messages."""
    visit = kind(reception.floor.house, shared.id, player, SharedVenue(reception, shared, player))
    visit.sources.append(GuestMessages(reception.floor, shared, visit, player))
    visit.gather_messages()
    return visit
