"""The switch that lays the indices of the plan in force over the chart."""

from dataclasses import replace

from engine.analysis.counting.instructions import instruction
from engine.analysis.simulator.plan import Plan
from engine.analysis.strategy.chart import Square
from engine.house.training.study import Charted
from ui.console.chart_grid import Legend
from ui.console.indices import INDEX_KEY, index_marks
from ui.console.paged_chart import PagedChart
from ui.console.settings import preference_switch
from ui.kit.elements import paragraph, set_attributes
from ui.pages.strategy.chart import key, mark
from ui.site.frame import Frame
from ui.words.instructions import what_to_do


class PlanIndices:
    """Draws the chart, plain or with a plan's indices. The switch shows if the plan is for the chart's rules."""

    def __init__(self, frame: Frame, grid: PagedChart, legend: Legend) -> None:
        self._frame, self._grid, self._legend = frame, grid, legend
        self._found: Charted | None = None
        self._plan: Plan | None = None
        self._switch = preference_switch(frame, "show_indices", "Show my plan’s indices", "", "plan-indices")
        self._switch.classes("plan-indices screen-only").set_visibility(False)
        self._note = paragraph("", "plan-indices", data_testid="plan-insurance")
        grid.on_turn.subscribe(self._draw)
        frame.on_preferences.subscribe(self._draw)

    def show(self, found: Charted | None, plan: Plan | None) -> None:
        """Take the chart, once it has been derived, and the plan in force."""
        fits = found and plan and plan.deviations and plan.rules.terms == found.rules.terms
        plan = plan if fits else None
        if found is not self._found or plan != self._plan:
            self._found, self._plan = found, plan
            self._switch.set_visibility(plan is not None)
            self._draw()

    def instruction(self, place: Square | None) -> str:
        """Return the plan's words for a square that shows an index, or for insurance, and otherwise nothing."""
        found, plan = self._found, self._plan_shown
        if not (found and plan and any(each.square == place for each in plan.deviations)):
            return ""
        return f"Your plan: {what_to_do(instruction(found.rules, found.chart, plan.deviations, place))}"

    @property
    def _plan_shown(self) -> Plan | None:
        return self._plan if self._frame.preferences.show_indices else None

    def _draw(self) -> None:
        found, plan = self._found, self._plan_shown
        self._note.set_text(self.instruction(None))
        if not found:
            return
        marks = {place: mark(cell) for place, cell in found.chart.cells.items()}
        if plan:
            marks = {place: replace(each, tone="", corner=False) for place, each in marks.items()}
            marks |= index_marks(found.rules, found.chart, plan.deviations)
        set_attributes(self._grid, data_indices=bool(plan) or None).draw(marks)
        self._legend.draw(*(INDEX_KEY if plan else key(found.chart, self._grid.part)))
