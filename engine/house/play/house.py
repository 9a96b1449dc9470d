"""Carries out commands at tables: each becomes events, which are committed before any watcher is told."""

import hmac
import secrets
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, Protocol

from engine.game.cards import Card
from engine.game.commands import Command, Shuffle, Sit
from engine.game.decide import decide
from engine.game.events import PlayerId, RoundStarted, transfer
from engine.game.money import DOLLAR, Cents
from engine.game.refusal import Refused
from engine.game.rules import Rules
from engine.game.shoe import SECRET_BYTES, Shoe, fingerprint
from engine.game.table import Step, Table
from engine.house.play import bots
from engine.house.play.clock import Uptime
from engine.house.play.preferences import PreferenceBook
from engine.house.play.slip_book import SlipBook
from engine.house.signals import Signals, Stop
from engine.house.store import copied_shoes, purses, tables
from engine.house.store.database import Database
from engine.house.store.players import kept_secret
from engine.house.store.purses import PRIVATE, Scope
from engine.house.store.tables import ShoeRecord, TableId

Watcher = Callable[[Sequence[Step]], None]  # told of new steps, or with none that a balance or a setting changed

PRIVATE_SPOTS = (2, 3, 4)
MAX_BANKROLL: Cents = 10**9 * DOLLAR


@dataclass(frozen=True, slots=True)
class Defaults:
    """What new tables and new players start with."""

    rules: Rules = field(default_factory=Rules)
    bankroll: Cents = 1000 * DOLLAR
    stack: tuple[Card, ...] = ()

    def stack_for(self, rules: Rules) -> tuple[Card, ...]:
        """Return the set deal for a new table with these rules, or none if its shoe may not hold the cards."""
        return self.stack if rules.decks >= self.rules.decks and set(self.stack) <= set(rules.pack) else ()


class _TableAndShoe(NamedTuple):
    """A table, its shoe, and what of them is not yet in the store."""

    scope: Scope
    table: Table = Table()
    shoe: Shoe = Shoe(b"", ())
    steps: tuple[Step, ...] = ()
    shoes: tuple[ShoeRecord, ...] = ()
    stored_scope: Scope | None = None  # None until the table is in the store

    def after(self, command: Command, funds: dict[PlayerId, Cents]) -> "_TableAndShoe":
        steps = decide(self.table, command, self.shoe, funds)
        return self._replace(table=steps[-1].table, steps=self.steps + steps) if steps else self

    def reshuffled(
        self, rules: Rules, funds: dict[PlayerId, Cents], stack: tuple[Card, ...] = (), secret: bytes = b""
    ) -> "_TableAndShoe":
        secret = secret or secrets.token_bytes(SECRET_BYTES)
        another_table = self.scope == PRIVATE and bool(self.table.spots) and rules != self.table.rules
        state = self.after(Shuffle(rules, fingerprint(secret), set_deal=bool(stack), sweep=another_table), funds)
        record = ShoeRecord(state.table.seq, secret, stack)
        return state._replace(shoe=Shoe.shuffle(secret, rules, stack), shoes=(*state.shoes, record))


@dataclass(frozen=True, slots=True)
class NewShoe:
    """A request for an untouched shoe under these rules. With a scope, the table then plays for those purses."""

    rules: Rules
    scope: Scope | None = None


class TableSupervisor(Protocol):
    """Runs a table that is not private: says when it takes moves, and tidies up after each."""

    def check_move(self, table_id: TableId, commands: Sequence[Command | NewShoe]) -> None:
        """Raise `Refused` unless players may give these commands at this table now."""

    def after_play(self, table_id: TableId, commands: Sequence[Command | NewShoe]) -> None:
        """Do what these commands have made due. Unlike a watcher, this may submit commands of its own."""


class House:
    """Holds the open tables and everyone's money. Every change to a table goes through `submit`."""

    def __init__(
        self,
        database: Database,
        defaults: Defaults,
        now: Callable[[], float] = time.time,
        charts: bots.Charts = lambda _: None,
        uptime: Uptime | None = None,
    ) -> None:
        self.database = database
        self.defaults = defaults
        self.now = now  # the wall clock, for records only
        self.uptime = uptime or Uptime()
        self.charts = charts
        self.preferences = PreferenceBook(database)
        self.slips = SlipBook()
        self.copied_shoes = copied_shoes.still_live(database.connection)  # on which no round may begin
        self._seed = (kept_secret(database, "cookie") + copied_shoes.salt(database.connection)).encode()
        self._supervisors: dict[TableId, TableSupervisor] = {}
        self._states: dict[TableId, _TableAndShoe] = {}
        self._on_steps = Signals[TableId, [Sequence[Step]]]()

    def table(self, table_id: TableId) -> Table:
        return self._state(table_id).table

    def scope(self, table_id: TableId) -> Scope:
        return self._state(table_id).scope

    def balance(self, player: PlayerId, scope: Scope) -> Cents:
        if bots.is_bot(player):
            return bots.BOT_FUNDS
        stored = purses.balance(self.database, player, scope)
        return stored if stored is not None else self.defaults.bankroll if scope == PRIVATE else 0

    def bankroll_for(self, rules: Rules) -> Cents:
        """Return a new bankroll: enough to play on, even where the minimum bet is above the usual one."""
        minimum = rules.min_bet * DOLLAR
        return self.defaults.bankroll if self.defaults.bankroll >= minimum else 20 * minimum

    def subscribe(self, table_id: TableId, watcher: Watcher) -> Stop:
        """Tell `watcher` of changes until the returned function is called. Only watched tables stay in memory."""
        self._states[table_id] = self._state(table_id)
        unsubscribe = self._on_steps.subscribe(table_id, watcher)

        def stop() -> None:
            unsubscribe()
            if table_id not in self._on_steps:
                self._states.pop(table_id, None)

        return stop

    def supervise(self, table_id: TableId, supervisor: TableSupervisor) -> None:
        """Put a supervisor in charge of a table. A shared table takes no moves from players until it has one."""
        self._supervisors[table_id] = supervisor

    def play(self, table_id: TableId, *commands: Command | NewShoe, meanwhile: Watcher = lambda _: None) -> None:
        """Submit a player's own commands, if the table is open to them."""
        if supervisor := self._supervisors.get(table_id):
            supervisor.check_move(table_id, commands)
        elif self.scope(table_id) != PRIVATE:
            raise Refused("This table is closed.")
        self.submit(table_id, *commands, meanwhile=meanwhile)
        if supervisor:
            supervisor.after_play(table_id, commands)

    def open_table(self, table_id: TableId, scope: Scope, rules: Rules, stack: tuple[Card, ...] = ()) -> None:
        """Store a new table with nobody seated."""
        with self.database.transaction():
            self._save(table_id, _TableAndShoe(scope).reshuffled(rules, {}, stack))

    def store_own_table(self, player: PlayerId) -> None:
        """Store a newcomer's own table now, so that anyone can look up its shoe. A stored table is left as it is."""
        if self._state(player).stored_scope is None:
            self.submit(player)

    def start_table(self, player: PlayerId, rules: Rules) -> None:
        """Store a private table with a random shoe, in place of an erased one. Call `forget` after the commit."""
        with self.database.transaction():
            self._save(player, self._private_table(player, rules, secrets.token_bytes(SECRET_BYTES)))

    def submit(self, table_id: TableId, *commands: Command | NewShoe, meanwhile: Watcher = lambda _: None) -> None:
        """Carry out all of the commands and the bots' replies, or raise `Refused` and change nothing.

        This must never `await`: being one uninterrupted call is what keeps two presses from spending the same chips.
        `meanwhile` sees the steps early, to start a worker while the commit waits for the disk. It may show nothing.
        """
        assert not self.database.connection.in_transaction, "watchers would see what is not yet committed"
        state = self._state(table_id)
        already_shown = len(state.steps)
        with self.database.transaction():
            for command in commands:
                state = self._carry_out(state, command)
                while move := bots.next_move(state.table, self.charts):
                    state = self._carry_out(state, move)
            if state.table.fingerprint in self.copied_shoes and not state.table.in_round:
                state = state.reshuffled(state.table.rules, self._funds(state))
            self._save(table_id, state)
            meanwhile(state.steps[already_shown:])
        if table_id in self._states:
            self._states[table_id] = _TableAndShoe(state.scope, state.table, state.shoe, stored_scope=state.scope)
        self.tell(table_id, state.steps[already_shown:])

    def buy_in(self, table_id: TableId, player: PlayerId, cents: Cents) -> None:
        with self.database.transaction():
            self._open_private_purse(player, self.scope(table_id))
            purses.buy_in(self.database, player, self.scope(table_id), cents, self.now())
        self.tell(table_id)

    def forget(self, table_id: TableId) -> None:
        """Drop a table from memory and read it again, after its record has been erased."""
        if self._states.pop(table_id, None):
            self._states[table_id] = self._state(table_id)

    def lay_out(self, table_id: TableId, table: Table, shoe: Shoe) -> None:
        """Put a round that is under way on a practice table."""
        assert not self.database.path, "a stored table is the sum of its events"
        self._states[table_id] = _TableAndShoe(PRIVATE, table, shoe)
        self.tell(table_id, [Step(RoundStarted(table.round), table)])

    def tell(self, table_id: TableId, steps: Sequence[Step] = ()) -> None:
        self._on_steps.send(table_id, steps)

    def _state(self, table_id: TableId) -> _TableAndShoe:
        if table_id in self._states:
            return self._states[table_id]
        scope = self.database.value("SELECT scope FROM tables WHERE id = ?", (table_id,))
        if scope is not None:
            return _TableAndShoe(scope, *tables.resume(self.database, table_id), stored_scope=scope)
        # A newcomer's table is not stored until they do something at it. Its first shoe is derived from the store's
        # secret, so that the fingerprint they were shown is still theirs when they come back.
        secret = hmac.digest(self._seed, f"first shoe of {table_id}".encode(), "sha256")
        return self._private_table(table_id, self.defaults.rules, secret)

    def _private_table(self, player: PlayerId, rules: Rules, secret: bytes) -> _TableAndShoe:
        stack = self.defaults.stack_for(rules)
        return _TableAndShoe(PRIVATE).reshuffled(rules, {}, stack, secret).after(Sit(player, PRIVATE_SPOTS), {})

    def _carry_out(self, state: _TableAndShoe, command: Command | NewShoe) -> _TableAndShoe:
        funds = self._funds(state)
        if isinstance(command, NewShoe):
            table = state.table
            if table.dealt or table.rules != command.rules or any(seat.stakes for seat in table.seats):
                state = state.reshuffled(command.rules, funds)
            return state if command.scope is None else state._replace(scope=command.scope)
        state = state.after(command, funds)
        return state if state.table.fingerprint else state.reshuffled(state.table.rules, self._funds(state))

    def _funds(self, state: _TableAndShoe) -> dict[PlayerId, Cents]:
        players = {seat.player for seat in state.table.seats} | {spot.player for spot in state.table.spots}
        funds = {player: self.balance(player, state.scope) for player in players}
        for step in state.steps:
            if (moved := transfer(step.event)) and moved[0] in funds:
                funds[moved[0]] += moved[1]
        return funds

    def _save(self, table_id: TableId, state: _TableAndShoe) -> None:
        database, at, paid_from = self.database, self.now(), state.stored_scope
        if paid_from != state.scope:
            upsert = (
                "INSERT INTO tables (id, scope) VALUES (?, ?) ON CONFLICT (id) DO UPDATE SET scope = excluded.scope"
            )
            database.run(upsert, (table_id, state.scope))
        if paid_from is None:
            paid_from = state.scope
            self._open_private_purse(table_id, state.scope)
        tables.append(database, table_id, state.steps, at)
        for shoe in state.shoes:
            tables.add_shoe(database, table_id, shoe)
        for step in state.steps:
            if (moved := transfer(step.event)) and not bots.is_bot(moved[0]):
                purses.post(database, moved[0], paid_from, moved[1], at, (table_id, step.table.seq))

    def _open_private_purse(self, player: PlayerId, scope: Scope) -> None:
        if scope == PRIVATE and purses.balance(self.database, player, scope) is None:
            purses.buy_in(self.database, player, scope, self.defaults.bankroll, self.now())
