"""The best ramp for a spread, in whole chips, sized to a risk of ruin. docs/lab.md gives the method.

This module needs no numba.
"""

from bisect import bisect_right
from dataclasses import replace
from itertools import pairwise
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.analysis.simulator.outlook import Outlook
from engine.analysis.simulator.plan import COUNTS, MAX_STEPS, Plan, RampStep
from engine.analysis.simulator.risk import BankrollWalk
from engine.game.money import DOLLAR, Cents, dollars
from engine.game.refusal import Refused
from engine.game.rules import Rules

WIDEST_SPREAD = 100
_BEND = 0.0002  # how much the gain in edge from one count to the next is expected to change
_LIKE_ROUNDS = 1000  # a rare count's mean square is padded with so many average rounds
_SLOPES = np.geomspace(3, 30_000, 400)  # the values tried for k, in smallest bets

_Floats = NDArray[np.float64]
_Chips = NDArray[np.int64]  # the bet on each spot at each count played
Obstacle = Literal["chip", "spread", "bankroll"]


class FittedRamp(NamedTuple):
    """A plan with new bets. If no ramp keeps to the risk, it has the safest, and `obstacle` is what must change."""

    outlook: Outlook
    obstacle: Obstacle | None = None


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


def best_ramp(outlook: Outlook, spread: int, chip: Cents, risk: float) -> FittedRamp:
    """Return the bets that make N0 least within this risk of ruin, as large as that risk allows.

    The spread is the widest allowed, of the money bet in a round over all spots. The spots at each count stay as they
    are. Raise `Refused` if no such ramp wins.
    """
    rules = outlook.plan.rules
    if not outlook.share_played:
        raise Refused("The count never rose high enough for you to bet, so there is no ramp to find.")
    if not _chips_allowed(rules, chip):
        raise Refused(f"No bet in {dollars(chip)} chips is within this table’s limits. Choose a smaller chip.")
    best = _within_risk(outlook, spread, chip, risk)
    if best.walk.mean <= 0:
        raise Refused(f"No ramp of 1 to {spread} within the limits beats this table. Widen it, or leave bad shoes.")
    if best.risk_of_ruin() <= risk:
        return FittedRamp(best)
    if _within_risk(outlook, spread, DOLLAR, risk).risk_of_ruin() <= risk:
        return FittedRamp(best, "chip")
    wide_will_do = _within_risk(outlook, WIDEST_SPREAD, chip, risk).risk_of_ruin() <= risk
    return FittedRamp(best, "spread" if wide_will_do else "bankroll")


def best_of_spread(outlook: Outlook, spread: int) -> Outlook:
    """Return the bets that make N0 least within a spread and the table's limits, in dollars, whatever their risk."""
    return _within_risk(outlook, spread, DOLLAR, risk=1) if outlook.share_played else outlook


def _chips_allowed(rules: Rules, chip: Cents) -> range:
    """Return the numbers of chips that the table takes on one spot."""
    return range(-(-rules.min_bet * DOLLAR // chip), rules.max_bet * DOLLAR // chip + 1)


def _within_risk(outlook: Outlook, spread: int, chip: Cents, risk: float) -> Outlook:
    """Return the best ramp from the largest starting bet that keeps to the risk.

    If even the smallest has more risk, return the best gentler ramp that has not, or else the safest.
    """
    counts, allowed = _smoothed(outlook), _chips_allowed(outlook.plan.rules, chip)

    def priced(bets: _Chips) -> Outlook:
        return Outlook(_with_bets(outlook.plan, counts, _fewer_steps(counts, bets) * chip), outlook.tally)

    def best_from(unit: int) -> Outlook:
        return priced(_ramps(counts, unit, spread, allowed)[0])

    units = range(allowed[0], max(allowed[0], allowed[-1] // spread) + 1)
    if best_from(units[0]).risk_of_ruin() <= risk:
        return best_from(units[bisect_right(units, risk, lo=1, key=lambda unit: best_from(unit).risk_of_ruin()) - 1])
    ramps = _ramps(counts, units[0], spread, allowed)
    risks = _risks(outlook, ramps * chip)
    gentler = (each for each in map(priced, ramps[risks <= risk]) if each.risk_of_ruin() <= risk)
    return next(gentler, None) or priced(ramps[risks.argmin()])


def _risks(outlook: Outlook, ramps: NDArray[np.int64]) -> _Floats:
    """Return the risk of ruin of each row of bets, in cents at each count played, by the run's own figures."""
    played = [outlook.plan.spots_at(count) > 0 for count in COUNTS]
    _, won, squares = outlook.tally.by_count[played].T / outlook.tally.rounds
    means, bets = ramps @ won / DOLLAR, ramps / DOLLAR
    walks = map(BankrollWalk, means, np.sqrt(bets**2 @ squares - means**2))
    return np.array([walk.ruin(outlook.plan.bankroll) for walk in walks])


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


def _ramps(counts: _Counts, unit: int, spread: int, allowed: range) -> _Chips:
    """Return k × mean ÷ mean square at each count, within the spread and the limits: a row for each k, best first."""
    spots, smallest, least, most = counts.spots, unit * counts.spots[0], allowed[0], allowed[-1]
    floor = np.clip(-(-smallest // spots), least, most)
    ceiling = np.clip(spread * smallest // spots, floor, most)
    wanted = np.maximum.accumulate(spots * counts.mean / counts.square) / spots
    ramps = np.clip(np.rint(np.outer(_SLOPES * smallest, wanted)), floor, ceiling).astype(np.int64)
    for place in np.flatnonzero(np.diff(spots)) + 1:  # rounding must not make the money fall where the spots change
        enough = np.minimum(-(-ramps[:, place - 1] * spots[place - 1] // spots[place]), most)
        alike = slice(place, place + int(np.cumprod(spots[place:] == spots[place]).sum()))
        ramps[:, alike] = np.maximum(ramps[:, alike], enough[:, None])
    ramps = ramps[np.diff(ramps, axis=0, prepend=0).any(axis=1)]  # each once
    ranked: _Chips = ramps[np.argsort(-counts.merit(ramps))]
    return ranked


def _starts(counts: _Counts, bets: _Chips) -> list[int]:
    """Return the places at which a step begins."""
    return [0, *(np.flatnonzero((np.diff(bets) != 0) | (np.diff(counts.spots) != 0)) + 1).tolist()]


def _fewer_steps(counts: _Counts, bets: _Chips) -> _Chips:
    """Join the neighbouring steps that move the bets least, until a plan has room for them all."""
    wanted = bets
    while len(starts := _starts(counts, bets)) > MAX_STEPS + 1:
        joined = []
        for (first, second), (_, end) in pairwise(pairwise((*starts, len(bets)))):
            if counts.spots[first] == counts.spots[second]:
                for kept in (first, second):
                    joined.append(bets.copy())
                    joined[-1][first:end] = bets[kept]
        bets = joined[((np.array(joined) - wanted) ** 2 @ (counts.share * counts.square)).argmin()]
    return bets


def _with_bets(plan: Plan, counts: _Counts, bets: _Chips) -> Plan:
    first, *ramp = (RampStep(int(counts.at[at]), int(bets[at]), int(counts.spots[at])) for at in _starts(counts, bets))
    return replace(plan, bet=first.bet, spots=first.spots, ramp=tuple(ramp))
