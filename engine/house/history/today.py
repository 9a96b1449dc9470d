"""How well a player has chosen so far today, for the running accuracy beside the table."""

from engine.analysis.coach.advice import Grade, Position, Standard
from engine.game.actions import Action
from engine.game.events import PlayerId
from engine.game.money import Cents
from engine.game.table import Table
from engine.house.history import report
from engine.house.history.historian import Historian
from engine.house.history.rounds import Move, rounds, shoe_span
from engine.house.store.database import Database
from engine.house.store.tables import TableId
from engine.house.workers.jobs import Jobs


async def accuracy(
    historian: Historian, jobs: Jobs, view: report.View, table_id: TableId, table: Table
) -> tuple[int, int, Cents]:
    """Return the number of decisions, the number of mistakes and their cost, up to the moment that `table` shows."""
    await historian.grade_rounds(view.player)
    totals = await historian.read(report.totals, view, f"NOT (table_id = {table_id:d} AND seq > {table.seq:d})")
    moves = await historian.read(_unfinished, view.player, table_id, table.seq) if table.in_round else []
    grades = [await jobs.run_short(_grade, move.position, move.action, view.standard) for move in moves]
    return (
        totals.decisions + len(grades),
        totals.mistakes + sum(grade.better is not None for grade in grades),
        totals.cost + sum(grade.cost for grade in grades),
    )


def _unfinished(database: Database, player: PlayerId, table_id: TableId, seq: int) -> list[Move]:
    if not database.value("SELECT 1 FROM events WHERE table_id = ? AND seq = ?", (table_id, seq)):
        return []  # erased meanwhile
    *_, round_ = rounds(database, table_id, shoe_span(database, table_id, seq)[0], seq)
    return round_.moves(player)


def _grade(position: Position, action: Action, standard: Standard) -> Grade:
    from engine.analysis.coach.advising import advise

    return advise(position).grade(action, standard)
