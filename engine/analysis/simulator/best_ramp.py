"""The best ramp for a spread, in whole chips, sized to a risk of ruin. docs/lab.md gives the method.

This module needs no numba.
"""

from bisect import bisect_right
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.analysis.simulator.outlook import Outlook
from engine.analysis.simulator.plan import COUNTS, MAX_STEPS, Plan, RampStep
from engine.game.money import DOLLAR, Cents, dollars
from engine.game.refusal import Refused

_BEND = 0.0002  # how much the gain in edge from one count to the next is expected to change
_LIKE_ROUNDS = 1000  # a rare count's mean square is padded with so many average rounds
_SLOPES = np.geomspace(3, 30_000, 400)  # the values tried for k, in smallest bets

_Floats = NDArray[np.float64]
_Chips = NDArray[np.int64]  # the bet on each spot at each count played


class _Counts(NamedTuple):
    """The counts at which the plan bets, with the mean and mean square of a round there, per unit bet on each spot."""

    at: NDArray[np.int64]
    spots: NDArray[np.int64]
    share: _Floats
    mean: _Floats
    square: _Floats

    def merit(self, bets: _Chips) -> _Floats:
        """Return the mean over the standard deviation, whose square is 1 / N0, for each row of bets."""
        mean = bets @ (self.share * self.mean)
        merits: _Floats = mean / np.sqrt(bets**2 @ (self.share * self.square) - mean**2)
        return merits


def best_ramp(outlook: Outlook, spread: int, chip: Cents, risk: float) -> Plan:
    """Return the plan with the bets that make N0 least, as large as they can be within this risk of ruin.

    The spread is of the money bet in a round, over all spots. The spots at each count stay as they are. Where even the
    smallest bets have more risk, they are returned all the same. Raise `Refused` if no such ramp wins.
    """
    plan = outlook.plan
    if not outlook.share_played:
        raise Refused("The count never rose high enough for you to bet, so there is no ramp to find.")
    least, most = -(-plan.rules.min_bet * DOLLAR // chip), plan.rules.max_bet * DOLLAR // chip
    if least > most:
        raise Refused(f"No bet in {dollars(chip)} chips is within this table’s limits. Choose a smaller chip.")
    counts = _smoothed(outlook)

    def from_unit(unit: int) -> Outlook:
        bets = _fewer_steps(counts, _best_bets(counts, unit, spread, least, most))
        return Outlook(_with_bets(plan, counts, bets * chip), outlook.tally)

    units = range(least, max(least, most // spread) + 1)
    safe = bisect_right(units, risk, key=lambda unit: from_unit(unit).risk_of_ruin())
    best = from_unit(units[max(0, safe - 1)])
    if best.walk.mean <= 0:
        raise Refused(f"No ramp of 1 to {spread} within the limits beats this table. Widen it, or leave bad shoes.")
    return best.plan


def _smoothed(outlook: Outlook) -> _Counts:
    """Return the counts with one run's noise taken out, since a ramp fitted to noise flatters itself.

    A spot's edge is smoothed by Whittaker's method, which trusts a count by its rounds and charges for every bend.
    """
    all_spots = np.array([outlook.plan.spots_at(count) for count in COUNTS])
    played = all_spots > 0
    spots, (rounds, won, squares) = all_spots[played], outlook.tally.by_count[played].T
    bends = np.diff(np.eye(len(spots)), 2, axis=0) / _BEND
    edge = np.linalg.lstsq(np.diag(rounds) + bends.T @ bends, won / DOLLAR / spots)[0]
    usual = spots * squares.sum() / (rounds @ spots)
    square = (squares + _LIKE_ROUNDS * usual) / (rounds + _LIKE_ROUNDS) / DOLLAR**2
    return _Counts(np.array(COUNTS)[played], spots, rounds / outlook.tally.rounds, edge * spots, square)


def _best_bets(counts: _Counts, unit: int, spread: int, least: int, most: int) -> _Chips:
    """Return k × mean ÷ mean square at each count, held within the spread and the limits, for the best k."""
    spots, smallest = counts.spots, unit * counts.spots[0]
    floor = np.clip(-(-smallest // spots), least, most)
    ceiling = np.clip(spread * smallest // spots, floor, most)
    wanted = np.maximum.accumulate(spots * counts.mean / counts.square) / spots
    ramps = np.clip(np.rint(np.outer(_SLOPES * smallest, wanted)), floor, ceiling).astype(np.int64)
    for place in np.flatnonzero(np.diff(spots)) + 1:  # rounding must not make the money fall where the spots change
        enough = np.minimum(-(-ramps[:, place - 1] * spots[place - 1] // spots[place]), most)
        alike = slice(place, place + int(np.cumprod(spots[place:] == spots[place]).sum()))
        ramps[:, alike] = np.maximum(ramps[:, alike], enough[:, None])
    best: _Chips = ramps[counts.merit(ramps).argmax()]
    return best


def _starts(counts: _Counts, bets: _Chips) -> list[int]:
    """Return the places at which a step begins."""
    return [0, *(np.flatnonzero((np.diff(bets) != 0) | (np.diff(counts.spots) != 0)) + 1).tolist()]


def _fewer_steps(counts: _Counts, bets: _Chips) -> _Chips:
    """Join the neighbouring steps that matter least, until a plan has room for them all."""
    while len(starts := _starts(counts, bets)) > MAX_STEPS + 1:
        joined = []
        for (first, second), (_, end) in pairwise(pairwise((*starts, len(bets)))):
            if counts.spots[first] == counts.spots[second]:
                for kept in (first, second):
                    joined.append(bets.copy())
                    joined[-1][first:end] = bets[kept]
        bets = joined[counts.merit(np.array(joined)).argmax()]
    return bets


def _with_bets(plan: Plan, counts: _Counts, bets: _Chips) -> Plan:
    first, *ramp = (RampStep(int(counts.at[at]), int(bets[at]), int(counts.spots[at])) for at in _starts(counts, bets))
    return replace(plan, bet=first.bet, spots=first.spots, ramp=tuple(ramp))
