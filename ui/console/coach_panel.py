"""The coach beside the table. It works in the background: play never waits for it, and late advice is dropped."""

import asyncio
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from dataclasses import dataclass
from functools import lru_cache, partial

from nicegui import background_tasks

from engine.analysis.coach import reasons
from engine.analysis.coach.advice import Advice, Position, Standard
from engine.analysis.coach.reasons import Odds
from engine.game.actions import Action
from engine.game.events import Acted, RoundStarted
from engine.game.money import Cents, dollars
from engine.game.offers import legal
from engine.game.table import Prompt, Step, Table
from engine.house.history.report import View, start_of
from engine.house.history.today import accuracy
from engine.house.visit import Visit
from ui.console.coach_box import CoachBox
from ui.felt.frame import Frame
from ui.kit.buttons import button
from ui.words.numbers import share


@dataclass
class Tally:
    decisions: int = 0
    mistakes: int = 0
    cost: Cents = 0

    def add(self, decisions: int, mistakes: int, cost: Cents) -> None:
        self.decisions += decisions
        self.mistakes += mistakes
        self.cost += cost

    def __str__(self) -> str:
        if not self.decisions:
            return ""
        right = share(self.decisions - self.mistakes, self.decisions)
        return f"{right} right of {self.decisions:,} · mistakes cost {dollars(self.cost)}"


def consult(position: Position) -> tuple[Advice, Odds]:
    """For a worker thread."""
    from engine.analysis.coach import sums as coach

    return coach.advise(position), coach.odds(position)


_Answer = tuple[Advice, Odds]
_Thought = Future[_Answer]
_THOUGHTS_KEPT = 2  # the choice just made, to be graded, and the next
_IDLE = ("I speak up only after a mistake.", "Each move’s value shows here on your turn.")


def _answer(thought: _Thought) -> _Answer | None:
    """A failure must not stop the table from being drawn. Whoever then waits for the thought has it logged."""
    return thought.result() if thought.done() and not thought.cancelled() and not thought.exception() else None


def _when_done(thought: _Thought, use: Callable[[_Answer], None]) -> None:
    def done(arrived: asyncio.Future[_Answer]) -> None:
        if not arrived.cancelled():
            use(arrived.result())

    asyncio.wrap_future(thought).add_done_callback(done)


class CoachPanel(CoachBox):
    def __init__(self, frame: Frame, visit: Visit, suggest: Callable[[Action | None], None]) -> None:
        super().__init__()
        self._frame, self._visit, self._suggest = frame, visit, suggest
        self.allowed = True
        self.tally = Tally()
        self._tallied_by: Standard | None = None
        self._awaited: _Thought | None = None
        self._think = lru_cache(_THOUGHTS_KEPT)(lambda position: frame.site.jobs.think_ahead(consult, position))
        visit.meanwhile = self._look_ahead
        self._hinted: int | None = None  # the prompt for which a hint was asked
        self._verdict, self._mistake, self._turn = "", False, 0
        self.aside.set(data_testid="accuracy")
        with self:
            self._hint = button("Hint", self._ask, "hint", "?", data_testid="hint")

    @property
    def _on(self) -> bool:
        return self.allowed and self._frame.preferences.coach != "off"

    def draw(self) -> None:
        visit, preferences = self._visit, self._frame.preferences
        prompt = visit.prompt if self._on else None
        wanted = self._to_show(visit.table, prompt)
        answer = self._answer_or_wait(self._think(wanted)) if wanted else None
        self.set_visibility(self._on)
        self._start_tally(preferences.standard if self._on else None)
        self._hint.set(disabled=None if prompt and not wanted else True)
        self.aside.set_text(str(self.tally))
        if wanted and answer:
            self._draw_advice(*answer)
            return
        self.hide_values()
        self._suggest(None)
        warming = wanted and not self._frame.site.jobs.ready
        self.tell("The coach is warming up. Play on." if warming else self._verdict, mistake=self._mistake)
        self.words.set(data_idle=None if wanted else _IDLE[preferences.coach == "values"])

    def hear(self, before: Table, step: Step) -> None:
        event = step.event
        mine = isinstance(event, Acted) and event.player == self._visit.player and not event.timed_out
        if mine or isinstance(event, RoundStarted):
            self._verdict, self._mistake, self._turn = "", False, self._turn + 1
        if not (mine and self._on):
            return
        assert isinstance(event, Acted)
        if not (position := self._to_grade(before, event)):
            self.tally.add(1, 0, 0)
            return
        thought, grade = self._think(position), partial(self._grade, event.action, self._turn, self.tally)
        if answer := _answer(thought):
            grade(answer)
        else:
            _when_done(thought, grade)
            _when_done(thought, self._redraw)

    def _look_ahead(self, steps: Sequence[Step]) -> None:
        """So that the coach's words go out with the cards. A wrong guess at the balance only wastes a thought."""
        if self._on and steps:
            move, table = steps[0].event, steps[-1].table
            made = self._to_grade(self._visit.table, move) if isinstance(move, Acted) else None
            for position in filter(None, (made, self._to_show(table, table.prompt_for(self._visit.player or 0)))):
                self._think(position)

    def _to_show(self, table: Table, prompt: Prompt | None) -> Position | None:
        if prompt and (self._frame.preferences.coach == "values" or self._hinted == prompt.id):
            return Position.at(table, prompt.spot, prompt.hand, legal(table, prompt, self._visit.balance))
        return None

    def _to_grade(self, before: Table, move: Acted) -> Position | None:
        """None if the move is right without any sums, because the chart is the standard and it follows the chart."""
        position = Position.before(before, move)
        chart = self._frame.preferences.standard == "basic" and self._frame.site.jobs.chart_if_ready(before.rules)
        return None if chart and position.by_chart(chart) is move.action else position

    def _answer_or_wait(self, thought: _Thought) -> _Answer | None:
        if not (answer := _answer(thought)) and thought is not self._awaited:
            self._awaited = thought
            _when_done(thought, self._redraw)
        return answer

    def _redraw(self, _: _Answer) -> None:
        if not self.is_deleted:
            self.draw()

    def _draw_advice(self, advice: Advice, odds: Odds) -> None:
        standard = self._frame.preferences.standard
        best = advice.recommended(standard)
        self.show_values(advice, best)
        self._suggest(best)
        note = " Few cards are left, so this is approximate." if advice.approximate else ""
        asked = self._visit.prompt and self._hinted == self._visit.prompt.id
        if self._mistake and not asked:
            self.tell(self._verdict, mistake=True)
        else:
            self.tell(reasons.hint(advice, odds, standard) + note)

    def _ask(self) -> None:
        self._hinted = self._visit.prompt.id if self._visit.prompt else None
        self.draw()

    def _start_tally(self, standard: Standard | None) -> None:
        """From today's stored grades, so that a reload does not reset it."""
        site, visit = self._frame.site, self._visit

        async def seed(tally: Tally, player: int, standard: Standard, table: Table) -> None:
            view = View(player, standard, start_of("today", site.house.now()))
            tally.add(*await accuracy(site.historian, site.jobs, view, visit.table_id, table))
            if not self.is_deleted:
                self.aside.set_text(str(self.tally))

        if standard != self._tallied_by:
            self._tallied_by, self.tally = standard, Tally()
            if standard and visit.player and visit.house is site.house:
                background_tasks.create(seed(self.tally, visit.player, standard, visit.table))

    def _grade(self, action: Action, turn: int, tally: Tally, answer: _Answer) -> None:
        advice, odds = answer
        grade = advice.grade(action, self._frame.preferences.standard)
        tally.add(1, grade.better is not None, grade.cost)
        if turn == self._turn:
            self._verdict, self._mistake = reasons.verdict(advice, odds, grade), grade.better is not None
