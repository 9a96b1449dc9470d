"""`/train/ready`: starting a readiness test, the latest report, and progress over time. Style: `ready`."""

from collections.abc import Callable
from functools import partial

from nicegui import binding, ui

from engine.analysis.counting.systems import why_uncounted
from engine.game.money import Cents, dollars
from engine.game.refusal import Refused
from engine.house.counting.attempts import ReadinessAttempt, lengths, unfit
from engine.house.counting.in_force import Adopted
from engine.house.counting.reports import FEWEST_ROUNDS
from engine.house.readiness.readiness import Readiness, ReadinessTests
from engine.house.workers.latest import Latest
from ui.console.ramp import ramp_tiles
from ui.kit.buttons import button
from ui.kit.elements import box, heading, link, paragraph
from ui.kit.following import follow
from ui.kit.forms import Problem, SelectField
from ui.kit.refreshing import Refreshing
from ui.pages.train.report import past_tests, report_panel
from ui.site.frame import Frame
from ui.site.site import Site
from ui.words import counting as words
from ui.words import rulebook
from ui.words.numbers import counted

_ABOUT = (
    "This test is for card counters. It is a few shoes at your own table, as a casino deals them: no coach, no count, "
    "no totals, and a dealer’s pace. Now and then you are asked for the running count. Every bet and play is marked "
    "against your plan."
)


@binding.bindable_dataclass
class ReadyState:
    readiness: Readiness
    numbers: tuple[int, ...] = ()  # of the reports
    number: int | None = None  # of the one on show
    news: str = ""
    problem: str = ""


class ReadyPage:
    def __init__(self, site: Site) -> None:
        frame = Frame(site, "Are you ready to count?", "/train", ("count", "ready"))
        self._tests = ReadinessTests(site.house, site.jobs, site.historian, frame.player)
        self._table = "/?speed=instant" if frame.speed_asked and frame.speed == "instant" else "/"
        self._now, self._reports = site.house.now, self._tests.reports()
        self._shown = shown = ReadyState(self._tests.readiness())
        self._marking = Latest(ReadinessTests.mark, lambda _: self._read(), self._fail)
        self._adopting = Latest(ReadinessTests.take_starter_plan, lambda _: self._read(), self._fail)
        with frame.main:
            paragraph(_ABOUT, "lead")
            link("Not a counter? Take the course’s test", "/learn/test", "button quiet not-counting")
            Refreshing("latest", shown, "number", self._build_report)
            with box("panel", tag="section", data_testid="next-test"):
                Refreshing("next-test", shown, "readiness", self._build_next)
                ui.label().classes("field-help").props("role=status").bind_text_from(shown, "news")
                Problem().bind_text_from(shown, "problem")
            Refreshing("latest", shown, "numbers", self._build_progress)
        for work in (self._marking, self._adopting):
            ui.context.client.on_delete(work.cancel)
        self._read()
        follow(self._tests.readiness, self._read)

    def _read(self) -> None:
        """Bring the page up to date, and have a test that has ended marked."""
        shown, self._reports = self._shown, self._tests.reports()
        shown.readiness, shown.news, shown.problem = self._tests.readiness(), "", ""
        if shown.numbers != tuple(self._reports) or shown.number is None:
            shown.numbers, shown.number = tuple(self._reports), max(self._reports, default=None)
        if (attempt := shown.readiness.attempt) and attempt.last is not None:
            shown.number, shown.news = None, "Marking it…"
            self._marking.ask(self._tests)

    def _fail(self, problem: str) -> None:
        self._shown.news, self._shown.problem = "", problem

    def _attempt(self, request: Callable[[], object]) -> None:
        try:
            request()
        except Refused as refusal:
            self._read()
            self._fail(str(refusal))
        else:
            self._read()

    def _build_report(self, number: int | None) -> None:
        if number is not None:
            report_panel(number, self._reports[number], self._now())

    def _build_progress(self, numbers: tuple[int, ...]) -> None:
        if len(numbers) > 1:
            past_tests(self._reports, self._now(), self._choose)

    def _choose(self, number: int) -> None:
        self._shown.number = number
        ui.run_javascript("scrollTo(0, 0)")

    def _build_next(self, readiness: Readiness) -> None:
        adopted, attempt, balance, rules = readiness
        if attempt:
            self._build_attempt(attempt)
        elif adopted and not unfit(adopted):
            self._build_start(adopted, balance)
        elif not rules.countable:
            heading("First, a blackjack table")
            paragraph(f"{why_uncounted(rules)} Change tables, or take a blackjack plan there from the lab.")
            with ui.row():
                link("Go to your table", self._table, "button primary")
                link("Open the lab", "/lab", "button")
        else:
            heading("First, a plan")
            paragraph(f"{unfit(adopted)} Design one in the lab and take it to the table, or start from ours.")
            with ui.row():
                button("Use a starter plan", self._take_starter, "primary", data_testid="starter-plan")
                link("Open the lab", "/lab", "button")

    def _build_attempt(self, attempt: ReadinessAttempt) -> None:
        if attempt.last is not None:
            heading("Your test is over")
            retry = button("Try again", self._read)
            retry.bind_visibility_from(self._shown, "problem", bool)
            return
        heading(f"A test is under way: {words.progress(attempt)}")
        with ui.row():
            link("Back to the table", self._table, "button primary", data_testid="resume-test")
            button("Stop and mark it", partial(self._attempt, self._tests.stop), data_testid="stop-test")

    def _build_start(self, adopted: Adopted, balance: Cents) -> None:
        plan, (_, usual, _) = adopted.plan, lengths(adopted.plan.rules)
        heading(f"Take the test with {words.plan_name(adopted)}")
        ramp_tiles(plan)
        least = f"If the shoes hold fewer than {FEWEST_ROUNDS} rounds, more are dealt."
        paragraph(f"Rules: {rulebook.summary(plan.rules)}. {least}", "field-help")
        with ui.row():
            paragraph(f"You play with your own chips, {dollars(balance)}.")
            if balance < plan.bankroll:
                buy_in = partial(self._attempt, self._tests.buy_in)
                button(f"Buy in for the plan’s {dollars(plan.bankroll)}", buy_in, data_testid="plan-buy-in")
        with ui.row():
            options = {shoes: counted(shoes, "shoe") for shoes in lengths(plan.rules)}
            length = SelectField("Length", options, usual, data_testid="test-length")
            start = partial(self._attempt, lambda: self._start(length.value))
            button("Start the test", start, "primary", data_testid="start-test")

    def _start(self, shoes: int) -> None:
        self._tests.start(shoes)
        ui.navigate.to(self._table)

    def _take_starter(self) -> None:
        self._shown.news, self._shown.problem = "Working out the deviations for your rules…", ""
        self._adopting.ask(self._tests)
