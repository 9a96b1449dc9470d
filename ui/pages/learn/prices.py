"""The prices that a page of the course shows, as they come in, and the bars that compare them."""

from collections.abc import Iterable, Mapping

from nicegui import binding, ui

from engine.house.training.course.prices import Play, price
from engine.house.workers.jobs import Jobs
from ui.kit.elements import box, set_vars, tagged
from ui.site.page_work import PageWork
from ui.words.course import per_hundred


class PriceList:
    """Works out one price at a time, once the page has connected. Bind to `known` and `problem`."""

    known = binding.BindableProperty()
    problem = binding.BindableProperty()

    def __init__(self, jobs: Jobs) -> None:
        self._jobs, self._wanted, self.known, self.problem = jobs, list[Play](), {}, ""
        self._work = PageWork(self._price, self._keep, self._fail)

    def want(self, plays: Iterable[Play]) -> None:
        self._wanted, self.problem = list(plays), ""
        self._go_on()

    def _go_on(self) -> None:
        if play := next((play for play in self._wanted if play not in self.known), None):
            self._work.ask(play)

    async def _price(self, play: Play) -> dict[Play, float]:
        return {play: await price(self._jobs, play)}

    def _keep(self, found: dict[Play, float]) -> None:
        self.known = self.known | found
        self._go_on()

    def _fail(self, problem: str) -> None:
        self.problem = problem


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
