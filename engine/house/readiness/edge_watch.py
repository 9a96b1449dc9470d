"""The exact edge of the cards that are left, worked out on a worker before each bet. The deal never waits for it."""

from collections.abc import Callable
from typing import NamedTuple

from engine.analysis.counting.systems import System
from engine.game.cards import Counts
from engine.game.rules import Rules
from engine.house.counting.methods import chosen_method
from engine.house.play.visit import Visit
from engine.house.readiness.seat import CounterSeat
from engine.house.store.players import Preferences
from engine.house.workers.jobs import Jobs
from engine.house.workers.latest import Latest


class Edge(NamedTuple):
    """The player's edge on the next round. With neither figures nor a problem, it is being worked out."""

    system: System
    exact: float | None = None
    estimated: float | None = None  # by the system's count
    problem: str = ""


class _EdgeRequest(NamedTuple):
    rules: Rules
    system: System
    unseen: Counts


class EdgeWatch:
    """Keeps `edge` up to date. It is None unless the player has asked for it, may bet, and is not in a test."""

    def __init__(self, visit: Visit, seat: CounterSeat, jobs: Jobs, preferences: Callable[[], Preferences]) -> None:
        self._visit, self._seat, self._jobs, self._preferences = visit, seat, jobs, preferences
        self.edge: Edge | None = None
        self._shoe: _EdgeRequest | None = None
        self._working = Latest(self._work_out, self._take, self._do_without)
        visit.on_refresh.subscribe(self.refresh)
        self.refresh()

    def refresh(self) -> None:
        chosen, state, table, shoe = self._preferences(), self._seat.state, self._visit.table, None
        if chosen.show_edge and table.rules.countable and self._visit.offer.round is not None and not state.attempt:
            shoe = _EdgeRequest(table.rules, chosen_method(state.adopted, chosen).betting_system, table.unseen)
        if shoe == self._shoe:
            return
        self._shoe, self.edge = shoe, Edge(shoe.system) if shoe else None
        if shoe:
            self._working.ask(shoe)
        else:
            self._working.cancel()

    async def _work_out(self, shoe: _EdgeRequest) -> Edge:
        return await self._jobs.run_short(_edge, shoe)

    def _take(self, edge: Edge) -> None:
        self.edge = edge

    def _do_without(self, problem: str) -> None:
        if self.edge:
            self.edge = self.edge._replace(problem=problem)


def _edge(shoe: _EdgeRequest) -> Edge:
    from engine.analysis.counting.edges import edges

    return Edge(shoe.system, *edges(*shoe))
