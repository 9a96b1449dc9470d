"""Spanish 21, Free Bet and Double Exposure beside Classic, in CPU time: `python -m tests.benchmarks.games`.

The games take turns, so that whatever else slows the machine slows them all.
"""

import random
import statistics
from itertools import product

from engine.analysis import chart, house_edge
from engine.analysis.simulator.plan import flat
from engine.analysis.simulator.simulation import Simulation
from engine.analysis.solver.deals import HANDS, dealer_starts
from engine.analysis.solver.edge import shoe_edge
from engine.analysis.solver.values import solve
from engine.analysis.strategy.examples import off_the_top
from engine.game import Rules
from engine.game.actions import Decision
from engine.game.cards import counts, points
from tests.benchmarks.solver import seconds

TABLES = {name: Rules.preset(name) for name in ("classic", "spanish-21", "free-bet", "double-exposure")}
TABLES["spanish-21, redoubling"] = Rules.preset("spanish-21", redouble=True)
TURNS, ROUNDS, ENDGAMES = 9, 5 * 10**6, 3000


def in_turns(run):
    """The median seconds of `run(rules)` for each table, after one turn that loads or compiles what it needs."""
    turns = [[seconds(run, rules) for rules in TABLES.values()] for _ in range(TURNS + 1)][1:]
    return dict(zip(TABLES, map(statistics.median, zip(*turns, strict=True)), strict=True))


def slowest_decision(rules):
    times = []
    for cards, (dealer, _) in product(HANDS, dealer_starts(rules, rules.full_shoe)):
        if sorted(dealer) != [1, 10]:
            at = off_the_top(rules, Decision.against(dealer, cards, suits="ss" if rules.variant.bonuses else ""))
            times.append(seconds(solve, rules, at.decision, at.unseen, at.suited, repeats=3))
    return max(times)


def slowest_endgame(rules):
    """Among shoes that are down to their last 2 to 13 cards. Every other hand is a pair, which is the slowest kind."""
    dice, shown, times = random.Random(1), 2 if rules.variant.exposed else 1, []
    for number in range(ENDGAMES):
        cards = dice.sample(rules.variant.pack * rules.decks, 2 + shown + dice.randint(2, 13))
        first, second, *dealer = map(points, cards[: 2 + shown])
        if sorted(dealer) != [1, 10]:
            decision = Decision.against(tuple(dealer), (first, second if number % 2 else first))
            times.append(seconds(solve, rules, decision, counts(cards[2 + shown :]), repeats=3))
    return max(times)


if __name__ == "__main__":
    edges = in_turns(lambda rules: shoe_edge(rules, rules.full_shoe))
    charts = {name: seconds(chart, rules) for name, rules in TABLES.items()}
    runs = {rules: Simulation(flat(rules), ROUNDS, seed=1) for rules in TABLES.values()}
    played = in_turns(lambda rules: runs[rules].run(threads=1))
    for name, rules in TABLES.items():
        print(
            f"{name}: edge {edges[name] * 1e3:.0f} ms, {edges[name] / edges['classic']:.1f} times Classic's; "
            f"slowest decision {slowest_decision(rules) * 1e3:.1f} ms, "
            f"and at the end of a shoe {slowest_endgame(rules) * 1e3:.1f} ms; chart {charts[name]:.2f} s; "
            f"its exact edge {seconds(house_edge, rules, chart(rules)):.2f} s; "
            f"{ROUNDS / played[name] / 1e6:.1f} million rounds a second, "
            f"{played['classic'] / played[name]:.2f} of Classic's"
        )
