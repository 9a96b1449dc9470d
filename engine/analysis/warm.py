"""Make the solver ready: `python -m engine.analysis.warm` compiles its kernels into the cache and exits."""

from engine.analysis.solver.dealer import dealer_for
from engine.analysis.solver.edge import shoe_edge
from engine.analysis.solver.values import dealer_outcomes, solve
from engine.game.actions import Decision
from engine.game.cards import ACE, TEN, full_shoe
from engine.game.rules import Rules


def warm() -> None:
    """Load the kernels, compiling them if the cache has none, and build the tables that they read."""
    for rules in (Rules(), Rules(dealer_hits_soft_17=True)):
        for upcard in range(ACE, TEN + 1):
            dealer_for(rules.terms, upcard)
    solve(Rules(), Decision((TEN, TEN), TEN), full_shoe(1))
    shoe_edge(Rules(), full_shoe(1))
    dealer_outcomes(Rules(), TEN, full_shoe(1))


if __name__ == "__main__":
    warm()
