"""What guests and the host may ask of the floor. Every request is checked here."""

import hmac
import re
from collections.abc import Callable

from engine.game.events import PlayerId
from engine.game.money import DOLLAR, dollars, parse_dollars
from engine.game.refusal import Refused, Stale, quoted
from engine.house.house import MAX_BANKROLL
from engine.house.limits import RateLimit
from engine.house.shared import guests, night
from engine.house.shared.floor import Floor
from engine.house.shared.night import MAX_MINUTES, MAX_REBUYS, Night
from engine.house.shared.table import SharedTable
from engine.house.store import purses
from engine.house.store.players import kept_secret, new_player_id

MAX_GUESTS = 400  # seated or queueing at one time
MAX_QUEUE = 50
WRONG_TRIES_A_MINUTE = 10
JOINS_A_MINUTE = 30


class Desk:
    def __init__(self, floor: Floor) -> None:
        self.floor, self._house, self._database = floor, floor.house, floor.house.database
        secret = kept_secret(self._database, "host")
        self.host_key = "-".join(secret[start : start + 5] for start in range(0, 20, 5))
        self._wrong = RateLimit(WRONG_TRIES_A_MINUTE, 60, self._house.uptime)
        self._joins = RateLimit(JOINS_A_MINUTE, 60, self._house.uptime)

    def check_key(self, typed: str, caller: str) -> None:
        """`caller` is the network address that the try came from."""
        self._check_tries(("key", caller))
        if not _same(typed, self.host_key):
            self._wrong.count(("key", caller))
            raise Refused("That is not the host’s key. The terminal prints it when Upcard starts.")

    def by_code(self, typed: str, caller: str) -> SharedTable:
        wrong = "No table has that code. Scan the one on the screen again."
        return self._find(lambda shared: _same(typed, shared.settings.code), caller, wrong)

    def by_display(self, typed: str, caller: str) -> SharedTable:
        wrong = "No table has that display address. The host’s page lists them."
        return self._find(lambda shared: _same(typed, shared.settings.display), caller, wrong)

    def join(self, shared: SharedTable, player: PlayerId, typed_name: str) -> None:
        """Take a seat, or a place in the queue. A seat at another table is given up."""
        floor = self.floor
        if floor.table_of(player) is shared:
            raise Stale("You are already at this table.")
        name = self._free_name(player, typed_name)
        self._check_room(shared, player)
        table = self._house.table(shared.id)
        own_hand = table.in_round and table.spots_of(player)
        if not own_hand:
            self._check_not_late()
            if floor.out_of_chips(shared, player):
                raise Refused("You are out of chips. Ask the host for a rebuy.")
        queues = not own_hand and (bool(shared.queue) or not table.free_spots)
        if queues and len(shared.queue) >= MAX_QUEUE:
            raise Refused(f"The queue for this table is full, at {MAX_QUEUE}.")
        floor.remove(player)
        with self._database.transaction():
            guests.register(self._database, player, name)
            guests.set_queue(self._database, player, shared.id if queues else None)
        floor.name.cache_clear()
        if queues:
            shared.queue.append(player)
            self._house.tell(shared.id)
        else:
            floor.seat(shared, player)

    def walk_up(self, shared: SharedTable, browser: PlayerId) -> None:
        """Seat a new guest, with a fresh stack, who plays on the display's own screen."""
        display = guests.screen(browser, shared.id)
        if display in self.floor.walk_ups:
            raise Stale("Somebody is already playing here.")
        if not shared.settings.walk_up:
            raise Refused("The host has turned off play at this screen.")
        if shared.queue or not self._house.table(shared.id).free_spots:
            raise Refused("Every seat is taken.")
        self._check_room(shared, browser)
        self._check_not_late()
        player, taken = new_player_id(), self._names()
        name = next(name for number in range(1, len(taken) + 2) if (name := f"Guest {number}").casefold() not in taken)
        with self._database.transaction():
            guests.register(self._database, player, name, display)
        self.floor.walk_ups[display] = player
        self.floor.seat(shared, player)

    def rebuy(self, shared: SharedTable, player: PlayerId) -> None:
        """A guest's own request, when out of chips."""
        table, scope = self._house.table(shared.id), self._house.scope(shared.id)
        seat = table.seat(player)
        if (
            not seat
            or seat.stakes
            or table.in_round
            or self._house.balance(player, scope) >= table.rules.min_bet * DOLLAR
        ):
            raise Stale("You still have chips.")
        if any(each.in_round and each.spots_of(player) for each in map(self._house.table, self.floor.tables)):
            raise Refused("You still have a hand in play at another table. Wait for that round to end.")
        self.floor.check_open(shared.id)
        if not (amount := self.floor.rebuy_for(shared, player)):
            raise Refused("You have no rebuys left. Ask the host.")
        self._house.buy_in(shared.id, player, amount)
        self.floor.announce()

    def grant_rebuy(self, player: PlayerId) -> None:
        tonight, scope = self.floor.night, self.floor.scope
        if tonight and tonight.stage == "podium":
            raise Refused("The night is over.")
        if purses.balance(self._database, player, scope) is None:
            raise Refused("That guest has not been given a first stack yet.")
        with self._database.transaction():
            purses.buy_in(self._database, player, scope, self.floor.stack, self._house.now())
        self.floor.announce()

    def rename(self, player: PlayerId, typed_name: str) -> None:
        if guests.name(self._database, player) is None:
            raise Refused("That guest has gone.")
        name = self._free_name(player, typed_name)
        with self._database.transaction():
            guests.register(self._database, player, name)
        self.floor.announce()

    def start_night(self, typed_stack: str, rebuys: int, typed_minutes: str) -> None:
        if self.floor.night:
            raise Stale("A night is already under way.")
        stack, minutes = parse_dollars(typed_stack), read_minutes(typed_minutes)
        least = max((shared.settings.rules.min_bet for shared in self.floor.tables.values()), default=1) * DOLLAR
        if not least <= stack <= MAX_BANKROLL:
            raise Refused(
                f"A stack must be from the tables’ minimum bet, {dollars(least)}, to {dollars(MAX_BANKROLL)}."
            )
        if not 0 <= rebuys <= MAX_REBUYS:
            raise Refused(f"Rebuys can be from 0 to {MAX_REBUYS}.")
        ends_at = self._house.now() + 60 * minutes
        self.floor.change_night(
            Night(scope=night.next_scope(self._database), stack=stack, rebuys=rebuys, ends_at=ends_at)
        )

    def close_night(self) -> None:
        """Back to open play. The standings stay on the host's page until the next night."""
        if tonight := self.floor.night:
            if tonight.stage != "podium":
                raise Refused("Call the last hand first.")
            self.floor.change_night(tonight.model_copy(update={"stage": "closed"}))

    def _check_tries(self, key: tuple[str, str]) -> None:
        if self._wrong.exceeded(key):
            raise Refused(f"Too many wrong tries: the limit is {WRONG_TRIES_A_MINUTE} a minute. Wait, then try again.")

    def _find(self, matches: Callable[[SharedTable], bool], caller: str, wrong: str) -> SharedTable:
        self._check_tries(("code", caller))
        if shared := next(filter(matches, self.floor.tables.values()), None):
            return shared
        self._wrong.count(("code", caller))
        raise Refused(wrong)

    def _check_room(self, shared: SharedTable, browser: PlayerId) -> None:
        if shared.settings.closed or (self.floor.night and self.floor.night.stage == "podium"):
            self.floor.check_open(shared.id)
        if sum(len(self.floor.people(each)) for each in self.floor.tables.values()) >= MAX_GUESTS:
            raise Refused(f"The house is full: the limit is {MAX_GUESTS} guests.")
        if self._joins.exceeded(browser):
            raise Refused(f"Too fast: the limit is {JOINS_A_MINUTE} seats taken a minute.")
        self._joins.count(browser)

    def _check_not_late(self) -> None:
        """Or a guest could play the last hand at one table after another."""
        if self.floor.night and self.floor.night.stage == "last-hand":
            raise Refused("The last hand has been called, so no more seats can be taken tonight.")

    def _names(self, but: PlayerId | None = None) -> set[str]:
        """Those at the tables and in tonight's standings."""
        players = {player for shared in self.floor.tables.values() for player in self.floor.people(shared)}
        players.update(row.player for row in (self.floor.standings() if self.floor.night else ()))
        return {(self.floor.name(player) or "").casefold() for player in players - {but}}

    def _free_name(self, player: PlayerId, typed: str) -> str:
        name = guests.clean_name(typed)
        if name.casefold() in self._names(but=player):
            raise Refused(f"Somebody here is already called {quoted(name)}. Add an initial.")
        return name


def read_minutes(typed: str) -> int:
    """
    >>> read_minutes(" 90 "), read_minutes("90 Min"), read_minutes("1,440 minutes")
    (90, 90, 1440)
    """
    match = re.fullmatch(r"(\d{1,6}|\d,\d{3})(?:\.0*)? *(?:m|mins?|minutes?)?", typed.strip().lower())
    minutes = int(match[1].replace(",", "")) if match else 0
    if not 1 <= minutes <= MAX_MINUTES:
        raise Refused(f"The length must be a whole number of minutes from 1 to {MAX_MINUTES:,}, not {quoted(typed)}.")
    return minutes


def _same(typed: str, secret: str) -> bool:
    """Whatever the case, spaces and hyphens."""
    a, b = ("".join(text.lower().replace("-", " ").split()).encode(errors="replace") for text in (typed, secret))
    return hmac.compare_digest(a, b)
