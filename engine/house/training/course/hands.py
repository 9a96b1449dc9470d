"""Choosing the hands of a rule's short set, and of the last test."""

from collections.abc import Iterator
from itertools import combinations_with_replacement, cycle, islice
from random import Random
from typing import NamedTuple

from engine.analysis.strategy.chart import UPCARDS, Chart, Square, square
from engine.analysis.strategy.thumbs import HIT_LOW, NO_INSURANCE, STAND_HIGH, Thumb, Thumbs
from engine.game.actions import Action, Decision, allowed
from engine.game.cards import ACE, TEN
from engine.game.rules import Rules

TEST_HANDS, TEST_PASS_MARK = 20, 18
_FOLLOWING, _NEAR_MISSES = 3, 2  # the hands of a set where its rule applies, and where it only seems to
_CAN_BUST = 12


class Exercise(NamedTuple):
    """A hand on which the rules learned so far and the chart agree."""

    hand: Decision
    offered: frozenset[Action]
    thumb: Thumb  # that decides it
    costs: tuple[tuple[Action, float], ...] = ()  # what each move is worth less than the right one, for each unit bet

    @property
    def square(self) -> Square:
        return square(self.hand, self.offered)

    def cost_of(self, action: Action) -> float | None:
        """Return what a move loses, for each unit bet. The chart has no square for insurance."""
        return dict(self.costs).get(action)


def rule_set(rules: Rules, chart: Chart, thumbs: Thumbs, chance: Random) -> tuple[Exercise, ...]:
    """Return a set for the last of these rules or, with none, for copying the dealer."""
    fair = _exercises(rules, chart, thumbs, chance)
    if not thumbs.learned:
        plain = [each for each in fair if each.square.section == "hard" and _CAN_BUST <= each.hand.total < 19]
        following = [each for each in plain if each.thumb == HIT_LOW]
        others = [each for each in plain if each.thumb == STAND_HIGH]
    else:
        thumb, earlier = thumbs.learned[-1], Thumbs(thumbs.learned[:-1])
        following = _changed_by(thumb, earlier, fair)
        others = [each for each in fair if each.thumb.action is not thumb.action]
        others.sort(key=lambda each: _distance(each.square, thumb))
    first, *rest = [*islice(_varied(following), _FOLLOWING), *islice(_varied(others), _NEAR_MISSES)]
    return first, *chance.sample(rest, len(rest))


def last_test(rules: Rules, chart: Chart, thumbs: Thumbs, chance: Random) -> tuple[Exercise, ...]:
    """Return a hand for every rule, then more for the most valuable, in a random order."""
    fair = _exercises(rules, chart, thumbs, chance)
    stiff = _varied([each for each in fair if each.thumb == HIT_LOW and each.hand.total >= _CAN_BUST])
    high = _varied([each for each in fair if each.thumb == STAND_HIGH])
    taught = [_varied(_changed_by(thumb, thumbs.first(number), fair)) for number, thumb in enumerate(thumbs.learned)]
    asked = []
    if rules.insurance:
        asked.append(Exercise(Decision((TEN, 9), ACE), frozenset({Action.INSURE, Action.DECLINE}), NO_INSURANCE))
    asked += map(next, islice(cycle([stiff, *taught, stiff, high]), TEST_HANDS - len(asked)))
    return tuple(chance.sample(asked, len(asked)))


def _exercises(rules: Rules, chart: Chart, thumbs: Thumbs, chance: Random) -> list[Exercise]:
    """Return, in a random order, every first two cards that these rules play as the chart does."""
    found = []
    for cards in combinations_with_replacement(range(ACE, TEN + 1), 2):
        for hand in (Decision(cards, upcard) for upcard in UPCARDS):
            offered = allowed(rules, hand)
            thumb = thumbs.deciding(hand, offered)
            if not hand.blackjack and thumb.action is chart.play(hand, offered):
                values = chart.cells[square(hand, offered)].values
                costs = tuple((action, values[thumb.action] - value) for action, value in values.items())
                found.append(Exercise(hand, offered, thumb, costs))
    return chance.sample(found, len(found))


def _changed_by(thumb: Thumb, earlier: Thumbs, fair: list[Exercise]) -> list[Exercise]:
    """Return the hands that a rule decides, keeping to those that it changes if there are any."""
    decided = [each for each in fair if each.thumb == thumb]
    return [each for each in decided if earlier.deciding(each.hand, each.offered).action is not thumb.action] or decided


def _varied(exercises: list[Exercise]) -> Iterator[Exercise]:
    """Yield these without end, and one of each square before a second of any."""
    firsts = {each.square: each for each in exercises}.values()
    return cycle(dict.fromkeys([*firsts, *exercises]))


def _distance(place: Square, thumb: Thumb) -> int:
    """Return how many rows and columns a square lies from a rule's. Another section is farther than any."""
    if place.section != thumb.section:
        return 100
    columns = min(abs(UPCARDS.index(place.upcard) - UPCARDS.index(upcard)) for upcard in thumb.upcards)
    rows = min(abs(place.row - row) for row in thumb.rows)
    return columns + (min(rows, 1) if place.section == "pairs" else rows)
