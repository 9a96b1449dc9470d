"""What a counter does with one hand at every count. This module needs no numba.

It is read off `counter_plays`, so it says just what the simulator plays and the coach expects.
"""

from collections.abc import Collection
from itertools import groupby
from typing import NamedTuple

from engine.analysis.counting.deviations import Deviation, counter_plays
from engine.analysis.strategy.chart import Chart, Square
from engine.analysis.strategy.examples import hands_on
from engine.game.actions import Action, allowed
from engine.game.rules import Rules

_MAY_BE_MISSING = (Action.SURRENDER, Action.DOUBLE)  # on a hand of three cards, or after a split


class Band(NamedTuple):
    """A play, and the count from which it is made. The lowest band also takes every count below its own."""

    play: Action
    start: int


class Instruction(NamedTuple):
    """The plays for one square, highest count first."""

    square: Square | None  # None is insurance
    bands: tuple[Band, ...]
    fallbacks: tuple[tuple[Action, tuple[Band, ...]], ...] = ()  # without each action, if that turns on the count too


def instructions(rules: Rules, chart: Chart, deviations: Collection[Deviation]) -> list[Instruction]:
    """Return an instruction for each hand that has a deviation, in the order of the deviations."""
    places = dict.fromkeys(each.square for each in deviations)
    return [instruction(rules, chart, deviations, place) for place in places]


def instruction(rules: Rules, chart: Chart, deviations: Collection[Deviation], place: Square | None) -> Instruction:
    """Return what to do on one square, or with None when to insure."""
    if place is None:
        indices = sorted(each.index for each in deviations if each.square is None)
        insured = [Band(Action.INSURE, index) for index in indices[:1]]
        return Instruction(None, (*insured, Band(Action.DECLINE, min(indices, default=0) - 1)))
    hand = hands_on(rules, place)[0]
    near = [each for each in deviations if each.square and each.square.upcard == place.upcard]
    starts = sorted({each.index for each in near}) or [0]

    def bands(offered: frozenset[Action]) -> tuple[Band, ...]:
        plays = (Band(counter_plays(hand, offered, count, chart, near), count) for count in (starts[0] - 1, *starts))
        return tuple(next(alike) for _, alike in groupby(plays, key=lambda band: band.play))[::-1]

    offered, fallbacks = allowed(rules, hand), []
    usual = latest = bands(offered)
    for missing in _MAY_BE_MISSING:
        if any(band.play is missing for band in latest):
            offered -= {missing}
            latest = bands(offered)
            if len(latest) > 1:
                fallbacks.append((missing, latest))
    return Instruction(place, usual, tuple(fallbacks))


def preferred_to(rules: Rules, chart: Chart, deviations: Collection[Deviation], deviation: Deviation) -> Action | None:
    """Return the surrender or double, if there is one, that is made in place of either of a deviation's plays."""
    if not deviation.square:
        return None
    hand = hands_on(rules, deviation.square)[0]
    first = counter_plays(hand, allowed(rules, hand), deviation.index, chart, deviations)
    return first if first in _MAY_BE_MISSING and first not in (deviation.above, deviation.below) else None
