"""Basic strategy in words and colours: a square's mark, the rules it holds for, and the dialog of its values."""

from collections.abc import Callable

from engine.analysis.coach.reasons import DOING
from engine.analysis.strategy.calculator import BET
from engine.analysis.strategy.chart import Cell, Chart, Square
from engine.game.actions import Action
from engine.game.money import dollars
from ui.console.chart_grid import Mark
from ui.console.values import SPLIT_NOTE, ValueBars, on_stake
from ui.kit.buttons import button
from ui.kit.dialog import Dialog
from ui.kit.node import Node


def mark(cell: Cell) -> Mark:
    return Mark(cell.code, cell.printed[0], ", or else ".join(cell.printed).capitalize())


def key(chart: Chart) -> list[Mark]:
    """One of each mark that the chart uses."""
    cells = {cell.printed: cell for cell in chart.cells.values()}
    return [mark(cells[printed]) for printed in sorted(cells, key=lambda printed: [*map([*Action].index, printed)])]


def open_square(place: Square, cell: Cell, calculate: Callable[[], object]) -> Dialog:
    """`calculate` puts a hand of this square in the calculator."""
    dialog = Dialog(place.name, "square")
    best, second, *_ = cell.values
    margin = dollars(round((cell.values[best] - cell.values[second]) * BET))
    with dialog.body:
        with Node("square-play"):
            Node("swatch", cell.code, tag="span", data_tone=best, aria_hidden="true")
            Node("", f"{mark(cell).words}. {DOING[second].capitalize()} instead costs {margin}.", tag="p")
        Node("eyebrow", f"Worth on a {dollars(BET)} bet")
        ValueBars().draw(cell.values, on_stake(BET), best)
        note = SPLIT_NOTE if Action.SPLIT in cell.values else "The average of the two-card hands that make this total."
        Node("field-help", f"From a fresh shoe. {note}", tag="p")
    with dialog.foot:
        # The page cannot scroll until the dialog has gone.
        show = "() => setTimeout(() => document.getElementById('calculator').scrollIntoView(), 300)"
        opener = button("Open in the calculator", calculate, "primary", data_testid="calculate")
        opener.on("click", dialog.close, args=[]).on("click", js_handler=show)
    return dialog
