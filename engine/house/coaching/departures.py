"""Noticing a bet that departs from the plan in force."""

from engine.analysis.coach.bets import BetGrade, betting_in, grade_bet
from engine.game.table import Step, Table
from engine.house.counting.in_force import Adopted, plan_at, plan_in_force
from engine.house.play.visit import Visit


class BetGrader:
    """Grades each of a player's bets against their plan, and keeps the grade of the latest if it was wrong.

    The grade stays until the player's next bet, so that it outlasts a hand which ends at once.
    """

    def __init__(self, visit: Visit) -> None:
        self._visit = visit
        self._grade: BetGrade | None = None
        self._adopted: Adopted | None = None

    @property
    def latest(self) -> BetGrade | None:
        """Return the grade of the latest bet, for as long as the plan that it departed from is in force."""
        visit = self._visit
        if self._grade and plan_in_force(visit.house.database, visit.table_id) != self._adopted:
            self._grade = None
        return self._grade

    def forget(self) -> None:
        self._grade = None

    def hear(self, before: Table, step: Step) -> None:
        """Grade a step that has just been shown, if it is the player's choice before a round at their own table."""
        visit = self._visit
        if visit.player != visit.table_id or not (betting := betting_in(before, step.event, visit.table_id)):
            return
        self._adopted = plan_at(visit.house.database, visit.table_id, step.table.seq)
        grade = grade_bet(self._adopted.plan, before, betting) if self._adopted else None
        self._grade = grade if grade and not grade.right else None
