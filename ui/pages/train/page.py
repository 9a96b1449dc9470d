"""`/train`: progress on the chart and on the counting ladder, and under it a page for each drill."""

from nicegui import binding, ui

from engine.analysis.counting.ladder import RUNGS, Rung
from engine.analysis.strategy.chart import Section, Square
from engine.analysis.strategy.examples import hands_on
from engine.game.cards import TEN
from engine.game.rules import Rules
from engine.house.training.repetition import Level, Mastery
from engine.house.training.scores import Score
from engine.house.training.trainer import Trainer
from ui.console.chart_grid import SECTIONS, SHOWN_ROWS, ChartGrid, Legend, Mark
from ui.console.counting import card_values, counting_settings
from ui.kit.buttons import button
from ui.kit.elements import bind_attribute, box, heading, link, paragraph, set_attributes, set_vars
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
from ui.words import results, rulebook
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


def _rows(rules: Rules) -> dict[Section, tuple[int, ...]]:
    """Return the chart's rows that a hand can be dealt on."""
    rows = {
        section: tuple(row for row in numbers if hands_on(rules, Square(section, row, TEN)))
        for section, numbers in SHOWN_ROWS.items()
    }
    return {section: numbers for section, numbers in rows.items() if numbers}


@binding.bindable_dataclass
class ChartProgress:
    """How far the player is with the chart, as the page shows it."""

    rules: Rules
    version: object  # of all that the page shows
    news: str
    problem: str = ""
    known: str = "–"
    to_review: str = "–"
    working: bool = True


class TrainPage:
    def __init__(self, site: Site) -> None:
        self._frame = frame = Frame(site, "Train", "/train", ("chart", "count", "train"))
        self._trainer = trainer = Trainer(site.house, site.jobs, site.historian, frame.player)
        self._progress = progress = ChartProgress(
            frame.rules, trainer.version(), "" if site.jobs.ready else results.WARMING_UP
        )
        with frame.main:
            paragraph("Learn the chart first, then learn to count. Nothing here touches your chips.", "lead")
            with box("courses"):
                with box("panel", tag="section"):
                    self._build_strategy()
                with box("panel", tag="section"):
                    heading("The counting ladder")
                    Refreshing("ladder", progress, "version", self._build_ladder, tag="ol", data_testid="ladder")
                    link("Are you ready? Take the test", "/train/ready", "button", data_testid="readiness")
            with box("panel mastery", tag="section"):
                heading("What you know of the chart")
                Refreshing("", progress, "rules", self._build_grid)
            with box("panel system", tag="section"):
                with box():
                    heading("Your count")
                    planned = paragraph(_PLANNED, "field-help", data_testid="planned")
                    planned.bind_visibility_from(progress, "version", lambda _: trainer.counting()[0].planned)
                    counting_settings(frame)
                Refreshing("system-values", progress, "version", self._build_values)
        self._reading = PageWork(Trainer.mastery, self._show_mastery, self._fail)
        self._reading.ask(trainer)
        frame.on_preferences.subscribe(self._refresh)
        follow(trainer.version, self._refresh)

    def _refresh(self) -> None:
        self._progress.rules, self._progress.version = self._frame.rules, self._trainer.version()
        self._reading.ask(self._trainer)

    def _build_grid(self, rules: Rules) -> None:
        self._grid = ChartGrid(rows=_rows(rules))
        bind_attribute(self._grid, "aria_busy", self._progress, "working", lambda busy: "true" if busy else None)
        with self._grid.tables:
            Legend(*MARKS.values(), Mark(words="Not asked yet"))

    def _build_strategy(self) -> None:
        heading("The strategy drill")
        about = "One decision at a time, for your table’s rules. What you miss, here or at the table, comes back."
        paragraph(about, "lead")
        with box("tallies"):
            _figure("Known", "known").bind_text_from(self._progress, "known")
            _figure("To review", "due").bind_text_from(self._progress, "to_review")
            _figure("Best streak", "best-streak").bind_text_from(
                self._progress, "version", lambda _: str(self._trainer.best_streak)
            )
        self._meter = box("meter", aria_hidden="true")
        ui.label().classes("field-help").props("role=status").bind_text_from(self._progress, "news")
        Problem().bind_text_from(self._progress, "problem")
        button("Try again", ui.navigate.reload).bind_visibility_from(self._progress, "problem", bool)
        link("Start the drill", "/train/strategy", "button primary start", data_testid="drill")
        Refreshing("sections", self._progress, "rules", _section_links)

    def _show_mastery(self, mastery: Mastery) -> None:
        progress = self._progress
        progress.known, progress.to_review = f"{mastery.count('known')} / {mastery.squares}", str(mastery.to_review)
        progress.problem = ""
        progress.news, progress.working = f"Rules: {rulebook.summary(progress.rules)}", False
        self._grid.draw({place: MARKS[level] for place, level in mastery.levels.items()})
        set_vars(self._meter, **{level: f"{mastery.count(level) / mastery.squares:.1%}" for level in MARKS})

    def _fail(self, problem: str) -> None:
        self._progress.news, self._progress.problem, self._progress.working = "", problem, False

    def _build_ladder(self, _: object) -> None:
        system = self._trainer.counting()[0].system
        for key, best in self._trainer.best_runs().items():
            _rung(key, RUNGS[key], best, "" if RUNGS[key].suits(system) else f"{system.name} has no true count.")

    def _build_values(self, _: object) -> None:
        system = self._trainer.counting()[0].system
        card_values(self._frame.deck, system)
        paragraph(f"{system.name}. {SYSTEM_DESCRIPTIONS[system.key]}", "field-help")


def _section_links(rules: Rules) -> None:
    for section in _rows(rules):
        link(SECTIONS[section], f"/train/strategy?only={section}", "button", data_testid=f"drill-{section}")


def _figure(name: str, testid: str) -> ui.label:
    with box():
        ui.label(name).classes("eyebrow")
        return ui.label().classes("figure").props(f"data-testid={testid}")


def _rung(key: str, rung: Rung, best: Score | None, needless: str) -> None:
    """Add a rung to the ladder. One that the player's system has no use for says why, in `needless`."""
    passed = best is not None and rung.passed_by(best.correct)
    with (
        box(tag="li"),
        ui.label().classes("rung").props("data-needless") if needless else link("", f"/train/{key}", "rung") as row,
    ):
        set_attributes(row, data_testid=f"rung-{key}", data_passed=passed or None)
        ui.label("✓" if passed else str(list(RUNGS).index(key) + 1)).classes("rung-number").props("aria-hidden=true")
        with box("rung-words"):
            heading(rung.name, level=3)
            ui.label(needless or rung.summary).classes("field-help")
        with box("rung-score").set_visibility(not needless):
            ui.label("Passed" if passed else f"Pass mark: {rung.pass_mark} of {rung.questions}")
            ui.label(f"Best: {score_in_words(best, rung)}" if best else "Not tried yet").classes("field-help")
