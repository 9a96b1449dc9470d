"""The shared tables as a whole. It connects their seating, clocks and nights, and runs them unattended."""

import logging
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import partial

from engine.game.commands import Bet, Command, PlaceBets
from engine.game.events import PlayerId
from engine.game.refusal import Refused
from engine.game.table import Step
from engine.house.floor.clocks import Clocks
from engine.house.floor.gate import ClosedReason, Gate
from engine.house.floor.night_stages import NightStages
from engine.house.floor.purses import Purses
from engine.house.floor.seating import Seating
from engine.house.night.final import FinalTable
from engine.house.night.nights import Nights
from engine.house.night.standings import Standings
from engine.house.night.terms import Night
from engine.house.play.house import House, NewShoe
from engine.house.room import table as stored
from engine.house.room.guests import Guests
from engine.house.room.queues import Queues
from engine.house.room.room import load_room
from engine.house.room.table import CODE_LETTERS, DISPLAY_LETTERS, FIRST_TABLE, SharedTable, TableSettings, new_code
from engine.house.signals import Signal, Stop
from engine.house.store.database import StoreError
from engine.house.store.tables import TableId

log = logging.getLogger(__name__)

MAX_TABLES = 40
_TICKS_AN_EDITION = 8  # in a full room the standings change all the time, and every screen shows some of them


class Floor:
    """All the shared tables. `edition` goes up on any change that every screen may show, such as the standings."""

    def __init__(self, house: House) -> None:
        self.house = house
        self.room = load_room(house.database)
        self.tables = {each.id: each for each in stored.load_tables(house.database) if not each.settings.closed}
        self.guests = guests = Guests(house.database)
        self.queues = queues = Queues(house.database)
        self.nights = nights = Nights(house)
        self.final = final = FinalTable(house, guests, nights)
        self.gate = gate = Gate(nights, final)
        self.standings = standings = Standings(house, self.tables, guests, nights)
        self.purses = purses = Purses(house, guests, nights, standings)
        self.seating = seating = Seating(house, self.tables, guests, queues, purses, gate)
        self.clocks = Clocks(house, guests, queues, seating, gate, nights, final)
        self.stages = NightStages(house, self.tables, guests, nights, standings, final, seating, purses)
        self.edition = 0
        self.on_tick = Signal[[]]()  # at which each screen looks for changes
        self._unwatch: dict[TableId, Stop] = {}
        self._published: object = None
        self._ticks = 0
        for shared in self.tables.values():
            self._supervise(shared)

    @property
    def night(self) -> Night | None:
        """The casino night that is under way, until the host closes it."""
        return self.nights.tonight

    def table_of(self, player: PlayerId) -> SharedTable | None:
        """Return the table at which a guest sits or queues."""
        return self.seating.table_of(player)

    def first_table(self) -> SharedTable:
        return self.tables.get(FIRST_TABLE) or self.open_table()

    def open_table(self) -> SharedTable:
        """Open a table with the settings of the last one that was opened."""
        if len(self.tables) >= MAX_TABLES:
            raise Refused(f"The limit is {MAX_TABLES} open tables.")
        database, defaults = self.house.database, self.house.defaults
        code, display = self.unused_code(), new_code(DISPLAY_LETTERS)
        if self.tables:
            last = self.tables[max(self.tables)].settings
            settings = last.changed(code=code, display=display, paused=False, closing=False)
        else:
            settings = TableSettings(code=code, display=display, rules=defaults.rules)
        shared = SharedTable(stored.next_table_id(database), settings)
        set_deal = defaults.stack_for(settings.rules)
        with database.transaction():
            self.house.open_table(shared.id, self.nights.scope, settings.rules, set_deal)
            stored.save_settings(database, shared.id, settings)
        self.tables[shared.id] = shared
        self._supervise(shared)
        self.announce()
        return shared

    def change(self, tables: Iterable[SharedTable], **changes: object) -> None:
        """Change the same settings of these tables, all or none."""
        changed = {shared: shared.settings.changed(**changes) for shared in tables}
        with self.house.database.transaction():
            for shared, settings in changed.items():
                stored.save_settings(self.house.database, shared.id, settings)
                if settings.clock != shared.settings.clock:
                    self.guests.note_terms(self.seating.seated(shared), self.seating.terms(shared))
        for shared, settings in changed.items():
            shared.settings = settings
        self.tidy(changed)
        for shared in changed:
            self.house.tell(shared.id)

    def unused_code(self) -> str:
        code = new_code(CODE_LETTERS)
        return self.unused_code() if any(each.settings.code == code for each in self.tables.values()) else code

    def announce(self) -> None:
        """Bring every table and screen up to date after a change that any of them may show, such as a name."""
        self.guests.reread()
        self.standings.reread()
        self.tidy(self.tables.values())
        self._tell_all()

    def check_move(self, table_id: TableId, commands: Sequence[Command | NewShoe]) -> None:
        """Raise `Refused` unless players may give these commands at this table now."""
        if table_id not in self.tables:
            raise ClosedReason.CLOSED.refusal()
        self.gate.check(self.tables[table_id], commands)

    def after_play(self, table_id: TableId, commands: Sequence[Command | NewShoe]) -> None:
        """Take down the notices of a guest who has bet again, and do what the move has made due."""
        with suppress(StoreError):  # the move itself was saved, and `tick` tries again
            for command in commands:
                if isinstance(command, Bet | PlaceBets):
                    self.guests.tell_only(command.player, None)
            self.tidy([self.tables[table_id]])

    def tidy(self, tables: Iterable[SharedTable]) -> None:
        """Do what has become due at these tables and in the room. Every step is safe to repeat after a crash."""
        tables = list(tables)
        for shared in tables:
            self.purses.change_over(shared)
        self.seating.fill_seats()
        for shared in tables:
            self.seating.free_seats(shared)
        self.seating.fill_seats()
        self._forget_walk_ups()
        self._close_emptied_tables()
        if self.stages.advance():
            self._tell_all()
        for shared in tables:
            self.clocks.wind(shared)

    @property
    def tick_seconds(self) -> float:
        """How soon `tick` is next due. No clock runs in an empty room, and waking is not free."""
        return 0.25 if self.night or self.seating.seats else 1

    def tick(self) -> None:
        """Run the clocks, and then let each screen look for changes. Call it every `tick_seconds`."""
        try:
            self._run_clocks()
        except StoreError as error:
            log.warning("The shared tables are waiting: %s", error)
        self.on_tick.send()

    def _run_clocks(self) -> None:
        now, self._ticks = self.house.uptime(), self._ticks + 1
        due = self.clocks.notice_suspension() or self._ticks % _TICKS_AN_EDITION == 1
        self.tidy(self.tables.values() if due else ())
        for shared in list(self.tables.values()):
            if self.clocks.has_run_out(shared, now):
                self.clocks.wind(shared)  # the room's queue may have emptied, which gives it more time
            if self.clocks.has_run_out(shared, now):
                self.clocks.time_out(shared)
                self.tidy([shared])
        self.nights.keep_time()
        if due:
            self._publish()

    def _publish(self) -> None:
        ranked = self.standings() if self.night else None
        vacancies = [self.seating.vacancies(shared) for shared in self.tables.values()]
        if (news := (self.nights.minutes_left, ranked, vacancies, dict(self.queues.places))) != self._published:
            self._published = news
            self.edition += 1

    def _tell_all(self) -> None:
        self.edition += 1
        for table_id in self.tables:
            self.house.tell(table_id)

    def _forget_walk_ups(self) -> None:
        for display, player in list(self.guests.walk_ups.items()):
            if player not in self.seating.seats:
                self.guests.forget_walk_up(display)

    def _close_emptied_tables(self) -> None:
        for shared in [each for each in self.tables.values() if each.settings.closing]:
            if not self.seating.people(shared):
                settings = shared.settings.changed(closing=False, closed=True)
                with self.house.database.transaction():
                    stored.save_settings(self.house.database, shared.id, settings)
                shared.settings = settings
                del self.tables[shared.id]
                self.house.tell(shared.id)
                self._unwatch.pop(shared.id)()

    def _supervise(self, shared: SharedTable) -> None:
        self.house.supervise(shared.id, self)
        self._unwatch[shared.id] = self.house.subscribe(shared.id, partial(self._hear, shared))

    def _hear(self, shared: SharedTable, steps: Sequence[Step]) -> None:
        """Follow a table's steps. The floor is its first watcher, so all is up to date before a screen draws."""
        self.seating.hear(shared, steps)
        self.standings.hear(steps)
        self.clocks.hear(shared, steps)
