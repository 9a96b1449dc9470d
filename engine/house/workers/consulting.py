"""The coach's sums, to be run on a worker thread. Importing this module does not load the solver."""

from engine.analysis.coach.advice import Advice, Position
from engine.analysis.coach.reasons import Odds


def consult(position: Position) -> tuple[Advice, Odds]:
    """Return the advice on a position, and the odds that explain it."""
    from engine.analysis.coach import sums

    return sums.advise(position), sums.odds(position)
