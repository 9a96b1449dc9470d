"""Who sits where: choosing a table, taking and giving up seats, and filling them from the queues."""

from collections.abc import Sequence

from engine.game.commands import Leave, Sit, TakeBack
from engine.game.events import Left, PlayerId, Seated
from engine.game.table import SPOTS, Step
from engine.house.floor.gate import Gate
from engine.house.floor.purses import Purses
from engine.house.play.house import House
from engine.house.room.guests import Guests, Notice
from engine.house.room.queues import ROOM, Queues
from engine.house.room.table import OpenTables, SharedTable, TableTerms
from engine.house.store.tables import TableId

GOOD_COMPANY = 5  # a table is filled to this many before another is begun


class Seating:
    """Seats and unseats guests. `seats` has the table of each guest who is seated."""

    def __init__(
        self, house: House, tables: OpenTables, guests: Guests, queues: Queues, purses: Purses, gate: Gate
    ) -> None:
        self._house, self._tables, self._guests = house, tables, guests
        self._queues, self._purses, self._gate = queues, purses, gate
        self.seats: dict[PlayerId, SharedTable] = {
            player: shared for shared in tables.values() for player in self.seated(shared)
        }

    def hear(self, shared: SharedTable, steps: Sequence[Step]) -> None:
        """Keep `seats` in step with a table's events."""
        for step in steps:
            if isinstance(step.event, Seated):
                self.seats[step.event.player] = shared
            elif isinstance(step.event, Left):
                del self.seats[step.event.player]

    def table_of(self, player: PlayerId) -> SharedTable | None:
        """Return the table at which a guest sits or queues."""
        return self.seats.get(player) or self._tables.get(self._queues.places.get(player, ROOM))

    def is_here(self, player: PlayerId) -> bool:
        """Return whether a guest has a seat or waits for one."""
        return player in self.seats or player in self._queues.places or player in self._queues.moves

    def everyone(self) -> set[PlayerId]:
        """Return all the guests who have a seat or wait for one."""
        return {*self.seats, *self._queues.places, *self._queues.moves}

    def seated(self, shared: SharedTable) -> list[PlayerId]:
        return [seat.player for seat in self._house.table(shared.id).seats]

    def people(self, shared: SharedTable) -> list[PlayerId]:
        """Return a table's guests in seat order, and then its queue."""
        return [*self.seated(shared), *self._queues.of(shared.id)]

    def vacancies(self, shared: SharedTable) -> int:
        """Return how many newcomers could sit down at this table now."""
        if shared.settings.closing or shared.settings.closed:
            return 0
        return max(0, len(self._house.table(shared.id).free_spots) - self._queues.bound_for(shared.id))

    def terms(self, shared: SharedTable) -> TableTerms:
        """Return the rules and the clock that are in force at this table."""
        return TableTerms(rules=self._house.table(shared.id).rules, clock=shared.settings.clock)

    def has_hand(self, shared: SharedTable, player: PlayerId) -> bool:
        """Return whether a guest has a hand in play at this table, even one that they have left."""
        table = self._house.table(shared.id)
        return table.in_round and bool(table.spots_of(player))

    def suitable(self, player: PlayerId) -> SharedTable | None:
        """Return the table for a guest who will sit anywhere, or None if no seat that they can afford is free.

        It is the fullest table that still lacks good company or, when every table has it, the emptiest.
        """

        def preference(shared: SharedTable) -> tuple[bool, bool, int]:
            guests = SPOTS - self.vacancies(shared)
            enough = guests >= GOOD_COMPANY
            return shared.settings.paused, enough, guests if enough else -guests

        return self._first_affordable(player, sorted(filter(self.vacancies, self._tables.values()), key=preference))

    def seat(self, shared: SharedTable, player: PlayerId, spot: int | None = None) -> None:
        """Seat a guest: by default back with their hand in play, or else in the free seat nearest the middle."""
        table = self._house.table(shared.id)
        if self.has_hand(shared, player):
            spot = table.spots_of(player)[0].number
        elif spot is None:
            spot = min(table.free_spots, key=lambda number: abs(number - SPOTS // 2))
        self._purses.open([player], self._house.scope(shared.id))
        self._house.submit(shared.id, Sit(player, (spot,)))

    def remove(self, player: PlayerId, notice: Notice | None = None) -> None:
        """Take a guest out of their seat or queue. `notice` says why, if it was not their own wish."""
        self._guests.tell_only(player, notice)
        queued_at = self._queues.places.get(player)
        self._queues.drop(player)
        self._unseat(player)
        if queued_at:
            self._house.tell(queued_at)

    def clear(self, shared: SharedTable, notice: Notice) -> None:
        """Remove all of a table's guests without dealing another round."""
        for player in self._bettors_first(self.people(shared)):
            self.remove(player, notice)

    def return_bets(self, shared: SharedTable) -> None:
        """Give back the bets that are waiting for a deal, and tell their owners."""
        table = self._house.table(shared.id)
        if bettors := [seat.player for seat in table.seats if seat.stakes]:
            for player in bettors:
                self._guests.tell(player, Notice.NO_DEAL)
            self._house.submit(shared.id, *(TakeBack(player, table.round + 1) for player in bettors))

    def free_seats(self, shared: SharedTable) -> None:
        """Remove those who may no longer play here: walk-up guests when that is off, and those with nothing to bet."""
        table = self._house.table(shared.id)
        betting = any(seat.stakes for seat in table.seats)
        for seat in table.seats:
            if not shared.settings.walk_up and self._guests.is_walk_up(seat.player):
                self.remove(seat.player)
            elif betting and not seat.ready and self._purses.out_of_chips(shared, seat.player):
                self.remove(seat.player, Notice.OUT_OF_CHIPS)

    def fill_seats(self) -> None:
        """Carry out the moves that are due, and seat those who queue. Each step is safe to repeat after a crash."""
        if self._gate.no_entry():
            return
        for player in self._bettors_first(list(self._queues.moves)):
            self._move(player, self._tables[self._queues.moves[player]])
        if not self._queues.places:
            return
        free = self._with_unpromised_seats()
        for player, queue in list(self._queues.places.items()):
            if shared := self.seats.get(player) or self._seat_on_offer(player, queue, free):
                self._guests.note_arrival(player)
                self._call(player, shared)
                free = self._with_unpromised_seats()

    def _with_unpromised_seats(self) -> list[SharedTable]:
        """Return the tables with a free seat that is not kept for a guest whom the host is moving."""
        tables, incoming = self._tables.values(), self._queues.incoming
        return [each for each in tables if len(self._house.table(each.id).free_spots) > len(incoming(each.id))]

    def _seat_on_offer(self, player: PlayerId, queue: TableId, free: Sequence[SharedTable]) -> SharedTable | None:
        """Return the table, of the `free` ones, for a guest whose turn has come. It goes before a later guest's."""
        if queue != ROOM:
            return next((shared for shared in free if shared.id == queue), None)
        staying_open = [shared for shared in free if not shared.settings.closing]
        return (self.suitable(player) or self._first_affordable(player, staying_open)) if staying_open else None

    def _first_affordable(self, player: PlayerId, tables: Sequence[SharedTable]) -> SharedTable | None:
        return next((shared for shared in tables if not self._purses.out_of_chips(shared, player)), None)

    def _call(self, player: PlayerId, shared: SharedTable) -> None:
        if player not in self.seats:
            self.seat(shared, player)
        self._queues.drop(player)
        self._house.tell(shared.id)

    def _move(self, player: PlayerId, target: SharedTable) -> None:
        source = self.seats.get(player)
        if source is not target:
            if (source and self.has_hand(source, player)) or not self._house.table(target.id).free_spots:
                return
            self._guests.tell(player, Notice.MOVED)
            if source:
                self._guests.note_terms([player], self.terms(source))
            self._unseat(player)
        self._call(player, target)

    def _unseat(self, player: PlayerId) -> None:
        if shared := self.seats.get(player):
            table = self._house.table(shared.id)
            if self._gate.shut(shared) and not table.in_round and table.awaited == (player,):
                self.return_bets(shared)  # or their leaving would deal a round at a table that takes no moves
            self._house.submit(shared.id, Leave(player))

    def _bettors_first(self, players: Sequence[PlayerId]) -> list[PlayerId]:
        """Order guests who are leaving together so that the last of the others to go does not start a round."""

        def has_bet(player: PlayerId) -> bool:
            seat = self._house.table(self.seats[player].id).seat(player) if player in self.seats else None
            return bool(seat and seat.stakes)

        return sorted(players, key=has_bet, reverse=True)
