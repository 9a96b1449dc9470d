"""The solver's speed on one core, warm and with no stored answers, in CPU time: `python -m tests.benchmarks.solver`."""

import os
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from itertools import combinations_with_replacement, product

from engine.analysis.solver.edge import shoe_edge
from engine.analysis.solver.values import solve
from engine.analysis.warm import warm
from engine.game.actions import Action, Decision
from engine.game.cards import full_shoe
from engine.game.rules import PRESETS, Rules
from tests.game.script import Game

ROUNDS = 2000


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
        unseen = tuple(count - (*cards, upcard).count(card) for card, count in enumerate(full_shoe(rules.decks), 1))
        yield Decision(cards, upcard), unseen


def real_play(rules, spots=1):
    """The decisions that a perfect player meets at the table, shoe after shoe."""
    game = Game(rules, seats={1: tuple(range(spots))}, bankroll=10**9)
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


def main():
    with tempfile.TemporaryDirectory() as cache:
        print(f"First start, compiling: {start_up(cache):.1f} s (target 20); later starts: {start_up(cache):.1f} s")
    warm()
    for name in ("classic", "shoe", "strip"):
        taken = seconds(shoe_edge, PRESETS[name], full_shoe(6), repeats=15)
        print(f"Six-deck edge, {name}: {taken * 1e3:.1f} ms (target 90)")
    rules = Rules(decks=8, dealer_hits_soft_17=True)
    times = {
        decision: seconds(solve, rules, decision, unseen, repeats=5) for decision, unseen in first_decisions(rules)
    }
    worst = max(times, key=times.get)
    print(f"Worst first decision, eight decks: {times[worst] * 1e3:.2f} ms (target 20), {worst}")
    for name, rules, spots in ("Classic", Rules(), 1), ("one deck run dry", Rules(decks=1, penetration=0.9), 7):
        times = [seconds(solve, rules, *position) * 1e3 for position in list(real_play(rules, spots))]
        print(
            f"Real play, {name}, {len(times)} decisions: median {statistics.median(times):.3f} ms (target 1), "
            f"mean {statistics.mean(times):.3f} ms, worst {max(times):.2f} ms"
        )


if __name__ == "__main__":
    main()
