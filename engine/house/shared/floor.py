"""The shared tables as a whole. After every change it tidies up, so that they run with nobody at the keyboard."""

import logging
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import lru_cache, partial

from engine.game.commands import Leave, Sit, SitOut, Timeout
from engine.game.events import PlayerId, RoundEnded
from engine.game.money import DOLLAR, Cents
from engine.game.refusal import Refused, Stale
from engine.game.table import SPOTS, Step, Table
from engine.house.house import House, NewShoe
from engine.house.shared import guests, night
from engine.house.shared.night import Night, Standing
from engine.house.shared.table import IDLE_SECONDS, WALK_UP_IDLE_SECONDS, Settings, SharedTable, new_code
from engine.house.store import purses
from engine.house.store.database import StoreError
from engine.house.store.purses import SHARED, Scope
from engine.house.store.tables import TableId

log = logging.getLogger(__name__)

FIRST_TABLE: TableId = 1
MAX_TABLES = 40
CODE_LETTERS = 5
_DISPLAY_LETTERS = 8
_NAMES_KEPT = 1024
_STANDINGS_TICKS = 4  # between telling of new standings, which in a full room change all the time


class Floor:
    def __init__(self, house: House) -> None:
        self.house = house
        self.tables: dict[TableId, SharedTable] = {}
        self.name = lru_cache(_NAMES_KEPT)(partial(guests.name, house.database))  # clear it when one is written
        self.walk_ups = guests.walk_ups(house.database)
        self.last_night = night.latest(house.database)
        self._unwatch: dict[TableId, Callable[[], None]] = {}
        self._standings: list[Standing] | None = None
        self._told: dict[TableId, object] = {}
        self._tonight: object = None
        self._ticks = 0
        self._tidying = False
        queues = guests.queues(house.database)
        for table_id, stored in house.database.run(
            "SELECT id, settings FROM tables WHERE settings IS NOT NULL"
        ).fetchall():
            if not (settings := Settings.model_validate_json(stored)).closed:
                self._run(SharedTable(table_id, settings, queues.get(table_id, [])))

    @property
    def night(self) -> Night | None:
        return self.last_night if self.last_night and self.last_night.stage != "closed" else None

    @property
    def scope(self) -> Scope:
        """Whose chips are played. A table changes over between rounds."""
        return self.night.scope if self.night else SHARED

    @property
    def stack(self) -> Cents:
        """What a guest starts with, and what the host's rebuy gives."""
        return self.night.stack if self.night else self.house.defaults.bankroll

    def is_last_round(self, shared: SharedTable) -> bool:
        """Whether the round in play, or else the one being bet on, is the night's last."""
        table, tonight = self.house.table(shared.id), self.night
        last = tonight.last_rounds.get(shared.id) if tonight and tonight.stage == "last-hand" else None
        return last == table.round + (not table.in_round)

    def first_table(self) -> SharedTable:
        return self.tables.get(FIRST_TABLE) or self.open_table()

    def open_table(self) -> SharedTable:
        if len(self.tables) >= MAX_TABLES:
            raise Refused(f"The limit is {MAX_TABLES} open tables.")
        database, defaults = self.house.database, self.house.defaults
        table_id = (database.value("SELECT max(id) FROM tables WHERE settings IS NOT NULL") or 0) + 1
        settings = Settings(code=self.unused_code(), display=new_code(_DISPLAY_LETTERS), rules=defaults.rules)
        with database.transaction():
            self.house.open_table(table_id, self.scope, defaults.rules, defaults.stack)
            self._store(table_id, settings)
        return self._run(SharedTable(table_id, settings))

    def close_table(self, shared: SharedTable) -> None:
        if shared.id == FIRST_TABLE:
            raise Refused("The first table always stays open. Pause it instead.")
        if shared.id not in self.tables:
            raise Stale("That table is already closed.")
        # Those who have bet go first, or the last of the others to leave would start their round.
        seats = sorted(self.house.table(shared.id).seats, key=lambda seat: not seat.stakes)
        for player in [*shared.queue, *(seat.player for seat in seats)]:
            self.remove(player)
        self.change(shared, closed=True)
        del self.tables[shared.id]
        self._unwatch.pop(shared.id)()

    def change(self, shared: SharedTable, **changes: object) -> None:
        settings = Settings.model_validate(dict(shared.settings) | changes)
        with self.house.database.transaction():
            self._store(shared.id, settings)
        shared.settings = settings
        self.tidy(shared.id)
        self.house.tell(shared.id)

    def change_night(self, changed: Night) -> None:
        night.save(self.house.database, changed)
        self.last_night = changed
        self.announce()

    def announce(self) -> None:
        """Something changed that any screen may show, such as a name or the standings."""
        self._standings = None
        self.name.cache_clear()
        for table_id in list(self.tables):
            self.tidy(table_id)
            self.house.tell(table_id)

    def unused_code(self) -> str:
        code = new_code(CODE_LETTERS)
        return self.unused_code() if any(shared.settings.code == code for shared in self.tables.values()) else code

    def table_of(self, player: PlayerId) -> SharedTable | None:
        """Where a guest sits or queues."""
        return next((shared for shared in self.tables.values() if player in self.people(shared)), None)

    def people(self, shared: SharedTable) -> list[PlayerId]:
        return [*(seat.player for seat in self.house.table(shared.id).seats), *shared.queue]

    def seat(self, shared: SharedTable, player: PlayerId) -> None:
        """In the free seat nearest the middle, or back with a hand that is still in play."""
        table = self.house.table(shared.id)
        spot = min(self.spots_for(table, player), key=lambda number: abs(number - SPOTS // 2))
        self._open_purses([player], self.house.scope(shared.id))
        self.house.submit(shared.id, Sit(player, (spot,)))

    @staticmethod
    def spots_for(table: Table, player: PlayerId) -> Sequence[int]:
        return [spot.number for spot in table.spots_of(player) if table.in_round] or table.free_spots

    def remove(self, player: PlayerId) -> None:
        if not (shared := self.table_of(player)):
            return
        if player in shared.queue:
            self._unqueue(shared, player)
            self.tidy(shared.id)
            self.house.tell(shared.id)
            return
        table = self.house.table(shared.id)
        would_deal = self.shut(shared) and not table.in_round and table.awaited == (player,)
        taken_back = [SitOut(seat.player, table.round + 1) for seat in table.seats if seat.stakes and would_deal]
        self.house.submit(shared.id, *taken_back, Leave(player))

    def check_open(self, table_id: TableId) -> None:
        shared = self.tables.get(table_id)
        if reason := self.shut(shared) if shared else "This table is closed":
            raise Refused(f"{reason}.")

    def shut(self, shared: SharedTable) -> str:
        """Why the table takes no moves; empty if it does."""
        if shared.settings.closed:
            return "This table is closed"
        if shared.settings.paused:
            return "The host has paused this table"
        if self.night and self.night.stage == "podium":
            return "The night is over"
        return "That was the last hand" if self._played_out(shared) else ""

    def rebuy_for(self, shared: SharedTable, player: PlayerId) -> Cents:
        """What a guest with no chips left may take unasked."""
        scope = self.house.scope(shared.id)
        if scope == SHARED:
            return self.house.bankroll_for(self.house.table(shared.id).rules)
        taken = len(purses.buy_ins(self.house.database, player, scope)) - 1
        return self.night.stack if self.night and scope == self.scope and taken < self.night.rebuys else 0

    def out_of_chips(self, shared: SharedTable, player: PlayerId) -> bool:
        """Unable to bet, and with no rebuy to take."""
        balance = purses.balance(self.house.database, player, self.house.scope(shared.id))
        short = balance is not None and balance < self.house.table(shared.id).rules.min_bet * DOLLAR
        return short and not self.rebuy_for(shared, player)

    def standings(self) -> list[Standing]:
        """Of the latest night."""
        if self._standings is None:
            self._standings = []
            if self.last_night:
                self._standings = night.standings(self.house.database, self.last_night, self._in_play(self.last_night))
        return self._standings

    @property
    def tick_seconds(self) -> float:
        """How soon `tick` is next due. No clock runs in an empty room, and waking is not free."""
        return 0.25 if self.night or any(self.house.table(table_id).seats for table_id in self.tables) else 1

    def tick(self) -> None:
        """Call it every `tick_seconds`. It runs the clocks, and tells a table when what it shows has changed."""
        now = self.house.now()
        try:
            if self.night and self.night.stage == "playing" and now >= self.night.ends_at:
                self.call_last_hand()
            if self._ticks % _STANDINGS_TICKS == 0:
                self._tonight = self.night and ((self.night.ends_at - now) // 60, self.standings())
            self._ticks += 1
            for shared in list(self.tables.values()):
                self.tidy(shared.id)
                if shared.clock.deadline is not None and now >= shared.clock.deadline:
                    self._time_out(shared)
                if (shown := (shared.seconds_left(now), self._tonight)) != self._told.get(shared.id):
                    self._told[shared.id] = shown
                    for listener in shared.on_tick:
                        listener()
        except StoreError as error:
            log.warning("The shared tables are waiting: %s", error)

    def call_last_hand(self) -> None:
        """Every table that has guests plays one more round, which all of them bet on knowing that it is the last."""
        if self.night and self.night.stage == "playing":
            tables = {table_id: self.house.table(table_id) for table_id in self.tables}
            last_rounds = {table_id: table.round + bool(table.seats) for table_id, table in tables.items()}
            self.change_night(self.night.model_copy(update={"stage": "last-hand", "last_rounds": last_rounds}))

    def tidy(self, table_id: TableId) -> None:
        """Do whatever has become due. Each step can be repeated, so a crash between two of them loses nothing."""
        if self._tidying or not (shared := self.tables.get(table_id)):
            return
        self._tidying = True
        try:
            self._free_seats(shared)
            self._change_over(shared)
            while shared.queue and self.house.table(table_id).free_spots:
                if not self.house.table(table_id).seat(shared.queue[0]):
                    self.seat(shared, shared.queue[0])
                self._unqueue(shared, shared.queue[0])
                self.house.tell(table_id)
            self._wind_clock(shared)
        finally:
            self._tidying = False
        tonight = self.night
        if tonight and tonight.stage == "last-hand" and all(map(self._played_out, self.tables.values())):
            self.change_night(tonight.model_copy(update={"stage": "podium"}))

    def _free_seats(self, shared: SharedTable) -> None:
        table = self.house.table(shared.id)
        betting = not table.in_round and any(seat.stakes for seat in table.seats)
        for seat in table.seats:
            barred = seat.player in self.walk_ups.values() and not shared.settings.walk_up
            if barred or (betting and not seat.ready and self.out_of_chips(shared, seat.player)):
                self.remove(seat.player)
        for display, player in list(self.walk_ups.items()):
            if not self.table_of(player):
                with self.house.database.transaction():
                    guests.forget(self.house.database, player)
                del self.walk_ups[display]
                self.name.cache_clear()
                self._standings = None

    def _change_over(self, shared: SharedTable) -> None:
        table, wanted = self.house.table(shared.id), NewShoe(shared.settings.rules, self.scope)
        if not table.in_round and NewShoe(table.rules, self.house.scope(shared.id)) != wanted:
            self._open_purses([seat.player for seat in table.seats], self.scope)
            self.house.submit(shared.id, wanted)

    def _wind_clock(self, shared: SharedTable) -> None:
        table = self.house.table(shared.id)
        others_wait = len(table.seats) > 1 if table.in_round else any(seat.stakes for seat in table.seats)
        hurried = others_wait or bool(shared.queue) or bool(self.night and self.night.stage == "last-hand")
        walk_up = any(seat.player in self.walk_ups.values() for seat in table.seats)
        seconds = shared.settings.clock if hurried else WALK_UP_IDLE_SECONDS if walk_up else IDLE_SECONDS
        running = table.seats and not self.shut(shared)
        shared.clock.watch(table, seconds if running else None, self.house.now(), hurried=hurried)

    def _time_out(self, shared: SharedTable) -> None:
        table, tonight = self.house.table(shared.id), self.night
        shared.clock.reset()
        if not shared.clock.hurried:
            seated = [seat.player for seat in table.seats]
            walk_ups = [player for player in seated if player in self.walk_ups.values()]
            self.house.submit(shared.id, *map(Leave, walk_ups or seated))
        elif tonight and tonight.stage == "last-hand" and not table.in_round and not any(s.stakes for s in table.seats):
            self.change_night(
                tonight.model_copy(update={"last_rounds": tonight.last_rounds | {shared.id: table.round}})
            )
        else:
            self.house.submit(shared.id, Timeout())

    def _played_out(self, shared: SharedTable) -> bool:
        table, tonight = self.house.table(shared.id), self.night
        if not tonight or tonight.stage != "last-hand" or table.in_round:
            return False
        return not table.seats or table.round >= tonight.last_rounds.get(shared.id, 0)

    def _in_play(self, tonight: Night) -> Counter[PlayerId]:
        staked: Counter[PlayerId] = Counter()
        for table in (self.house.table(each) for each in self.tables if self.house.scope(each) == tonight.scope):
            staked.update({seat.player: sum(seat.stakes) for seat in table.seats})
            staked.update({spot.player: spot.staked for spot in table.spots if table.in_round})
        return staked

    def _open_purses(self, players: Sequence[PlayerId], scope: Scope) -> None:
        database = self.house.database
        stack = self.last_night.stack if self.last_night and scope != SHARED else self.house.defaults.bankroll
        with database.transaction():
            for player in players:
                if purses.balance(database, player, scope) is None:
                    purses.buy_in(database, player, scope, stack, self.house.now())
        self._standings = None

    def _unqueue(self, shared: SharedTable, player: PlayerId) -> None:
        with self.house.database.transaction():
            guests.set_queue(self.house.database, player, None)
        shared.queue.remove(player)

    def _store(self, table_id: TableId, settings: Settings) -> None:
        self.house.database.run("UPDATE tables SET settings = ? WHERE id = ?", (settings.model_dump_json(), table_id))

    def _run(self, shared: SharedTable) -> SharedTable:
        self.tables[shared.id] = shared
        self.house.keep(shared.id, self)
        self._unwatch[shared.id] = self.house.watch(shared.id, partial(self._hear, shared))
        return shared

    def after_submit(self, table_id: TableId) -> None:
        with suppress(StoreError):  # the move itself was saved, and `tick` tries again
            self.tidy(table_id)

    def _hear(self, shared: SharedTable, steps: Sequence[Step]) -> None:
        """The floor is a table's first watcher, so the clock is right before any screen draws it."""
        shared.clock.allow_for(steps, self.house.now())
        self._wind_clock(shared)
        if any(isinstance(step.event, RoundEnded) for step in steps):
            self._standings = None
