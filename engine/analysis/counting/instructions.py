"""A counter's deviations in words, one instruction for each hand. This module needs no numba.

The words are read off `counter_plays`, so they say just what the simulator plays and the coach expects.
"""

from collections.abc import Collection
from itertools import groupby
from typing import NamedTuple

from engine.analysis.counting.deviations import Deviation, counter_plays
from engine.analysis.counting.systems import signed
from engine.analysis.strategy.chart import Chart, Square
from engine.analysis.strategy.examples import hands_on
from engine.game.actions import Action, allowed
from engine.game.rules import Rules

_MAY_BE_MISSING = (Action.SURRENDER, Action.DOUBLE)  # on a hand of three cards, or after a split
_Bands = list[tuple[Action, int]]  # each play and the count that it starts from, the highest count first


class Instruction(NamedTuple):
    square: Square | None  # None is insurance
    name: str
    words: str


def instructions(rules: Rules, chart: Chart, deviations: Collection[Deviation]) -> list[Instruction]:
    """Return an instruction for each hand that has a deviation, in the order of the deviations."""
    names = {each.square: each.name for each in deviations}
    return [Instruction(place, name, instruction(rules, chart, deviations, place)) for place, name in names.items()]


def instruction(rules: Rules, chart: Chart, deviations: Collection[Deviation], place: Square | None) -> str:
    """Return what to do on one square at every count, or with None when to insure.

    It adds what to do when a surrender or a double is not on offer, if that turns on the count too.
    """
    if place is None:
        indices = [each.index for each in deviations if each.square is None]
        return f"Insure from {signed(min(indices))}." if indices else "Never insure."
    hand = hands_on(rules, place)[0]
    near = [each for each in deviations if each.square and each.square.upcard == place.upcard]
    starts = sorted({each.index for each in near}) or [0]

    def bands(offered: frozenset[Action]) -> _Bands:
        plays = ((counter_plays(hand, offered, count, chart, near), count) for count in (starts[0] - 1, *starts))
        return [next(alike) for _, alike in groupby(plays, key=lambda pair: pair[0])][::-1]

    offered = allowed(rules, hand)
    said = bands(offered)
    words = f"{_in_words(said).capitalize()}."
    for missing in _MAY_BE_MISSING:
        if any(play is missing for play, _ in said):
            offered -= {missing}
            said = bands(offered)
            if len(said) > 1:
                words += f" If you can’t {missing}: {_in_words(said)}."
    return words


def choice_in_words(rules: Rules, chart: Chart, deviations: Collection[Deviation], deviation: Deviation) -> str:
    """Return what one deviation among these decides, with its index left out so that the index can be edited."""
    words = f"{deviation.above} from the index, otherwise {deviation.below}"
    if deviation.square:
        hand = hands_on(rules, deviation.square)[0]
        first = counter_plays(hand, allowed(rules, hand), deviation.index, chart, deviations)
        if first in _MAY_BE_MISSING and first not in (deviation.above, deviation.below):
            return f"If you can’t {first}: {words}"
    return words.capitalize()


def _in_words(bands: _Bands) -> str:
    """Return each play with the count from which it is made, highest first.

    >>> _in_words([(Action.SURRENDER, 2), (Action.STAND, 0), (Action.HIT, -1)]), _in_words([(Action.HIT, -1)])
    ('surrender from +2, stand from 0, otherwise hit', 'hit')
    """
    *higher, (lowest, _) = bands
    if not higher:
        return str(lowest)
    return ", ".join((*(f"{play} from {signed(count)}" for play, count in higher), f"otherwise {lowest}"))
