"""`/strategy`: the chart for any rules, and the hand calculator."""

import json
from collections.abc import Sequence
from functools import partial

from nicegui import binding, ui

from engine.analysis.strategy.answers import CalculatorQuestion, illustrate
from engine.analysis.strategy.chart import Square
from engine.analysis.strategy.thumbs import has_thumbs
from engine.game.refusal import Refused
from engine.game.rules import Rules
from engine.game.table import Step
from engine.house.counting.in_force import plan_in_force
from engine.house.training.course.learner import thumbs_for
from engine.house.training.study import Charted, InPlay, charted, in_play
from ui.console.chart_grid import Legend
from ui.console.paged_chart import PagedChart
from ui.console.rules_form import RulesDialog
from ui.kit.buttons import button
from ui.kit.dialog import Dialog
from ui.kit.elements import bind_attribute, box, heading, paragraph
from ui.kit.following import while_open
from ui.kit.forms import Problem
from ui.pages.strategy.calculator import Calculator
from ui.pages.strategy.chart import how_to_read, open_square
from ui.pages.strategy.picture import picture
from ui.pages.strategy.plan_indices import PlanIndices
from ui.site import rules_address
from ui.site.frame import Frame
from ui.site.page_work import PageWork
from ui.site.site import Site
from ui.words import results, rulebook
from ui.words.charts import parts_of


def register(site: Site) -> None:
    @ui.page("/strategy")
    def page() -> None:
        StrategyPage(site)


@binding.bindable_dataclass
class ChartState:
    rules: Rules
    own_rules: bool = True  # they are those of the player's table, and change when those do
    charted: Charted | None = None  # None until the chart for these rules has been derived
    working: bool = False
    failed: bool = False  # to derive the chart
    hand: InPlay | None = None
    news: str = ""
    problem: str = ""


class StrategyPage:
    def __init__(self, site: Site) -> None:
        self._frame = frame = Frame(site, "Basic strategy", "/strategy", ("chart", "learn", "strategy"))
        self._house, self._jobs, self._client = site.house, site.jobs, ui.context.client
        self._shown = ChartState(frame.rules)
        self._dialog: Dialog | None = None
        self._charting = PageWork(partial(charted, site.jobs), self._show_chart, self._fail)
        bind_attribute(frame.main, "data_in_play", self._shown, "news", lambda news: bool(news) or None)
        with frame.main.classes("strategy"):
            with box("strategy-card", tag="section", aria_label="Chart"):
                self._build_heading()
                self._build_chart()
            heading("Work out any hand", "screen-only")
            self._calculator = Calculator(frame, frame.rules)
        self._illustrating = PageWork(self._illustrate, self._calculator.load, self._fail)
        self._picturing = PageWork(self._draw_picture, self._send_picture, self._fail)
        while_open(site.house.subscribe(frame.player, self._hear))
        frame.on_preferences.subscribe(self._show_hand)
        try:
            self._use(rules_address.read(self._client.request.query_params) or frame.rules)
        except Refused as refusal:
            self._use(frame.rules)
            self._shown.problem = f"These are your table’s rules, because those in the address are wrong. {refusal}"

    def _build_heading(self) -> None:
        shown = self._shown
        with box("chart-head"):
            heading(data_testid="chart-title").bind_text_from(shown, "rules", _title)
            with ui.row().classes("screen-only"):
                button("Rules", self._open_rules, data_testid="rules", title="See the chart for other rules")
                button("Print", classes="printer").on("click", js_handler="() => window.print()")
                save = button("Save picture", self._save_picture, "primary", data_testid="save-picture")
                save.bind_enabled_from(shown, "charted", bool)
        Problem("screen-only").bind_text_from(shown, "problem")
        with ui.row().classes("screen-only").bind_visibility_from(shown, "failed"):
            button("Try again", lambda: self._use(shown.rules))
        with bind_attribute(box("in-play screen-only"), "data_empty", shown, "news", lambda news: not news or None):
            ui.label().props("role=status data-testid=in-play").bind_text_from(shown, "news")
            load = button("Calculate it", self._calculate_mine, "quiet", data_testid="calculate-mine")
            load.on("click", js_handler="() => document.getElementById('calculator').scrollIntoView()")
            load.bind_visibility_from(shown, "hand", bool)

    def _build_chart(self) -> None:
        above = box("above-chart")
        self._grid = PagedChart(self._open, folding=True)
        bind_attribute(self._grid, "aria_busy", self._shown, "working", lambda busy: "true" if busy else None)
        with self._grid.tables, box("chart-key"):
            self._legend = Legend()
            paragraph("", "chart-note").bind_text_from(self._shown, "charted", how_to_read)
            paragraph("Press a square to see what each move is worth.", "chart-note screen-only")
        with box("chart-rules"):
            terms = paragraph("", "field-help", data_testid="chart-rules")
            terms.bind_text_from(self._shown, "rules", lambda rules: rulebook.opening(rulebook.rules_in_full(rules)))
            mine = button("My table’s rules", lambda: self._choose(self._frame.rules), data_testid="my-rules")
            mine.classes("screen-only").bind_visibility_from(self._shown, "own_rules", value=False)
        with above:
            self._indices = PlanIndices(self._frame, self._grid, self._legend)

    def _save_picture(self) -> None:
        if found := self._shown.charted:
            self._picturing.ask(found)

    async def _draw_picture(self, found: Charted) -> tuple[str, str]:
        """Return the picture of a chart, and the name of its file."""
        thumbs = await thumbs_for(self._jobs, found.rules) if has_thumbs(found.rules) else None
        return picture(found.rules, found.chart, thumbs), f"Upcard chart - {rulebook.rules_name(found.rules)}.png"

    def _send_picture(self, drawn: tuple[str, str]) -> None:
        self._client.run_javascript(f"upcard.savePicture(...{json.dumps(drawn)})")

    def _open_rules(self) -> None:
        RulesDialog(self._jobs, self._shown.rules, self._choose, "For this page only: your table keeps its rules.")

    def _choose(self, rules: Rules) -> None:
        """Show the chart for rules that the player has chosen, and keep them in the address."""
        self._use(rules)
        with self._client:
            ui.navigate.history.replace("strategy" if self._shown.own_rules else f"?{rules_address.written(rules)}")

    def _use(self, rules: Rules) -> None:
        shown = self._shown
        shown.rules, shown.own_rules = rules, rules == self._frame.rules
        shown.charted, shown.working, shown.failed, shown.problem = None, True, False, ""
        self._illustrating.cancel()
        self._indices.show(None, None)
        self._grid.show_parts(parts_of(rules))
        self._calculator.use_rules(rules)
        self._charting.ask(rules)
        self._show_hand()

    def _show_chart(self, found: Charted) -> None:
        self._shown.charted, self._shown.working = found, False
        self._show_hand()

    def _fail(self, problem: str) -> None:
        self._shown.problem, self._shown.working = problem, False
        if not self._shown.charted:
            self._shown.failed = True
            self._grid.draw({})
            self._legend.draw()
        self._show_hand()

    def _hear(self, _: Sequence[Step]) -> None:
        if self._shown.own_rules and self._frame.rules != self._shown.rules:
            self._use(self._frame.rules)
        self._show_hand()

    def _show_hand(self) -> None:
        """Draw the chart, ring the hand that waits at the player's table, and say what the chart makes of it."""
        shown = self._shown
        adopted = plan_in_force(self._house.database, self._frame.player)
        self._indices.show(shown.charted, adopted.plan if adopted else None)
        shown.hand = in_play(self._house, self._frame.player) if shown.charted else None
        self._grid.point(shown.hand.square if shown.hand else None)
        if shown.hand and shown.charted:
            shown.news = f"At your table: {_about(shown.hand, shown.charted)}"
        else:
            shown.news = results.WARMING_UP if shown.working and not self._jobs.ready else ""

    def _open(self, place: Square) -> None:
        if (found := self._shown.charted) and (not self._dialog or self._dialog.body.is_deleted):
            calculate = partial(self._illustrating.ask, (found, place))
            self._dialog = open_square(place, found.chart.cells[place], calculate)
            with self._dialog.body:
                paragraph(self._indices.instruction(place), "plan-indices")

    async def _illustrate(self, asked: tuple[Charted, Square]) -> CalculatorQuestion:
        found, place = asked
        return await self._jobs.run_short(illustrate, found.rules, found.chart, place)

    def _calculate_mine(self) -> None:
        if hand := self._shown.hand:
            self._choose(hand.setup.rules)
            self._calculator.load(CalculatorQuestion(hand.setup))


def _title(rules: Rules) -> str:
    return f"{rulebook.rules_name(rules)} chart"


def _about(hand: InPlay, found: Charted) -> str:
    if not hand.square:
        return "the dealer shows an ace. Basic strategy declines the offer."
    if hand.position.rules != found.rules:
        return f"{hand.square.name}. Its rules differ."
    move = results.action_name(hand.position.by_chart(found.chart), doubled=hand.position.decision.doubles > 0)
    return f"{hand.square.name}. The chart says {move.lower()}."
