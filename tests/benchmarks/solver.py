"""The solver's speed on one core, warm and with no stored answers, in CPU time.

`python -m tests.benchmarks.solver` times this checkout. With `--against COMMIT` it times the edge here and at that
commit in turns, on the same shoes, and checks that the two agree.
"""

import argparse
import json
import os
import random
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from dataclasses import asdict
from itertools import combinations_with_replacement, product
from pathlib import Path

from engine.analysis.solver.edge import shoe_edge
from engine.analysis.solver.side_bets import side_edge
from engine.analysis.solver.values import solve
from engine.analysis.warm import warm
from engine.game.actions import Action, Decision
from engine.game.cards import PACK, counts
from engine.game.rules import PRESETS, Rules
from engine.game.side_bets import side_bets_of
from tests.game.script import ScriptedTable

ROUNDS = 2000
SHOES = 40
ROOT = Path(__file__).parents[2]

# Answers each line with an edge, its CPU time and the peak memory. The module was once a folder higher.
WORKER = """
import importlib, json, os, resource, sys, time
from engine.game import Rules
folder = "solver." if os.path.isdir("engine/analysis/solver") else ""
shoe_edge = importlib.import_module(f"engine.analysis.{folder}edge").shoe_edge
for line in sys.stdin:
    fields, shoe = json.loads(line)
    rules, start = Rules(**fields), time.process_time()
    edge = shoe_edge(rules, tuple(shoe))
    taken = time.process_time() - start
    print(json.dumps([edge, taken, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss]), flush=True)
"""


def seconds(function, *args, repeats=1):
    """The median of `repeats` calls."""
    times = []
    for _ in range(repeats):
        start = time.process_time()
        function(*args)
        times.append(time.process_time() - start)
    return statistics.median(times)


def start_up(cache):
    """CPU seconds for a new process to make the solver ready."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    environment = os.environ | {"NUMBA_CACHE_DIR": cache}
    subprocess.run([sys.executable, "-m", "engine.analysis.warm"], env=environment, check=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def first_decisions(rules):
    for cards, upcard in product(combinations_with_replacement(range(1, 11), 2), range(1, 11)):
        unseen = tuple(count - (*cards, upcard).count(card) for card, count in enumerate(rules.full_shoe, 1))
        yield Decision(cards, upcard), unseen


def real_play(rules, spots=1):
    """The decisions that a perfect player meets at the table, shoe after shoe."""
    game = ScriptedTable(rules, seats={1: tuple(range(spots))}, bankroll=10**9)
    for number in range(ROUNDS // spots):
        if not game.table.fingerprint:
            game.reshuffle(number.to_bytes(4))
        game.bet(spots=spots)
        while prompt := game.table.prompt_for(1):
            if prompt.insurance:
                game.act(Action.DECLINE)
                continue
            position = game.table.decision(prompt.spot, prompt.hand), game.table.unseen
            yield position
            values = solve(rules, *position)
            game.act(max(values, key=values.get))


def ask(worker, rules, shoe):
    fields = {name: value for name, value in asdict(rules).items() if value != getattr(Rules(), name)}
    print(json.dumps([fields, shoe]), file=worker.stdin, flush=True)
    return json.loads(worker.stdout.readline())


def race(commit, theirs, ours):
    dice = random.Random(1)
    for name in ("classic", "shoe", "strip", "european"):
        played = [counts(dice.sample(PACK * 6, dice.randint(78, 311))) for _ in range(SHOES)]
        for kind, shoes in ("fresh", [Rules().full_shoe] * SHOES), ("part-dealt", played):
            _, *answers = (
                [ask(worker, PRESETS[name], shoe) for worker in (theirs, ours)] for shoe in [shoes[0], *shoes]
            )
            gap = max(abs(old[0] - new[0]) for old, new in answers)
            before, now = (statistics.median(pair[side][1] for pair in answers) * 1e3 for side in (0, 1))
            grown = answers[-1][1][2] - answers[0][1][2]
            print(
                f"Six-deck edge, {name}, {kind}: {now:.1f} ms against {before:.1f} ms at {commit}, "
                f"{before / now:.1f} times as fast; figures within {gap:.0e}; memory grew {grown} kB"
            )
            assert gap < 1e-9


def against(commit):
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    with tempfile.TemporaryDirectory() as folder:
        archive = subprocess.run(["git", "archive", commit, "engine"], cwd=ROOT, capture_output=True, check=True)
        subprocess.run(["tar", "-x"], cwd=folder, input=archive.stdout, check=True)
        command, pipes = [sys.executable, "-c", WORKER], {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        with (
            subprocess.Popen(command, cwd=folder, text=True, **pipes) as theirs,
            subprocess.Popen(command, cwd=ROOT, text=True, **pipes) as ours,
        ):
            race(commit, theirs, ours)


def alone():
    with tempfile.TemporaryDirectory() as cache:
        print(f"First start, compiling: {start_up(cache):.1f} s; later starts: {start_up(cache):.1f} s")
    warm()
    for name in ("classic", "shoe", "strip"):
        taken = seconds(shoe_edge, PRESETS[name], Rules().full_shoe, repeats=15)
        print(f"Six-deck edge, {name}: {taken * 1e3:.1f} ms")
    shoes = [Counter(random.Random(seed).sample(PACK * 6, 200)) for seed in range(SHOES)]
    for bet in side_bets_of(PRESETS["casino"]):
        taken = statistics.median(seconds(side_edge, PRESETS["casino"], bet, shoe) for shoe in shoes)
        print(f"Edge of {bet}, part-dealt: {taken * 1e3:.2f} ms")
    rules = Rules(decks=8, dealer_hits_soft_17=True)
    times = {
        decision: seconds(solve, rules, decision, unseen, repeats=5) for decision, unseen in first_decisions(rules)
    }
    worst = max(times, key=times.get)
    print(f"Worst first decision, eight decks: {times[worst] * 1e3:.2f} ms, {worst}")
    for name, rules, spots in ("Classic", Rules(), 1), ("one deck run dry", Rules(decks=1, penetration=0.9), 7):
        times = [seconds(solve, rules, *position) * 1e3 for position in list(real_play(rules, spots))]
        print(
            f"Real play, {name}, {len(times)} decisions: median {statistics.median(times):.3f} ms, "
            f"mean {statistics.mean(times):.3f} ms, worst {max(times):.2f} ms"
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--against", metavar="COMMIT")
    if commit := parser.parse_args().against:
        against(commit)
    else:
        alone()
