"""`/train`: progress on the chart and on the counting ladder, and under it a page for each drill."""

from collections import Counter
from functools import partial

from nicegui import background_tasks, ui

from engine.analysis.counting.ladder import RUNGS, Rung
from engine.analysis.counting.systems import SYSTEMS
from engine.analysis.strategy.chart import Section, Square
from engine.analysis.strategy.examples import hands_on
from engine.game.cards import TEN
from engine.game.refusal import Refused
from engine.game.rules import Rules
from engine.house.training.course import Level
from engine.house.training.scores import Score, best_score
from ui.console.chart_grid import SECTIONS, SHOWN_ROWS, ChartGrid, Legend, Mark
from ui.console.counting import card_values, counting_settings
from ui.felt.frame import Frame
from ui.kit.forms import Problem
from ui.kit.node import Node, link
from ui.pages.train.lessons import score_in_words
from ui.pages.train.rung import RungDrill
from ui.pages.train.strategy import DRILL, StrategyDrill, course_for
from ui.server.site import Site
from ui.words import results, rulebook

MARKS: dict[Level, Mark] = {
    "known": Mark("✓", "good", "Known"),
    "learning": Mark("•", "fair", "Learning"),
    "missed": Mark("✗", "poor", "Missed last time"),
}


def register(site: Site) -> None:
    @ui.page("/train")
    def page() -> None:
        TrainPage(site)

    @ui.page("/train/strategy")
    def strategy(only: str = "") -> None:
        drillable = _rows(site.house.table(site.player()).rules)
        StrategyDrill(site, next((section for section in drillable if section == only.strip().lower()), None))

    for key in RUNGS:
        _register_rung(site, key)


def _register_rung(site: Site, key: str) -> None:
    @ui.page(f"/train/{key}")
    def page() -> None:
        RungDrill(site, key)


def _rows(rules: Rules) -> dict[Section, tuple[int, ...]]:
    """The chart's rows that a hand can be dealt on."""
    rows = {
        section: tuple(row for row in numbers if hands_on(rules, Square(section, row, TEN)))
        for section, numbers in SHOWN_ROWS.items()
    }
    return {section: numbers for section, numbers in rows.items() if numbers}


class TrainPage:
    def __init__(self, site: Site) -> None:
        self._frame = frame = Frame(site, "Train", "/train", ("chart", "count", "train"))
        self._database, self._rules = site.house.database, frame.rules
        with frame.main:
            Node("lead", "Learn the chart first, then learn to count. Nothing here touches your chips.", tag="p")
            with Node("courses"):
                with Node("panel", tag="section"):
                    self._build_strategy()
                with Node("panel", tag="section"):
                    Node("", "The counting ladder", tag="h2")
                    self._ladder = Node("ladder", tag="ol", data_testid="ladder")
            with Node("panel", tag="section"):
                Node("", "What you know of the chart", tag="h2")
                self._grid = ChartGrid(rows=_rows(self._rules)).set(aria_busy="true")
                with self._grid.tables:
                    Legend(*MARKS.values(), Mark(words="Not asked yet"))
            with Node("panel system", tag="section"):
                with Node():
                    Node("", "Your count", tag="h2")
                    counting_settings(frame)
                self._values = Node("system-values")
        frame.on_preferences.append(self._draw_counting)
        self._draw_counting()
        background_tasks.create(self._draw_mastery())

    def _build_strategy(self) -> None:
        Node("", "The strategy drill", tag="h2")
        about = "One decision at a time, for your table’s rules. What you miss, here or at the table, comes back."
        Node("lead", about, tag="p")
        best = best_score(self._database, self._frame.player, DRILL) or Score(0)
        with Node("tallies"):
            self._known, self._due = _figure("Known", "known"), _figure("To review", "due")
            _figure("Best streak", "best-streak").set_text(str(best.correct))
        self._meter = Node("meter", aria_hidden="true")
        self._news = Node("field-help", "" if self._frame.site.jobs.ready else results.WARMING_UP, role="status")
        self._problem = Problem()
        link("Start the drill", "/train/strategy", "button primary start", data_testid="drill")
        with Node("sections"):
            for section in _rows(self._rules):
                link(SECTIONS[section], f"/train/strategy?only={section}", "button", data_testid=f"drill-{section}")

    async def _draw_mastery(self) -> None:
        try:
            course = await course_for(self._frame, self._rules)
        except Refused as refusal:
            self._problem.set_text(str(refusal))
            return
        if self._grid.is_deleted:
            return
        memories, now, squares = course.memories(), self._frame.site.house.now(), len(course.plays)
        levels = Counter(memory.level for memory in memories.values())
        self._grid.set(aria_busy=None).draw({place: MARKS[memory.level] for place, memory in memories.items()})
        self._known.set_text(f"{levels['known']} / {squares}")
        self._due.set_text(str(sum(memory.missed or memory.due(now) for memory in memories.values())))
        self._meter.vars(**{level: f"{levels[level] / squares:.1%}" for level in MARKS})
        self._news.set_text(f"Rules: {rulebook.summary(self._rules)}")

    def _draw_counting(self) -> None:
        frame = self._frame
        system = SYSTEMS[frame.preferences.system]
        best = partial(best_score, self._database, frame.player, system=frame.preferences.system)
        with self._ladder.clear():
            for key, rung in RUNGS.items():
                _rung(key, rung, best(key), "" if rung.suits(system) else f"{system.name} has no true count.")
        with self._values.clear():
            card_values(frame.deck, system)
            Node("field-help", f"{system.name}. {system.description}", tag="p")


def _figure(name: str, testid: str) -> Node:
    with Node():
        Node("eyebrow", name)
        return Node("figure", "–", data_testid=testid)


def _rung(key: str, rung: Rung, best: Score | None, needless: str) -> None:
    passed = best is not None and best.correct >= rung.pass_mark
    with Node(tag="li"), Node("rung", data_needless=True) if needless else link("", f"/train/{key}", "rung") as row:
        row.set(data_testid=f"rung-{key}", data_passed=passed or None)
        with Node("rung-words"):
            Node("", rung.name, tag="h3")
            Node("field-help", needless or rung.summary)
        with Node("rung-score").set_visibility(not needless):
            Node("", "Passed" if passed else f"Pass mark: {rung.pass_mark} of {rung.questions}")
            Node("field-help", f"Best: {score_in_words(best, rung)}" if best else "Not tried yet")
