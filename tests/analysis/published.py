"""Figures on counting from outside this project."""

from engine.analysis.counting.deviations import Deviation
from engine.analysis.counting.systems import SYSTEMS
from engine.analysis.simulator.plan import Plan, RampStep
from engine.analysis.strategy.chart import Square
from engine.game.actions import Action
from engine.game.rules import PRESETS

# Don Schlesinger's list, as printed at freeblackjack.games/card-counting/deviations.
_STANDS = {(16, 10): 0, (15, 10): 4, (12, 3): 2, (12, 2): 3, (16, 9): 5, (13, 2): -1, (12, 4): 0, (12, 5): -2}
_STANDS |= {(12, 6): -1, (13, 3): -2}
_DOUBLES = {(10, 10): 4, (11, 1): 1, (9, 2): 1, (10, 1): 4, (9, 7): 3}
ILLUSTRIOUS_18 = (
    Deviation(None, 3, Action.INSURE, Action.DECLINE),
    *(Deviation(Square("hard", *hand), index, Action.STAND, Action.HIT) for hand, index in _STANDS.items()),
    *(Deviation(Square("hard", *hand), index, Action.DOUBLE, Action.HIT) for hand, index in _DOUBLES.items()),
    Deviation(Square("pairs", 10, 5), 5, Action.SPLIT, Action.STAND),
    Deviation(Square("pairs", 10, 6), 4, Action.SPLIT, Action.STAND),
)

# A separately written simulator's SCOREs and their errors: for this plan, and for the best ramps of 1 to 8 and 1 to 12.
CHECK_PLAN = Plan(
    rules=PRESETS["shoe"],
    bet=10_00,
    system=SYSTEMS["hi-lo"],
    ramp=(RampStep(1, 20_00), RampStep(2, 40_00), RampStep(3, 80_00), RampStep(4, 120_00)),
    deviations=ILLUSTRIOUS_18,
)
SCORES = {"typed": (19.4, 0.4), 8: (14.8, 0.4), 12: (20.7, 0.5), "12, hits soft 17": (13.1, 0.4)}
