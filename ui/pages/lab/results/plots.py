"""The lab's plots: the advantage and frequency of each count, and where the bankroll goes."""

from collections.abc import Mapping
from typing import Any

from nicegui import binding, ui

from engine.analysis.counting.systems import signed
from engine.analysis.simulator.outlook import AtCount, Outlook
from engine.game.money import DOLLAR
from engine.house.lab.view import LabView
from ui.kit.elements import bind_attribute, box, heading, paragraph
from ui.kit.plots import BLUE, GOLD, INK, MUTED, axis, plot
from ui.pages.lab.bound import BoundEditor
from ui.words.lab.figures import chance
from ui.words.lab.plans import count_kind

COLOURS = {"A": GOLD, "B": BLUE}
HOURS = 500
_POINTS = 20  # along the hours, closer together at the start, where the bands bend most
_BANDS = ((0.05, 0.95, 0.14), (0.25, 0.75, 0.22))  # the shares of players below each edge, and the opacity
_RAREST = 0.002  # the share of rounds below which a count is left off the plots
_VAGUEST = 0.01  # the margin of error past which an advantage is left off
_DOLLARS = "v => '$' + Math.round(v).toLocaleString('en-US')"
_PERCENT = "v => v == null ? '–' : String(v).replace('-', '−') + '%'"

_Counts = Mapping[str, tuple[str, list[AtCount]]]  # for each set-up that counts: the kind of count, and its figures


class Plots(ui.element):
    """Each plot is drawn again only when what it shows has changed."""

    counts = binding.BindableProperty(on_change=lambda self, counts: self._draw_counts(counts))
    outlooks = binding.BindableProperty(on_change=lambda self, outlooks: self._draw_fan(outlooks))

    def __init__(self, lab: BoundEditor) -> None:
        super().__init__()
        self.classes("lab-plots").props("data-testid=plots")
        self.counts, self.outlooks = {}, {}
        with self:
            with ui.card().classes("wide"):
                self._fan_note = _heading("Where the bankroll goes", "")
                hours = axis(name="Hours played", max=HOURS, splitLine={"show": False})
                self._fan = plot(
                    "Bankroll over the hours, as described above.", {"xAxis": hours, "yAxis": axis(scale=True)}
                )
            folded = ui.card().classes("lab-fold").bind_visibility_from(self, "counts", bool)
            with folded, ui.expansion("Plots by count"), box("lab-count-plots"):
                with box():
                    _heading("Advantage by count", "Your edge on a bet at each count, where it is known to within 1%.")
                    self._advantage = plot("Advantage by count. The download lists the figures.", _by_count())
                with box():
                    _heading("How often each count comes", "The share of rounds that start at it.")
                    self._frequency = plot("Frequency of each count. The download lists the figures.", _by_count())
        for chart, written in ((self._advantage, _PERCENT), (self._frequency, _PERCENT), (self._fan, _DOLLARS)):
            chart.options["tooltip"][":valueFormatter"] = chart.options["yAxis"]["axisLabel"][":formatter"] = written
        binding.bind_from(self, "counts", lab, "view", _counts)
        binding.bind_from(self, "outlooks", lab, "view", lambda view: {n: r.outlook for n, r in view.compared.items()})
        self.bind_visibility_from(self, "outlooks", bool)
        bind_attribute(self, "data_state", lab, "view", lambda view: view.state)

    def _draw_counts(self, shown: _Counts) -> None:
        common = [each.at for _, by_count in shown.values() for each in by_count if each.share >= _RAREST]
        counts = range(min(common, default=0), max(common, default=0) + 1)
        advantages, shares = [], []
        for name, (_, by_count) in shown.items():
            style = {"name": f"Set-up {name}", "color": COLOURS[name]}
            edges = {each.at: _percent(each.advantage) for each in by_count if each.margin <= _VAGUEST}
            marker = {"symbol": "circle" if name == "A" else "diamond", "symbolSize": 8, "showAllSymbol": True}
            advantages.append(
                {"type": "line", "data": list(map(edges.get, counts)), "markLine": _level(0), **marker, **style}
            )
            bars = {each.at: _percent(each.share) for each in by_count}
            shares.append(
                {"type": "bar", "data": list(map(bars.get, counts)), "barGap": 0, "barCategoryGap": "20%", **style}
            )
        scale = " or ".join(sorted({kind for kind, _ in shown.values()}, reverse=True)).capitalize()
        for chart, series in ((self._advantage, advantages), (self._frequency, shares)):
            chart.options["xAxis"].update(data=list(map(signed, counts)), name=scale)
            chart.options.update(series=series, legend=_legend(len(series) > 1))
            chart.update()

    def _draw_fan(self, outlooks: Mapping[str, Outlook]) -> None:
        comparing = len(outlooks) > 1
        series = [each for name, outlook in outlooks.items() for each in _fan(name, outlook, comparing=comparing)]
        self._fan.options.update(series=series, legend=_legend(comparing))
        self._fan.update()
        endings = (f"{name}: {_ending(each)}" if comparing else _ending(each) for name, each in outlooks.items())
        key = "At any hour, half of all players are in the strong band and nine in ten in the faint one."
        self._fan_note.set_text(" ".join((key, *endings)))


def _counts(view: LabView) -> _Counts:
    outlooks = {name: result.outlook for name, result in view.compared.items()}
    return {name: (count_kind(each.plan.system), each.by_count) for name, each in outlooks.items() if each.plan.system}


def _heading(title: str, note: str) -> ui.label:
    with box():
        heading(title)
        return paragraph(note, "field-help")


def _percent(share: float | None) -> float | None:
    return None if share is None else round(100 * share, 2)


def _legend(shown: bool) -> dict[str, Any]:
    return {"show": shown, "top": 0, "right": 0, "selectedMode": False, "textStyle": {"color": INK}}


def _level(value: float) -> dict[str, Any]:
    line = {"color": MUTED, "type": "dashed"}
    return {"data": [{"yAxis": value}], "symbol": "none", "silent": True, "label": {"show": False}, "lineStyle": line}


def _by_count() -> dict[str, Any]:
    return {"xAxis": axis("category", splitLine={"show": False}), "yAxis": axis()}


def _fan(name: str, outlook: Outlook, *, comparing: bool) -> list[dict[str, Any]]:
    """Return the series of two bands, each drawn as one outline, and of the median."""
    plan, style = outlook.plan, {"type": "line", "color": COLOURS[name], "showSymbol": False}
    hours = [round(HOURS * (point / _POINTS) ** 2) for point in range(_POINTS + 1)]

    def line(share: float) -> list[list[int]]:
        return [
            [hour, round(outlook.walk.percentile(share, plan.bankroll, hour * plan.pace) / DOLLAR)] for hour in hours
        ]

    quiet = {"silent": True, "tooltip": {"show": False}, "symbol": "none", "lineStyle": {"opacity": 0}}
    series = [
        {**style, **quiet, "data": line(high) + line(low)[::-1], "areaStyle": {"opacity": opacity}}
        for low, high, opacity in _BANDS
    ]
    median = {
        "name": f"Median of {name}" if comparing else "Median",
        "data": line(0.5),
        "lineStyle": {"width": 3, "type": "solid" if name == "A" else "dashed"},
        "markLine": _level(plan.bankroll / DOLLAR),
    }
    return [*series, style | median]


def _ending(outlook: Outlook) -> str:
    bankroll, rounds = outlook.plan.bankroll, HOURS * outlook.plan.pace
    ahead, broke = (
        1 - outlook.walk.chance_at_most(bankroll, bankroll, rounds),
        outlook.walk.ruin_within(bankroll, rounds),
    )
    return f"After {HOURS} hours, {chance(ahead)} are ahead and {chance(broke)} have gone broke."
