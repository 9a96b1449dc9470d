"""The report on a readiness test, what it takes to pass, and a player's past reports in the store."""

from dataclasses import dataclass
from functools import cache
from typing import Annotated, Literal, NamedTuple

from pydantic import Field, TypeAdapter

from engine.analysis.coach.bets import BetChoice
from engine.analysis.strategy.chart import Square
from engine.game.actions import Action
from engine.game.events import PlayerId
from engine.game.money import Cents
from engine.house.store.database import Database

Skill = Literal["count", "bets", "plays", "deviations"]

PASS_MARKS: dict[Skill, int] = {"count": 90, "bets": 95, "plays": 98, "deviations": 80}  # per cent
MOST_LOST = 0.25  # of the plan's win rate
FEWEST_ROUNDS = 30
REPORTS_KEPT = 50
ERRORS_KEPT = 5  # of each skill


class Marks(NamedTuple):
    right: int = 0
    asked: int = 0
    cost: Cents = 0  # of the errors, in expected winnings

    def plus(self, *, right: bool, cost: Cents = 0) -> "Marks":
        return Marks(self.right + right, self.asked + 1, self.cost + cost)


@dataclass(frozen=True)
class CountError:
    """A check that was answered wrongly. It costs nothing by itself."""

    running: float
    said: float | None  # None if the player had lost the count
    cost: Cents = 0
    aces: bool = False  # the count that was asked for is of the aces seen
    kind: Literal["count"] = "count"


@dataclass(frozen=True)
class BetError:
    """A bet, a round sat out or a shoe left that the plan makes at no fair count."""

    at: int | None  # the exact count
    planned: BetChoice
    made: BetChoice
    cost: Cents
    kind: Literal["bet"] = "bet"


@dataclass(frozen=True)
class PlayError:
    """A play that the plan makes at no fair count. For the offer under an ace, the square is that of the total."""

    square: Square
    at: int
    planned: Action
    made: Action
    cost: Cents
    kind: Literal["play"] = "play"


MarkedError = Annotated[CountError | BetError | PlayError, Field(discriminator="kind")]


@dataclass(frozen=True)
class Report:
    """The marks of one readiness test. Reports are stored as JSON, so a new field needs a default."""

    at: int
    plan: str  # its name, which may be empty
    system: str  # its key
    true_counts: bool  # the system is balanced
    shoes: int
    shoes_done: int
    rounds: int
    pace: int  # the plan's rounds an hour
    win_rate: Cents | None  # the plan's, an hour; None if it could not be simulated
    marks: dict[Skill, Marks]
    errors: tuple[MarkedError, ...]  # the costliest of each skill

    @property
    def hourly_cost(self) -> Cents:
        """Return what errors like these would cost in an hour at the plan's pace."""
        return round(sum(marks.cost for marks in self.marks.values()) * self.pace / self.rounds)

    def passed(self, skill: Skill) -> bool:
        """Return whether a skill reached its pass mark. One that never came up has not failed."""
        return 100 * self.marks[skill].right >= PASS_MARKS[skill] * self.marks[skill].asked

    @property
    def weak(self) -> list[Skill]:
        """Return the skills to drill: those under their pass marks or, if errors cost too much, the costliest."""
        failed = [skill for skill in PASS_MARKS if not self.passed(skill)]
        if not failed and self.too_costly:
            return [max(PASS_MARKS, key=lambda skill: self.marks[skill].cost)]
        # A wrong count spoils the bets and the deviations too, so it comes first.
        return sorted(failed, key=lambda skill: (skill != "count", -self.marks[skill].cost))

    @property
    def too_costly(self) -> bool:
        return self.win_rate is not None and self.hourly_cost > MOST_LOST * max(self.win_rate, 0)

    @property
    def verdict(self) -> Literal["ready", "not yet", "too short", "losing plan"]:
        if self.weak:
            return "not yet"
        if self.shoes_done < self.shoes or self.rounds < FEWEST_ROUNDS or not self.marks["count"].asked:
            return "too short"
        return "losing plan" if self.win_rate is not None and self.win_rate <= 0 else "ready"


def reports_of(database: Database, player: PlayerId) -> dict[int, Report]:
    """Return a player's reports by their numbers, oldest first."""
    query = "SELECT number, body FROM readiness_reports WHERE player = ? ORDER BY number"
    return {number: _adapter().validate_json(body) for number, body in database.run(query, (player,)).fetchall()}


def keep(database: Database, player: PlayerId, report: Report) -> None:
    """Store a report, and drop any before the latest `REPORTS_KEPT`."""
    with database.transaction():
        number = database.value(
            "SELECT coalesce(max(number), 0) + 1 FROM readiness_reports WHERE player = ?", (player,)
        )
        body = _adapter().dump_json(report).decode()
        database.run("INSERT INTO readiness_reports VALUES (?, ?, ?)", (player, number, body))
        database.run("DELETE FROM readiness_reports WHERE player = ? AND number <= ?", (player, number - REPORTS_KEPT))


@cache
def _adapter() -> TypeAdapter[Report]:
    return TypeAdapter(Report)
