"""The player's edge on the next round: exactly, and as a count estimates it."""

from typing import NamedTuple

import numpy as np

from engine.analysis.counting.indices import effects_of_removal
from engine.analysis.counting.systems import DECK, DECK_SIZE, System
from engine.analysis.solver.edge import house_edge, shoe_edge
from engine.game.cards import Counts
from engine.game.rules import Rules


class Edges(NamedTuple):
    """Shares of the bet. They are positive where the player is ahead."""

    exact: float  # with perfect play for these cards, and no insurance
    estimated: float


def edges(rules: Rules, system: System, unseen: Counts) -> Edges:
    """Return the edge on a round dealt from the unseen cards, beside the count's estimate of it."""
    return Edges(-shoe_edge(rules, unseen), estimated_edge(rules, system, unseen))


def estimated_edge(rules: Rules, system: System, unseen: Counts) -> float:
    """Return the fresh shoe's edge, plus so much for each true count.

    The worth of a true count is the slope of the effects of removal on the tags. An unbalanced system's tags are
    shifted to balance, which is the same as allowing for the depth of the shoe.
    """
    deck = np.array(DECK)
    tags = np.array(system.tags) - system.imbalance / DECK_SIZE
    slope = (deck * tags) @ effects_of_removal(rules) / (deck @ tags**2)
    true_count = -DECK_SIZE * (tags @ unseen) / sum(unseen)
    return float(slope * true_count - house_edge(rules))
