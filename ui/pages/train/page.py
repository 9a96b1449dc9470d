"""`/train`: progress on the chart and on the counting ladder, and under it a page for each drill."""

from functools import partial

from nicegui import binding, ui

from engine.analysis.counting.ladder import RUNGS
from engine.analysis.counting.systems import System, why_uncounted
from engine.analysis.strategy.chart import Square, columns_of, rows_of
from engine.analysis.strategy.examples import hands_on
from engine.game.cards import Card
from engine.game.rules import Rules
from engine.house.training.repetition import Level, Mastery
from engine.house.training.trainer import Trainer
from ui.console.chart_grid import Legend, Mark
from ui.console.counting import card_values, counting_settings
from ui.console.paged_chart import PagedChart
from ui.felt.hand import Fan
from ui.kit.buttons import button
from ui.kit.elements import box, heading, link, paragraph, tagged
from ui.kit.following import follow
from ui.kit.forms import Problem
from ui.kit.refreshing import Refreshing
from ui.pages.train.lessons import score_in_words
from ui.pages.train.ready import ReadyPage
from ui.pages.train.rung import RungPage
from ui.pages.train.strategy import StrategyDrillPage
from ui.site.frame import Frame
from ui.site.page_work import PageWork
from ui.site.site import Site
from ui.words import rulebook
from ui.words.charts import SECTIONS, Rows, parts_of
from ui.words.counting import SYSTEM_DESCRIPTIONS

_PLANNED = "While a plan is in force at your table, the ladder drills its system and its indices."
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
        StrategyDrillPage(site, next((section for section in drillable if section == only.strip().lower()), None))

    @ui.page("/train/ready")
    def ready() -> None:
        ReadyPage(site)

    for key in RUNGS:
        _register_rung(site, key)


def _register_rung(site: Site, key: str) -> None:
    @ui.page(f"/train/{key}")
    def page() -> None:
        RungPage(site, key)


def _rows(rules: Rules) -> Rows:
    """Return the chart's rows that a hand can be dealt on."""
    column = columns_of(rules)[0]
    rows = {
        section: tuple(row for row in numbers if hands_on(rules, Square(section, row, column)))
        for section, numbers in rows_of(rules).items()
    }
    return {section: numbers for section, numbers in rows.items() if numbers}


@binding.bindable_dataclass
class ChartProgress:
    """How far the player is with the chart, as the page shows it."""

    rules: Rules
    version: object  # of all that the page shows
    mastery: Mastery | None = None  # None until a square has been asked
    problem: str = ""


class TrainPage:
    def __init__(self, site: Site) -> None:
        self._frame = frame = Frame(site, "Drills", "/train", ("chart", "count", "course", "learn", "train"))
        self._trainer = trainer = Trainer(site.house, site.jobs, site.historian, frame.player)
        self._progress = progress = ChartProgress(frame.rules, trainer.version())
        self._grid: PagedChart | None = None  # four hundred elements, so built only once it has something to show
        with frame.main.classes("learn"):
            with box("drills", tag="section"):
                self._build_strategy()
            with box("chapters", tag="section"):
                self._build_counting()
            with box("mastery", tag="section").bind_visibility_from(progress, "mastery", bool) as self._mastery:
                heading("What you know of the chart")
        self._reading = PageWork(Trainer.mastery, self._show_mastery, partial(setattr, progress, "problem"))
        self._reading.ask(trainer)
        frame.on_preferences.subscribe(self._refresh)
        follow(trainer.version, self._refresh)

    def _refresh(self) -> None:
        self._progress.rules, self._progress.version = self._frame.rules, self._trainer.version()
        self._reading.ask(self._trainer)

    def _build_strategy(self) -> None:
        progress = self._progress
        with box("cloth-panel hero"):
            Fan(self._frame.deck).set(aria_hidden="true").lay([Card("As"), Card("7h")])
            heading("Learn the whole chart")
            paragraph().bind_text_from(progress, "rules", _about)
            Refreshing("so-far", progress, "mastery", self._build_so_far)
            link("Start the drill", "/train/strategy", "button primary wide", data_testid="drill")
        Problem().bind_text_from(progress, "problem")
        button("Try again", ui.navigate.reload).bind_visibility_from(progress, "problem", bool)
        Refreshing("sections", progress, "rules", _section_links, role="group", aria_label="Drill one section")

    def _build_so_far(self, mastery: Mastery | None) -> None:
        """Add the figures that a player has earned. One that is still nothing is left out."""
        if not mastery:
            return
        figures = {
            "known": (mastery.count("known"), f"of {mastery.squares} known"),
            "due": (mastery.to_review, "to review"),
            "best-streak": (self._trainer.best_streak, "best streak"),
        }
        for testid, (number, name) in figures.items():
            if number:
                with box():
                    tagged("b", str(number), data_testid=testid)
                    tagged("span", name)

    def _show_mastery(self, mastery: Mastery) -> None:
        progress = self._progress
        progress.mastery, progress.problem = mastery if mastery.levels else None, ""
        if not mastery.levels:
            return
        if not self._grid:
            with self._mastery, box("cloth-panel"):
                self._grid = PagedChart()
                with self._grid.tables:
                    Legend(*MARKS.values(), Mark(words="Not asked yet"))
        self._grid.show_parts(parts_of(progress.rules, _rows(progress.rules)))
        self._grid.draw({place: MARKS[level] for place, level in mastery.levels.items()})

    def _build_counting(self) -> None:
        progress, trainer = self._progress, self._trainer
        heading("Then count cards")
        paragraph("", "aside", data_testid="about-counting").bind_text_from(progress, "rules", _about_counting)
        Refreshing("trail ladder", progress, "version", self._build_ladder, tag="ol", data_testid="ladder")
        planned = paragraph(_PLANNED, "aside", data_testid="planned")
        planned.bind_visibility_from(progress, "version", lambda _: trainer.counting()[0].planned)
        count = ui.expansion().props("data-testid=your-count")
        with count.bind_text_from(progress, "version", lambda _: f"Your count: {self._system.name}"):
            Refreshing("system-values", progress, "version", self._build_values)
            counting_settings(self._frame)

    @property
    def _system(self) -> System:
        return self._trainer.counting()[0].system

    def _build_ladder(self, _: object) -> None:
        system = self._system
        for number, (key, best) in enumerate(self._trainer.best_runs().items(), 1):
            rung, passed = RUNGS[key], best is not None and RUNGS[key].passed_by(best.correct)
            if not rung.suits(system):
                _step(box(data_testid=f"rung-{key}"), "", rung.name, f"{system.name} has no true count.")
                continue
            row = link("", f"/train/{key}", data_testid=f"rung-{key}", data_standing="done" if passed else None)
            note = f"{'Passed. ' if passed else ''}Best: {score_in_words(best, rung)}" if best else rung.summary
            _step(row, "✓" if passed else str(number), rung.name, note)
        row = link("", "/train/ready", data_testid="readiness")
        _step(row, "", "Are you ready to count?", "For card counters: whole shoes, as a casino deals them.")

    def _build_values(self, _: object) -> None:
        card_values(self._frame.deck, self._system)
        paragraph(SYSTEM_DESCRIPTIONS[self._system.key], "field-help")


def _about(rules: Rules) -> str:
    return f"One hand at a time, for {rulebook.rules_name(rules)}. What you miss, here or at the table, comes back."


def _about_counting(rules: Rules) -> str:
    if uncounted := why_uncounted(rules):
        return f"{uncounted} These drills use Classic."
    return "A count tells you when the cards that are left favour you. Learn it one step at a time."


def _section_links(rules: Rules) -> None:
    for section in _rows(rules):
        link(SECTIONS[section], f"/train/strategy?only={section}", "button", data_testid=f"drill-{section}")


def _step(row: ui.element, mark: str, name: str, note: str) -> None:
    """Fill a row of the ladder, and make it an item of the list."""
    with row.move(box(tag="li")):
        tagged("span", mark, "trail-mark", aria_hidden="true")
        with box():
            ui.label(name)
            ui.label(note).classes("aside")
