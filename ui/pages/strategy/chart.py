"""Basic strategy in words and colours: a square's mark, how to read the chart, and the dialog of a square's values."""

from collections.abc import Callable

from nicegui import ui

from engine.analysis.strategy.calculator import BET
from engine.analysis.strategy.chart import Cell, Chart, Square
from engine.game.actions import Action
from engine.game.cards import ACE
from engine.game.money import dollars
from engine.game.rules import offers_even_money, offers_insurance
from engine.house.training.study import Charted
from ui.console.chart_grid import Mark
from ui.console.values import SPLIT_NOTE, ValueBars, on_stake
from ui.kit.buttons import button
from ui.kit.dialog import Dialog
from ui.kit.elements import box, paragraph, tagged
from ui.words.charts import ChartPart, worth_on
from ui.words.reasons import doing
from ui.words.rulebook import BONUS_NAMES, edge_words


def mark(cell: Cell) -> Mark:
    return Mark(cell.code, cell.printed[0], cell.words, corner=bool(cell.hit_from))


def key(chart: Chart, part: ChartPart) -> list[Mark]:
    """Return one of each play that a part of the chart has, and then what its numbers and signs stand for."""
    cells = [cell for place, cell in chart.cells.items() if place.section in part.rows and place.upcard in part.columns]
    plain = {cell.printed: Cell(cell.values, doubled=cell.doubled) for cell in cells}.values()
    marks = [mark(cell) for cell in sorted(plain, key=lambda cell: (list(Action).index(cell.printed[0]), cell.code))]
    if lengths := [cell.hit_from for cell in cells if cell.hit_from]:
        marks.append(Mark(str(min(lengths)), "", "A number: hit with that many cards or more", corner=True))
    if any(cell.hit_for for cell in cells):
        marks.append(Mark("*", "", "Hit for a 6-7-8 or 7-7-7 (′ if suited, ″ if spades)"))
    return marks


def how_to_read(found: Charted | None) -> str:
    """Return the notes that go under a chart's key."""
    if not found:
        return ""
    game, terms = found.rules.variant, found.rules.terms
    even_money = offers_insurance(terms, ACE, blackjack=True) and offers_even_money(terms, blackjack=True)
    notes = {
        f"Find your hand down the side and the dealer’s {'total' if game.exposed else 'card'} along the top.": True,
        "A,7 stands for any soft 18: a hand whose ace counts 11. A pair that cannot be split goes by its total.": True,
        "A free hand comes of a free split, and holds only the house’s token.": game.free_bets,
        f"Without a count, never take insurance{' or even money' if even_money else ''}.": found.rules.insurance,
        f"{edge_words(found.edge)} with perfect play from a fresh shoe.": True,
    }
    return " ".join(note for note, holds in notes.items() if holds)


def open_square(place: Square, cell: Cell, calculate: Callable[[], object]) -> Dialog:
    """Open a dialog of a square's values. `calculate` puts a hand of that square in the calculator."""
    dialog = Dialog(place.name, "square")
    best, second, *_ = cell.values
    margin = dollars(round((cell.values[best] - cell.values[second]) * BET))
    other = doing(doubled=cell.doubled)[second]
    instead = f"With two cards, {other}" if cell.hit_from else other.capitalize()
    with dialog.body:
        with box("square-play"):
            tagged("span", cell.code, "swatch", data_tone=best, aria_hidden="true")
            paragraph(f"{cell.words}. {instead} instead costs {margin}.")
        ui.label(worth_on(BET, int(cell.doubled))).classes("eyebrow")
        ValueBars().draw(cell.values, on_stake(BET), best, doubled=cell.doubled)
        if cell.hit_from:
            longer = Cell(cell.longer[cell.hit_from])
            ui.label(f"With {cell.hit_from} cards").classes("eyebrow")
            ValueBars().draw(longer.values, on_stake(BET), longer.printed[0])
        for bonus in cell.hit_for[:1]:
            ui.label(f"Drawing to a {BONUS_NAMES[bonus].lower()}").classes("eyebrow")
            ValueBars().draw(Cell(cell.bonus[bonus]).values, on_stake(BET), Action.HIT)
        average = f"The average of the {'three' if cell.doubled else 'two'}-card hands that make this total."
        note = SPLIT_NOTE if Action.SPLIT in cell.values else average
        paragraph(f"From a fresh shoe. {note}", "field-help")
    with dialog.foot:
        # The page cannot scroll until the dialog has gone.
        show = "() => setTimeout(() => document.getElementById('calculator').scrollIntoView(), 300)"
        opener = button("Open in the calculator", calculate, "primary", data_testid="calculate")
        opener.on("click", dialog.close, args=[]).on("click", js_handler=show)
    return dialog
