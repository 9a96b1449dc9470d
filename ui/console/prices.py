"""The prices of the ways of playing that a page shows, as they come in."""

from collections.abc import Iterable

from nicegui import binding

from engine.house.training.course.prices import Play, price
from engine.house.workers.jobs import Jobs
from ui.site.page_work import PageWork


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
