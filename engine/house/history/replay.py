"""One of a player's finished rounds, cut into the moments that a replay steps through."""

from collections.abc import Mapping
from dataclasses import dataclass

from engine.game import events as e
from engine.game.events import PlayerId
from engine.game.table import Step
from engine.house.history.rounds import Move, Round, purse_of, rounds, shoe_span, steps
from engine.house.room import guests
from engine.house.store import codec
from engine.house.store.database import Database
from engine.house.store.purses import Scope
from engine.house.store.tables import TableId

_SEEN = (
    *(e.RoundStarted, e.CardDealt, e.HoleDealt, e.SideBetSettled, e.Peeked),
    *(e.InsuranceSettled, e.Acted, e.Refilled, e.HoleShown, e.RoundEnded),
)


@dataclass(frozen=True, slots=True)
class Moment:
    step: Step  # the event that it is about, and the table once any question that follows has been asked
    move: Move | None = None  # the choice that the player went on to make here


@dataclass(frozen=True, slots=True)
class Replay:
    round: Round
    at: int
    scope: Scope
    moments: tuple[Moment, ...]
    earlier: tuple[Step, ...]  # all of the shoe before the round
    names: Mapping[PlayerId, str]  # of those in the round who have one
    before: tuple[TableId, int] | None  # the table and the last seq of the player's round before this one
    after: tuple[TableId, int] | None

    @property
    def choices(self) -> dict[int, Move]:
        """The player's choices, each by the number of its moment."""
        return {index: moment.move for index, moment in enumerate(self.moments) if moment.move}


def find(database: Database, player: PlayerId, table_id: TableId, seq: int) -> Replay | None:
    """Return the round that ended at `seq`, if it is in this player's history."""
    query = "SELECT at FROM events WHERE table_id = ? AND seq = ? AND kind = ?"
    at = database.value(query, (table_id, seq, codec.KINDS[e.RoundEnded]))
    if at is None:
        return None
    shoe, _ = shoe_span(database, table_id, seq)
    *_, round_ = rounds(database, table_id, shoe, seq)
    scope = purse_of(database, round_, player)
    if scope is None:
        return None
    earlier = tuple(steps(database, table_id, shoe, round_.steps[0].table.seq - 1))
    names = {spot.player: name for spot in round_.table.spots if (name := guests.name(database, spot.player))}
    before, after = _neighbours(database, player, (at, table_id, seq))
    return Replay(round_, at, scope, _moments(round_, player), earlier, names, before, after)


def _neighbours(
    database: Database, player: PlayerId, key: tuple[int, TableId, int]
) -> list[tuple[TableId, int] | None]:
    """Return the player's round before the one with this time, table and seq, and the round after it."""
    query = """SELECT table_id, seq FROM history_rounds WHERE player = ? AND (at, table_id, seq) {0} (?, ?, ?)
               ORDER BY at {1}, table_id {1}, seq {1} LIMIT 1"""
    return [database.run(query.format(*way), (player, *key)).fetchone() for way in (("<", "DESC"), (">", "ASC"))]


def _moments(round_: Round, player: PlayerId) -> tuple[Moment, ...]:
    moves = {move.seq: move for move in round_.moves(player)}
    moments: list[Moment] = []
    for step in round_.steps:
        move = moves.get(step.table.seq + 1)
        walked_out = isinstance(step.event, e.Left) and step.table.spots_of(step.event.player)
        if walked_out or isinstance(step.event, _SEEN):
            moments.append(Moment(step, move))
        elif not isinstance(step.event, e.Settled):  # all hands are settled at once, as the round ends
            moments[-1] = Moment(Step(moments[-1].step.event, step.table), move)
    return tuple(moments)
