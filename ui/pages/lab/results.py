"""The lab's results: a column of figures for each set-up, and the plots."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from engine.analysis.counting.systems import signed
from engine.analysis.simulator.outlook import PATH_ROUNDS, PATH_STRIDE, PERCENTILES
from engine.game.money import DOLLAR
from engine.house.workers.lab import Report
from ui.kit.node import Node
from ui.kit.plots import BLUE, GOLD, INK, MUTED, axis, plot
from ui.pages.lab.figures import FIGURES, description

COLOURS = {"A": GOLD, "B": BLUE}
_RAREST = 0.002  # the share of rounds below which a count is left off the plots
_VAGUEST = 0.01  # the margin of error past which an advantage is left off
_SAMPLE_PATHS = 8
_DOLLARS = "v => '$' + Math.round(v).toLocaleString('en-US')"
_PERCENT = "v => v == null ? '–' : String(v).replace('-', '−') + '%'"

Reports = Mapping[str, Report]


class FigureTable(Node):
    def __init__(self) -> None:
        super().__init__("data lab-figures", tag="table")
        self._columns: dict[str, list[Node]] = {name: [] for name in COLOURS}
        self._values: dict[tuple[str, str], tuple[Node, Node]] = {}
        with self:
            with Node(tag="thead") as self._head, Node(tag="tr"):
                with Node(tag="th", scope="col"):
                    Node("unseen", "Figure", tag="span")
                for name, column in self._columns.items():
                    with Node("number", tag="th", scope="col") as heading:
                        Node("set-up", name, tag="span", data_name=name)
                    column.append(heading)
            with Node(tag="tbody"):
                for key in FIGURES:
                    self._row(key)

    def _row(self, key: str) -> None:
        with Node(tag="tr"):
            with Node(tag="th", scope="row"):
                Node("field-name", FIGURES[key].name)
                Node("field-help", FIGURES[key].meaning)
            for name, column in self._columns.items():
                with Node("number", tag="td", data_name=name) as cell:
                    self._values[name, key] = Node("figure", "–", data_testid=f"{key}-{name}"), Node("field-help", "")
                column.append(cell)

    def draw(self, reports: Reports, *, comparing: bool) -> None:
        self._head.set_visibility(comparing)
        for node in self._columns["B"]:
            node.set_visibility(comparing)
        self.set(data_comparing=comparing or None)
        for (name, key), (value, note) in self._values.items():
            figure, line = FIGURES[key].written(reports[name].outlook) if name in reports else ("–", "")
            value.set_text(figure)
            note.set_text(line)


class Descriptions(Node):
    def __init__(self) -> None:
        super().__init__("lab-set-ups")
        self._lines: dict[str, tuple[Node, Node, Node]] = {}
        for name in COLOURS:
            with self, Node("lab-set-up") as line:
                badge = Node("set-up", name, tag="span", data_name=name)
                self._lines[name] = line, badge, Node("field-help", "", tag="p", data_testid=f"set-up-{name}")

    def draw(self, reports: Reports, *, comparing: bool) -> None:
        self.set_visibility(bool(reports))
        for name, (line, badge, words) in self._lines.items():
            line.set_visibility(name in reports)
            badge.set_visibility(comparing)
            if name in reports:
                other = next((report for key, report in reports.items() if key != name), reports[name])
                words.set_text(description(reports[name], other.setup.plan.rules))


class Plots(Node):
    def __init__(self) -> None:
        super().__init__("lab-plots", data_testid="plots")
        with self:
            with Node("panel") as self._advantage_panel:
                _heading("Advantage by count", "Your edge on a bet at each count, where it is known to within 1%.")
                self._advantage = plot("Advantage by count. The download lists the figures.", _by_count())
            with Node("panel") as self._frequency_panel:
                _heading("How often each count comes", "The share of rounds that start at it.")
                self._frequency = plot("Frequency of each count. The download lists the figures.", _by_count())
            with Node("panel wide"):
                self._fan_note = _heading("Where the bankroll goes", "")
                self._fan = plot("Bankroll over the hours, as the text above describes.", _over_time())
        for chart, written in ((self._advantage, _PERCENT), (self._frequency, _PERCENT), (self._fan, _DOLLARS)):
            chart.options["tooltip"][":valueFormatter"] = chart.options["yAxis"]["axisLabel"][":formatter"] = written

    def draw(self, reports: Reports) -> None:
        self.set_visibility(bool(reports))
        counting = {name: report for name, report in reports.items() if report.setup.plan.system}
        for panel in (self._advantage_panel, self._frequency_panel):
            panel.set_visibility(bool(counting))
        if counting:
            self._draw_counts(counting)
        if reports:
            self._draw_fan(reports)

    def _draw_counts(self, reports: Reports) -> None:
        found = {name: {each.at: each for each in report.outlook.by_count} for name, report in reports.items()}
        common = [count for counts in found.values() for count, each in counts.items() if each.share >= _RAREST]
        counts = range(min(common), max(common) + 1)
        kinds = {system.balanced for report in reports.values() if (system := report.setup.plan.system)}
        scale = " or ".join("true" if kind else "running" for kind in sorted(kinds, reverse=True)).capitalize()
        advantages, shares = [], []
        for name, by_count in found.items():
            shown = [each if (each := by_count.get(count)) and each.margin <= _VAGUEST else None for count in counts]
            style = {"name": f"Set-up {name}", "color": COLOURS[name]}
            edges = [each and _percent(each.advantage) for each in shown]
            marker = {"symbol": "circle" if name == "A" else "diamond", "symbolSize": 8, "showAllSymbol": True}
            advantages.append({"type": "line", "data": edges, "markLine": _level(0), **marker, **style})
            bars = [_percent(by_count[count].share) if count in by_count else 0 for count in counts]
            shares.append({"type": "bar", "data": bars, "barGap": 0, "barCategoryGap": "20%", **style})
        for chart, series in ((self._advantage, advantages), (self._frequency, shares)):
            chart.options["xAxis"].update(data=list(map(signed, counts)), name=f"{scale} count")
            chart.options.update(series=series, legend=_legend(len(series) > 1))
            chart.update()

    def _draw_fan(self, reports: Reports) -> None:
        samples = _SAMPLE_PATHS if len(reports) == 1 else 0
        series = [each for name, report in reports.items() for each in _fan(name, report, samples)]
        self._fan.options.update(series=series, legend=_legend(len(reports) > 1))
        self._fan.options["xAxis"]["max"] = max(round(PATH_ROUNDS / report.setup.pace) for report in reports.values())
        self._fan.update()
        endings = (f"{name}: " * (len(reports) > 1) + _ending(report) for name, report in reports.items())
        key = "At any hour, half of all players are in the strong band and nine in ten in the faint one."
        self._fan_note.set_text(" ".join((key, *endings)))


def _heading(title: str, note: str) -> Node:
    with Node():
        Node("", title, tag="h2")
        return Node("field-help", note, tag="p")


def _percent(share: float | None) -> float | None:
    return None if share is None else round(100 * share, 2)


def _legend(shown: bool) -> dict[str, Any]:
    return {"show": shown, "top": 0, "right": 0, "selectedMode": False, "textStyle": {"color": INK}}


def _level(value: float) -> dict[str, Any]:
    line = {"color": MUTED, "type": "dashed"}
    return {"data": [{"yAxis": value}], "symbol": "none", "silent": True, "label": {"show": False}, "lineStyle": line}


def _by_count() -> dict[str, Any]:
    return {
        "xAxis": axis("category", splitLine={"show": False}),
        "yAxis": axis(),
    }


def _over_time() -> dict[str, Any]:
    return {
        "xAxis": axis(name="Hours played", splitLine={"show": False}),
        "yAxis": axis(scale=True),
    }


def _fan(name: str, report: Report, samples: int) -> list[dict[str, Any]]:
    """Two bands, each drawn as one outline; some single paths; and the median."""
    paths, colour = report.paths / DOLLAR, COLOURS[name]
    hours = np.arange(paths.shape[1]) * PATH_STRIDE / report.setup.pace

    def line(values: Any, **options: Any) -> dict[str, Any]:
        points = np.column_stack((hours.round(1), values.round())).tolist()
        return {"type": "line", "data": points, "color": colour, "showSymbol": False, **options}

    quiet = {"silent": True, "tooltip": {"show": False}, "symbol": "none"}
    lowest, low, median, high, highest = np.percentile(paths, PERCENTILES, axis=0)
    series = []
    for floor, ceiling, opacity in ((lowest, highest, 0.14), (low, high, 0.22)):
        band = line(ceiling, lineStyle={"opacity": 0}, areaStyle={"opacity": opacity}, **quiet)
        band["data"] += line(floor)["data"][::-1]
        series.append(band)
    series += [line(path, lineStyle={"width": 1, "opacity": 0.3, "color": INK}, **quiet) for path in paths[:samples]]
    stroke = {"width": 3, "type": "solid" if name == "A" else "dashed"}
    start = _level(report.setup.bankroll / DOLLAR)
    return [
        *series,
        line(median, name=f"Median of {name}" if not samples else "Median", lineStyle=stroke, markLine=start),
    ]


def _ending(report: Report) -> str:
    last, hours = report.paths[:, -1], PATH_ROUNDS / report.setup.pace
    ahead, broke = np.count_nonzero(last > report.setup.bankroll), np.count_nonzero(last == 0)
    return f"After {hours:,.0f} hours, {ahead:,} of {len(last):,} were ahead and {broke or 'none'} had gone broke."
