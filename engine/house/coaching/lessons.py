"""A graded move, and finding the latest such lesson in the record."""

from typing import NamedTuple

from engine.analysis.coach.advice import Advice, Grade, Standard
from engine.analysis.coach.reasons import Odds
from engine.game.actions import Action
from engine.game.table import Table
from engine.house.history import replay, report
from engine.house.history.historian import Historian
from engine.house.history.rounds import Move, rounds, shoe_span
from engine.house.store.database import Database
from engine.house.store.tables import TableId
from engine.house.workers.consulting import consult
from engine.house.workers.jobs import Jobs


class Lesson(NamedTuple):
    """A graded move, with the advice on it."""

    advice: Advice
    odds: Odds
    grade: Grade

    @property
    def mistake(self) -> bool:
        return self.grade.better is not None


def lesson_from(advice: Advice, odds: Odds, action: Action, standard: Standard) -> Lesson:
    return Lesson(advice, odds, advice.grade(action, standard))


async def last_lesson(
    historian: Historian, jobs: Jobs, view: report.View, table_id: TableId, table: Table
) -> Lesson | None:
    """Return the lesson of a player's latest mistake, in the round on `table` or in a finished one."""
    await historian.grade_rounds(view.player)
    for move in reversed(await historian.read(_recent_moves, view, table_id, table)):
        lesson = lesson_from(*await jobs.run_short(consult, move.position), move.action, view.standard)
        if lesson.mistake:
            return lesson
    return None


def _recent_moves(database: Database, view: report.View, table_id: TableId, table: Table) -> list[Move]:
    """Return the moves of the latest finished round that had a mistake, then those of the round in play."""
    moves = []
    for summary in report.latest(database, view, "mistakes", 0, 1):
        if found := replay.find(database, view.player, summary.table_id, summary.seq):
            moves += found.round.moves(view.player)
    if table.in_round:
        *_, unfinished = rounds(database, table_id, shoe_span(database, table_id, table.seq)[0], table.seq)
        moves += unfinished.moves(view.player)
    return moves
