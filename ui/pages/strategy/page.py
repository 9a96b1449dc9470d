"""`/strategy`: the chart for any rules, and the hand calculator."""

from collections.abc import Sequence
from functools import partial
from random import Random

from nicegui import background_tasks, ui

from engine.analysis.strategy.calculator import Setup
from engine.analysis.strategy.chart import Chart, Square, square
from engine.analysis.strategy.examples import dress, example
from engine.game.offers import legal
from engine.game.rules import Rules
from engine.game.table import Prompt, Step
from engine.house.store.purses import PRIVATE
from ui.console.chart_grid import ChartGrid, Legend
from ui.console.rules_form import RulesDialog, edge_of
from ui.felt.frame import Frame
from ui.kit.buttons import button
from ui.kit.dialog import Dialog
from ui.kit.node import Node
from ui.pages.strategy.calculator import Calculator
from ui.pages.strategy.chart import key, mark, open_square
from ui.server.site import Site
from ui.words import results, rulebook
from ui.words.rulebook import edge_words, rules_in_full


def register(site: Site) -> None:
    @ui.page("/strategy")
    def page() -> None:
        StrategyPage(site)


class StrategyPage:
    def __init__(self, site: Site) -> None:
        self._frame = frame = Frame(site, "Basic strategy", "/strategy", ("chart", "strategy"))
        self._house, self._jobs = site.house, site.jobs
        ui.context.client.on_delete(site.house.watch(frame.player, self._hear))
        self._rules = frame.rules
        self._following = True  # the rules of the player's own table
        self._chart: Chart | None = None
        self._deriving = False
        self._dialog: Dialog | None = None
        with frame.main:
            Node(
                "lead",
                "The best play for every hand, worked out for these rules. Press a square for its values.",
                tag="p",
            )
            with Node("panel", tag="section", aria_label="Chart"):
                self._build_chart()
            Node("screen-only", "Hand calculator", tag="h2")
            self._calculator = Calculator(frame, self._rules)
        self._use(self._rules)

    def _build_chart(self) -> None:
        with Node("chart-head"):
            with Node("chart-rules"):
                self._title = Node("", "", tag="h2", data_testid="chart-title")
                self._terms = Node("field-help", "", tag="p", data_testid="chart-rules")
            with Node("row-of screen-only"):
                self._mine = button("My table’s rules", lambda: self._use(self._frame.rules), data_testid="my-rules")
                button("Change rules", self._open_rules, data_testid="rules")
                Node("button", "Print", tag="button", type="button").on("click", js_handler="() => window.print()")
        with Node("in-play screen-only") as self._in_play:
            self._news = Node("", "", role="status", data_testid="in-play")
            self._load = button("Calculate it", self._calculate_mine, "quiet", data_testid="calculate-mine")
            self._load.on("click", js_handler="() => document.getElementById('calculator').scrollIntoView()")
        self._grid = ChartGrid(self._open)
        with self._grid.tables, Node("chart-key"):
            self._legend = Legend()
            self._how = Node("field-help", "", tag="p")

    def _open_rules(self) -> None:
        RulesDialog(self._jobs, self._rules, self._use, "For this page only: your table keeps its rules.")

    def _use(self, rules: Rules) -> None:
        self._rules, self._following, self._chart = rules, rules == self._frame.rules, None
        self._title.set_text(rulebook.rules_name(rules))
        self._terms.set_text(rules_in_full(rules))
        self._grid.set(aria_busy="true")
        self._calculator.load(self._calculator.setup.under(rules))
        self._draw_hand()
        if not self._deriving:
            self._deriving = True
            background_tasks.create(self._derive())

    async def _derive(self) -> None:
        """One chart at a time, however fast the rules change."""
        while not self._chart and not self._grid.is_deleted:
            rules = self._rules
            chart, edge = await self._jobs.chart(rules), await self._jobs.think(edge_of, rules)
            if rules == self._rules and not self._grid.is_deleted:
                self._draw_chart(chart, edge)
        self._deriving = False

    def _draw_chart(self, chart: Chart, edge: float) -> None:
        self._chart = chart
        self._grid.set(aria_busy=None).draw({place: mark(cell) for place, cell in chart.cells.items()})
        self._legend.draw(*key(chart))
        how = "Find your hand down the side and the dealer’s upcard along the top. "
        how += "A soft total counts an ace as 11. A pair that cannot be split goes by its total."
        insurance = " Never take insurance or even money." * self._rules.insurance
        self._how.set_text(f"{how}{insurance} {edge_words(edge)} with perfect play from a fresh shoe.")
        self._draw_hand()

    def _hear(self, _: Sequence[Step]) -> None:
        if self._following and self._frame.rules != self._rules:
            self._use(self._frame.rules)
        self._draw_hand()

    @property
    def _prompt(self) -> Prompt | None:
        return self._house.table(self._frame.player).prompt_for(self._frame.player)

    def _draw_hand(self) -> None:
        """Ring the hand that waits at the player's table."""
        player, prompt = self._frame.player, self._prompt
        place, news = None, "" if self._jobs.ready else results.WARMING_UP
        if prompt and prompt.insurance and self._chart:
            news = "At your table: the dealer shows an ace. Basic strategy declines the offer."
        elif prompt and self._chart:
            table = self._house.table(player)
            offered = legal(table, prompt, self._house.balance(player, PRIVATE))
            place = square(table.decision(prompt.spot, prompt.hand), offered)
            cell = self._chart.cells[place]
            play = f"The chart says {cell.best(offered)}." if self._rules == table.rules else "Its rules differ."
            news = f"At your table: {place.name}. {play}"
        self._grid.point(place)
        self._news.set_text(news)
        self._load.set_visibility(bool(prompt and self._chart))
        self._in_play.set(data_empty=not news or None)
        self._mine.set_visibility(self._rules != self._frame.rules)

    def _open(self, place: Square) -> None:
        if self._chart and (not self._dialog or self._dialog.body.is_deleted):
            self._dialog = open_square(place, self._chart.cells[place], partial(self._calculate, place))

    def _calculate(self, place: Square) -> None:
        hand = example(place)
        upcard, *cards = dress([hand.upcard, *hand.cards], Random(0))
        self._calculator.load(Setup(self._rules, tuple(cards), upcard))

    def _calculate_mine(self) -> None:
        if prompt := self._prompt:
            self._use(self._frame.rules)
            self._calculator.load(Setup.at(self._house.table(self._frame.player), prompt))
