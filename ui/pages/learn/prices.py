"""The bars that compare what ways of playing cost, and the line that stands in for them."""

from collections.abc import Mapping

from nicegui import ui

from ui.console.prices import PriceList
from ui.kit.elements import box, set_vars, tagged
from ui.words.course import per_hundred


def cost_bars(costs: Mapping[str, float], lit: str) -> None:
    """Add a bar for each named cost. The one that is `lit` shrinks into place from the length of the one above."""
    longest, above = max(1e-9, *costs.values()), 1.0
    with box("cost-bars", role="list", data_testid="costs"):
        for name, cost in costs.items():
            size = round(max(0, cost) / longest, 3)
            with set_vars(box("cost", role="listitem", data_lit=name == lit or None), size=size, was=above):
                tagged("span", name)
                tagged("b", per_hundred(cost))
            above = size


def waiting_for(prices: PriceList) -> None:
    """Add the line that stands in for a price until it is known."""
    line = ui.label().classes("pricing").props("role=status")
    line.bind_text_from(prices, "problem", lambda problem: problem or "Working out the exact cost…")
