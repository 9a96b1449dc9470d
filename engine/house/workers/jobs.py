"""Work that is too slow for the event loop: compiling, the coach's sums, and long runs."""

import asyncio
import importlib
import logging
from collections import OrderedDict
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar, TypeVarTuple

from engine.analysis.strategy.chart import Chart
from engine.game.refusal import Refused
from engine.game.rules import Rules
from engine.house.workers.kernels import fill_cache

log = logging.getLogger(__name__)

_Result = TypeVar("_Result")
_Arguments = TypeVarTuple("_Arguments")

SOLVER = "engine.analysis.warm"
CHARTS_KEPT = 64
PATIENCE_SECONDS = 90.0  # from the start of loading, after which nobody waits for it, though it goes on
RETRY_SECONDS = 15.0  # after a failure


class Unavailable(Refused):
    """The solver could not be made ready. Asking again later makes a new attempt."""

    def __init__(self) -> None:
        super().__init__("The coach is unavailable for now, and will try again. Play is not affected.")


class Jobs:
    """Separate thread pools, so that long work never stands in front of advice. Kernels release the GIL."""

    def __init__(self) -> None:
        self._tables = ThreadPoolExecutor(1, "tables")  # a second thread would wake with it and contend for the GIL
        self._coach = ThreadPoolExecutor(2, "coach")
        self._long = ThreadPoolExecutor(2, "long")
        self._compiling: dict[str, asyncio.Task[None]] = {}
        self._loading: dict[str, tuple[asyncio.Task[None], float]] = {}  # with the time at which patience ends
        self._loaded: set[str] = set()
        self._charts: OrderedDict[Rules, asyncio.Task[Chart]] = OrderedDict()

    def compile(self, module: str = SOLVER) -> asyncio.Task[None]:
        """Start getting `module`'s kernels into the cache, without loading them."""
        if module not in self._compiling:
            self._compiling[module] = _unwatched(asyncio.create_task(fill_cache(module)))
        return self._compiling[module]

    async def load(self, module: str = SOLVER) -> None:
        """Import `module` and run its `warm()`, once. Raise `Unavailable` if that fails or takes too long."""
        if module in self._loaded:
            return
        now = asyncio.get_running_loop().time()
        if module not in self._loading:
            self._loading[module] = asyncio.create_task(self._load(module)), now + PATIENCE_SECONDS
        task, patience_ends = self._loading[module]
        await asyncio.wait([task], timeout=max(0, patience_ends - now))
        if module not in self._loaded:
            raise Unavailable

    @property
    def ready(self) -> bool:
        return SOLVER in self._loaded

    async def run_short(self, function: Callable[[*_Arguments], _Result], *arguments: *_Arguments) -> _Result:
        """Run something short that needs the solver. `function` imports what it needs of it."""
        await self.load()
        return await asyncio.get_running_loop().run_in_executor(self._coach, function, *arguments)

    def start_for_table(self, function: Callable[[*_Arguments], _Result], *arguments: *_Arguments) -> Future[_Result]:
        """Start on advice for a table. The answer may never be needed, so its arrival does not wake the loop."""
        if self.ready:
            return self._tables.submit(function, *arguments)
        return asyncio.run_coroutine_threadsafe(self.run_short(function, *arguments), asyncio.get_running_loop())

    async def run_long(self, function: Callable[[*_Arguments], _Result], *arguments: *_Arguments) -> _Result:
        """Run one batch of long work. If it needs kernels, await `load` first."""
        return await asyncio.get_running_loop().run_in_executor(self._long, function, *arguments)

    def chart(self, rules: Rules) -> "asyncio.Future[Chart]":
        return asyncio.shield(self._chart(rules))

    def chart_if_ready(self, rules: Rules) -> Chart | None:
        """Return the chart if it has been worked out. If not, start on it and return None."""
        task = self._chart(rules)
        return task.result() if task.done() else None

    def stop(self) -> None:
        for task in (*self._compiling.values(), *(task for task, _ in self._loading.values()), *self._charts.values()):
            task.cancel()
        for pool in (self._tables, self._coach, self._long):
            pool.shutdown(wait=False, cancel_futures=True)

    def _chart(self, rules: Rules) -> asyncio.Task[Chart]:
        task = self._charts.get(rules)
        if not task or (task.done() and (task.cancelled() or task.exception())):
            task = self._charts[rules] = _unwatched(asyncio.create_task(self.run_short(_derive_chart, rules)))
        self._charts.move_to_end(rules)
        if len(self._charts) > CHARTS_KEPT:
            self._charts.popitem(last=False)
        return task

    async def _load(self, module: str) -> None:
        try:
            await self.compile(module)
            await self.run_long(lambda: importlib.import_module(module).warm())
        except Exception as error:  # whatever the cause, play goes on without the solver
            log.warning("The coach is unavailable, and will try again. %s: %s", type(error).__name__, error)
            asyncio.get_running_loop().call_later(RETRY_SECONDS, self._forget_attempt, module)
        else:
            self._loaded.add(module)

    def _forget_attempt(self, module: str) -> None:
        del self._compiling[module], self._loading[module]


def _unwatched(task: asyncio.Task[_Result]) -> asyncio.Task[_Result]:
    """Keep asyncio from logging a failure that nobody has waited for yet. Whoever does wait still gets it."""
    task.add_done_callback(lambda done: done.cancelled() or done.exception())
    return task


def _derive_chart(rules: Rules) -> Chart:
    from engine.analysis.strategy.basic import basic_strategy

    return basic_strategy(rules)
