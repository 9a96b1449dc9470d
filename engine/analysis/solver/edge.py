"""The house edge: every first deal, played perfectly."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import combinations_with_replacement
from typing import NamedTuple

import numpy as np

from engine.analysis.solver.arguments import checked_rules
from engine.analysis.solver.dealer import dealer_for
from engine.analysis.solver.endgame import runs_dry
from engine.analysis.solver.hands import Start, all_draws, best_play
from engine.analysis.solver.values import complete, peek_passes, solve
from engine.game.actions import Action, Decision
from engine.game.cards import ACE, TEN, Counts, full_shoe
from engine.game.rules import Rules, is_blackjack, showdown

_CARDS = range(ACE, TEN + 1)
_NO_CARDS_YET = Start(0, False, cards=0, from_split=False, split_ace=False)


class Opening(NamedTuple):
    """The player's first two cards against an upcard."""

    decision: Decision
    chance: float  # of this deal, and of no peek ending the round
    ended: float  # the chance of this deal, and of a peek that finds blackjack
    values: dict[Action, float]  # as from `solve`; empty if `chance` is 0


def house_edge(rules: Rules) -> float:
    """The share of the first bet that the house expects to keep: 0.00403 is 0.403%.

    This is for one spot, a fresh shoe and perfect play of every hand (splits as in `action_values`), so the cut card
    and the table's limits make no difference. Insurance, a losing bet from a fresh shoe, is declined.

    >>> f"{house_edge(Rules()):.3%}"
    '0.157%'
    """
    return _fresh_edge(essentials(checked_rules(rules)))


@lru_cache(maxsize=1024)
def essentials(rules: Rules) -> Rules:
    """The same rules, but for the fields that have no bearing on how a hand is played. A key for caches."""
    return replace(rules, penetration=0.0, insurance=False, min_bet=1, max_bet=1)


@lru_cache(maxsize=1024)
def _fresh_edge(rules: Rules) -> float:
    return shoe_edge(rules, full_shoe(rules.decks))


def shoe_edge(rules: Rules, counts: Counts) -> float:
    """The house edge on a round dealt from `counts`, with insurance declined. Nothing is stored."""
    value = 0.0
    for decision, chance, ended, values in openings(rules, counts):
        blackjack = is_blackjack(decision.total, len(decision.cards), from_split=False)
        value += chance * max(values.values(), default=0) + ended * showdown(decision.total, blackjack, 21, True)
    return -value


def openings(rules: Rules, counts: Counts) -> Iterator[Opening]:
    """Every deal that `counts` allows."""
    if len(counts) != TEN or min(counts) < 0 or sum(counts) < 4:
        raise ValueError(f"A round needs ten counts that come to four cards or more, not {counts}")
    terms, draws = rules.terms, all_draws()
    for upcard in (card for card in _CARDS if counts[card - 1]):
        shown, shoe = _deal(counts, (upcard,))
        plays, _ = best_play(terms, dealer_for(terms, upcard), draws, _NO_CARDS_YET, np.array(shoe, np.int32))
        short = runs_dry(21, upcard, shoe)
        for first, second in combinations_with_replacement(_CARDS, 2):
            chance, unseen = _deal(shoe, (first, second))
            if not chance:
                continue
            chance *= shown if first == second else 2 * shown
            decision, clear = Decision((first, second), upcard), peek_passes(terms, upcard, unseen)
            if not clear:
                values = {}
            elif short:
                values = solve(rules, decision, unseen)
            else:
                hand = draws.next[draws.next[0, first - 1], second - 1]
                values = complete(rules, decision, unseen, plays[hand].tolist())
            yield Opening(decision, chance * clear, chance * (1 - clear), values)


def _deal(counts: Counts, cards: tuple[int, ...]) -> tuple[float, Counts]:
    """The chance of `cards` coming in that order, and what they leave."""
    chance, left = 1.0, list(counts)
    for card in cards:
        chance *= left[card - 1] / sum(left)
        left[card - 1] -= 1
    return chance, tuple(left)
