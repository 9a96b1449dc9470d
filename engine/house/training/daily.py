"""One player's tries at the daily hands: their answers, their scores and their streak."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from typing import NamedTuple

from engine.analysis.coach.advice import Grade
from engine.game.actions import Action
from engine.game.cards import Card
from engine.game.events import PlayerId, RoundStarted
from engine.game.money import Cents
from engine.game.refusal import Stale
from engine.house.play.house import House
from engine.house.store.codec import KINDS
from engine.house.training.course.outline import TEST, standings_of
from engine.house.training.daily_hands import HANDS, DailyHand, Puzzle, puzzles_of
from engine.house.workers.jobs import Jobs

GRACE_SECONDS = 15 * 60  # between answers, for a try that runs on past midnight
_DAY = timedelta(days=1)


class DailyAnswer(NamedTuple):
    number: int  # from 1
    hand: DailyHand
    action: Action
    cost: Cents  # nothing, only if it was the best choice


class DailyScore(NamedTuple):
    cost: Cents
    right: int


@dataclass(frozen=True, slots=True)
class DailyTry:
    """A player's answers to one day's hands, so far."""

    day: date
    answers: tuple[DailyAnswer, ...] = ()

    @property
    def finished(self) -> bool:
        return len(self.answers) == HANDS

    @property
    def misses(self) -> list[DailyAnswer]:
        return [answer for answer in self.answers if answer.cost]

    @property
    def score(self) -> DailyScore:
        return DailyScore(sum(answer.cost for answer in self.answers), len(self.answers) - len(self.misses))


@dataclass(frozen=True, slots=True)
class DailyRecord:
    """The score of every day that a player has finished."""

    today: date
    scores: Mapping[date, DailyScore]

    @property
    def streak(self) -> int:
        """Return the number of days in a row up to today. It stands until today has been missed."""
        return _run_ending(self.today if self.today in self.scores else self.today - _DAY, self.scores)

    @property
    def longest_streak(self) -> int:
        last_days = (day for day in self.scores if day + _DAY not in self.scores)
        return max((_run_ending(day, self.scores) for day in last_days), default=0)

    def best_before(self, day: date) -> Cents | None:
        return min((score.cost for other, score in self.scores.items() if other < day), default=None)


def _run_ending(last: date, days: Collection[date]) -> int:
    length = 0
    while last - length * _DAY in days:
        length += 1
    return length


class Daily:
    """Keeps one player's tries. Days are the server's. The coroutines raise `Refused` without the solver."""

    def __init__(self, house: House, jobs: Jobs, player: PlayerId) -> None:
        self._house, self._jobs, self._player = house, jobs, player

    @property
    def today(self) -> date:
        """Return the day whose hands are on offer. That is still yesterday, for a player who is busy with them."""
        now = self._house.now()
        today = datetime.fromtimestamp(now).date()
        query = "SELECT count(*) < ? AND max(at) > ? FROM daily_answers WHERE player = ? AND day = ?"
        late = self._house.database.value(query, (HANDS, now - GRACE_SECONDS, self._player, str(today - _DAY)))
        return today - _DAY if late else today

    @property
    def minutes_to_tomorrow(self) -> int:
        now = self._house.now()
        midnight = datetime.combine(datetime.fromtimestamp(now).date() + _DAY, time())
        return -int((now - midnight.timestamp()) // 60)

    @property
    def is_news(self) -> bool:
        """Return whether today's hands wait for someone who knows the game, and has not yet been dealt to today."""
        database, record = self._house.database, self.record()
        if record.today in record.scores:
            return False
        query = "SELECT at FROM events WHERE table_id = ? AND kind = ? ORDER BY seq DESC LIMIT 1"
        if dealt := database.value(query, (self._player, KINDS[RoundStarted])):
            return date.fromtimestamp(dealt) < record.today
        return TEST.key in standings_of(database, self._player)

    def try_of(self, day: date) -> DailyTry:
        query = "SELECT number, cards, upcard, action, cost FROM daily_answers WHERE player = ? AND day = ? ORDER BY 1"
        rows = self._house.database.run(query, (self._player, str(day)))
        answers = (
            DailyAnswer(number, DailyHand(tuple(map(Card, cards.split())), upcard), Action(action), cost)
            for number, cards, upcard, action, cost in rows
        )
        return DailyTry(day, tuple(answers))

    def record(self) -> DailyRecord:
        query = (
            "SELECT day, sum(cost), sum(NOT cost) FROM daily_answers WHERE player = ? GROUP BY 1 HAVING count(*) = ?"
        )
        rows = self._house.database.run(query, (self._player, HANDS))
        return DailyRecord(self.today, {date.fromisoformat(day): DailyScore(*score) for day, *score in rows})

    async def puzzles(self, day: date) -> tuple[Puzzle, ...]:
        return await self._jobs.run_short(puzzles_of, day)

    async def review(self, tried: DailyTry) -> list[tuple[DailyAnswer, Puzzle]]:
        """Return each miss with the advice on its hand, the costliest first."""
        misses = sorted(tried.misses, key=lambda miss: -miss.cost)
        return [(miss, await self._jobs.run_short(Puzzle.of, miss.hand)) for miss in misses]

    def answer(self, day: date, number: int, puzzle: Puzzle, action: Action) -> Grade:
        """Keep and grade an answer. If that hand is not the one in turn, or nothing can be saved, raise `Refused`."""
        database, hand = self._house.database, puzzle.hand
        if day != self.today:
            raise Stale("Those hands have closed. Today has new ones.")
        if number != len(self.try_of(day).answers) + 1 or action not in puzzle.advice.values:
            raise Stale("That hand has already been answered.")
        grade = puzzle.advice.grade(action, "perfect")
        row = self._player, str(day), number, " ".join(hand.cards), hand.upcard, action, grade.cost
        with database.transaction():
            database.run("INSERT INTO daily_answers VALUES (?, ?, ?, ?, ?, ?, ?, ?)", (*row, int(self._house.now())))
        return grade
