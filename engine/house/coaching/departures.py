"""What the coach says of a bet that departs from the plan in force."""

from engine.analysis.coach.bets import betting_in, departure, grade_bet
from engine.game.events import transfer
from engine.game.table import Step, Table
from engine.house.training.in_force import Adopted, plan_at, plan_in_force
from engine.house.visit import Visit


class Departures:
    """Grades each of a player's bets against their plan, and keeps the coach's words on the latest.

    The words stay until the player's next bet, so that they outlast a hand which ends at once.
    """

    def __init__(self, visit: Visit) -> None:
        self._visit, self._words = visit, ""
        self._adopted: Adopted | None = None

    @property
    def words(self) -> str:
        """Return the words on the latest bet, for as long as the plan that it departed from is in force."""
        visit = self._visit
        if self._words and plan_in_force(visit.house.database, visit.table_id) != self._adopted:
            self._words = ""
        return self._words

    def forget(self) -> None:
        self._words = ""

    def hear(self, before: Table, step: Step) -> None:
        """Grade a step that has just been shown, if it is the player's choice before a round at their own table."""
        visit = self._visit
        if visit.player != visit.table_id or not (betting := betting_in(before, step.event, visit.table_id)):
            return
        self._words, self._adopted = "", plan_at(visit.house.database, visit.table_id, step.table.seq)
        if self._adopted:
            _, moved = transfer(step.event) or (None, 0)
            grade = grade_bet(self._adopted.plan, before, betting, funds=visit.balance - moved)
            if grade and not grade.right:
                self._words = departure(grade)
