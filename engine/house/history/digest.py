"""Turning events into the index's rows. It reads on a worker thread; only `Batch.save` writes."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, get_args

from engine.analysis.coach.advice import Standard
from engine.analysis.strategy.chart import square
from engine.game.actions import Action
from engine.game.events import Acted, PlayerId
from engine.game.money import Cents
from engine.house.bots import is_bot
from engine.house.history.rounds import Round, purse_of, rounds, shoe_span
from engine.house.store.database import Database, StoreError
from engine.house.store.players import FIRST_PLAYER_ID
from engine.house.store.purses import Scope
from engine.house.store.tables import TableId

BETWEEN_HANDS = " | "
_BATCH_SECONDS = 0.1


class Summary(NamedTuple):
    """One player's part in a round that has ended: a row of `history_rounds`."""

    player: PlayerId
    at: int
    table_id: TableId
    seq: int
    scope: Scope
    shoe: int
    round: int
    spots: int
    bet: Cents  # on all of the spots, before any double, split or insurance
    staked: Cents
    net: Cents
    blackjacks: int
    splits: int
    doubles: int
    decisions: int
    edge: float | None = None  # the cents that the house expected to keep; None until the round is graded
    basic_mistakes: int = 0
    basic_cost: Cents = 0
    perfect_mistakes: int = 0
    perfect_cost: Cents = 0
    cards: str = ""
    dealer: str = ""
    actions: str = ""
    outcomes: str = ""

    def mistakes(self, standard: Standard) -> tuple[int, Cents]:
        """How many, and what they cost."""
        if standard == "basic":
            return self.basic_mistakes, self.basic_cost
        return self.perfect_mistakes, self.perfect_cost


@dataclass
class Batch:
    graded: bool
    summaries: list[Summary] = field(default_factory=list)
    mistakes: list[tuple[object, ...]] = field(default_factory=list)
    marks: dict[TableId, int] = field(default_factory=dict)
    damaged: dict[TableId, str] = field(default_factory=dict)
    unfinished: set[TableId] = field(default_factory=set)

    def save(self, database: Database) -> None:
        many = database.connection.executemany
        with database.transaction():
            many(f"REPLACE INTO history_rounds VALUES ({', '.join('?' * len(Summary._fields))})", self.summaries)
            many("REPLACE INTO history_mistakes VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", self.mistakes)
            many(
                """INSERT INTO history_marks VALUES (?, ?, ?) ON CONFLICT DO UPDATE
                   SET listed = max(listed, excluded.listed), graded = max(graded, excluded.graded)""",
                [(table_id, seq, seq if self.graded else 0) for table_id, seq in self.marks.items()],
            )


def behind(database: Database, player: PlayerId | None, *, graded: bool) -> list[tuple[TableId, int]]:
    """Those of a player's tables, or with None of all, that have events beyond their mark; and the marks."""
    theirs = f"""(id = ?1 OR id < {FIRST_PLAYER_ID}) AND EXISTS (
        SELECT 1 FROM purses JOIN ledger ON purse = purses.id WHERE player = ?1 AND ledger.table_id = tables.id)"""
    query = f"""SELECT id, coalesce({"graded" if graded else "listed"}, 0) AS mark
                FROM tables LEFT JOIN history_marks ON table_id = id
                WHERE {"?1 IS NULL" if player is None else theirs}
                AND mark < (SELECT max(seq) FROM events WHERE events.table_id = id)"""
    return database.run(query, (player,)).fetchall()


def digest(database: Database, tables: Sequence[tuple[TableId, int]], graded: bool) -> Batch:
    """Go on from each table's mark, a shoe at a time, for about a tenth of a second. Grading needs the solver."""
    batch, deadline = Batch(graded), time.monotonic() + _BATCH_SECONDS
    for place, (table_id, mark) in enumerate(tables):
        try:
            while (span := shoe_span(database, table_id, mark + 1))[1] > mark:
                if batch.marks and time.monotonic() > deadline:
                    batch.unfinished = {table_id for table_id, _ in tables[place:]}
                    return batch
                for round_ in rounds(database, table_id, *span):
                    if round_.table.seq > mark and not round_.table.in_round:
                        _add(batch, database, round_)
                    give_way()
                batch.marks[table_id] = mark = span[1]
        except StoreError as error:
            batch.damaged[table_id] = str(error)
    return batch


def give_way() -> None:
    """Let the event loop have the GIL. Unasked, a busy thread keeps it for 5 ms each time that a press needs it."""
    time.sleep(1e-5)


def _add(batch: Batch, database: Database, round_: Round) -> None:
    at = database.value("SELECT at FROM events WHERE table_id = ? AND seq = ?", (round_.table_id, round_.table.seq))
    for player in {spot.player for spot in round_.table.spots if not is_bot(spot.player)}:
        scope = purse_of(database, round_, player)
        if scope is not None:
            summary = _summary(round_, player, at, scope)
            batch.summaries.append(_graded(batch, round_, summary) if batch.graded else summary)


def _summary(round_: Round, player: PlayerId, at: int, scope: Scope) -> Summary:
    table = round_.table
    spots = table.spots_of(player)
    hands = [hand for spot in spots for hand in spot.hands]
    acts = [step.event for step in round_.steps if isinstance(step.event, Acted) and step.event.player == player]
    return Summary(
        *(player, at, round_.table_id, table.seq, scope, round_.shoe, table.round),
        spots=len(spots),
        bet=sum(spot.bet for spot in spots),
        staked=sum(spot.staked for spot in spots),
        net=sum(spot.net for spot in spots),
        blackjacks=sum(hand.blackjack for hand in hands),
        splits=len(hands) - len(spots),
        doubles=sum(hand.closed_by is Action.DOUBLE for hand in hands),
        decisions=sum(not act.timed_out for act in acts),
        cards=BETWEEN_HANDS.join(" ".join(hand.cards) for hand in hands),
        dealer=" ".join(table.dealer.cards),
        actions=" ".join("timeout" if act.timed_out else act.action for act in acts),
        outcomes=BETWEEN_HANDS.join(str(hand.outcome) for hand in hands),
    )


def _graded(batch: Batch, round_: Round, summary: Summary) -> Summary:
    from engine.analysis.coach.sums import advise
    from engine.analysis.solver.edge import house_edge

    costs: dict[Standard, list[Cents]] = {standard: [] for standard in get_args(Standard)}
    for move in round_.moves(summary.player):
        position, advice = move.position, advise(move.position)
        for standard, so_far in costs.items():
            grade = advice.grade(move.action, standard)
            if grade.better:
                so_far.append(grade.cost)
                place = (None,) * 3 if position.insurance else square(position.decision, position.offered)
                key = summary.player, standard, summary.at, summary.table_id, summary.seq, move.seq
                batch.mistakes.append((*key, summary.scope, *place, grade.cost))
    return summary._replace(
        edge=house_edge(round_.table.rules) * summary.bet,
        basic_mistakes=len(costs["basic"]),
        basic_cost=sum(costs["basic"]),
        perfect_mistakes=len(costs["perfect"]),
        perfect_cost=sum(costs["perfect"]),
    )
