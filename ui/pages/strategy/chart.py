"""Basic strategy in words and colours: a square's mark, how to read the chart, and the dialog of a square's values."""

from collections.abc import Callable

from nicegui import ui

from engine.analysis.strategy.calculator import BET
from engine.analysis.strategy.chart import Cell, Chart, Square
from engine.game.actions import Action
from engine.game.money import dollars
from engine.house.training.study import Charted
from ui.console.chart_grid import Mark
from ui.console.values import SPLIT_NOTE, ValueBars, on_stake
from ui.kit.buttons import button
from ui.kit.dialog import Dialog
from ui.kit.elements import box, paragraph, tagged
from ui.words.reasons import DOING
from ui.words.rulebook import edge_words


def mark(cell: Cell) -> Mark:
    return Mark(cell.code, cell.printed[0], cell.words, corner=bool(cell.hit_from))


def key(chart: Chart) -> list[Mark]:
    """Return one of each mark that the chart uses."""
    cells = {cell.code: cell for cell in chart.cells.values()}.values()
    return [mark(cell) for cell in sorted(cells, key=lambda cell: (list(Action).index(cell.printed[0]), cell.code))]


def how_to_read(found: Charted | None) -> str:
    """Return the notes that go under a chart's key."""
    if not found:
        return ""
    notes = [
        "Find your hand down the side and the dealer’s upcard along the top.",
        "A soft total counts an ace as 11. A pair that cannot be split goes by its total.",
    ]
    if found.rules.insurance:
        notes.append("Never take insurance or even money.")
    return " ".join([*notes, f"{edge_words(found.edge)} with perfect play from a fresh shoe."])


def open_square(place: Square, cell: Cell, calculate: Callable[[], object]) -> Dialog:
    """Open a dialog of a square's values. `calculate` puts a hand of that square in the calculator."""
    dialog = Dialog(place.name, "square")
    best, second, *_ = cell.values
    margin = dollars(round((cell.values[best] - cell.values[second]) * BET))
    instead = f"With two cards, {DOING[second]}" if cell.hit_from else DOING[second].capitalize()
    with dialog.body:
        with box("square-play"):
            tagged("span", cell.code, "swatch", data_tone=best, aria_hidden="true")
            paragraph(f"{cell.words}. {instead} instead costs {margin}.")
        ui.label(f"Worth on a {dollars(BET)} bet").classes("eyebrow")
        ValueBars().draw(cell.values, on_stake(BET), best)
        if cell.hit_from:
            longer = Cell(cell.longer[cell.hit_from])
            ui.label(f"With {cell.hit_from} cards").classes("eyebrow")
            ValueBars().draw(longer.values, on_stake(BET), longer.printed[0])
        note = SPLIT_NOTE if Action.SPLIT in cell.values else "The average of the two-card hands that make this total."
        paragraph(f"From a fresh shoe. {note}", "field-help")
    with dialog.foot:
        # The page cannot scroll until the dialog has gone.
        show = "() => setTimeout(() => document.getElementById('calculator').scrollIntoView(), 300)"
        opener = button("Open in the calculator", calculate, "primary", data_testid="calculate")
        opener.on("click", dialog.close, args=[]).on("click", js_handler=show)
    return dialog
