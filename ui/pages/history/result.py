"""The top of the history: the counts, the plot, and the result split three ways."""

from collections.abc import Callable, Sequence
from typing import Any

from nicegui import ui

from engine.game.money import DOLLAR, Cents, dollars
from engine.house.history.report import Point, Totals
from ui.kit.elements import bind_attribute, box, heading, paragraph
from ui.kit.plots import BLUE, GOLD, INK, axis, plot
from ui.kit.refreshing import Refreshing
from ui.kit.table import Cell, table
from ui.pages.history.state import HistoryState
from ui.words import history as words
from ui.words.numbers import counted, share

_BAND = 1.96  # standard deviations, which hold 19 results in 20
_BAND_NAME = "Luck, 19 times in 20"
_DOLLARS = "v => (v < 0 ? '−$' : '$') + Math.abs(v).toLocaleString('en-US', {minimumFractionDigits: v % 1 ? 2 : 0})"


_Words = Callable[[Totals], str]


def counts(shown: HistoryState) -> None:
    """Add the row of figures that sum up the chosen rounds."""

    def figure(name: str, value: _Words, note: _Words) -> ui.element:
        with box():
            ui.label(name).classes("eyebrow")
            node = (
                ui.label()
                .classes("figure")
                .props(f"data-testid=total-{name.lower()}")
                .bind_text_from(shown, "totals", value)
            )
            ui.label().classes("field-help").bind_text_from(shown, "totals", note)
        return node

    with box("panel figures counts", tag="section", aria_label="Totals"):
        result = figure("Result", lambda sums: dollars(sums.net, signed=True), lambda _: "not counting buy-ins")
        bind_attribute(result, "data_sign", shown, "totals", lambda sums: words.sign(sums.net))
        figure("Accuracy", words.accuracy, lambda sums: f"of {counted(sums.decisions, 'decision')}")
        figure("Rounds", lambda sums: f"{sums.rounds:,}", lambda sums: f"{dollars(sums.bet)} bet")
        figure("Wins", lambda sums: f"{sums.wins:,}", lambda sums: f"{share(sums.wins, sums.rounds)} of rounds")
        figure("Pushes", lambda sums: f"{sums.pushes:,}", lambda sums: f"{share(sums.pushes, sums.rounds)} of rounds")
        figure("Blackjacks", lambda sums: f"{sums.blackjacks:,}", words.blackjack_rate)


class SkillAndLuck(ui.element):
    def __init__(self, shown: HistoryState) -> None:
        super().__init__("section")
        self.classes("panel")
        self._shown = shown
        self._plot: ui.echart | None = None  # made when it is first drawn, so that the page need not wait for ECharts
        with self:
            heading("Skill and luck")
            paragraph("", "lead").bind_text_from(
                shown, "overview", lambda read: words.trend(read.course if read else ())
            )
            with box("luck"):
                self._room = box("plot")
                with box("parts"):
                    self._build_part("House edge", lambda sums: sums.house, words.edge)
                    self._build_part("Mistakes", lambda sums: -sums.cost, words.mistakes)
                    self._build_part("Luck", lambda sums: sums.luck, words.luck)
                    self._build_part("Your result", lambda sums: sums.net, lambda _: "")
            Refreshing("by-bet", shown, "totals", _by_bet)

    def _build_part(self, name: str, amount: Callable[[Totals], Cents], note: _Words) -> None:
        with box("part"):
            ui.label(name).classes("field-name")
            node = ui.label().classes("part-amount").props(f"data-testid=part-{name.split()[-1].lower()}")
            node.bind_text_from(self._shown, "totals", lambda sums: _to_the_cent(amount(sums)))
            bind_attribute(node, "data_sign", self._shown, "totals", lambda sums: words.sign(amount(sums)))
            paragraph("", "field-help").bind_text_from(self._shown, "totals", note)

    def draw_course(self, course: Sequence[Point], now: float) -> None:
        running = [Totals(), *(point.so_far for point in course)]
        lines: tuple[list[float], ...] = (
            [each.net for each in running],
            [each.deserved for each in running],
            [each.deserved - _BAND * each.deviation for each in running],
            [2 * _BAND * each.deviation for each in running],
        )
        with self._room:
            self._plot = self._plot or plot("Your result, round by round, beside what your play deserved", _options())
        options = self._plot.options
        for series, line in zip(options["series"], lines, strict=True):
            series["data"] = [[each.rounds, round(cents) / DOLLAR] for each, cents in zip(running, line, strict=True)]
        days = dict.fromkeys(words.day(point.at, now) for point in (course[0], course[-1]))
        options["xAxis"]["name"] = f"Rounds, {' to '.join(days)}"
        self._plot.update()


def _by_bet(totals: Totals) -> None:
    """Add a table that splits each part of the result between the main bets and the side bets, if there are any."""
    if not totals.side_bet:
        return
    main, side = totals.main, totals.side
    rows = {
        "House edge": (main.house, side.house),
        "Mistakes": (main.mistakes, side.mistakes),
        "Luck": (main.luck, side.luck),
        "Result": (main.net, side.net),
    }
    headings = ["", f"Main bets\n{dollars(main.bet)} bet", f"Side bets\n{dollars(side.bet)} bet"]
    cells: list[list[Cell]] = [
        [name, *((_to_the_cent(each), {"data-sign": words.sign(each)}) for each in row)] for name, row in rows.items()
    ]
    table(headings, cells, data_testid="by-bet")


def _to_the_cent(amount: Cents) -> str:
    """Write an amount with its cents, so that a column of them lines up."""
    return dollars(amount, signed=True) + ("" if amount % DOLLAR else ".00")


def _options() -> dict[str, Any]:
    line = {"type": "line", "showSymbol": False, "data": [], "tooltip": {":valueFormatter": _DOLLARS}}
    band = line | {"stack": "band", "stackStrategy": "all", "lineStyle": {"width": 0}, "tooltip": {"show": False}}
    band |= {"symbol": "none", "silent": True, "color": "#2c4556", "z": 1}
    names = [{"name": "Result"}, {"name": "Deserved"}, {"name": _BAND_NAME, "icon": "roundRect"}]
    return {
        "legend": {"top": 0, "data": names, "selectedMode": False, "itemWidth": 18, "textStyle": {"color": INK}},
        "xAxis": axis(
            max="dataMax",
            minInterval=1,
            splitLine={"show": False},
            axisPointer={"label": {":formatter": "p => `After round ${p.value.toLocaleString('en-US')}`"}},
        ),
        "yAxis": axis(axisLabel={":formatter": _DOLLARS}),
        "series": [
            line | {"name": "Result", "color": GOLD, "symbol": "none", "z": 3},
            line | {"name": "Deserved", "color": BLUE, "symbol": "none", "lineStyle": {"type": "dashed"}},
            band | {"name": "Lower edge"},
            band | {"name": _BAND_NAME, "areaStyle": {"opacity": 0.55}},
        ],
    }
