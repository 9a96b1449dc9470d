"""A table of figures."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from nicegui import ui

from ui.kit.elements import set_attributes

Cell = str | tuple[str, Mapping[str, object]]  # its text, or that and its HTML attributes

_HEADING = (
    """<component :is="props.col.label ? 'th' : 'td'" v-bind="props.col.cell" :textContent="props.col.label" />"""
)
_FIGURE = """<td v-bind="props.value.cell">{{ props.value.label }}</td>"""
_ROW_NAME = """<th scope="row" v-bind="props.value.cell">{{ props.value.label }}</th>"""


def table(headings: Sequence[Cell], rows: Iterable[Sequence[Cell]], classes: str = "", **attributes: Any) -> ui.table:
    """Add a `ui.table` whose first column names the rows. If every heading is empty, it has no header."""
    columns = [{"name": str(place), "field": str(place)} | _parts(cell) for place, cell in enumerate(headings)]
    cells = [
        {"id": number} | {str(place): _parts(cell) for place, cell in enumerate(row)} for number, row in enumerate(rows)
    ]
    made = ui.table(columns=columns, rows=cells).classes(classes).props("flat wrap-cells separator=none hide-bottom")
    made.add_slot("header-cell", _HEADING)
    made.add_slot("body-cell", _FIGURE)
    made.add_slot("body-cell-0", _ROW_NAME)
    return set_attributes(made, hide_header=not any(headings), **attributes)


def _parts(cell: Cell) -> dict[str, object]:
    text, attributes = (cell, {}) if isinstance(cell, str) else cell
    return {"label": text, "cell": attributes}
