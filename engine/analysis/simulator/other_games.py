"""Making the simulator ready for games besides blackjack. Their larger tables need a second copy of its loop."""

from engine.analysis.simulator import simulation
from engine.game.rules import Rules


def warm() -> None:
    """Load the kernels for every game, compiling them if the cache has none."""
    simulation.warm()
    simulation.warm(Rules(game="spanish-21"))
