"""The simulator's speed and memory: `python -m tests.benchmarks.simulator`.

`--peer` also installs @blackjacktrainer/blackjack-simulator with npm, in a temporary folder, and times it.
"""

import argparse
import asyncio
import os
import re
import statistics
import subprocess
import tempfile
import time
import tracemalloc
from dataclasses import replace
from pathlib import Path

from engine.analysis import simulate
from engine.analysis.counting.indices import deviations
from engine.analysis.counting.systems import SYSTEMS
from engine.analysis.simulator.plan import Plan, Step
from engine.analysis.simulator.simulation import Simulation, warm
from engine.game.rules import PRESETS
from engine.house.workers.jobs import Jobs
from engine.house.workers.lab import Lab, Setup

RULES = replace(PRESETS["shoe"], dealer_hits_soft_17=True)  # the peer's own, given six decks
COUNTER = Plan(rules=RULES, bet=10_00, system=SYSTEMS["hi-lo"], ramp=(Step(2, 40_00), Step(3, 70_00), Step(4, 100_00)))
ROUNDS, REPEATS = 3 * 10**7, 3
PEER, PEER_ROUNDS = "@blackjacktrainer/blackjack-simulator@0.34.0", 3 * 10**6


def millions_a_second(run, rounds=ROUNDS, clock=time.process_time):
    start = clock()
    run(rounds)
    return rounds / (clock() - start) / 1e6


def one_core(run, rounds=ROUNDS):
    """The median, in CPU time, with the plan's tables built afresh each time."""
    return statistics.median(millions_a_second(run, rounds) for _ in range(REPEATS))


def two_core_ratio():
    def speed(threads):
        return millions_a_second(
            lambda rounds: simulate(RULES, rounds, 1, threads), threads * ROUNDS, time.perf_counter
        )

    return statistics.median(speed(2) / speed(1) for _ in range(REPEATS))


def peak_megabytes(rounds):
    """The most that a run holds at once, arrays included. The kernels allocate nothing."""
    tracemalloc.start()
    simulate(RULES, rounds, 1, 2)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak / 1e6


async def loop_delays():
    """How late a 2 ms sleep wakes, in milliseconds, while the lab derives new indices and plays."""
    jobs, delays = Jobs(), []
    lab = Lab(jobs)
    await lab.load()
    plan = replace(COUNTER, rules=replace(RULES, decks=8), others=2)
    run = lab.start(Setup(plan, None, 10_000_00, 100, ROUNDS), lambda report: None)
    while not run.done():
        start = time.perf_counter()
        await asyncio.sleep(0.002)
        delays.append((time.perf_counter() - start - 0.002) * 1e3)
    await run
    jobs.stop()
    return sorted(delays)


def peer_speeds():
    """Millions of rounds a second on one core, by the peer's own clock: flat bets, then Hi-Lo and its deviations."""
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["npm", "install", "--silent", "--ignore-scripts", "--prefix", folder, PEER], check=True)
        command = [Path(folder, "node_modules/.bin/blackjack-simulator"), "simulate", "--deck-count", "6"]
        for strategy, spread in (("basic-strategy", "$10,$10"), ("basic-strategy-i18", "$10,$10,$40,$70,$100")):
            options = ["--hands", str(PEER_ROUNDS), "--player-strategy", strategy, "--player-bet-spread", spread]
            said = subprocess.check_output([*command, *options], env=os.environ | {"CORES": "1"}, text=True)
            yield PEER_ROUNDS / float(re.search(r"Time Elapsed: +([\d.]+) seconds", said)[1]) / 1e6


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--peer", action="store_true")
    with_peer = parser.parse_args().peer
    warm()
    start = time.process_time()
    counter = replace(COUNTER, deviations=deviations(RULES, COUNTER.system))
    print(f"Deriving Hi-Lo's {len(counter.deviations)} indices: {time.process_time() - start:.2f} s")
    flat = one_core(lambda rounds: simulate(RULES, rounds))
    print(f"One core, flat bets: {flat:.1f} million rounds a second (target 10, aim 25)")
    counting = one_core(lambda rounds: Simulation(counter, rounds, 1).run(1))
    print(f"One core, Hi-Lo with every deviation: {counting:.1f} million (target 7)")
    crowded = one_core(lambda rounds: Simulation(replace(counter, others=6), rounds, 1).run(1), ROUNDS // 6)
    print(f"The same with six other players: {crowded:.1f} million")
    print(f"Two cores: {two_core_ratio():.2f} times one, by the wall clock (target 1.8)")
    print(f"Peak memory: {peak_megabytes(10**7):.1f} MB for 10^7 rounds, {peak_megabytes(3 * 10**8):.1f} MB for 3×10^8")
    delays = asyncio.run(loop_delays())
    median, high = delays[len(delays) // 2], delays[len(delays) * 99 // 100]
    print(f"Event loop delay in a lab run: median {median:.1f} ms, 99th percentile {high:.1f}, worst {delays[-1]:.1f}")
    if with_peer:
        for name, ours, theirs in zip(("flat bets", "Hi-Lo"), (flat, counting), peer_speeds(), strict=True):
            print(f"{PEER}, {name}: {theirs:.2f} million; Upcard is {ours / theirs:.0f} times as fast")


if __name__ == "__main__":
    main()
