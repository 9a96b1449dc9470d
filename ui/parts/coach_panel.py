"""The coach beside the table. It works in the background: play never waits for it, and late advice is dropped."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from nicegui import background_tasks

from engine.analysis import reasons
from engine.analysis.advice import Advice, Position, Standard
from engine.analysis.reasons import Odds
from engine.game.actions import Action
from engine.game.events import Acted, RoundStarted
from engine.game.money import Cents, dollars
from engine.game.table import Table
from engine.house.history.report import View, start_of
from engine.house.history.today import accuracy
from engine.house.store import Step
from engine.house.visit import Visit
from ui.parts.buttons import button
from ui.parts.coach_box import CoachBox
from ui.parts.frame import Frame
from ui.parts.history_words import share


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
    from engine.analysis import coach

    return coach.advise(position), coach.odds(position)


_Thought = asyncio.Future[tuple[Advice, Odds]]
_IDLE = ("I speak up only after a mistake.", "Each move’s value shows here on your turn.")


def _answer(thought: _Thought) -> tuple[Advice, Odds] | None:
    """A failure is logged where it happens, and must not stop the table from being drawn."""
    return thought.result() if thought.done() and not thought.cancelled() and not thought.exception() else None


class CoachPanel(CoachBox):
    def __init__(self, frame: Frame, visit: Visit, suggest: Callable[[Action | None], None]) -> None:
        super().__init__()
        self._frame, self._visit, self._suggest = frame, visit, suggest
        self.allowed = True
        self.tally = Tally()
        self._tallied_by: Standard | None = None
        self._wanted: Position | None = None  # to be shown
        self._thought: tuple[Position, _Thought] | None = None  # the latest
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
        position = Position.at(visit.table, prompt.spot, prompt.hand, visit.offered) if prompt else None
        asked = prompt and (preferences.coach == "values" or self._hinted == prompt.id)
        self._wanted = wanted = position if asked else None
        answer = _answer(self._think(position)) if position else None
        self.show(self._on)
        self._start_tally(preferences.standard if self._on else None)
        self._hint.set(disabled=None if prompt and not wanted else True)
        self.aside.say(str(self.tally))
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
        if mine and self._on:
            assert isinstance(event, Acted)
            thought = self._think(Position.before(before, event))
            grade = partial(self._grade, event.action, self._turn, self.tally)
            if thought.done():
                grade(thought)
            else:
                thought.add_done_callback(grade)
                thought.add_done_callback(lambda _: None if self.is_deleted else self.draw())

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
                self.aside.say(str(self.tally))

        if standard != self._tallied_by:
            self._tallied_by, self.tally = standard, Tally()
            if standard and visit.player and visit.house is site.house:
                background_tasks.create(seed(self.tally, visit.player, standard, visit.table))

    def _think(self, position: Position) -> _Thought:
        """It starts as a choice is shown, so the grade is usually ready when the choice is made."""

        def arrived(_: _Thought) -> None:
            if position == self._wanted and not self.is_deleted:
                self.draw()

        if not self._thought or self._thought[0] != position:
            self._thought = position, background_tasks.create(self._frame.site.jobs.think(consult, position))
            self._thought[1].add_done_callback(arrived)
        return self._thought[1]

    def _grade(self, action: Action, turn: int, tally: Tally, thought: _Thought) -> None:
        if not (answer := _answer(thought)):
            return
        advice, odds = answer
        grade = advice.grade(action, self._frame.preferences.standard)
        tally.add(1, grade.better is not None, grade.cost)
        if turn == self._turn:
            self._verdict, self._mistake = reasons.verdict(advice, odds, grade), grade.better is not None
