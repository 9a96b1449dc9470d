"""The sweep: the best ramp's SCORE, plotted by the depth of the shoe with a line for each spread."""

from typing import Any

from nicegui import binding, ui

from engine.analysis.counting.systems import DECK_SIZE
from engine.game.money import DOLLAR
from engine.house.lab.sweep import Sweep
from engine.house.lab.view import LabView
from ui.kit.buttons import button
from ui.kit.elements import bind_attribute, box, heading, paragraph
from ui.kit.plots import BLUE, GOLD, GREEN, INK, MUTED, RED, axis, plot
from ui.kit.refreshing import Refreshing
from ui.kit.table import table
from ui.pages.lab.bound import BoundEditor
from ui.words.lab.plans import decks_dealt
from ui.words.lab.results import sweep_status

_ABOUT = (
    "Plays your count at each depth of the shoe, and finds the best ramp for each spread. A SCORE of 50 or more is "
    "commonly thought a good game."
)
_COLOURS = (MUTED, BLUE, GREEN, GOLD, RED, INK)


class SweepPanel(ui.card):
    """The plot is drawn again only when a depth is finished."""

    sweep = binding.BindableProperty(on_change=lambda self, sweep: self._draw(sweep))

    def __init__(self, lab: BoundEditor) -> None:
        super().__init__()
        self.sweep = None
        self.classes("lab-sweep").props("data-testid=sweep").bind_visibility_from(lab, "draft", lambda d: d.counts)
        with self:
            with box("lab-head"):
                with box():
                    heading("Which table is worth sitting at?")
                    paragraph(_ABOUT, "field-help")
                _buttons(lab)
            lab.problem("sweep")
            with box("lab-progress").bind_visibility_from(lab, "view", lambda view: bool(view.held.sweep)):
                bar = box(tag="progress", max=1, aria_label="The sweep so far")
                bind_attribute(bar, "value", lab, "view", lambda v: v.held.sweep.share_done if v.held.sweep else 0)
                paragraph("", "field-help", data_testid="sweep-status").bind_text_from(lab, "view", sweep_status)
            with box("lab-sweep-results").bind_visibility_from(self, "sweep", bool):
                decks = axis(name="Decks dealt before a shuffle", scale=True, splitLine={"show": False})
                self._plot = plot("SCORE by depth and spread, as in the table.", {"xAxis": decks, "yAxis": axis()})
                self._plot.options["yAxis"].update(name="SCORE", nameLocation="end", nameGap=14)
                self._plot.options["grid"]["right"] = 56
                Refreshing("", self, "sweep", _table)
        binding.bind_from(self, "sweep", lab, "view", _finished_part)
        bind_attribute(self, "data_state", lab, "view", _state)

    def _draw(self, sweep: Sweep | None) -> None:
        if sweep:
            decks = [round(cut / DECK_SIZE, 2) for cut in sweep.cuts]
            lines = [_line(sweep, decks, place) for place in range(len(sweep.spreads))]
            self._plot.options["xAxis"].update(min=decks[0], max=decks[-1])
            self._plot.options["series"] = lines
            self._plot.update()


def _buttons(lab: BoundEditor) -> None:
    start = lab.button("Sweep depths and spreads", "sweep", lab.editor.sweep, data_testid="start-sweep")
    start.bind_visibility_from(lab, "view", lambda view: not view.sweeping.running)
    stop = button("Stop", lab.editor.stop_sweep, data_testid="stop-sweep")
    stop.bind_visibility_from(lab, "view", lambda view: view.sweeping.running)


def _finished_part(view: LabView) -> Sweep | None:
    sweep = view.held.sweep
    return sweep._replace(played=0) if sweep and sweep.scores else None


def _state(view: LabView) -> str:
    if view.sweeping.running or not (sweep := view.held.sweep):
        return "running" if view.sweeping.running else "empty"
    return "stale" if view.sweep_is_stale else "done" if sweep.share_done == 1 else "stopped"


def _line(sweep: Sweep, decks: list[float], place: int) -> dict[str, Any]:
    points = [[dealt, round(row[place].score / DOLLAR, 1)] for dealt, row in zip(decks, sweep.scores, strict=False)]
    label = {"show": True, "formatter": "{a}", "color": "inherit"}
    style = {"color": _COLOURS[place], "symbolSize": 7, "endLabel": label, "labelLayout": {"moveOverlap": "shiftY"}}
    return {"type": "line", "name": f"1 to {sweep.spreads[place]}", "data": points, **style}


def _table(sweep: Sweep | None) -> None:
    if not sweep:
        return
    rules, rows = sweep.plan.rules, []
    for cut, scores in zip(sweep.cuts, sweep.scores, strict=False):
        own = {"data-chosen": cut == rules.terms.cut or None}
        figures = (f"{each.score / DOLLAR:.0f}" if each.score else "–" for each in scores)
        rows.append([(text, own) for text in (decks_dealt(rules, cut), *figures)])
    table(["Dealt", *(f"1–{spread}" for spread in sweep.spreads)], rows, data_testid="sweep-scores")
    margin = max(each.margin for scores in sweep.scores for each in scores) / DOLLAR
    note = f"The widest 95% margin is ± {margin:.1f}."
    if not all(each.score for scores in sweep.scores for each in scores):
        note += " A dash is a game that no such ramp beats."
    paragraph(note, "field-help")
