"""A chart that fits any screen: one part at a time, and on a phone one section of that. Style: `chart`."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from engine.analysis.strategy.chart import Section, Square
from engine.house.signals import Signal
from ui.console.chart_grid import ChartGrid, Mark
from ui.kit.buttons import button
from ui.kit.elements import box, set_attributes
from ui.words.charts import ChartPart, folded, kind_of

_KINDS = {"hard": "Hard", "soft": "Soft", "pairs": "Pairs"}


class PagedChart(ChartGrid):
    """Has tabs for its parts and its sections. With `folding`, a phone shows like rows at either end as one."""

    def __init__(self, on_pick: Callable[[Square], object] | None = None, *, folding: bool = False) -> None:
        super().__init__(on_pick, rows={})
        self.on_turn = Signal[[]]()  # another part is in view
        self.part = ChartPart("", {}, ())
        self._parts: Sequence[ChartPart] = ()
        self._marks: Mapping[Square, Mark] = {}
        self._pointed: Square | None = None
        self._folding = folding
        with self.classes("paged"):
            self._part_tabs = box("chart-tabs", role="group", aria_label="Part of the chart").move(target_index=0)
            with box("chart-tabs kinds", role="group", aria_label="Kind of hand").move(target_index=1):
                self._kind_tabs = {
                    kind: button(name, partial(self._show_kind, kind), data_testid=f"show-{kind}", data_quick=True)
                    for kind, name in _KINDS.items()
                }
        self._show_kind("hard")

    def show_parts(self, parts: Sequence[ChartPart]) -> None:
        """Become a chart of these parts, blank unless they are the same as before."""
        if parts == self._parts:
            return
        self._parts, self._marks, self._pointed = parts, {}, None
        with self._part_tabs.set_visibility(len(parts) > 1).clear():
            for part in parts if len(parts) > 1 else ():
                button(part.name, partial(self._turn_to, part), data_testid="chart-part")
        self.set(data_parts=len(parts) > 1 or None)
        self._turn_to(parts[0])

    def draw(self, marks: Mapping[Square, Mark]) -> None:
        self._marks = marks
        super().draw(marks)
        for section, rows in self.part.rows.items():
            shown = folded(section, rows, partial(self._plays, section)) if self._folding and marks else {}
            self._tables[section].vars(rows=len(shown or rows))
            for row in rows:
                self._lines[section, row].set(data_folded=bool(shown and row not in shown) or None)
                heading = self._headings[section, row]
                heading.set(data_short=shown[row] if shown.get(row, heading.text) != heading.text else None)

    def point(self, square: Square | None) -> None:
        """Ring one square, or none. A new one is brought into view."""
        if square and square != self._pointed:
            holding = (part for part in self._parts if square.section in part.rows and square.upcard in part.columns)
            self._turn_to(next(holding, self.part))
            self._show_kind(kind_of(square.section))
        self._pointed = square
        super().point(square)

    def _plays(self, section: Section, row: int) -> list[str]:
        return [self._marks.get(Square(section, row, column), Mark()).text for column in self.part.columns]

    def _turn_to(self, part: ChartPart) -> None:
        for tab, each in zip(self._part_tabs, self._parts, strict=False):
            set_attributes(tab, aria_pressed=each == part)
        if part == self.part:
            return
        self.part, kinds = part, [kind_of(section) for section in part.rows]
        self._lay_out(part.rows, part.columns)
        for kind, tab in self._kind_tabs.items():
            tab.set_visibility(kind in kinds)
        if self.props["data-kind"] not in kinds:
            self._show_kind(kinds[0])
        self.draw(self._marks)
        super().point(self._pointed)
        self.on_turn.send()

    def _show_kind(self, wanted: str) -> None:
        self.set(data_kind=wanted)
        for kind, tab in self._kind_tabs.items():
            set_attributes(tab, aria_pressed=kind == wanted)
