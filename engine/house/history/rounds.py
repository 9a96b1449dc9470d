"""Rounds as they were played, folded from a table's events one shoe at a time."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

from engine.analysis.coach.advice import Position
from engine.game.actions import Action
from engine.game.events import Acted, BetPlaced, PlayerId, RoundEnded, RoundStarted
from engine.game.table import Step, Table, evolve
from engine.house.counting.methods import Methods
from engine.house.store import tables
from engine.house.store.database import Database, StoreError
from engine.house.store.purses import Scope
from engine.house.store.tables import TableId


@dataclass(frozen=True, slots=True)
class Move:
    """A choice that a player made for themselves."""

    seq: int
    position: Position
    action: Action


@dataclass(frozen=True, slots=True)
class Round:
    """One round at one table, with every step of it."""

    table_id: TableId
    shoe: int  # the seq of its opening event
    bets: Mapping[PlayerId, int]  # the seq of each player's bet
    steps: tuple[Step, ...]  # from RoundStarted on
    methods: Methods  # how the table's owner was counting

    @property
    def table(self) -> Table:
        return self.steps[-1].table

    def moves(self, player: PlayerId) -> list[Move]:
        return [
            Move(after.seq, Position.before(before, event, self.methods.at(after.seq)), event.action)
            for (_, before), (event, after) in pairwise(self.steps)
            if isinstance(event, Acted) and event.player == player and not event.timed_out
        ]


def absence(step: Step) -> Literal["timeout", "left"] | None:
    """Return why the table acted for a player at this step, or None if it did not.

    The event is the same for both causes, but a player who has left no longer has a seat.
    """
    if not (isinstance(step.event, Acted) and step.event.timed_out):
        return None
    return "timeout" if step.table.seat(step.event.player) else "left"


def shoe_span(database: Database, table_id: TableId, seq: int) -> tuple[int, int]:
    """Return the first and the latest seq of the shoe that was open at `seq`, or else of the table's first shoe."""
    first, following, latest = database.run(
        """SELECT first, (SELECT min(seq) FROM shoes WHERE table_id = ?1 AND seq > first),
                  (SELECT max(seq) FROM events WHERE table_id = ?1)
           FROM (SELECT coalesce((SELECT max(seq) FROM shoes WHERE table_id = ?1 AND seq <= ?2),
                                 (SELECT min(seq) FROM shoes WHERE table_id = ?1)) AS first)""",
        (table_id, seq),
    ).fetchone()
    if first is None or latest is None:
        raise StoreError("This table's record is damaged: its shoes are missing. It has been left as it is.")
    return first, following - 1 if following else latest


def steps(database: Database, table_id: TableId, shoe: int, last: int) -> Iterator[Step]:
    """Yield a table's steps from the opening of a shoe up to the seq `last`."""
    table = Table(seq=shoe - 1)
    for event in list(tables.events(database, table_id, shoe, last)):
        table = evolve(table, event)
        yield Step(event, table)


def rounds(database: Database, table_id: TableId, shoe: int, last: int) -> Iterator[Round]:
    """Yield a shoe's rounds up to the seq `last`. The final one may be unfinished."""
    bets: dict[PlayerId, int] = {}
    taken: list[Step] = []
    methods = Methods.read(database, table_id, shoe, last)
    for step in steps(database, table_id, shoe, last):
        if isinstance(step.event, BetPlaced):
            bets[step.event.player] = step.table.seq
        if taken or isinstance(step.event, RoundStarted):
            taken.append(step)
        if isinstance(step.event, RoundEnded):
            yield Round(table_id, shoe, bets, tuple(taken), methods)
            bets, taken = {}, []
    if taken:
        yield Round(table_id, shoe, bets, tuple(taken), methods)


def purse_of(database: Database, round_: Round, player: PlayerId) -> Scope | None:
    """Return the purse that paid for a player's part in a round, or None if they had no part or have erased it."""
    if player not in round_.bets:
        return None
    scope: Scope | None = database.value(
        """SELECT scope FROM purses JOIN ledger ON purse = id WHERE player = ?1 AND table_id = ?2 AND seq = ?3
           AND NOT EXISTS (SELECT 1 FROM fresh_starts WHERE player = ?1 AND table_id = ?2 AND seq >= ?3)""",
        (player, round_.table_id, round_.bets[player]),
    )
    return scope
