"""The strategy drill: one decision after another, chosen by spaced repetition."""

from random import Random

from nicegui import background_tasks

from engine.analysis.coach import reasons
from engine.analysis.coach.advice import Advice
from engine.analysis.coach.reasons import Odds
from engine.analysis.strategy.chart import Section
from engine.analysis.strategy.examples import laid_out, off_the_top
from engine.game.actions import Action
from engine.game.refusal import Refused
from engine.game.rules import Rules
from engine.game.table import Table
from engine.house.training.course import Cause, Course, Lesson
from engine.house.training.scores import Score, best_score, keep_if_best
from engine.house.workers.consulting import consult
from ui.console.actions import ActionButtons
from ui.felt.frame import Frame
from ui.kit.forms import Problem
from ui.pages.train.bench import Bench
from ui.server.site import Site
from ui.words import results

DRILL = "strategy"  # its best score is the longest streak
_MILESTONE = 10
_CAUSES: dict[Cause, str] = {"table": "You missed this one at the table", "missed": "You missed this one before"}


async def course_for(frame: Frame, rules: Rules) -> Course:
    site = frame.site
    chart, slips = await site.jobs.chart(rules), await site.historian.missed_squares(frame.player)
    return Course(site.house.database, frame.player, rules, chart, slips)


def pose(rules: Rules, lesson: Lesson) -> tuple[Advice, Odds]:
    """For a worker thread. It passes over a hand, such as 10,2 against a 4, whose own cards overrule the chart."""
    for hand in lesson.hands:
        advice, odds = consult(off_the_top(rules, hand))
        if advice.perfect is advice.basic:
            break
    return advice, odds


class StrategyDrill:
    """After a wrong answer the hand stays until the right button is pressed. Only the first answer is marked."""

    def __init__(self, site: Site, section: Section | None) -> None:
        self._bench = bench = Bench(site, "Strategy drill")
        self._site, self._player, self._rules = site, bench.frame.player, bench.frame.rules
        self._section, self._chance = section, Random()
        self._course: Course | None = None
        self._asked: tuple[Lesson, Advice, Odds] | None = None
        self._token, self._asked_at, self._corrected = 0, 0.0, False
        self._streak = self._right = self._answers = 0
        with bench.controls:
            self._actions = ActionButtons(self._answer)
            self._problem = Problem("refusal")
        self._actions.draw(self._rules, (), None)
        bench.lay(Table(rules=self._rules))
        bench.phase("dealing")
        bench.say("" if site.jobs.ready else results.WARMING_UP)
        self._draw_score()
        background_tasks.create(self._deal())

    async def _deal(self) -> None:
        bench, last = self._bench, self._asked[0].square if self._asked else None
        if not self._course:
            try:
                self._course = await course_for(bench.frame, self._rules)
            except Refused as refusal:
                self._problem.set_text(str(refusal))
                return
            bench.say("Play each hand by the chart. What you miss, here or at the table, comes back until you know it.")
        lesson = self._course.next(self._site.house.now(), self._chance, self._section, last)
        advice, odds = await self._site.jobs.think(pose, self._rules, lesson)
        if bench.felt.is_deleted:
            return
        self._asked, self._asked_at, self._corrected = (lesson, advice, odds), self._site.house.now(), False
        self._token += 1
        bench.ask(laid_out(advice.position, self._chance, self._token), _CAUSES.get(lesson.cause, ""))
        bench.cue("win" if self._streak and not self._streak % _MILESTONE else "card")
        self._actions.suggest(None)
        self._actions.draw(self._rules, advice.position.offered, self._token)
        bench.phase("deciding")

    def _answer(self, token: int, action: Action) -> None:
        if token != self._token or not self._asked:
            return
        lesson, advice, odds = self._asked
        grade = advice.grade(action, "basic")
        if not self._corrected:
            try:
                self._mark(lesson, advice, right=not grade.better)
            except Refused as refusal:
                self._problem.set_text(str(refusal))
                return
            self._problem.set_text("")
            self._draw_score()
        self._token += 1
        if grade.better:
            self._corrected = True
            self._bench.say(f"{lesson.square.name}. {reasons.verdict(advice, odds, grade)}", right=False)
            self._bench.felt.message.set_text(f"Press {results.ACTIONS[grade.better]} to go on")
            self._actions.suggest(grade.better)
            self._actions.draw(self._rules, {grade.better}, self._token)
            self._bench.phase("deciding")
            return
        if not self._corrected:
            why = reasons.reason(advice, odds, action, next(other for other in advice.values if other is not action))
            self._bench.say(f"{lesson.square.name}: {action}. {why}", right=True)
        self._bench.phase("dealing")
        background_tasks.create(self._deal())

    def _mark(self, lesson: Lesson, advice: Advice, *, right: bool) -> None:
        assert self._course
        database, now, streak = self._site.house.database, self._site.house.now(), (self._streak + 1) * right
        cards = len(advice.position.decision.cards)
        with database.transaction():
            self._course.record(lesson.square, cards, right=right, seconds=now - self._asked_at, now=now)
            keep_if_best(database, self._player, DRILL, "", Score(streak))
        self._streak, self._right, self._answers = streak, self._right + right, self._answers + 1

    def _draw_score(self) -> None:
        best = best_score(self._site.house.database, self._player, DRILL) or Score(0)
        tally = [f"{self._right} of {self._answers} right"] * bool(self._answers)
        self._bench.score.set_text(f"Streak {self._streak}")
        self._bench.tally.set_text(" · ".join(tally + [f"best streak {best.correct}"] * bool(best.correct)))
