"""A counter's indices as marks on the chart's grid."""

from collections.abc import Sequence

from engine.analysis.counting.deviations import Deviation
from engine.analysis.counting.instructions import instruction
from engine.analysis.counting.systems import signed
from engine.analysis.strategy.chart import LETTERS, Chart, Square
from engine.game.rules import Rules
from ui.console.chart_grid import Mark
from ui.words.instructions import what_to_do

INDEX_KEY = (
    Mark("S+2", "stand", "Stand from +2 up"),
    Mark("D−1", "double", "Double from −1 up"),
    Mark("P+5", "split", "Split from +5 up"),
    Mark("R0", "surrender", "Surrender from 0 up"),
    Mark("*", "", "The hand has another index too"),
)


def index_marks(rules: Rules, chart: Chart, deviations: Sequence[Deviation]) -> dict[Square, Mark]:
    """Return a mark for each square that has a deviation: the first one's play, and the count that it starts from."""
    marks = {}
    for place in {each.square for each in deviations if each.square}:
        first, *more = (each for each in deviations if each.square == place)
        text = f"{LETTERS[first.above]}{signed(first.index)}{'*' if more else ''}"
        marks[place] = Mark(text, first.above, what_to_do(instruction(rules, chart, deviations, place)))
    return marks
