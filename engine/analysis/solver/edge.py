"""The house edge: every first deal, played perfectly or by a given strategy."""

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache, partial
from reprlib import repr as brief
from typing import NamedTuple

import numpy as np

from engine.analysis.solver import splits
from engine.analysis.solver.dealer import Floats, dealer_for
from engine.analysis.solver.deals import ACTIONS, HANDS, Deals, dealer_starts, first_deals, without
from engine.analysis.solver.draws import SIZE, all_draws
from engine.analysis.solver.hand_rules import HandOrigin, hand_rules, start_of
from engine.analysis.solver.hands import BEST_PLAYS, play_out
from engine.analysis.solver.suits import SplitSuits, suitings
from engine.analysis.solver.values import PLAYS, peek_passes, surrender_value
from engine.analysis.strategy.asking import Strategy
from engine.game.actions import Action, Decision, allowed
from engine.game.arguments import checked_rules
from engine.game.bonuses import TRIO_POINTS, trio_card
from engine.game.cards import TEN, Counts
from engine.game.money import DOLLAR
from engine.game.payouts import Finish, profit, standing
from engine.game.rules import Rules, Terms

_SUITS_MATTER = [number for number, cards in enumerate(HANDS) if set(cards) <= set(TRIO_POINTS)]


class ValuedHand(NamedTuple):
    """A hand as it is dealt, against what the dealer shows."""

    decision: Decision
    chance: float  # of this deal, and of no peek ending the round
    values: dict[Action, float]  # as from `solve`; empty if `chance` is 0


def house_edge(rules: Rules, strategy: Strategy | None = None) -> float:
    """Return the share of the first bet that the house expects to keep: 0.00403 is 0.403%.

    This is for one spot and a fresh shoe, so the cut card and the table's limits make no difference. Insurance, a
    losing bet from a fresh shoe, is declined. With no strategy, every hand is played perfectly (splits as in
    `action_values`).

    A strategy is a function of a hand's ranks, the upcard and the actions on offer, which returns one of those actions.
    It must depend on nothing else, and not on the order in which the cards were drawn.

    >>> f"{house_edge(Rules()):.3%}"
    '0.157%'
    >>> f"{house_edge(Rules(), lambda hand, upcard, offered: 'stand'):.1%}"
    '16.0%'
    """
    rules = essentials(checked_rules(rules))
    if strategy is None:
        return _fresh_edge(rules)
    if not callable(strategy):
        raise ValueError(f"strategy must be a function of (hand, upcard, offered), not {brief(strategy)}")
    return shoe_edge(rules, rules.full_shoe, strategy)


@lru_cache(maxsize=1024)
def essentials(rules: Rules) -> Rules:
    """Return a key for caches: these rules, with fixed values for the fields that do not bear on a hand's play."""
    side_bets = {"perfect_pairs": False, "twenty_one_plus_three": "none", "match_the_dealer": False}
    return replace(rules, penetration=0.0, insurance=False, min_bet=1, max_bet=1, **side_bets)  # type: ignore[arg-type]


@lru_cache(maxsize=1024)
def _fresh_edge(rules: Rules) -> float:
    return shoe_edge(rules, rules.full_shoe)


def shoe_edge(rules: Rules, counts: Counts, strategy: Strategy | None = None) -> float:
    """Return the house edge on a round dealt from `counts`, with insurance declined. Nothing is stored.

    The suits of the cards that have left the shoe are taken to be unknown.
    """
    value, if_ended = 0.0, _against_blackjack(rules.terms)
    for deals in first_deals(rules, counts, best_only=strategy is None, strategy=strategy):
        played = deals.values.max(axis=1)
        if deals.follower:
            for number in np.flatnonzero(deals.clear).tolist():
                played[number] = deals.values[number, ACTIONS.index(deals.follower.first_action(HANDS[number]))]
        if rules.variant.bonuses:
            for number in filter(deals.clear.__getitem__, _SUITS_MATTER):
                played[number] = _over_suits(rules.terms, deals, number)
        value += float(deals.chances @ (played + (1 - deals.clear) * if_ended))
    return -value


def _over_suits(terms: Terms, deals: Deals, number: int) -> float:
    """Return what one of `HANDS` is worth, times its `clear`, on average over the ways that its suits can fall."""
    cards, follower, mixed = (
        HANDS[number],
        deals.follower,
        dict(zip(ACTIONS, deals.values[number].tolist(), strict=True)),
    )
    card, left, drawn, split = cards[0], without(deals.shoe, cards), 0.0, None
    if (third := trio_card(cards)) and left[third - 1]:
        drawn = left[third - 1] / sum(left) * peek_passes(terms, deals.shown, without(left, (third,)))
    if mixed[Action.SPLIT] > -math.inf:
        weights = follower.split_weights(card) if follower else splits.usual_weights(terms, card)
        split = SplitSuits(card, weights, deals.seconds[card - 1])
    value, play = 0.0, partial(follower.suited_play, card) if follower else None
    for chance, way in suitings(terms, cards, deals.shown[0]):
        values = mixed | {Action.HIT: mixed[Action.HIT] + drawn * way.hit_gain}
        if split:
            values[Action.SPLIT] += split.gain(way.split_hands, play)
        value += chance * (values[follower.first_action(cards, way.suits)] if follower else max(values.values()))
    return value


@lru_cache(maxsize=32)
def _against_blackjack(terms: Terms) -> Floats:
    """Return what each of `HANDS` wins, for each unit bet, when the dealer's blackjack ends the round at once."""
    return np.array([profit(terms, standing(Decision(cards, TEN)), Finish.BLACKJACK) / DOLLAR for cards in HANDS])


def openings(rules: Rules, counts: Counts) -> Iterator[ValuedHand]:
    """Yield every deal that `counts` allows, with its cards taken to be of mixed suits."""
    for deals in first_deals(rules, counts, best_only=False):
        rows = zip(HANDS, deals.chances.tolist(), deals.clear.tolist(), deals.values.tolist(), strict=True)
        for cards, chance, clear, row in rows:
            values = {
                action: value / clear for action, value in zip(ACTIONS, row, strict=True) if clear and value > -np.inf
            }
            if chance:
                yield ValuedHand(Decision.against(deals.shown, cards), chance * clear, values)


def hands_of(rules: Rules, origin: HandOrigin, sizes: range) -> Iterator[ValuedHand]:
    """Yield every hand of this origin and of these sizes that has a choice besides splitting, from a fresh shoe.

    Each one's chance is that of being dealt those cards, whatever the play would have been on the way.
    """
    terms, draws, counts = rules.terms, all_draws(), rules.full_shoe
    numbers = np.flatnonzero(np.isin(draws.cards[:, SIZE], sizes))
    facts = {"hands": 1 + origin.from_split, "doubles": origin.doubles, "free": origin.free}
    whole = draws, hand_rules(terms, origin), start_of(terms, origin, ())
    for shown, _ in dealer_starts(rules, counts):
        shoe = without(counts, shown)
        plays, _plan = play_out(dealer_for(terms, shown), *whole, np.array(shoe, np.int32), BEST_PLAYS)
        for held, row in zip(draws.cards[numbers, :TEN].tolist(), plays[numbers].tolist(), strict=True):
            cards = tuple(card for card in range(TEN, 0, -1) for _ in range(held[card - 1]))  # so no ace was split
            hand, ways = Decision.against(shown, cards, **facts), math.prod(map(math.comb, shoe, held))
            if ways and hand.total < 21:
                offered, clear = allowed(rules, hand), peek_passes(terms, shown, without(shoe, cards))
                values = {action: row[column] / clear for action, column in PLAYS.items() if action in offered}
                if Action.SURRENDER in offered:
                    values[Action.SURRENDER] = surrender_value(origin)
                yield ValuedHand(hand, clear * ways / math.comb(sum(shoe), len(cards)), values)
