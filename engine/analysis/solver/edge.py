"""The house edge: every first deal, played perfectly."""

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from engine.analysis.solver.arguments import checked_rules
from engine.analysis.solver.dealer import Floats, dealer_for
from engine.analysis.solver.deals import ACTIONS, HANDS, NO_CARDS_YET, first_deals, without
from engine.analysis.solver.draws import SIZE, all_draws
from engine.analysis.solver.hands import best_play
from engine.analysis.solver.standing import payoffs
from engine.analysis.solver.values import PLAYS, peek_passes
from engine.game.actions import Action, Decision
from engine.game.cards import ACE, TEN, Counts, full_shoe
from engine.game.money import DOLLAR
from engine.game.rules import Rules, Terms, profit


class Opening(NamedTuple):
    """A hand as it is dealt, against an upcard."""

    decision: Decision
    chance: float  # of this deal, and of no peek ending the round
    values: dict[Action, float]  # as from `solve`; empty if `chance` is 0


def house_edge(rules: Rules) -> float:
    """Return the share of the first bet that the house expects to keep: 0.00403 is 0.403%.

    This is for one spot, a fresh shoe and perfect play of every hand (splits as in `action_values`), so the cut card
    and the table's limits make no difference. Insurance, a losing bet from a fresh shoe, is declined.

    >>> f"{house_edge(Rules()):.3%}"
    '0.157%'
    """
    return _fresh_edge(essentials(checked_rules(rules)))


@lru_cache(maxsize=1024)
def essentials(rules: Rules) -> Rules:
    """Return a key for caches: these rules, with fixed values for the fields that do not bear on a hand's play."""
    return replace(
        rules, penetration=0.0, insurance=False, min_bet=1, max_bet=1, perfect_pairs=False, twenty_one_plus_three="none"
    )


@lru_cache(maxsize=1024)
def _fresh_edge(rules: Rules) -> float:
    return shoe_edge(rules, full_shoe(rules.decks))


def shoe_edge(rules: Rules, counts: Counts) -> float:
    """Return the house edge on a round dealt from `counts`, with insurance declined. Nothing is stored."""
    value, if_ended = 0.0, _against_blackjack(rules.terms)
    for deals in first_deals(rules, counts, best_only=True):
        value += float(deals.chances @ (deals.values.max(axis=1) + (1 - deals.clear) * if_ended))
    return -value


@lru_cache(maxsize=32)
def _against_blackjack(terms: Terms) -> Floats:
    """Return what each of `HANDS` wins, for each unit bet, when a peek finds blackjack."""
    totals = [Decision(cards, TEN).total for cards in HANDS]
    return np.array([profit(terms, DOLLAR, DOLLAR, total, 2, False, 21, 2) / DOLLAR for total in totals])


def openings(rules: Rules, counts: Counts) -> Iterator[Opening]:
    """Yield every deal that `counts` allows."""
    for upcard, chances, clears, rows in first_deals(rules, counts, best_only=False):
        for cards, chance, clear, row in zip(HANDS, chances.tolist(), clears.tolist(), rows.tolist(), strict=True):
            values = {
                action: value / clear for action, value in zip(ACTIONS, row, strict=True) if clear and value > -np.inf
            }
            if chance:
                yield Opening(Decision(cards, upcard), chance * clear, values)


def long_hands(rules: Rules, counts: Counts, most: int) -> Iterator[Opening]:
    """Yield every hand of three to `most` cards that may hit, against each upcard, from a shoe that is sure to last.

    Each one's chance is that of being dealt those cards, whatever the play would have been on the way.
    """
    terms, draws = rules.terms, all_draws()
    for upcard in range(ACE, TEN + 1):
        shoe = without(counts, (upcard,))
        pays, dealer = payoffs(terms, False, True), dealer_for(terms, upcard)
        plays, _ = best_play(terms, dealer, draws, pays, NO_CARDS_YET, np.array(shoe, np.int32))
        for number in np.flatnonzero((draws.cards[:, SIZE] >= 3) & (draws.cards[:, SIZE] <= most)):
            held = draws.cards[number, :TEN].tolist()
            hand = Decision(tuple(card for card, count in enumerate(held, ACE) for _ in range(count)), upcard)
            ways = math.prod(map(math.comb, shoe, held))
            if ways and hand.total < 21:
                clear = peek_passes(terms, upcard, without(shoe, hand.cards))
                values = {action: float(plays[number, PLAYS[action]]) / clear for action in (Action.STAND, Action.HIT)}
                yield Opening(hand, clear * ways / math.comb(sum(shoe), len(hand.cards)), values)
