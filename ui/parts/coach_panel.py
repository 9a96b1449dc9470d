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
from ui.parts.frame import Frame
from ui.parts.node import Node
from ui.parts.values import ValueBars, on_stake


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
        right = self.decisions - self.mistakes
        return f"{100 * right // self.decisions}% right of {self.decisions:,} · mistakes cost {dollars(self.cost)}"


def consult(position: Position) -> tuple[Advice, Odds]:
    """For a worker thread."""
    from engine.analysis import coach

    return coach.advise(position), coach.odds(position)


_Thought = asyncio.Future[tuple[Advice, Odds]]
_IDLE = ("I speak up only after a mistake.", "Each move’s value shows here on your turn.")


def _answer(thought: _Thought) -> tuple[Advice, Odds] | None:
    """A failure is logged where it happens, and must not stop the table from being drawn."""
    return thought.result() if thought.done() and not thought.cancelled() and not thought.exception() else None


class CoachPanel(Node):
    def __init__(self, frame: Frame, visit: Visit, suggest: Callable[[Action | None], None]) -> None:
        super().__init__("coach", role="region", aria_label="Coach", data_testid="coach")
        self._frame, self._visit, self._suggest = frame, visit, suggest
        self.allowed = True
        self.tally = Tally()
        self._tallied_by: Standard | None = None
        self._wanted: Position | None = None  # to be shown
        self._thought: tuple[Position, _Thought] | None = None  # the latest
        self._hinted: int | None = None  # the prompt for which a hint was asked
        self._verdict, self._mistake, self._turn = "", False, 0
        with self:
            with Node("coach-head"):
                self._title = Node("eyebrow")
                self._tally = Node("tally", data_testid="accuracy")
            self._bars = ValueBars()
            self._words = Node("coach-words", "", role="status", data_testid="advice")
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
        self._tally.say(str(self.tally))
        if wanted and answer:
            self._draw_advice(*answer)
            return
        self._title.say("Coach")
        self._bars.draw({}, str)
        self._suggest(None)
        warming = wanted and not self._frame.site.jobs.ready
        self._say("The coach is warming up. Play on." if warming else self._verdict, mistake=self._mistake)
        self._words.set(data_idle=None if wanted else _IDLE[preferences.coach == "values"])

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
        standard, bet = self._frame.preferences.standard, advice.position.bet
        best = advice.recommended(standard)
        self._title.say(f"{'About' if advice.approximate else 'Worth'} on {dollars(bet)}")
        self._bars.draw(advice.values, on_stake(bet), best)
        self._bars.set(title=SPLIT_NOTE if Action.SPLIT in advice.values else None)
        self._suggest(best)
        note = " Few cards are left, so this is approximate." if advice.approximate else ""
        asked = self._visit.prompt and self._hinted == self._visit.prompt.id
        if self._mistake and not asked:
            self._say(self._verdict, mistake=True)
        else:
            self._say(reasons.hint(advice, odds, standard) + note, mistake=False)

    def _say(self, words: str, *, mistake: bool) -> None:
        self._words.say(words)
        self.set(data_mistake=mistake or None)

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
                self._tally.say(str(self.tally))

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


SPLIT_NOTE = "A split’s value is exact if you resplit whenever you may and play every split hand by one best strategy."
