"""Make the solver ready: `python -m engine.analysis.warm` compiles its kernels into the cache and exits."""

from engine.analysis.solver.dealer import dealer_for
from engine.analysis.solver.edge import shoe_edge
from engine.analysis.solver.values import dealer_outcomes, solve
from engine.game.actions import Decision
from engine.game.cards import ACE, TEN
from engine.game.rules import Rules


def warm() -> None:
    """Load the kernels, compiling them if the cache has none, and build the tables that they read."""
    for rules in (Rules(), Rules(dealer_hits_soft_17=True)):
        for upcard in range(ACE, TEN + 1):
            dealer_for(rules.terms, (upcard,))
    shoe = Rules(decks=1).full_shoe
    solve(Rules(), Decision((TEN, TEN), TEN), shoe)
    solve(Rules(), Decision((TEN, TEN), TEN), (0,) * TEN)
    shoe_edge(Rules(), shoe)
    dealer_outcomes(Rules(), (TEN,), shoe)


if __name__ == "__main__":
    warm()
