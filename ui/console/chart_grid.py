"""The grid of a strategy chart: hard totals, soft totals and pairs against each upcard. Style: `chart`."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from nicegui.events import GenericEventArguments

from engine.analysis.strategy.chart import UPCARDS, Section, Square, label
from ui.kit.node import Node
from ui.words.charts import SECTIONS, Rows, kind_of, row_heading

# A hand of 21 stands by itself, so it has no row.
SHOWN_ROWS: Rows = {
    "hard": tuple(range(4, 21)),
    "soft": tuple(range(12, 21)),
    "pairs": UPCARDS,
}

# Each table is one tab stop. Arrows move within it, and Enter or Space opens a square.
_PICK = "e => { const square = e.target.closest('td')?.dataset.square; if (square) emit(square); }"
_KEYS = """e => {
  const cell = e.target.closest('td');
  const step = {ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0]}[e.key];
  if (!cell || !(step || e.key === 'Enter' || e.key === ' ')) return;
  e.preventDefault();
  e.stopPropagation();
  if (!step) return e.repeat || cell.click();
  cell.closest('table').rows[cell.parentNode.rowIndex + step[0]]?.cells[cell.cellIndex + step[1]]?.focus();
}"""


@dataclass(frozen=True, slots=True)
class Mark:
    """What one square shows. Colour is never the only signal, so give `text` wherever there is a `tone`."""

    text: str = ""  # up to about four characters
    tone: str = ""  # from chart.css: an action, such as "hit"; or "good", "fair" or "poor"; or "heat" or "worth"
    words: str = ""  # the text in full, for a tooltip and a screen reader
    heat: float = 0.0  # from 0 to 1, for those last two
    corner: bool = False  # the play turns to a hit when the hand has enough cards


class ChartGrid(Node):
    """A chart's tables, side by side as far as its width allows. With `on_pick`, a square can be pressed."""

    def __init__(
        self,
        on_pick: Callable[[Square], object] | None = None,
        rows: Rows = SHOWN_ROWS,
        columns: tuple[int, ...] = UPCARDS,
    ) -> None:
        super().__init__("chart", data_testid="chart")
        self._on_pick = on_pick
        self._tables: dict[Section, Node] = {}
        self._cells: dict[Square, Node] = {}
        self._lines: dict[tuple[Section, int], Node] = {}
        self._headings: dict[tuple[Section, int], Node] = {}
        self._current: Square | None = None
        with self:
            self.tables = Node("chart-tables")
        self._lay_out(rows, columns)
        if on_pick:
            self.on("click", self._picked, js_handler=_PICK)
            self.on("keydown", js_handler=_KEYS)

    def draw(self, marks: Mapping[Square, Mark]) -> None:
        """Show these marks, and leave the other squares blank. Only the squares that change are sent."""
        for square, cell in self._cells.items():
            mark = marks.get(square, Mark())
            words = f"{square.name}: {mark.words}" if mark.words else None
            cell.set(data_tone=mark.tone or None, data_corner=mark.corner or None, title=words, aria_label=words)
            cell.set_text(mark.text)
            if mark.tone in ("heat", "worth"):
                cell.vars(heat=round(mark.heat, 2))

    def point(self, square: Square | None) -> None:
        """Ring one square, or none."""
        for place, current in ((self._current, None), (square, "true")):
            if place and place in self._cells and square != self._current:
                self._cells[place].set(aria_current=current)
                self._lines[place[:2]].set(data_current=current)
        self._current = square

    def _lay_out(self, rows: Rows, columns: tuple[int, ...]) -> None:
        """Replace the tables with blank ones."""
        for table in self._tables.values():
            table.delete()
        self._cells, self._lines, self._headings, self._current = {}, {}, {}, None
        with self.tables:
            self._tables = {
                section: self._table(section, numbers, columns).move(target_index=place)
                for place, (section, numbers) in enumerate(rows.items())
            }

    def _table(self, section: Section, numbers: tuple[int, ...], columns: tuple[int, ...]) -> Node:
        with Node(f"chart-{kind_of(section)}", tag="table", role="grid" if self._on_pick else None) as table:
            Node("", SECTIONS[section], tag="caption")
            with Node(tag="thead"), Node(tag="tr"):
                with Node(tag="th", scope="col"):
                    Node("unseen", "Your hand, against the dealer’s", tag="span")
                for column in columns:
                    Node("", label(column), tag="th", scope="col", translate="no")
            with Node(tag="tbody", translate="no"):
                for row in numbers:
                    with Node(tag="tr") as self._lines[section, row]:
                        self._headings[section, row] = Node("", row_heading(section, row), tag="th", scope="row")
                        for column in columns:
                            # The middle row is one that no screen folds away.
                            first = (row, column) == (numbers[len(numbers) // 2], columns[0])
                            square, stop = Square(section, row, column), (0 if first else -1) if self._on_pick else None
                            self._cells[square] = Node("", "", tag="td", data_square=_key(square), tabindex=stop)
        return table

    def _picked(self, event: GenericEventArguments) -> object:
        square = next((square for square in self._cells if _key(square) == event.args), None)
        return self._on_pick(square) if square and self._on_pick else None


class Legend(Node):
    """A key that shows each mark's `words` beside a sample of it."""

    def __init__(self, *marks: Mark) -> None:
        super().__init__("legend", tag="ul", aria_label="Key")
        self.draw(*marks)

    def draw(self, *marks: Mark) -> None:
        with self.clear():
            for mark in marks:
                with Node(tag="li"):
                    swatch = Node("swatch", mark.text, tag="span", data_tone=mark.tone or None, translate="no")
                    swatch.set(data_corner=mark.corner or None).vars(heat=mark.heat)
                    Node("", mark.words, tag="span")


def _key(square: Square) -> str:
    return "-".join(map(str, square))
