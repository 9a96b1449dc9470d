"""An evening at a casino: how much to bring, and how it is likely to end."""

from itertools import count
from typing import NamedTuple

from engine.analysis.simulator.risk import BankrollWalk
from engine.game.money import Cents
from engine.game.rules import PRESETS, Rules

HOURS, ROUNDS = 3, 200
RISK = 0.05  # of running out of money before the end
_DEVIATION = 1.15  # of a round's result, in bets
_STEP = 5  # bets

POOR_TABLE = PRESETS["six-five"]
GOOD_TABLE = Rules.preset("six-five", blackjack_pays="3:2")


class Evening(NamedTuple):
    bring: Cents
    average_loss: Cents
    ahead: float  # the chance of leaving with more


def evening(bet: Cents, edge: float) -> Evening:
    """Return the outlook for someone who always bets the same, against this house edge."""
    walk = BankrollWalk(-edge, _DEVIATION)
    bets = next(bets for bets in count(_STEP, _STEP) if walk.ruin_within(bets, ROUNDS) <= RISK)
    return Evening(bets * bet, round(ROUNDS * bet * edge), 1 - walk.chance_at_most(bets, bets, ROUNDS))
