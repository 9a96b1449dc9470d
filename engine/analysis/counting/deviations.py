"""Where a counter leaves the chart, and what they then play. `indices.py` derives these; this module needs no numba."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass

from engine.analysis.strategy.chart import Chart, Square, square
from engine.game.actions import Action, Decision
from engine.game.cards import ACE

GAIN_BETS = (1, 8)  # the least and most, in minimum bets, of the counter for whom a deviation's gain is worked out
# The questions about a hand, in the order that a counter asks them.
QUESTIONS = (Action.SURRENDER, Action.SPLIT, Action.DOUBLE, Action.STAND)
# Don Schlesinger's Illustrious 18, which also has insurance, and his Fab 4 surrenders: each play's totals and upcards.
_FAMOUS = {
    ("hard", Action.STAND): {
        (16, 10),
        (16, 9),
        (15, 10),
        (13, 2),
        (13, 3),
        (12, 2),
        (12, 3),
        (12, 4),
        (12, 5),
        (12, 6),
    },
    ("hard", Action.DOUBLE): {(11, ACE), (10, 10), (10, ACE), (9, 2), (9, 7)},
    ("pairs", Action.SPLIT): {(10, 5), (10, 6)},
    ("hard", Action.SURRENDER): {(14, 10), (15, 9), (15, 10), (15, ACE)},
}


@dataclass(frozen=True, slots=True)
class Deviation:
    """A choice between two actions that turns on the true count. One of the two is the chart's."""

    square: Square | None  # None is insurance
    index: int
    above: Action  # at a true count of `index` or more
    below: Action
    gain: float = 0.0  # what knowing it adds to a round, in minimum bets, for a counter who bets `GAIN_BETS`

    def action(self, count: int) -> Action:
        return self.above if count >= self.index else self.below

    @property
    def name(self) -> str:
        """
        >>> Deviation(Square("pairs", 10, 6), 4, Action.SPLIT, Action.STAND).name
        '10,10 against 6'
        """
        return self.square.name if self.square else "Insurance"

    @property
    def famous(self) -> bool:
        """Whether it is one of the Illustrious 18 or the Fab 4, at whatever index."""
        return not self.square or self.square[1:] in _FAMOUS.get((self.square.section, self.above), ())


def counter_plays(
    decision: Decision, offered: frozenset[Action], count: int, chart: Chart, deviations: Collection[Deviation]
) -> Action:
    """Return the chart's play, unless a deviation says otherwise at this count.

    A deviation only swaps one of its two actions for the other, so "stand, don't hit" never overrules a surrender.
    """
    place = square(decision, offered)
    action = chart.play(decision, offered)
    if chart.near_charlie(decision):
        return action
    own = [each for each in deviations if each.square == place and {each.above, each.below} <= offered]
    for question in QUESTIONS:
        for each in own:
            if _question(each) is question and action in (each.above, each.below):
                action = each.action(count)
    unsplit = offered - {Action.SPLIT}
    if place.section == "pairs" and action is chart.play(decision, unsplit):  # 5,5 is a 10 like any other
        return counter_plays(decision, unsplit, count, chart, deviations)
    return action


def _question(deviation: Deviation) -> Action:
    return next(action for action in QUESTIONS if action in (deviation.above, deviation.below))


def counter_insures(count: int, deviations: Iterable[Deviation]) -> bool:
    """Return whether a counter takes insurance, or even money, which is the same bet."""
    return any(each.square is None and count >= each.index for each in deviations)
