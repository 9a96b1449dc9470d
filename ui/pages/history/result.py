"""The top of the history: the counts, the plot, and the result split three ways."""

from collections.abc import Sequence
from typing import Any

from nicegui import ui

from engine.game.money import DOLLAR, Cents, dollars
from engine.house.history.report import Point, Totals
from ui.kit.node import Node
from ui.kit.plots import BLUE, GOLD, INK, axis, plot
from ui.words import history as words
from ui.words.numbers import counted, share

_BAND = 1.96  # standard deviations, which hold 19 results in 20
_BAND_NAME = "Luck, 19 times in 20"
_DOLLARS = "v => (v < 0 ? '−$' : '$') + Math.abs(v).toLocaleString('en-US', {minimumFractionDigits: v % 1 ? 2 : 0})"


class Counts(Node):
    def __init__(self) -> None:
        super().__init__("panel figures counts", tag="section", aria_label="Totals")
        self._figures: dict[str, tuple[Node, Node]] = {}
        for name in ("Result", "Accuracy", "Rounds", "Wins", "Pushes", "Blackjacks"):
            with self, Node():
                Node("eyebrow", name)
                self._figures[name] = Node("figure", "", data_testid=f"total-{name.lower()}"), Node("field-help", "")

    def draw(self, totals: Totals) -> None:
        right, rounds = totals.decisions - totals.mistakes, totals.rounds
        shown = {
            "Result": (dollars(totals.net, signed=True), "not counting buy-ins"),
            "Accuracy": (share(right, totals.decisions), f"of {counted(totals.decisions, 'decision')}"),
            "Rounds": (f"{rounds:,}", f"{dollars(totals.bet)} bet"),
            "Wins": (f"{totals.wins:,}", f"{share(totals.wins, rounds)} of rounds"),
            "Pushes": (f"{totals.pushes:,}", f"{share(totals.pushes, rounds)} of rounds"),
            "Blackjacks": (f"{totals.blackjacks:,}", _one_in(totals)),
        }
        for name, (figure, note) in self._figures.items():
            figure.set_text(shown[name][0])
            note.set_text(shown[name][1])
        self._figures["Result"][0].set(data_sign=words.sign(totals.net))


class SkillAndLuck(Node):
    def __init__(self) -> None:
        super().__init__("panel", tag="section")
        self._plot: ui.echart | None = None  # made when it is first drawn, so that the page need not wait for ECharts
        self._parts: dict[str, tuple[Node, Node]] = {}
        with self:
            Node("", "Skill and luck", tag="h2")
            self._trend = Node("lead", "", tag="p")
            with Node("luck"):
                self._room = Node("plot")
                with Node("parts"):
                    for name in ("House edge", "Mistakes", "Luck", "Your result"):
                        with Node("part"):
                            Node("field-name", name)
                            amount = Node("part-amount", "", data_testid=f"part-{name.split()[-1].lower()}")
                            self._parts[name] = amount, Node("field-help", "", tag="p")

    def draw_parts(self, totals: Totals) -> None:
        parts: dict[str, tuple[Cents, str]] = {
            "House edge": (totals.house, words.edge(totals)),
            "Mistakes": (-totals.cost, words.mistakes(totals)),
            "Luck": (totals.luck, words.luck(totals)),
            "Your result": (totals.net, ""),
        }
        for name, (amount, note) in self._parts.items():
            amount.set(data_sign=words.sign(parts[name][0])).set_text(_to_the_cent(parts[name][0]))
            note.set_text(parts[name][1])

    def draw_course(self, course: Sequence[Point], now: float) -> None:
        self._trend.set_text(words.trend(course))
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
        days = dict.fromkeys(words.day(point.at, now).replace("Today", "today") for point in (course[0], course[-1]))
        options["xAxis"]["name"] = f"Rounds, {' to '.join(days)}"
        self._plot.update()


def _one_in(totals: Totals) -> str:
    return f"1 in {counted(max(1, round(totals.rounds / totals.blackjacks)), 'round')}" if totals.blackjacks else ""


def _to_the_cent(amount: Cents) -> str:
    """So that a column of amounts lines up."""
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
