"""The coach beside one tab's table. It works in the background: play never waits for it, and late advice is dropped."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from engine.analysis.coach.advice import Advice, Position, Standard
from engine.analysis.coach.bets import BetGrade
from engine.analysis.coach.reasons import Odds
from engine.game.actions import Action
from engine.game.events import Acted, RoundStarted
from engine.game.money import Cents
from engine.game.offers import legal
from engine.game.table import Prompt, Step, Table
from engine.house.coaching.departures import BetGrader
from engine.house.coaching.lessons import Lesson, last_lesson, lesson_from
from engine.house.coaching.requests import AdviceRequests, PendingAdvice, answer_of, trouble_with
from engine.house.coaching.side_prices import SidePrice, SidePrices
from engine.house.counting.display import count_hidden
from engine.house.history.historian import Historian
from engine.house.history.report import View, start_of
from engine.house.history.today import accuracy
from engine.house.play.visit import Visit
from engine.house.store.players import Preferences
from engine.house.workers.jobs import Jobs
from engine.house.workers.latest import Latest


class CoachTally(NamedTuple):
    """Today's graded decisions."""

    decisions: int = 0
    mistakes: int = 0
    cost: Cents = 0

    def plus(self, decisions: int, mistakes: int, cost: Cents) -> "CoachTally":
        return CoachTally(self.decisions + decisions, self.mistakes + mistakes, self.cost + cost)


class Hint(NamedTuple):
    advice: Advice
    odds: Odds
    standard: Standard


class Remarks(NamedTuple):
    """All that the coach shows at one moment."""

    on: bool = False
    warming_up: bool = False
    trouble: str = ""  # the refusal that keeps the coach from answering
    lesson: Lesson | None = None  # on the move just made
    hint: Hint | None = None  # on the hand in play; it takes the lesson's place
    advice: Advice | None = None  # on the hand in play
    best: Action | None = None
    can_hint: bool = False
    prices: tuple[SidePrice, ...] = ()
    departure: BetGrade | None = None  # from the plan, by the latest bet

    @property
    def mistake(self) -> bool:
        return self.lesson is not None and self.lesson.mistake


class Coaching:
    """Follows a visit, and keeps `remarks` and `tally` up to date for a page to bind to.

    Without a `historian`, as on a practice table, the tally starts from nothing.
    """

    def __init__(
        self, visit: Visit, jobs: Jobs, historian: Historian | None, preferences: Callable[[], Preferences]
    ) -> None:
        self._visit, self._jobs, self._historian, self._preferences = visit, jobs, historian, preferences
        self.remarks, self.tally = Remarks(), CoachTally()
        self.hides_count = False  # whatever the table says, as when it repeats a hand from a shoe that is in play
        self._requests = AdviceRequests(jobs, self._refresh_if_open)
        self._awaited: PendingAdvice | None = None
        self._hinted: int | None = None  # the prompt for which a hint was asked
        self._turn = 0  # counts the player's moves and rounds, so that a late grade is not said of a later one
        self._verdict: Lesson | None = None  # on the move just made
        self._last_mistake: Lesson | None = None
        self._trouble = ""  # why the move just made could not be graded
        self._tallied_by: Standard | None = None
        self._seeding = Latest(self._stored_tally, self._seed, lambda _: None)
        self._prices, self._departures = SidePrices(), BetGrader(visit)
        visit.on_early.subscribe(self._look_ahead)
        visit.on_step.subscribe(self._hear)
        visit.on_refresh.subscribe(self.refresh)
        self.refresh()

    @property
    def _on(self) -> bool:
        return self._preferences().coach != "off" and self._visit.venue.allows_coach()

    def refresh(self) -> None:
        standard = self._preferences().standard if self._on else None
        if standard != self._tallied_by:
            self._tallied_by, self.tally = standard, CoachTally()
            self._seeding.cancel()
            self._departures.forget()
            if standard:
                self._seeding.ask((standard, self._visit.table))
        self.remarks = self._remarks()._replace(departure=self._departure()) if standard else Remarks()

    def ask_for_hint(self) -> None:
        self._hinted = self._visit.offer.prompt
        self.refresh()

    async def last_lesson(self) -> Lesson | None:
        """Return the lesson of the player's latest mistake, from the record if it was made before this page opened."""
        visit, lesson = self._visit, self._last_mistake
        if not lesson and self._historian and visit.player:
            view = View(visit.player, self._preferences().standard)
            lesson = await last_lesson(self._historian, self._jobs, view, visit.table_id, visit.table)
        return lesson and lesson._replace(advice=self._discreet(lesson.advice))

    @property
    def _count_hidden(self) -> bool:
        return self.hides_count or count_hidden(self._visit.house, self._visit.table_id)

    def _discreet(self, advice: Advice) -> Advice:
        """Return the advice without a total or a count that the player has hidden just now."""
        return advice.hiding(total=not self._visit.conditions.totals, count=bool(advice.counted) and self._count_hidden)

    def _departure(self) -> BetGrade | None:
        grade = self._departures.latest
        return grade._replace(at=None) if grade and self._count_hidden else grade

    def _remarks(self) -> Remarks:
        visit, verdict = self._visit, self._verdict
        remarks = Remarks(on=True, trouble=self._trouble, can_hint=visit.offer.prompt is not None)
        if verdict:
            remarks = remarks._replace(lesson=verdict._replace(advice=self._discreet(verdict.advice)))
        if visit.offer.round is not None:
            unasked = self._preferences().coach == "values"
            return remarks._replace(prices=self._prices.of(visit.table, visit.slip, every=unasked))
        position = self._to_show(visit.table, visit.prompt) if remarks.can_hint else None
        return self._advising(remarks._replace(can_hint=False), self._requests.about(position)) if position else remarks

    def _advising(self, remarks: Remarks, pending: PendingAdvice) -> Remarks:
        """Add the advice on the hand in play. The lesson of a mistake just made stays, unless a hint was asked for."""
        if pending is not self._awaited and not answer_of(pending):
            self._awaited = pending
            self._requests.when_done(pending, lambda _: None)
        if not (answer := answer_of(pending)):
            if pending.done():
                return Remarks(on=True, trouble=trouble_with(pending))
            return remarks if self._jobs.ready else Remarks(on=True, warming_up=True)
        advice, odds, standard = self._discreet(answer[0]), answer[1], self._preferences().standard
        if not remarks.mistake or self._hinted == self._visit.offer.prompt:
            remarks = Remarks(on=True, hint=Hint(advice, odds, standard))
        return remarks._replace(advice=advice, best=advice.recommended(standard))

    def _hear(self, before: Table, step: Step) -> None:
        event = step.event
        self._departures.hear(before, step)
        mine = isinstance(event, Acted) and event.player == self._visit.player and not event.timed_out
        if mine or isinstance(event, RoundStarted):
            self._verdict, self._trouble, self._turn = None, "", self._turn + 1
        if not (isinstance(event, Acted) and mine and self._tallied_by):
            return
        if position := self._to_grade(before, event):
            pending, grade = self._requests.about(position), partial(self._grade, event.action, self._turn)
            if answer_of(pending):
                grade(pending)
            else:
                self._requests.when_done(pending, grade)
        else:
            self.tally = self.tally.plus(1, 0, 0)

    def _grade(self, action: Action, turn: int, pending: PendingAdvice) -> None:
        if not (answer := answer_of(pending)):
            self._trouble = trouble_with(pending)
            return
        lesson = lesson_from(*answer, action, self._preferences().standard)
        self.tally = self.tally.plus(1, lesson.mistake, lesson.grade.cost)
        if lesson.mistake:
            self._last_mistake = lesson
        if turn == self._turn and lesson.advice.is_notable(lesson.grade):
            self._verdict = lesson

    def _look_ahead(self, steps: Sequence[Step]) -> None:
        """Start the sums while the move is being saved, so that the coach's words go out with the cards."""
        if self._on and steps:
            move, table = steps[0].event, steps[-1].table
            made = self._to_grade(self._visit.table, move) if isinstance(move, Acted) else None
            for position in filter(None, (made, self._to_show(table, table.prompt_for(self._visit.player or 0)))):
                self._requests.about(position)

    def _to_show(self, table: Table, prompt: Prompt | None) -> Position | None:
        if prompt and (self._preferences().coach == "values" or self._hinted == prompt.id):
            offered, method = legal(table, prompt, self._visit.balance), self._visit.venue.method_at(table.seq + 1)
            return Position.at(table, prompt.spot, prompt.hand, offered, method)
        return None

    def _to_grade(self, before: Table, move: Acted) -> Position | None:
        """Return the position to grade, or None if the chart is the standard and the move follows it."""
        position = Position.before(before, move, self._visit.venue.method_at(before.seq + 1))
        by_chart = self._preferences().standard == "basic" and not position.planned
        chart = by_chart and self._jobs.chart_if_ready(before.rules)
        return None if chart and position.by_chart(chart) is move.action else position

    def _refresh_if_open(self) -> None:
        if not self._visit.closed:
            self.refresh()

    async def _stored_tally(self, asked: tuple[Standard, Table]) -> tuple[int, int, Cents]:
        visit, (standard, table) = self._visit, asked
        if not (self._historian and visit.player):
            return CoachTally()
        view = View(visit.player, standard, start_of("today", visit.house.now()))
        return await accuracy(self._historian, self._jobs, view, visit.table_id, table)

    def _seed(self, stored: tuple[int, int, Cents]) -> None:
        self.tally = self.tally.plus(*stored)
