"""What a round was worth before its cards fell, and the chances that a doubter asks about. This needs the solver."""

import itertools
from collections.abc import Mapping
from functools import lru_cache
from math import perm

import numpy as np

from engine.analysis.counting.indices import effects_of_removal
from engine.analysis.solver.deals import without
from engine.analysis.solver.edge import essentials, shoe_edge
from engine.analysis.solver.side_bets import line_chances
from engine.analysis.solver.values import dealer_outcomes
from engine.analysis.strategy.basic import basic_strategy
from engine.game.asked import Offered, Ranks
from engine.game.cards import ACE, TEN, Card, Counts
from engine.game.events import CardDealt, HoleShown
from engine.game.payouts import Finish
from engine.game.rules import Rules
from engine.game.settling import awaits_dealer
from engine.game.side_bets import SideBet, side_profit
from engine.house.history.rounds import Round
from engine.house.workers.pool import give_way

_HANDS_AT_ONCE = 16  # that the chart is asked about, in Python, before a press may have its turn


def chart_value(rules: Rules, unseen: Counts) -> float:
    """Return what a round from these cards is worth to a player of the chart, per unit bet.

    That is the chart's exact value from a fresh shoe, moved by the effects of removal. Those alone flatter a rich shoe,
    on which a counter bets most, so where cards are counted their line is bent to meet the exact value of such shoes.
    """
    rules = essentials(rules)
    drift, excess = _drift(rules, unseen)
    bend = _bend(rules) * excess if rules.countable and excess else 0
    return _exact_value(rules, rules.full_shoe) + drift + bend


def _drift(rules: Rules, unseen: Counts) -> tuple[float, float]:
    """Return what the effects of removal add up to, and how far its square exceeds the average for so many cards."""
    size, left, full = rules.shoe_size, sum(unseen), np.array(rules.full_shoe)
    effects = np.array(effects_of_removal(rules)) * (size - 1) / rules.decks
    drift = effects @ (full / size - np.array(unseen) / left)
    variance = full @ (effects - full @ effects / size) ** 2 / size * (size - left) / (left * (size - 1))
    return float(drift), float(drift**2 - variance)


@lru_cache(maxsize=64)
def _bend(rules: Rules) -> float:
    """Return what the effects of removal miss in a rich shoe and a poor one, for each unit of their excess."""
    missed = excesses = 0.0
    for cards in ((2, 3, 4, 5, 6), (ACE, TEN, TEN, TEN, TEN)):
        shoe = without(rules.full_shoe, cards * rules.decks)
        drift, excess = _drift(rules, shoe)
        missed += _exact_value(rules, shoe) - _exact_value(rules, rules.full_shoe) - drift
        excesses += excess
    return missed / excesses


@lru_cache(maxsize=192)
def _exact_value(rules: Rules, shoe: Counts) -> float:
    chart, asked = basic_strategy(rules), itertools.count()

    def play(hand: Ranks, upcard: int | tuple[int, ...], offered: Offered) -> str:
        if next(asked) % _HANDS_AT_ONCE == 0:
            give_way()
        return chart(hand, upcard, offered)

    return -shoe_edge(rules, shoe, play)


def side_odds(rules: Rules, bet: SideBet, unseen: Mapping[Card, int]) -> tuple[float, float]:
    """Return the mean and the variance of a side bet's result from these cards, for a stake of one."""
    chances = line_chances(bet, unseen)
    lines = [*chances.items(), (None, 1 - sum(chances.values()))]
    results = [(chance, side_profit(rules, bet, 1, line)) for line, chance in lines]
    mean = sum(chance * won for chance, won in results)
    return mean, sum(chance * (won - mean) ** 2 for chance, won in results)


def blackjack_chance(unseen: Counts) -> float:
    """Return the chance that two of these cards are a blackjack.

    >>> round(1 / blackjack_chance(Rules(decks=1).full_shoe), 1)
    20.7
    """
    return 2 * unseen[ACE - 1] * unseen[TEN - 1] / perm(sum(unseen), 2)


def bust_chance(round_: Round) -> float | None:
    """Return the chance of a bust as the dealer's turn began, or None if the dealer had no hand to play out."""
    table = round_.table
    rules, showing = table.rules, 2 if table.rules.variant.exposed else 1
    ended_at_once = table.dealer.blackjack and rules.hole_card == "peek"
    if ended_at_once or not awaits_dealer(table):
        return None
    unseen = table.unseen
    for (_, before), (event, _) in itertools.pairwise(round_.steps):
        to_dealer = isinstance(event, HoleShown) or (isinstance(event, CardDealt) and event.spot is None)
        if to_dealer and len(before.dealer.cards) == showing:
            unseen = before.unseen
            break
    return dealer_outcomes(rules, table.dealer.points[:showing], unseen)[Finish.BUST]
