"""Work that is too slow for the event loop: compiling, the coach's sums, and long runs."""

import asyncio
import importlib
import sys
from collections import OrderedDict
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import TypeVar, TypeVarTuple

from engine.analysis.compiled.cache import CACHE
from engine.analysis.strategy.chart import Chart
from engine.game.rules import Rules

_Result = TypeVar("_Result")
_Arguments = TypeVarTuple("_Arguments")

SOLVER = "engine.analysis.warm"
CHARTS_KEPT = 64


class Jobs:
    """Separate thread pools, so that long work never stands in front of advice. Kernels release the GIL."""

    def __init__(self) -> None:
        self._tables = ThreadPoolExecutor(1, "tables")  # a second thread would wake with it and contend for the GIL
        self._coach = ThreadPoolExecutor(2, "coach")
        self._long = ThreadPoolExecutor(2, "long")
        self._compiling: dict[str, asyncio.Task[None]] = {}
        self._loading: dict[str, asyncio.Task[None]] = {}
        self._charts: OrderedDict[Rules, asyncio.Task[Chart]] = OrderedDict()

    def compile(self, module: str = SOLVER) -> asyncio.Task[None]:
        """Have `module`'s kernels in the cache. Compiling holds the GIL for seconds, so a child process does it."""
        if module not in self._compiling:
            self._compiling[module] = asyncio.create_task(_compile(module))
        return self._compiling[module]

    def load(self, module: str = SOLVER) -> "asyncio.Future[None]":
        """Import `module` and run its `warm()`, once."""
        if module not in self._loading:
            self._loading[module] = asyncio.create_task(self._load(module))
        return asyncio.shield(self._loading[module])

    @property
    def ready(self) -> bool:
        return SOLVER in self._loading and self._loading[SOLVER].done()

    async def think(self, function: Callable[[*_Arguments], _Result], *arguments: *_Arguments) -> _Result:
        """Run something short that needs the solver. `function` imports what it needs of it."""
        await self.load()
        return await asyncio.get_running_loop().run_in_executor(self._coach, function, *arguments)

    def think_ahead(self, function: Callable[[*_Arguments], _Result], *arguments: *_Arguments) -> Future[_Result]:
        """As `think`, for advice at a table. It may never be waited for, so its arrival does not wake the loop."""
        if self.ready:
            return self._tables.submit(function, *arguments)
        return asyncio.run_coroutine_threadsafe(self.think(function, *arguments), asyncio.get_running_loop())

    async def grind(self, function: Callable[[*_Arguments], _Result], *arguments: *_Arguments) -> _Result:
        """Run one batch of long work. If it needs kernels, await `load` first."""
        return await asyncio.get_running_loop().run_in_executor(self._long, function, *arguments)

    def chart(self, rules: Rules) -> "asyncio.Future[Chart]":
        return asyncio.shield(self._chart(rules))

    def chart_if_ready(self, rules: Rules) -> Chart | None:
        task = self._chart(rules)
        return task.result() if task.done() else None

    def stop(self) -> None:
        for task in (*self._compiling.values(), *self._loading.values(), *self._charts.values()):
            task.cancel()
        for pool in (self._tables, self._coach, self._long):
            pool.shutdown(wait=False, cancel_futures=True)

    def _chart(self, rules: Rules) -> asyncio.Task[Chart]:
        if rules not in self._charts:
            self._charts[rules] = asyncio.create_task(self.think(_derive_chart, rules))
            if len(self._charts) > CHARTS_KEPT:
                self._charts.popitem(last=False)
        self._charts.move_to_end(rules)
        return self._charts[rules]

    async def _load(self, module: str) -> None:
        await self.compile(module)
        await self.grind(lambda: importlib.import_module(module).warm())


async def _compile(module: str) -> None:
    if not CACHE or (done := CACHE / f"{module}.done").exists():
        return
    child = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "engine.house.workers.compiling", module),
        stdin=asyncio.subprocess.PIPE,
        cwd=Path(__file__).parents[3],
    )
    try:
        if await child.wait() == 0:
            with suppress(OSError):  # then the next start checks again
                done.touch()
    finally:
        assert child.stdin
        child.stdin.close()


def _derive_chart(rules: Rules) -> Chart:
    from engine.analysis.strategy.basic import basic_strategy

    return basic_strategy(rules)
