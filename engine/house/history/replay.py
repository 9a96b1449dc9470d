"""One of a player's finished rounds, cut into the moments that a replay steps through."""

from dataclasses import dataclass

from engine.game import events as e
from engine.game.events import PlayerId
from engine.game.table import Step
from engine.house.history.rounds import Move, Round, purse_of, rounds, shoe_span, steps
from engine.house.store import codec
from engine.house.store.database import Database
from engine.house.store.purses import Scope
from engine.house.store.tables import TableId

_SEEN = (e.RoundStarted, e.CardDealt, e.HoleDealt, e.HoleShown, e.Peeked, e.Acted, e.Refilled, e.InsuranceSettled)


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


def find(database: Database, player: PlayerId, table_id: TableId, seq: int) -> Replay | None:
    """The round that ended at `seq`, if it is in this player's history."""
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
    return Replay(round_, at, scope, _moments(round_, player), earlier)


def neighbours(database: Database, player: PlayerId, replay: Replay) -> list[tuple[TableId, int] | None]:
    """The player's round before this one, and the one after."""
    query = """SELECT table_id, seq FROM history_rounds WHERE player = ? AND (at, table_id, seq) {0} (?, ?, ?)
               ORDER BY at {1}, table_id {1}, seq {1} LIMIT 1"""
    key = player, replay.at, replay.round.table_id, replay.round.table.seq
    return [database.run(query.format(*way), key).fetchone() for way in (("<", "DESC"), (">", "ASC"))]


def _moments(round_: Round, player: PlayerId) -> tuple[Moment, ...]:
    moves = {move.seq: move for move in round_.moves(player)}
    moments: list[Moment] = []
    for step in round_.steps:
        move = moves.get(step.table.seq + 1)
        if isinstance(step.event, (*_SEEN, e.RoundEnded)):
            moments.append(Moment(step, move))
        elif not isinstance(step.event, e.Settled):  # all hands are settled at once, as the round ends
            moments[-1] = Moment(Step(moments[-1].step.event, step.table), move)
    return tuple(moments)
