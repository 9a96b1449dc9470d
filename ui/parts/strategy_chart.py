"""Basic strategy in words and colours: a square's mark, the rules it holds for, and the dialog of its values."""

from collections.abc import Callable

from engine.analysis.calculator import BET
from engine.analysis.chart import Cell, Chart, Square
from engine.analysis.reasons import DOING
from engine.game.actions import Action
from engine.game.money import dollars
from engine.game.rules import Rules
from ui.parts import words
from ui.parts.buttons import button
from ui.parts.chart_grid import Mark
from ui.parts.dialog import Dialog
from ui.parts.node import Node
from ui.parts.values import SPLIT_NOTE, ValueBars, on_stake


def mark(cell: Cell) -> Mark:
    return Mark(cell.code, cell.printed[0], ", or else ".join(cell.printed).capitalize())


def key(chart: Chart) -> list[Mark]:
    """One of each mark that the chart uses."""
    cells = {cell.printed: cell for cell in chart.cells.values()}
    return [mark(cells[printed]) for printed in sorted(cells, key=lambda printed: [*map([*Action].index, printed)])]


def rules_in_full(rules: Rules) -> str:
    """Every rule that can change a square.

    >>> rules_in_full(Rules(decks=1, max_hands=1, surrender="late"))
    '1 deck · dealer stands on soft 17 · dealer peeks · double any two cards · no splitting · late surrender'
    """
    splits = [
        f"{'' if rules.double_after_split else 'no '}double after a split",
        f"split to {rules.max_hands} hands",
        f"{'resplit' if rules.resplit_aces else 'no resplitting'} aces",
        "hit split aces" if rules.hit_split_aces else "one card to split aces",
    ]
    return " · ".join(
        [
            words.decks(rules),
            f"dealer {'hits' if rules.dealer_hits_soft_17 else 'stands on'} soft 17",
            "dealer peeks" if rules.hole_card == "peek" else "no hole card",
            "double any two cards" if rules.double_on == "any" else f"double on {rules.double_on.replace('-', '–')}",
            *(splits if rules.max_hands > 1 else ["no splitting"]),
            "late surrender" if rules.surrender == "late" else "no surrender",
        ]
    )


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
