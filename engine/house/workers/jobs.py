"""Work that is too slow for the event loop: compiling, the coach's sums, and long runs."""

import asyncio
import importlib
import logging
from collections import Counter, OrderedDict
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from typing import TypeVar, TypeVarTuple

from engine.analysis.strategy.chart import Chart
from engine.game.refusal import Refused
from engine.game.rules import Rules
from engine.house.workers.kernels import fill_cache
from engine.house.workers.pool import Busy, Pool

log = logging.getLogger(__name__)

_Result = TypeVar("_Result")
_Arguments = TypeVarTuple("_Arguments")

SOLVER = "engine.analysis.warm"
CHARTS_KEPT = 64
MAX_CHARTS_WAITING = 16
MAX_SUMS_WAITING = 1000  # one for each page that may be open
MAX_BATCHES_WAITING = 100
PATIENCE_SECONDS = 90.0  # from the start of loading, after which nobody waits for it, though it goes on
RETRY_SECONDS = 15.0  # after a failure


class Unavailable(Refused):
    """The solver could not be made ready. Asking again later makes a new attempt."""

    def __init__(self) -> None:
        super().__init__("The coach is unavailable for now, and will try again. Play is not affected.")


class Jobs:
    """Runs slow work on separate thread pools, so that long work never stands in front of advice.

    Kernels release the GIL. Each queue has a limit, past which a request raises `Busy`.
    """

    def __init__(self) -> None:
        self._tables = Pool("tables", 1, MAX_SUMS_WAITING)  # a second thread would contend with it for the GIL
        self._short = Pool("short", 2, MAX_SUMS_WAITING)
        self._long = Pool("long", 2, MAX_BATCHES_WAITING)
        self._charting = Pool("charts", 1, MAX_BATCHES_WAITING)
        self._compiling: dict[str, asyncio.Task[None]] = {}
        self._loading: dict[str, tuple[asyncio.Task[None], float]] = {}  # with the time at which patience ends
        self._loaded: set[str] = set()
        self._charts: OrderedDict[Rules, Chart] = OrderedDict()
        self._deriving: dict[Rules, asyncio.Task[Chart]] = {}
        self._wanted: Counter[asyncio.Task[Chart]] = Counter()  # by how many callers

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
        return await asyncio.wrap_future(self._short.submit(function, *arguments))

    def start_for_table(self, function: Callable[[*_Arguments], _Result], *arguments: *_Arguments) -> Future[_Result]:
        """Start on advice for a table. The answer may never be needed, so its arrival does not wake the loop."""
        if self.ready:
            return self._tables.submit(function, *arguments)
        return asyncio.run_coroutine_threadsafe(self.run_short(function, *arguments), asyncio.get_running_loop())

    async def run_long(self, function: Callable[[*_Arguments], _Result], *arguments: *_Arguments) -> _Result:
        """Run one batch of long work. If it needs kernels, await `load` first."""
        return await asyncio.wrap_future(self._long.submit(function, *arguments))

    async def chart(self, rules: Rules) -> Chart:
        """Return the chart for these rules. Its derivation is dropped if everyone who waits for it is cancelled."""
        if chart := self._kept_chart(rules):
            return chart
        task = self._derivation(rules)
        self._wanted[task] += 1
        try:
            return await asyncio.shield(task)
        finally:
            self._wanted[task] -= 1
            if self._wanted[task] <= 0:
                task.cancel()
                self._forget_derivation(rules, task)

    def chart_if_ready(self, rules: Rules) -> Chart | None:
        """Return the chart if it has been worked out. If not, start on it if there is room, and return None."""
        if not (chart := self._kept_chart(rules)):
            with suppress(Busy):
                self._wanted[self._derivation(rules)] += 1
        return chart

    def stop(self) -> None:
        """Cancel all work. Whoever asks for more is cancelled too."""
        loading = (task for task, _ in self._loading.values())
        for task in (*self._compiling.values(), *loading, *self._deriving.values()):
            task.cancel()
        for pool in (self._tables, self._short, self._long, self._charting):
            pool.stop()

    def _kept_chart(self, rules: Rules) -> Chart | None:
        if rules in self._charts:
            self._charts.move_to_end(rules)
        return self._charts.get(rules)

    def _derivation(self, rules: Rules) -> asyncio.Task[Chart]:
        if rules not in self._deriving:
            if len(self._deriving) >= MAX_CHARTS_WAITING:
                raise Busy
            task = self._deriving[rules] = _unwatched(asyncio.create_task(self._derive(rules)))
            task.add_done_callback(partial(self._forget_derivation, rules))
        return self._deriving[rules]

    def _forget_derivation(self, rules: Rules, task: asyncio.Task[Chart]) -> None:
        self._wanted.pop(task, None)
        if self._deriving.get(rules) is task:
            del self._deriving[rules]

    async def _derive(self, rules: Rules) -> Chart:
        await self.load()
        chart = self._charts[rules] = await asyncio.wrap_future(self._charting.submit(_derive_chart, rules))
        if len(self._charts) > CHARTS_KEPT:
            self._charts.popitem(last=False)
        return chart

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
