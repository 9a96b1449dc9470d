"""The solver's quick calculations, to be run on a worker thread. Importing this module does not load the solver."""

from engine.analysis.coach.advice import Advice, Position
from engine.analysis.coach.reasons import Odds
from engine.game.rules import Rules


def consult(position: Position) -> tuple[Advice, Odds]:
    """Return the advice on a position, and the odds that explain it."""
    from engine.analysis.coach import advising

    return advising.advise(position), advising.odds(position)


def edge_of(rules: Rules) -> float:
    """Return the house edge under these rules."""
    from engine.analysis import house_edge

    return house_edge(rules)
