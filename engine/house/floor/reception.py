"""What a guest may ask of the floor, and the codes and the key that let people in. Every request is checked here."""

import hmac
from typing import NamedTuple

from engine.game.events import PlayerId
from engine.game.money import DOLLAR
from engine.game.refusal import Refused, Stale, quoted
from engine.house.floor.floor import Floor
from engine.house.floor.gate import ClosedReason
from engine.house.play.limits import RateLimit
from engine.house.room.guests import Notice, clean_name, screen
from engine.house.room.queues import MAX_QUEUE, ROOM
from engine.house.room.table import SharedTable, load_tables
from engine.house.store.players import kept_secret, new_player_id, renew_secret
from engine.house.store.tables import TableId

MAX_GUESTS = 400  # seated or queueing at one time
WRONG_TRIES_A_MINUTE = 10
JOINS_A_MINUTE = 30


class JoinCode(NamedTuple):
    """A join code, and the table that it leads to; with None it leads to whichever table suits."""

    code: str
    table: SharedTable | None


class WayBack(NamedTuple):
    """How a guest who is on another page gets back to their seat or their queue."""

    code: str
    table: TableId | None = None  # None while they queue
    awaited: bool = False  # their clock is running
    freed: bool = False  # their seat was, for want of play, on a night that goes on


class Reception:
    """Lets guests in, and carries out their requests. A `caller` is the network address that a request came from."""

    def __init__(self, floor: Floor) -> None:
        self.floor, self._house, self._seating = floor, floor.house, floor.seating
        self.host_key = self._stored_key()
        self._wrong = RateLimit(WRONG_TRIES_A_MINUTE, 60, self._house.uptime)
        self._joins = RateLimit(JOINS_A_MINUTE, 60, self._house.uptime)

    def check_key(self, typed: str, caller: str) -> None:
        """Raise `Refused` unless this is the host's key."""
        self._check_tries(("key", caller))
        if not _same(typed, self.host_key):
            self._wrong.count(("key", caller))
            raise Refused("That is not the host’s key. The terminal prints it when Upcard starts.")

    def renew_key(self) -> None:
        """Replace the host's key, so that the old one opens nothing."""
        renew_secret(self._house.database, "host")
        self.host_key = self._stored_key()

    def by_code(self, typed: str, caller: str) -> JoinCode:
        """Return the door that a table's join code, or the room's, opens."""
        self._check_tries(("code", caller))
        for door in self._doors():
            if _same(typed, door.code):
                return door
        self._wrong.count(("code", caller))
        raise Refused("No table has that code. Scan the one on the screen again.")

    def door_for(self, player: PlayerId, typed: str, caller: str) -> JoinCode:
        """Return the door as `by_code` does, but let a guest back in by the code that they came by, even an old one."""
        own = self.floor.guests.get(player).code
        if own and _same(typed, own):
            if door := next((door for door in self._doors() if door.code == own), None):
                return door
            for closed in load_tables(self._house.database):
                if closed.settings.code == own:
                    return JoinCode(own, closed)
        try:
            return self.by_code(typed, caller)
        except Refused:
            if not (self._seating.is_here(player) or (self.floor.night and self.floor.standings.of(player))):
                raise
            return JoinCode(own or "", None)  # a new code hides from no guest their seat, or how the night ends

    def barred(self, door: JoinCode, player: PlayerId) -> ClosedReason | None:
        """Return why this guest may not sit down by this door, though others may; None if nothing stops them."""
        floor, tonight = self.floor, self.floor.night
        if tonight and player in tonight.struck:
            return ClosedReason.STRUCK
        if floor.gate.no_entry():
            return None  # nobody new can sit, and no code should keep a finalist from their seat
        if tonight and tonight.door_closed and not (self._seating.is_here(player) or floor.standings.of(player)):
            return ClosedReason.DOOR_CLOSED
        if not door.table:
            works = floor.room.code
        else:  # a closed table's code is only for those who came in by it
            works = (floor.guests.get(player).code or "") if door.table.settings.closed else door.table.settings.code
        return None if door.code == works else ClosedReason.OLD_CODE

    def way_back(self, player: PlayerId) -> WayBack | None:
        """Return the way to a guest's seat or their queue, or None if they have neither."""
        if shared := self._seating.seats.get(player):
            awaited = player in self._house.table(shared.id).awaited
            return WayBack(
                shared.settings.code, shared.id, awaited and self.floor.clocks.seconds_left(shared) is not None
            )
        guest = self.floor.guests.get(player)
        if self._seating.is_here(player):
            return WayBack(guest.code or self.floor.room.code)
        freed = self.floor.nights.stage == "playing" and {Notice.TIMED_OUT, Notice.IDLE} & set(guest.notices)
        return WayBack(guest.code, freed=True) if freed and guest.code else None

    def by_display(self, typed: str, caller: str) -> SharedTable | None:
        """Return the table, open or closed, that has this display address, or None if it is the room's."""
        self._check_tries(("code", caller))
        if _same(typed, self.floor.room.display):
            return None
        for shared in load_tables(self._house.database):
            if _same(typed, shared.settings.display):
                return self.floor.tables.get(shared.id, shared)
        self._wrong.count(("code", caller))
        raise Refused("No table has that display address. The host’s page lists them.")

    def join(self, door: JoinCode, player: PlayerId, typed_name: str, *, anywhere: bool = False) -> None:
        """Give a guest a seat, or a place in a queue, in exchange for any that they had.

        With `anywhere`, a table's door leads to whichever table suits, as the room's does.
        """
        floor, wanted = self.floor, None if anywhere else door.table
        if barred := self.barred(door, player):
            raise barred.refusal()
        if wanted and self._seating.table_of(player) is wanted:
            raise Stale("You are already at this table.")
        if not wanted and (player in self._seating.seats or floor.queues.places.get(player) == ROOM):
            raise Stale("You already have a place.")
        guest, name = floor.guests.get(player), self.free_name(player, typed_name)
        # The host's renaming stands against the old name and, on a casino night, against any other.
        was_replaced = name.casefold() == (guest.replaced_name or "").casefold()
        kept = guest.name if was_replaced or (guest.replaced_name and floor.night and name != guest.name) else None
        self._check_capacity(player)
        shared, spot = self._place_for(player, wanted)
        queue = wanted.id if wanted else ROOM
        if not shared and len(floor.queues.of(queue)) >= MAX_QUEUE:
            raise Refused(f"The queue for {'this table' if wanted else 'a seat'} is full, at {MAX_QUEUE}.")
        before, was_seated = self._seating.table_of(player), player in self._seating.seats
        self._seating.remove(player)
        floor.guests.admit(player, kept or name, door.code)
        floor.guests.tell_only(player, Notice.RENAMED if kept else None)
        floor.standings.recount([player])
        if shared:
            if not was_seated:
                floor.guests.note_arrival(player)
            self._seating.seat(shared, player, spot)
        else:
            floor.queues.join(player, queue)
            self._house.tell(queue)
        floor.tidy(filter(None, [before, shared or wanted]))

    def walk_up(self, shared: SharedTable, browser: PlayerId) -> None:
        """Seat a new guest, with a fresh stack, who plays on the display's own screen and never in the standings."""
        floor, display = self.floor, screen(browser, shared.id)
        if display in floor.guests.walk_ups:
            raise Stale("Somebody is already playing here.")
        if not shared.settings.walk_up:
            raise Refused("The host has turned off play at this screen.")
        self._check_entry(shared)
        if not self._seating.vacancies(shared):
            raise Refused("Every seat is taken.")
        self._check_capacity(browser)
        player, taken = new_player_id(), self._names()
        name = next(name for number in range(1, len(taken) + 2) if (name := f"Guest {number}").casefold() not in taken)
        floor.guests.admit_walk_up(player, name, display)
        self._seating.seat(shared, player)
        floor.tidy([shared])

    def leave(self, player: PlayerId) -> None:
        """Give up a guest's seat or their place in a queue."""
        shared = self._seating.table_of(player)
        self._seating.remove(player)
        self.floor.tidy(filter(None, [shared]))

    def rebuy(self, shared: SharedTable, player: PlayerId) -> None:
        """Give a guest who is out of chips one of their own rebuys."""
        table, scope = self._house.table(shared.id), self._house.scope(shared.id)
        seat, short = table.seat(player), self._house.balance(player, scope) < table.rules.min_bet * DOLLAR
        if not seat or seat.stakes or table.in_round or not short:
            raise Stale("You still have chips.")
        if any(self._seating.has_hand(each, player) for each in self.floor.tables.values()):
            raise Refused("You still have a hand in play at another table. Wait for that round to end.")
        if shut := self.floor.gate.shut(shared):
            raise shut.refusal()
        if not (amount := self.floor.purses.rebuy_for(shared, player)):
            raise Refused("You have no rebuys left. Ask the host.")
        self.floor.purses.rebuy(shared, player, amount)

    def free_name(self, player: PlayerId, typed: str) -> str:
        """Return a typed name as it will be shown, or refuse it if it is somebody else's."""
        name = clean_name(typed)
        if name.casefold() in self._names(but=player):
            raise Refused(f"Somebody here is already called {quoted(name)}. Add an initial.")
        return name

    def _place_for(self, player: PlayerId, wanted: SharedTable | None) -> tuple[SharedTable | None, int | None]:
        """Return the table to seat a guest at, or None if they must queue, and any seat that is kept for them."""
        floor = self.floor
        if (spot := floor.final.spot_of(player)) is not None:
            return floor.first_table(), spot
        floor.first_table()
        tables = [wanted] if wanted else list(floor.tables.values())
        if own := next((shared for shared in tables if self._seating.has_hand(shared, player)), None):
            return own, None
        self._check_entry(wanted)
        if all(floor.purses.out_of_chips(shared, player) for shared in tables):
            raise Refused("You are out of chips. Ask the host for a rebuy.")
        if wanted:
            return (wanted if self._seating.vacancies(wanted) else None), None
        return self._seating.suitable(player), None

    def _stored_key(self) -> str:
        secret = kept_secret(self._house.database, "host")
        return "-".join(secret[start : start + 5] for start in range(0, 20, 5))

    def _doors(self) -> list[JoinCode]:
        tables = self.floor.tables.values()
        return [JoinCode(self.floor.room.code, None), *(JoinCode(shared.settings.code, shared) for shared in tables)]

    def _check_entry(self, shared: SharedTable | None) -> None:
        if shared and (shared.settings.closed or shared.settings.closing):
            raise ClosedReason.CLOSED.refusal()
        if shut := self.floor.gate.no_entry():
            raise shut.refusal()

    def _check_tries(self, key: tuple[str, str]) -> None:
        if self._wrong.exceeded(key):
            raise Refused(f"Too many wrong tries: the limit is {WRONG_TRIES_A_MINUTE} a minute. Wait, then try again.")

    def _check_capacity(self, browser: PlayerId) -> None:
        if len(self._seating.everyone() - {browser}) >= MAX_GUESTS:
            raise Refused(f"The house is full: the limit is {MAX_GUESTS} guests.")
        if self._joins.exceeded(browser):
            raise Refused(f"Too fast: the limit is {JOINS_A_MINUTE} seats taken a minute.")
        self._joins.count(browser)

    def _names(self, but: PlayerId | None = None) -> set[str]:
        """Return the names, in lower case, of those who are here or in tonight's standings."""
        players = self._seating.everyone()
        if self.floor.night:
            players.update(row.player for row in self.floor.standings() if row.player)
        return {(self.floor.guests.name(player) or "").casefold() for player in players - {but}}


def _same(typed: str, secret: str) -> bool:
    """Compare in constant time, whatever the case, spaces and hyphens."""
    a, b = ("".join(text.lower().replace("-", " ").split()).encode(errors="replace") for text in (typed, secret))
    return hmac.compare_digest(a, b)
