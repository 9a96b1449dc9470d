"""How fast `Game` plays, and how soon `upcard edge` answers with the kernels in the cache, in CPU time."""

import resource
import statistics
import subprocess
import time

from engine.analysis import chart
from engine.game import Game, Rules
from tests.benchmarks.machine import Interference
from tests.serving import MAIN

PRESETS = ("classic", "spanish-21", "free-bet", "double-exposure")
ROUNDS = 10_000
LAUNCHES = 3


def rounds_a_second(rules):
    strategy, game = chart(rules), Game(rules, seed=1, bankroll=10**6)
    start = time.process_time()
    for _ in range(ROUNDS):
        game.deal(10)
        while game.offered:
            game.act(strategy(game.hand, game.upcard, game.offered))
    return ROUNDS / (time.process_time() - start)


def edge_seconds(preset):
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    subprocess.run([*MAIN, "edge", "--rules", preset], check=True, stdout=subprocess.DEVNULL)
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before


if __name__ == "__main__":
    interference = Interference()
    for preset in PRESETS:
        rate = rounds_a_second(Rules.preset(preset))
        seconds = statistics.median(edge_seconds(preset) for _ in range(LAUNCHES))
        print(f"{preset}: Game plays {rate:,.0f} rounds a second, and edge answers in {seconds:.2f} s")
    print(interference)
