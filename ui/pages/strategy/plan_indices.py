"""The switch that lays the indices of the plan in force over the chart."""

from dataclasses import replace

from engine.analysis.counting.instructions import instruction
from engine.analysis.simulator.plan import Plan
from engine.analysis.strategy.chart import Square
from engine.house.training.study import Charted
from ui.console.chart_grid import Legend
from ui.console.indices import INDEX_KEY, index_marks
from ui.console.paged_chart import PagedChart
from ui.kit.elements import paragraph, set_attributes
from ui.kit.forms import SwitchField
from ui.pages.strategy.chart import key, mark


class PlanIndices:
    """Draws the chart, plain or with a plan's indices. The switch shows if the plan is for the chart's rules."""

    def __init__(self, grid: PagedChart, legend: Legend) -> None:
        self._grid, self._legend = grid, legend
        self._found: Charted | None = None
        self._plan: Plan | None = None
        self._switch = SwitchField("Show my plan’s indices", False, lambda _: self._draw(), data_testid="plan-indices")
        self._switch.classes("plan-indices screen-only").set_visibility(False)
        self._note = paragraph("", "plan-indices", data_testid="plan-insurance")
        grid.on_turn.subscribe(self._draw)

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
        found, plan = self._found, self._plan
        if not (found and plan and self._switch.value and any(each.square == place for each in plan.deviations)):
            return ""
        return f"Your plan: {instruction(found.rules, found.chart, plan.deviations, place)}"

    def _draw(self) -> None:
        found, plan = self._found, self._plan if self._switch.value else None
        self._note.set_text(self.instruction(None))
        if not found:
            return
        marks = {place: mark(cell) for place, cell in found.chart.cells.items()}
        if plan:
            marks = {place: replace(each, tone="", corner=False) for place, each in marks.items()}
            marks |= index_marks(found.rules, found.chart, plan.deviations)
        set_attributes(self._grid, data_indices=bool(plan) or None).draw(marks)
        self._legend.draw(*(INDEX_KEY if plan else key(found.chart, self._grid.part)))
