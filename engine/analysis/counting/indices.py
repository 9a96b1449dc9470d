"""What the solver says about counting: deviation indices, effects of removal and betting correlation.

docs/lab.md gives the method.
"""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.analysis.counting.deviations import GAIN_BETS, QUESTIONS, Deviation
from engine.analysis.counting.method import CountingMethod
from engine.analysis.counting.systems import DECK, DECK_SIZE, Rounding, System, check_countable
from engine.analysis.simulator.plan import COUNTS
from engine.analysis.solver.edge import essentials, house_edge, openings, shoe_edge
from engine.analysis.solver.values import insurance_values, solve
from engine.analysis.strategy.basic import basic_strategy
from engine.analysis.strategy.chart import Cell, Square, square
from engine.game.actions import Action, Decision
from engine.game.cards import ACE, TEN, Counts
from engine.game.rules import Rules

REACH = 10  # indices are sought this far from zero, in Hi-Lo true counts or the same rarity in another system
_FINENESS = 20  # points for each true count
_DEPTHS = 40
_DECK = np.array(DECK)
_HIT_OR_STAND = {Action.HIT, Action.STAND}
_CLOSE_CALLS = {False: range(12, 18), True: range(18, 20)}  # [soft] the totals where either of those could be right

Curve = NDArray[np.float64]  # a figure for each point of a `_Scale`


class _Scale(NamedTuple):
    """A fine row of exact true counts, once for each of several depths in the shoe."""

    counted: NDArray[np.int64]  # what the counter makes of each: a rounded true count, or a running count
    money: Curve  # the share of rounds dealt at each, times the bet
    balanced: bool


class _Hands(NamedTuple):
    """One hand, or the average of several, as the count varies."""

    chance: float  # of having to play it in a round
    values: Mapping[Action, Curve]


@lru_cache(maxsize=32)
def deviations(rules: Rules, system: System, rounding: Rounding = Rounding.FLOOR) -> tuple[Deviation, ...]:
    """Return every deviation within reach, the most valuable first. An unbalanced system's are in running counts."""
    check_countable(rules)
    scale, chart = _scale(rules, system, rounding), basic_strategy(rules)
    dealt, drawn = _squares(essentials(rules), system)
    found = [_insurance(rules, system, scale)] if rules.insurance else []
    for place, hands in dealt.items():
        cell = chart.cells[place]
        for usual, rival in _questions(place, cell, hands.values):
            asked = [hands]
            if {usual, rival} == _HIT_OR_STAND and place in drawn:
                asked = [drawn[place], hands] if cell.printed[0] is usual else [drawn[place]]
            found.append(_deviation(place, usual, rival, _average(asked), scale))
    return tuple(sorted(filter(None, found), key=lambda deviation: -deviation.gain))


def effects_of_removal(rules: Rules) -> tuple[float, ...]:
    """Return what the player gains, per unit bet, when an ace, a two ... a ten-value is taken from each deck."""
    return _effects(essentials(rules))


@lru_cache(maxsize=32)
def _effects(rules: Rules) -> tuple[float, ...]:
    shoes = (_without(rules.full_shoe, (card,)) for card in range(ACE, TEN + 1))
    return tuple((house_edge(rules) - shoe_edge(rules, shoe)) * rules.decks for shoe in shoes)


def betting_correlation(rules: Rules, system: System) -> float:
    """Return the correlation of the tags with the effects of removal, over the cards of a deck."""
    return float(np.corrcoef(np.repeat(system.tags, _DECK), np.repeat(effects_of_removal(rules), _DECK))[0, 1])


@lru_cache(maxsize=8)
def _points(system: System) -> Any:
    """Return true counts, times `_FINENESS`. They lie between round numbers, so any rounding splits them evenly."""
    reach = (round(REACH * system.size) + 1) * _FINENESS
    return np.arange(1 - reach, reach, 2)


def _scale(rules: Rules, system: System, rounding: Rounding) -> _Scale:
    """Take the true count to be normal at each depth, and the bet to rise from 1 at Hi-Lo's +1 to 8 at +5."""
    exact, cards = _points(system) / _FINENESS, rules.shoe_size
    dealt = np.linspace(4, max(rules.terms.cut, cards // 4), _DEPTHS)[:, None]
    deviation = DECK_SIZE * system.spread * np.sqrt(dealt / ((cards - dealt) * (cards - 1)))
    density = np.exp(-((exact / deviation) ** 2) / 2) / (deviation * math.sqrt(math.tau))
    money = density / _DEPTHS * (exact[1] - exact[0]) * np.interp(exact / system.size, (1, 5), GAIN_BETS)
    running = _points(system)  # with `_FINENESS` decks left
    if not system.balanced:
        running = system.imbalance + (exact - system.imbalance) * (cards - dealt) / DECK_SIZE
        running = np.round(2 * running) / 2 if system.has_halves else np.round(running)
    counted = CountingMethod(system, rounding).convert(running, _FINENESS * DECK_SIZE)
    return _Scale(np.broadcast_to(counted, money.shape).astype(np.int64), money, system.balanced)


def _shoes(decks: int, system: System) -> list[Counts]:
    """Return a poor shoe, a full one and a rich one. Each rank is thinned in proportion to its tag, as on average."""
    tags = np.array(system.tags) * (2 if system.has_halves else 1)
    largest = np.abs(tags).max()
    lean = min(math.ceil(decks / largest), 2 * decks / largest)  # so that half of any rank is left
    tilt = np.rint(lean * tags * _DECK / 4).astype(np.int64)
    return [tuple((decks * _DECK - way * tilt).tolist()) for way in (-1, 0, 1)]


def _without(shoe: Counts, cards: tuple[int, ...]) -> Counts:
    return tuple(count - cards.count(card) for card, count in enumerate(shoe, ACE))


def _curves(system: System, unseen: list[Counts], values: list[dict[Action, float]]) -> dict[Action, Curve]:
    """Return the parabola through each action's values at the three shoes' true counts, which are 0 in a full shoe."""
    counts = [system.imbalance - DECK_SIZE * np.dot(system.tags, cards) / sum(cards) for cards in unseen]
    fits = np.linalg.solve(np.vander(counts), [[each[action] for action in values[0]] for each in values])
    return dict(zip(values[0], (np.vander(_points(system) / _FINENESS, 3) @ fits).T, strict=True))


@lru_cache(maxsize=8)
def _squares(rules: Rules, system: System) -> tuple[dict[Square, _Hands], dict[Square, _Hands]]:
    """Return the two-card hands on each square, and the three-card hands that the chart draws to."""
    shoes, chart = _shoes(rules.decks, system), basic_strategy(rules)
    poor, full, rich = ({each.decision: each for each in openings(rules, shoe) if each.chance} for shoe in shoes)
    dealt: dict[Square, list[_Hands]] = defaultdict(list)
    hit_to: dict[Decision, float] = defaultdict(float)
    for hand, opening in full.items():
        if len(opening.values) == 1 or hand not in poor or hand not in rich:
            continue
        unseen = [_without(shoe, (*hand.cards, hand.upcard)) for shoe in shoes]
        curves = _curves(system, unseen, [poor[hand].values, opening.values, rich[hand].values])
        dealt[square(hand, {Action.SPLIT} if hand.is_pair else ())].append(_Hands(opening.chance, curves))
        if chart.play(hand, frozenset(opening.values)) is Action.HIT:
            for card, left in enumerate(unseen[1], ACE):
                after = Decision(tuple(sorted((*hand.cards, card))), hand.upcard)
                hit_to[after] += opening.chance * left / sum(unseen[1])
    drawn: dict[Square, list[_Hands]] = defaultdict(list)
    for hand, chance in hit_to.items():
        unseen = [_without(shoe, (*hand.cards, hand.upcard)) for shoe in shoes]
        if hand.total in _CLOSE_CALLS[hand.soft] and not chart.near_charlie(hand) and min(map(min, unseen)) >= 0:
            curves = _curves(system, unseen, [solve(rules, hand, cards) for cards in unseen])
            drawn[square(hand, ())].append(_Hands(chance, curves))
    return {place: _average(dealt[place]) for place in dealt}, {place: _average(drawn[place]) for place in drawn}


def _average(hands: list[_Hands]) -> _Hands:
    chances = [hand.chance for hand in hands]
    values = {action: np.average([hand.values[action] for hand in hands], 0, chances) for action in hands[0].values}
    return _Hands(sum(chances), values)


def _questions(place: Square, cell: Cell, values: Mapping[Action, Curve]) -> Iterator[tuple[Action, Action]]:
    """Yield the chart's answer to each question that a hand poses, and the action that might replace it."""
    left = set(values)
    for action in (action for action in QUESTIONS if action in values):
        usual = cell.best(left)
        left.remove(action)
        rival = action
        if usual is action:  # its rival is whichever is best where the two come closest
            best = np.max([values[other] for other in left], axis=0)
            closest = np.abs(best - values[action]).argmin()
            rival = max(sorted(left), key=lambda other: values[other][closest])
        if place.section != "pairs" or Action.SPLIT in (usual, rival):  # a pair that stays whole is just a total
            yield usual, rival


def _deviation(place: Square | None, usual: Action, rival: Action, hands: _Hands, scale: _Scale) -> Deviation | None:
    """Return the deviation to the rival action, if there are counts within reach at which that gains."""
    lead = hands.values[rival] - hands.values[usual]
    lowest = scale.counted.min()
    gains = np.bincount((scale.counted - lowest).ravel(), (scale.money * lead).ravel()).astype(float)  # by count
    if scale.balanced:
        cut = _nearest_crossing(np.bincount(scale.counted[0] - lowest, lead) > 0, zero=-lowest)
    else:
        cut = _richest_cut(gains)
    if cut is None:
        return None
    at, rival_above = cut
    index, gain = int(lowest + at), hands.chance * float(gains[at:].sum() if rival_above else gains[:at].sum())
    above, below = (rival, usual) if rival_above else (usual, rival)
    return Deviation(place, index, above, below, gain) if gain > 0 and index in COUNTS else None


def _nearest_crossing(better: NDArray[np.bool_], zero: int) -> tuple[int, bool] | None:
    """Return the place nearest to `zero` at which the better action changes, and whether the rival is then better."""
    crossings = np.flatnonzero(better[1:] != better[:-1]) + 1
    if not len(crossings):
        return None
    crossing = min(crossings.tolist(), key=lambda at: abs(at - zero))
    return crossing, bool(better[crossing])


def _richest_cut(gains: Curve) -> tuple[int, bool] | None:
    """Return the place to change action that gains most, and whether the rival lies above it.

    One running count stands for many true counts, by the depth, so the index is the best compromise between them.
    """
    if gains.min() >= 0 or gains.max() <= 0:
        return None
    below = np.cumsum(gains)[:-1]
    above = np.cumsum(gains[::-1])[::-1][1:]
    rival_above = bool(above.max() >= below.max())
    return int((above if rival_above else below).argmax()) + 1, rival_above


def _insurance(rules: Rules, system: System, scale: _Scale) -> Deviation | None:
    unseen = [_without(shoe, (ACE,)) for shoe in _shoes(rules.decks, system)]
    curves = _curves(system, unseen, [insurance_values(rules, False, cards) for cards in unseen])
    return _deviation(None, Action.DECLINE, Action.INSURE, _Hands(_DECK[ACE - 1] / DECK_SIZE, curves), scale)
