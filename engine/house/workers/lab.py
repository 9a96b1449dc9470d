"""Lab runs: a set-up, played a batch at a time off the event loop, and never on every core."""

import asyncio
import os
import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from engine.analysis.counting.deviations import Deviation
from engine.analysis.counting.systems import SYSTEMS, Rounding, System
from engine.analysis.simulator.outlook import PATH_ROUNDS, PATH_STRIDE, Outlook, Paths, bankroll_paths
from engine.analysis.simulator.plan import Plan
from engine.analysis.simulator.tally import Tally
from engine.game.money import Cents, dollars
from engine.game.refusal import Refused
from engine.game.rules import Rules
from engine.house.house import MAX_BANKROLL
from engine.house.workers.jobs import Jobs

if TYPE_CHECKING:
    from engine.analysis.simulator.simulation import Simulation

SIMULATOR = "engine.analysis.simulator.simulation"
SEED = 1
MAX_RUNS = 4  # at once, on the whole server
MAX_ROUNDS = 10**9
PACES = range(10, 1001)
PATHS = 1000
REPORT_SECONDS = 0.4


@dataclass(frozen=True)
class Setup:
    """Nonsense raises `Refused`."""

    plan: Plan  # its deviations are derived when the run starts
    deviations: int | None  # how many of the most valuable to use; None is all
    bankroll: Cents
    pace: int  # rounds an hour
    rounds: int

    def __post_init__(self) -> None:
        if self.bankroll < self.plan.top_bet:
            raise Refused(f"A bankroll of {dollars(self.bankroll)} cannot cover a bet of {dollars(self.plan.top_bet)}.")
        if self.bankroll > MAX_BANKROLL:
            raise Refused(f"A bankroll can be at most {dollars(MAX_BANKROLL)}.")
        if self.pace not in PACES:
            raise Refused(f"A table deals from {PACES[0]} to {PACES[-1]:,} rounds an hour.")
        if not PATH_ROUNDS <= self.rounds <= MAX_ROUNDS:
            raise Refused(f"A run is from {PATH_ROUNDS:,} to {MAX_ROUNDS:,} rounds.")


class Report(NamedTuple):
    """A run so far."""

    setup: Setup
    outlook: Outlook
    paths: Paths


class Study(NamedTuple):
    """What the solver says about counting under some rules."""

    effects: tuple[float, ...]  # of removing each rank
    correlations: dict[System, float]
    deviations: tuple[Deviation, ...]


class Lab:
    def __init__(self, jobs: Jobs) -> None:
        self._jobs = jobs
        self._runs: set[asyncio.Task[None]] = set()
        self._cores = asyncio.Semaphore(max(1, (os.cpu_count() or 1) - 1))  # one is left for the tables

    async def load(self) -> None:
        await self._jobs.load()
        await self._jobs.load(SIMULATOR)

    async def study(self, rules: Rules, system: System | None, rounding: Rounding) -> Study:
        await self._jobs.load()
        async with self._cores:
            return await self._jobs.grind(_study, rules, system, rounding)

    def start(self, setup: Setup, on_report: Callable[[Report], object]) -> asyncio.Task[None]:
        """Reports come a few times a second, and at the end. Cancel the task to stop the run."""
        if sum(not (run.done() or run.cancelling()) for run in self._runs) >= MAX_RUNS:
            raise Refused(f"The lab is busy with {MAX_RUNS} runs, its limit. Try again in a moment.")
        run = asyncio.create_task(self._run(setup, on_report))
        self._runs.add(run)
        run.add_done_callback(self._runs.discard)
        return run

    async def _run(self, setup: Setup, on_report: Callable[[Report], object]) -> None:
        await self.load()
        async with self._cores:
            simulation = await self._jobs.grind(_prepare, setup)
        total, paths, due = None, np.empty((0, PATH_ROUNDS // PATH_STRIDE + 1), np.int64), 0.0
        for batch in simulation.batches:
            async with self._cores:
                tally, paths = await self._jobs.grind(_play, simulation, batch, setup.bankroll, paths)
            total = total + tally if total else tally
            if time.monotonic() >= due or batch == simulation.batches[-1]:
                on_report(Report(setup, Outlook(simulation.plan, total, setup.bankroll, setup.pace), paths))
                due = time.monotonic() + REPORT_SECONDS


def _study(rules: Rules, system: System | None, rounding: Rounding) -> Study:
    from engine.analysis.counting.indices import betting_correlation, deviations, effects_of_removal

    correlations = {each: betting_correlation(rules, each) for each in SYSTEMS.values()}
    return Study(effects_of_removal(rules), correlations, deviations(rules, system, rounding) if system else ())


def _prepare(setup: Setup) -> "Simulation":
    from engine.analysis.counting.indices import deviations
    from engine.analysis.simulator.simulation import Simulation

    plan = setup.plan
    if plan.system and setup.deviations != 0:
        plan = replace(plan, deviations=deviations(plan.rules, plan.system, plan.rounding)[: setup.deviations])
    return Simulation(plan, setup.rounds, SEED)


def _play(simulation: "Simulation", batch: int, bankroll: Cents, paths: Paths) -> tuple[Tally, Paths]:
    rounds = simulation.play(batch)
    if len(paths) < PATHS:
        paths = np.concatenate((paths, bankroll_paths(rounds["net"], bankroll)))
    return simulation.tally(rounds), paths
