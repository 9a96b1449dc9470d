"""The simulator's speed and memory: `python -m tests.benchmarks.simulator`.

`--against COMMIT` also times the simulator as it was at that commit, in turns with today's on the same core.
`--scores` also checks the best ramp's SCORE against another simulator's, over a billion rounds for each game.
`--peer` also installs @blackjacktrainer/blackjack-simulator with npm, in a temporary folder, and times it.
"""

import argparse
import asyncio
import io
import os
import re
import statistics
import subprocess
import sys
import tarfile
import tempfile
import time
import tracemalloc
from dataclasses import replace
from pathlib import Path

from engine.analysis import simulate
from engine.analysis.counting.indices import deviations
from engine.analysis.counting.systems import SYSTEMS, Rounding
from engine.analysis.simulator.best_ramp import best_ramp
from engine.analysis.simulator.outlook import Outlook
from engine.analysis.simulator.plan import Plan, RampStep
from engine.analysis.simulator.risk import KELLY_RISK
from engine.analysis.simulator.simulation import Simulation, warm
from engine.game.rules import PRESETS
from engine.house.workers.jobs import Jobs
from engine.house.workers.lab import Counting, Lab
from tests.analysis.published import CHECK_PLAN, SCORES
from tests.benchmarks.machine import Interference

RULES = replace(PRESETS["shoe"], dealer_hits_soft_17=True)  # the peer's own, given six decks
COUNTER = Plan(
    rules=RULES, bet=10_00, system=SYSTEMS["hi-lo"], ramp=(RampStep(2, 40_00), RampStep(3, 70_00), RampStep(4, 100_00))
)
ROUNDS, REPEATS = 3 * 10**7, 3
PEER, PEER_ROUNDS = "@blackjacktrainer/blackjack-simulator@0.34.0", 3 * 10**6
ROOT = Path(__file__).parents[2]
TURNS, TURN_ROUNDS = 11, 3 * 10**7

# It uses only names that f7fb7d0 has too. Each line of input names a plan and a seed, and asks for one timed run.
TIMER = f"""
import sys, time
from dataclasses import replace
from engine.analysis.counting.indices import deviations
from engine.analysis.counting.systems import SYSTEMS
from engine.analysis.simulator.plan import Plan
from engine.analysis.simulator.simulation import Simulation
from engine.game.rules import PRESETS

rules = replace(PRESETS["shoe"], dealer_hits_soft_17=True)

def counting(key="hi-lo", **more):
    return Plan(rules=rules, bet=10_00, system=SYSTEMS[key], deviations=deviations(rules, SYSTEMS[key]), **more)

plans = {{
    "flat": lambda: Plan(rules=rules, bet=10_00),
    "hi-lo": counting,
    "company": lambda: counting(others=1),
    "hi-opt-2": lambda: counting("hi-opt-2"),
    "aces": lambda: counting("hi-opt-2", ace_side_count=True),
}}
for name, seed in map(str.split, sys.stdin):
    plan, start = plans[name](), time.process_time()
    tally = Simulation(plan, {TURN_ROUNDS}, int(seed)).run(1)
    print(time.process_time() - start, tally.mean, flush=True)
"""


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
    lab, plan = Lab(jobs), replace(COUNTER, rules=replace(RULES, decks=8), others=2)

    async def work():
        study = await lab.study(Counting(plan.rules, plan.system, Rounding.FLOOR))
        return [tally async for tally in lab.tallies(replace(plan, deviations=study.deviations), ROUNDS)]

    await anext(lab.tallies(COUNTER, 1))
    run = asyncio.create_task(work())
    while not run.done():
        start = time.perf_counter()
        await asyncio.sleep(0.002)
        delays.append((time.perf_counter() - start - 0.002) * 1e3)
    await run
    jobs.stop()
    return sorted(delays)


def start_timer(folder):
    """Start a process that times the code in a folder. Where the system allows, all of them share one core."""
    environment, pipes = os.environ | {"PYTHONPATH": str(folder)}, {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    timer = subprocess.Popen([sys.executable, "-c", TIMER], cwd=folder, env=environment, text=True, **pipes)
    if sys.platform == "linux":
        os.sched_setaffinity(timer.pid, [min(os.sched_getaffinity(0))])
    return timer


def timed(timer, plan, seed):
    print(plan, seed, file=timer.stdin, flush=True)
    return tuple(map(float, timer.stdout.readline().split()))


def take_turns(name, first, second, turns=TURNS):
    """Time two (timer, plan) pairs in turns, so that whatever else slows the machine slows both. Turn 0 compiles."""
    times = [(timed(*first, seed), timed(*second, seed)) for seed in range(turns + 1)][1:]
    then, now = (TURN_ROUNDS / statistics.median(turn[side][0] for turn in times) / 1e6 for side in (0, 1))
    ratios = sorted(one[0] / other[0] for one, other in times)
    same = "the same results" if all(one[1] == other[1] for one, other in times) else "different results"
    print(f"{name}: {now:.1f} million rounds a second against {then:.1f}, with {same}")
    print(f"  {statistics.median(ratios):.2f} times as fast; {turns} turns, from {ratios[0]:.2f} to {ratios[-1]:.2f}")


def compare_with(commit):
    with tempfile.TemporaryDirectory() as folder:
        archive = subprocess.check_output(["git", "archive", commit, "engine"], cwd=ROOT)
        with tarfile.open(fileobj=io.BytesIO(archive)) as files:
            files.extractall(folder)
        with start_timer(folder) as old, start_timer(ROOT) as new:
            for plan, name in {"flat": "Flat bets", "hi-lo": "Hi-Lo", "company": "Hi-Lo, one other player"}.items():
                take_turns(f"{name}, against {commit}", (old, plan), (new, plan))
            take_turns("Hi-Opt II with a side count, against none", (new, "hi-opt-2"), (new, "aces"))


def check_scores():
    hits = replace(CHECK_PLAN, rules=replace(CHECK_PLAN.rules, dealer_hits_soft_17=True))
    for plan, spreads in ((CHECK_PLAN, {"typed": None, 8: 8, 12: 12}), (hits, {"12, hits soft 17": 12})):
        run = Outlook(plan, Simulation(plan, 10**9, 1).run(os.cpu_count()))
        for name, spread in spreads.items():
            best = best_ramp(run, spread, 1_00, KELLY_RISK).outlook if spread else run
            margin = best.score_margin
            print(f"SCORE, ramp {name}: {best.score / 100:.1f} ± {margin / 100:.1f}; the other's {SCORES[name]}")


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
    parser.add_argument("--scores", action="store_true")
    parser.add_argument("--against", metavar="COMMIT")
    options, interference = parser.parse_args(), Interference()
    warm()
    if options.against:
        compare_with(options.against)
    start = time.process_time()
    counter = replace(COUNTER, deviations=deviations(RULES, COUNTER.system))
    print(f"Deriving Hi-Lo's {len(counter.deviations)} indices: {time.process_time() - start:.2f} s")
    flat = one_core(lambda rounds: simulate(RULES, rounds))
    print(f"One core, flat bets: {flat:.1f} million rounds a second")
    counting = one_core(lambda rounds: Simulation(counter, rounds, 1).run(1))
    print(f"One core, Hi-Lo with every deviation: {counting:.1f} million")
    crowded = one_core(lambda rounds: Simulation(replace(counter, others=6), rounds, 1).run(1), ROUNDS // 6)
    print(f"The same with six other players: {crowded:.1f} million")
    print(f"Two cores: {two_core_ratio():.2f} times one, by the wall clock")
    print(f"Peak memory: {peak_megabytes(10**7):.1f} MB for 10^7 rounds, {peak_megabytes(3 * 10**8):.1f} MB for 3×10^8")
    delays = asyncio.run(loop_delays())
    median, high = delays[len(delays) // 2], delays[len(delays) * 99 // 100]
    print(f"Event loop delay in a lab run: median {median:.1f} ms, 99th percentile {high:.1f}, worst {delays[-1]:.1f}")
    if options.scores:
        check_scores()
    if options.peer:
        for name, ours, theirs in zip(("flat bets", "Hi-Lo"), (flat, counting), peer_speeds(), strict=True):
            print(f"{PEER}, {name}: {theirs:.2f} million; Upcard is {ours / theirs:.0f} times as fast")
    print(interference)


if __name__ == "__main__":
    main()
