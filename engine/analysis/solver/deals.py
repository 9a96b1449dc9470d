"""Every first two cards against an upcard, valued in one compiled call, so that an edge hardly needs the GIL."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations_with_replacement
from typing import NamedTuple

import numpy as np

from engine.analysis.compiled.kernels import kernel
from engine.analysis.solver import splits
from engine.analysis.solver.dealer import Dealer, Floats, Ints, dealer_for
from engine.analysis.solver.draws import Draws, Start, all_draws
from engine.analysis.solver.endgame import runs_dry
from engine.analysis.solver.hands import best_play, split_hands
from engine.analysis.solver.standing import cards_in, payoffs
from engine.analysis.solver.values import PLAYS, SURRENDER_VALUE, original_bet_loss, peek_passes, solve
from engine.game.actions import Action, Decision, allowed
from engine.game.cards import ACE, TEN, Counts
from engine.game.rules import Rules, Terms

HANDS = tuple(combinations_with_replacement(range(ACE, TEN + 1), 2))
ACTIONS = (*PLAYS, Action.SPLIT, Action.SURRENDER)
NO_CARDS_YET = Start(0, False, cards=0, from_split=False, split_ace=False)
_SPLIT, _SURRENDER = 3, 4  # their places in ACTIONS


class Deals(NamedTuple):
    """Each of `HANDS` against one upcard."""

    upcard: int
    chances: Floats  # of this hand and this upcard
    clear: Floats  # the chance, given those, that no peek ends the round
    values: Floats  # [hand, action], times `clear`; minus infinity for an action that is not allowed


class _Splits(NamedTuple):
    """What the kernel needs in order to value splits."""

    pays: Floats
    weights: Floats  # [rank]: from `splits.weights`, padded with zeros
    lengths: Ints  # [rank]: how many of those rows count
    original_bet_loss: float


def without(counts: Counts, cards: tuple[int, ...]) -> Counts:
    return tuple(count - cards.count(card) for card, count in enumerate(counts, ACE))


def first_deals(rules: Rules, counts: Counts, *, best_only: bool) -> Iterator[Deals]:
    """Yield the deals against each upcard in `counts`. With `best_only`, a split that is not best is not exact."""
    if len(counts) != TEN or min(counts) < 0 or sum(counts) < 4:
        raise ValueError(f"A round needs ten counts that come to four cards or more, not {counts}")
    terms, pays, pairs = rules.terms, payoffs(rules.terms, False, True), _splits(rules.terms)
    for upcard in (card for card in range(ACE, TEN + 1) if counts[card - 1]):
        shoe = without(counts, (upcard,))
        # A split takes the most: one hand's points, the other card of the pair, and four more of them.
        room = 21 + max(card * min(count - 1, 5) for card, count in enumerate(shoe, ACE))
        if runs_dry(room, upcard, shoe):
            chances, clear, values = _one_by_one(rules, upcard, shoe)
        else:
            dealer, offered, cards = dealer_for(terms, upcard), _offered(rules, upcard), np.array(shoe, np.int32)
            chances, clear, values = _all_at_once(
                terms, dealer, all_draws(), pays, pairs, offered, cards, SURRENDER_VALUE, best_only
            )
        yield Deals(upcard, chances * (counts[upcard - 1] / sum(counts)), clear, values)


@lru_cache(maxsize=320)
def _offered(rules: Rules, upcard: int) -> Floats:
    """Return `[hand, action]`: 0 where the rules allow the action, and otherwise minus infinity."""
    offers = [allowed(rules, Decision(cards, upcard)) for cards in HANDS]
    return np.array([[0 if action in offer else -np.inf for action in ACTIONS] for offer in offers], np.float64)


@lru_cache(maxsize=32)
def _splits(terms: Terms) -> _Splits:
    tables = [splits.weights(splits.most_hands(terms, card, 1, terms.max_hands)) for card in range(ACE, TEN + 1)]
    lengths = np.array([len(table) for table in tables], np.int32)
    weights = np.array([np.pad(table, ((0, lengths.max() - len(table)), (0, 0))) for table in tables])
    return _Splits(payoffs(terms, True, False), weights, lengths, original_bet_loss(terms))


@kernel(error_model="numpy")
def _all_at_once(
    terms: Terms,
    dealer: Dealer,
    draws: Draws,
    pays: Floats,
    pairs: _Splits,
    offered: Floats,
    shoe: Ints,
    surrender: float,
    best_only: bool,
) -> tuple[Floats, Floats, Floats]:
    """Return the chances, given the upcard, and the other arrays of `Deals`, from a shoe that is sure to last."""
    plays, _ = best_play(terms, dealer, draws, pays, NO_CARDS_YET, shoe)
    chances, clear, values = np.zeros(len(offered)), np.zeros(len(offered)), offered.copy()
    size, number = cards_in(shoe), 0
    for first in range(TEN):
        for second in range(first, TEN):
            ways = shoe[first] * (shoe[first] - 1) if first == second else 2 * shoe[first] * shoe[second]
            shoe[first] -= 1
            shoe[second] -= 1
            if ways:
                blackjack = shoe[dealer.blackjack_card - 1] / (size - 2) if dealer.blackjack_card else 0.0
                chances[number], clear[number] = ways / (size * (size - 1)), 1 - terms.has_hole * blackjack
                values[number, _SURRENDER] += surrender * clear[number]
                best, hand = values[number, _SURRENDER], draws.next[draws.next[0, first], second]
                for play in range(_SPLIT):
                    values[number, play] += plays[hand, play]
                    best = max(best, values[number, play])
                if offered[number, _SPLIT] == 0:
                    start, lost = Start(first + 1, first == 0, 1, True, first == 0), blackjack * pairs.original_bet_loss
                    weights, floor = pairs.weights[first, : pairs.lengths[first]], best - lost if best_only else -np.inf
                    values[number, _SPLIT] = lost + split_hands(
                        terms, dealer, draws, pairs.pays, start, shoe, weights, floor
                    )
            shoe[first] += 1
            shoe[second] += 1
            number += 1
    return chances, clear, values


def _one_by_one(rules: Rules, upcard: int, shoe: Counts) -> tuple[Floats, Floats, Floats]:
    """Return what `_all_at_once` does, for a shoe that may run out."""
    chances, clear, values = np.zeros(len(HANDS)), np.zeros(len(HANDS)), _offered(rules, upcard).copy()
    size = sum(shoe)
    for number, (first, second) in enumerate(HANDS):
        left = shoe[first - 1]
        if ways := left * (left - 1) if first == second else 2 * left * shoe[second - 1]:
            unseen = without(shoe, (first, second))
            chances[number], clear[number] = ways / (size * (size - 1)), peek_passes(rules.terms, upcard, unseen)
            if clear[number]:
                for action, value in solve(rules, Decision((first, second), upcard), unseen).items():
                    values[number, ACTIONS.index(action)] = value * clear[number]
    return chances, clear, values
