"""The top of the history: the result with its plot, a round to replay, and the result split three ways."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from nicegui import ui

from engine.game.money import DOLLAR, Cents, dollars
from engine.house.history.report import Point, Totals
from engine.house.history.selection import Overview
from ui.kit.elements import bind_attribute, box, heading, link, paragraph, tagged
from ui.kit.plots import BLUE, GOLD, INK, axis, plot
from ui.kit.refreshing import Refreshing
from ui.kit.table import Cell, table
from ui.pages.history.rounds import replay_path
from ui.pages.history.state import HistoryState
from ui.words import history as words
from ui.words.numbers import plural

_BAND = 1.96  # standard deviations, which hold 19 results in 20
_BAND_NAME = "Usual luck"
_DOLLARS = "v => (v < 0 ? '−$' : '$') + Math.abs(v).toLocaleString('en-US', {minimumFractionDigits: v % 1 ? 2 : 0})"


_Words = Callable[[Totals], str]


class ResultPanel(ui.element):
    def __init__(self, shown: HistoryState) -> None:
        super().__init__("section")
        self._shown = shown
        self._plot: ui.echart | None = None  # made when it is first drawn, so that the page need not wait for ECharts
        with self.classes("outcome-of"):
            with box("baize standing", data_cloth="blackjack"):
                self._build_sum()
                self._room = box("plot")
                Refreshing("next-step", shown, "overview", _next_step, _round_to_replay)
            with box("parts"):
                self._build_part("House edge", lambda sums: sums.house, words.edge)
                with self._build_part("Mistakes", lambda sums: -sums.cost, words.mistakes):
                    trend = paragraph("", "lead")
                    trend.bind_text_from(shown, "overview", lambda read: words.trend(read.course if read else ()))
                self._build_part("Luck", lambda sums: sums.luck, words.luck)
            Refreshing("by-bet", shown, "totals", _by_bet)

    def _build_sum(self) -> None:
        with box("standing-sum"):
            heading("", "eyebrow").bind_text_from(self._shown, "selection", words.narrowed_to)
            self._build_amount("figure", "total-result", lambda sums: sums.net, partial(dollars, signed=True))
            with box("counts"):
                self._build_count("rounds", lambda sums: f"{sums.rounds:,}", lambda sums: plural(sums.rounds, "round"))
                self._build_count("wins", lambda sums: f"{sums.wins:,}", lambda _: "won")
                self._build_count("pushes", lambda sums: f"{sums.pushes:,}", lambda _: "pushed")
                self._build_count(
                    "blackjacks", lambda sums: f"{sums.blackjacks:,}", lambda sums: plural(sums.blackjacks, "blackjack")
                )
                accuracy = self._build_count("accuracy", words.accuracy, lambda _: "of choices right")
                accuracy.bind_visibility_from(self._shown, "totals", lambda sums: sums.decisions > 0)

    def _build_count(self, name: str, figure: _Words, of_what: _Words) -> ui.element:
        with box(tag="span") as phrase:
            tagged("b", data_testid=f"total-{name}").bind_text_from(self._shown, "totals", figure)
            tagged("span").bind_text_from(self._shown, "totals", of_what)
        return phrase

    def _build_part(self, name: str, amount: Callable[[Totals], Cents], note: _Words) -> ui.element:
        with box("part") as part:
            ui.label(name).classes("part-name")
            self._build_amount("part-amount", f"part-{name.split()[-1].lower()}", amount, _to_the_cent)
            paragraph("", "lead").bind_text_from(self._shown, "totals", note)
        return part

    def _build_amount(
        self, classes: str, testid: str, amount: Callable[[Totals], Cents], written: Callable[[Cents], str]
    ) -> None:
        label = tagged("div", "", classes, data_testid=testid)
        label.bind_text_from(self._shown, "totals", lambda sums: written(amount(sums)))
        bind_attribute(label, "data_sign", self._shown, "totals", lambda sums: words.sign(amount(sums)))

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


def _round_to_replay(read: Overview | None) -> tuple[str, str]:
    """Return the words and the address of the one thing to do next."""
    if read and (worst := read.costliest):
        return "Replay your costliest mistake", f"{replay_path(worst.table_id, worst.seq)}?at=mistake"
    if read and (best := read.bests.biggest_win):
        return "Replay your biggest win", replay_path(best.table_id, best.seq)
    return ("Play a hand", "/") if read else ("", "")


def _next_step(step: tuple[str, str]) -> None:
    if step[0]:
        link(*step, "button primary", data_testid="next-step")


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
    band |= {"symbol": "none", "silent": True, "color": "#ffffff", "z": 1}
    faint = {"lineStyle": {"color": "#ffffff22"}}
    names = [
        {"name": "Result"},
        {"name": "Deserved"},
        {"name": _BAND_NAME, "icon": "roundRect", "itemStyle": {"opacity": 0.25}},
    ]
    return {
        "legend": {"top": 0, "data": names, "selectedMode": False, "itemWidth": 14, "textStyle": {"color": INK}},
        "grid": {"left": 4, "right": 12, "top": 30, "bottom": 22, "containLabel": True},
        "xAxis": axis(
            max="dataMax",
            minInterval=1,
            nameGap=24,
            nameTextStyle={"color": INK},
            axisLabel={"color": INK},
            axisLine=faint,
            splitLine={"show": False},
            axisPointer={"label": {":formatter": "p => `After round ${p.value.toLocaleString('en-US')}`"}},
        ),
        "yAxis": axis(axisLabel={":formatter": _DOLLARS, "color": INK}, splitLine=faint, splitNumber=4),
        "series": [
            line | {"name": "Result", "color": GOLD, "symbol": "none", "z": 3},
            line | {"name": "Deserved", "color": BLUE, "symbol": "none", "lineStyle": {"type": "dashed"}},
            band | {"name": "Lower edge"},
            band | {"name": _BAND_NAME, "areaStyle": {"opacity": 0.1}},
        ],
    }
