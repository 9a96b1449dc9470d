"""Where mistakes cost most: a heat map of the chart, and the worst squares by name."""

from collections.abc import Callable, Mapping
from functools import partial

from nicegui import ui

from engine.analysis.strategy.chart import Square
from engine.game.money import DOLLAR, Cents
from ui.console.chart_grid import ChartGrid, Mark
from ui.kit.buttons import button
from ui.kit.elements import heading, link, paragraph, tagged
from ui.words import history as words

_WORST = 5


class HeatMap(ui.element):
    def __init__(self, on_pick: Callable[[Square], object]) -> None:
        super().__init__("section")
        self.classes("panel heat-map")
        self._on_pick = on_pick
        self._grid: ChartGrid | None = None  # four hundred elements, so built only if it is needed
        self._drawn: Mapping[Square | None, tuple[int, Cents]] = {}
        with self:
            heading("Where mistakes cost you")
            self._note = paragraph("", "lead", data_testid="heat-note")
            self._worst = ui.row().classes("worst").props("data-testid=worst")

    def draw(self, squares: Mapping[Square | None, tuple[int, Cents]]) -> None:
        """Show each square's number of mistakes and their cost. The square None is insurance."""
        self.set_visibility(bool(squares))
        if squares == self._drawn:
            return
        self._drawn = squares
        charted = {square: found for square, found in squares.items() if square}
        notes = ["Dollars given away in each square of the chart."] if charted else []
        if None in squares:
            notes.append(f"Insurance and even money: {words.cost_of(*squares[None])}.")
        self._note.set_text(" ".join(notes))
        with self._worst.clear():
            for square in sorted(charted, key=lambda square: -charted[square][1])[:_WORST]:
                with button(square.name, partial(self._on_pick, square), title="List these rounds"):
                    tagged("span", words.cost_of(*charted[square]), "field-help")
            if charted:
                link("Train on them", "/train", "button quiet")
        with self:
            self._grid = self._grid or ChartGrid()
        most = max([1, *(cost for _, cost in charted.values())])
        self._grid.set_visibility(bool(charted)).draw(
            {
                square: Mark(_brief(cost), "heat", words.cost_of(count, cost), (cost / most) ** 0.5)
                for square, (count, cost) in charted.items()
            }
        )


def _brief(cost: Cents) -> str:
    """Write an amount as dollars in about three characters.

    >>> [_brief(cents) for cents in (40, 7_50, 999_60, 12_345_00, 999_900_00)]
    ['<1', '8', '1k', '12k', '1M']
    """
    if cost < DOLLAR:
        return "<1"
    units = ((DOLLAR, ""), (10**3 * DOLLAR, "k"), (10**6 * DOLLAR, "M"))
    unit, suffix = next((pair for pair in units if round(cost / pair[0]) < 1000), (10**9 * DOLLAR, "B"))
    return f"{round(cost / unit)}{suffix}"
