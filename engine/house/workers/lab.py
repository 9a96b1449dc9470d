"""The lab's slow work, done a piece at a time off the event loop, and never on every core."""

import asyncio
import os
import time
from collections.abc import AsyncIterator, Callable, Coroutine, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar, TypeVarTuple

from engine.analysis.counting.deviations import Deviation
from engine.analysis.counting.systems import SYSTEMS, Rounding, System
from engine.analysis.simulator.plan import Plan
from engine.analysis.simulator.tally import Tally
from engine.analysis.strategy.chart import Chart
from engine.game.refusal import Refused
from engine.game.rules import Rules
from engine.house.workers.jobs import Jobs, Unavailable

if TYPE_CHECKING:
    from engine.analysis.simulator.simulation import Simulation

_Result = TypeVar("_Result")
_Arguments = TypeVarTuple("_Arguments")

SIMULATOR = "engine.analysis.simulator.simulation"
OTHER_GAMES = "engine.analysis.simulator.other_games"
SEED = 1
MAX_RUNS = 4  # runs and sweeps at once, on the whole server
REPORT_SECONDS = 0.4


class Counting(NamedTuple):
    """All that the solver needs to derive a plan's deviations."""

    rules: Rules
    system: System | None
    rounding: Rounding


@dataclass(frozen=True, eq=False)
class Study:
    """What the solver says about one way of counting."""

    counting: Counting
    chart: Chart
    flat_edge: float  # the player's, from a fresh shoe
    effects: tuple[float, ...] = ()  # of removing each rank, in a game that can be counted
    correlations: Mapping[System, tuple[float, float]] = field(default_factory=dict)  # without a side count, and with
    deviations: tuple[Deviation, ...] = ()


class Lab:
    def __init__(self, jobs: Jobs) -> None:
        self._jobs = jobs
        self._runs: dict[asyncio.Task[None], Callable[[], bool]] = {}
        self._cores = asyncio.Semaphore(max(1, (os.cpu_count() or 1) - 1))  # one is left for the tables

    async def study(self, counting: Counting) -> Study:
        await self._load()
        self._jobs.compile(_simulator_for(counting.rules))  # so that the first run need not wait for it
        return await self.work_out(_study, counting)

    async def work_out(self, function: Callable[[*_Arguments], _Result], *arguments: *_Arguments) -> _Result:
        """Call a function on a worker, within the lab's share of the cores."""
        async with self._cores:
            return await self._jobs.run_long(function, *arguments)

    def start(self, run: Callable[[], Coroutine[Any, Any, None]], watched: Callable[[], bool]) -> asyncio.Task[None]:
        """Start a run. When the lab is full, one that nobody is watching is cancelled, or else this one is refused."""
        going = [task for task in self._runs if not (task.done() or task.cancelling())]
        if len(going) >= MAX_RUNS:
            unwatched = next((task for task in going if not self._runs[task]()), None)
            if not unwatched:
                raise Refused(f"The lab is busy with {MAX_RUNS} runs, its limit. Try again in a moment.")
            unwatched.cancel()
        task = asyncio.create_task(run())
        self._runs[task] = watched
        task.add_done_callback(self._runs.pop)
        return task

    def stop(self) -> None:
        """Cancel every run, as the server stops, so that none asks the workers for more."""
        for task in self._runs:
            task.cancel()

    async def tallies(self, plan: Plan, rounds: int) -> AsyncIterator[Tally]:
        """Play a plan, and yield the tally so far a few times a second and at the end."""
        await self._load(_simulator_for(plan.rules))
        simulation = await self.work_out(_prepare, plan, rounds)
        total, due = None, 0.0
        for piece in simulation.pieces:
            tally = await self.work_out(simulation.play, piece)
            total = total + tally if total else tally
            if time.monotonic() >= due or total.rounds == rounds:
                yield total
                due = time.monotonic() + REPORT_SECONDS

    async def _load(self, *modules: str) -> None:
        try:
            await self._jobs.load()
            for module in modules:
                await self._jobs.load(module)
        except Unavailable:
            raise Refused("The solver is unavailable for now. Your set-up is kept: try again in a moment.") from None


def _simulator_for(rules: Rules) -> str:
    """Return the module to load. Blackjack's is apart, so that its first run does not wait for the other games'."""
    return SIMULATOR if rules.countable else OTHER_GAMES


def _study(counting: Counting) -> Study:
    from engine.analysis import house_edge
    from engine.analysis.counting.indices import betting_correlation, deviations, effects_of_removal
    from engine.analysis.strategy.basic import basic_strategy

    rules, system, rounding = counting
    if not rules.countable:
        return Study(counting, basic_strategy(rules), -house_edge(rules))
    correlations = {
        each: (betting_correlation(rules, each), betting_correlation(rules, each.with_aces))
        for each in (*SYSTEMS.values(), system)
        if each
    }
    solved = deviations(rules, system, rounding) if system else ()
    return Study(counting, basic_strategy(rules), -house_edge(rules), effects_of_removal(rules), correlations, solved)


def _prepare(plan: Plan, rounds: int) -> "Simulation":
    from engine.analysis.simulator.simulation import Simulation

    return Simulation(plan, rounds, SEED)
