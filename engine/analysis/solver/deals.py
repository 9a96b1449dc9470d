"""Every first two cards against what the dealer shows, in one compiled call, so that an edge hardly needs the GIL."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations_with_replacement
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.analysis.compiled.kernels import kernel
from engine.analysis.solver import splits
from engine.analysis.solver.dealer import Dealer, Floats, Indices, Ints, Shown, dealer_for
from engine.analysis.solver.draws import Draws, Start, all_draws
from engine.analysis.solver.following import StrategyFollower
from engine.analysis.solver.hand_rules import HAND_RULES, HandOrigin, HandRules, hand_rules, original_bet_loss, start_of
from engine.analysis.solver.hands import THIRD, play_out, split_hands
from engine.analysis.solver.last_cards import runs_dry
from engine.analysis.solver.standing import cards_in
from engine.analysis.solver.values import PLAYS, peek_passes, solve, surrender_value
from engine.analysis.strategy.asking import Strategy
from engine.game.actions import Action, Decision, allowed
from engine.game.cards import ACE, TEN, Counts
from engine.game.rules import Rules, Terms

HANDS = tuple(combinations_with_replacement(range(ACE, TEN + 1), 2))
ACTIONS = (*PLAYS, Action.SPLIT, Action.SURRENDER)
_SPLIT, _SURRENDER = 3, 4  # their places in ACTIONS
_PASSES = 2  # for one pair, at most
_NO_PLANS = np.zeros((1 + TEN * _PASSES, 0, 0), np.uint16)
_GONE = splits.MOST_GONE


class Deals(NamedTuple):
    """Each of `HANDS` against what the dealer shows."""

    shown: Shown
    shoe: Counts  # less those cards
    chances: Floats  # of this hand and those cards
    clear: Floats  # the chance, given those, that no blackjack of the dealer's ends the round
    values: Floats  # [hand, action], times `clear`, for mixed suits; minus infinity for an action that is not allowed
    seconds: Floats  # [pair], as from `split_hands`
    follower: StrategyFollower | None  # who plays on after each action, if the best plays do not


class _Splits(NamedTuple):
    """What the kernel needs in order to value splits."""

    rules: HandRules  # an array of them
    starts: NDArray[np.int64]  # [rank]: the fields of its `Start`
    passes: Ints  # [rank, pass]: which of `rules` it follows, and how many rows of weights it has
    weights: Floats  # [rank, pass]
    original_bet_loss: float


def without(counts: Counts, cards: tuple[int, ...]) -> Counts:
    return tuple(count - cards.count(card) for card, count in enumerate(counts, ACE))


def dealer_starts(rules: Rules, counts: Counts, *, ordered: bool = False) -> Iterator[tuple[Shown, float]]:
    """Yield each set of cards that the dealer can show after the deal, with its chance. Or yield each order."""
    size = sum(counts)
    if rules.variant.exposed:
        chances: dict[Shown, float] = {cards: _ways(counts, *cards) / (size * (size - 1)) for cards in HANDS}
        if ordered:
            chances = {way: chances[cards] / len({*cards}) for cards in HANDS for way in (cards, cards[::-1])}
    else:
        chances = {(card,): count / size for card, count in enumerate(counts, ACE)}
    yield from ((shown, chance) for shown, chance in chances.items() if chance)


def first_deals(rules: Rules, counts: Counts, *, best_only: bool, strategy: Strategy | None = None) -> Iterator[Deals]:
    """Yield the deals from `counts`. With `best_only`, a split that is not best is not exact.

    With a strategy, a value is that of following it after the action. The shoe must then be sure to last.
    """
    if len(counts) != TEN or min(counts) < 0 or sum(counts) < 4:
        raise ValueError(f"A round needs ten counts that come to four cards or more, not {counts}")
    terms, origin = rules.terms, HandOrigin()
    whole = all_draws(), hand_rules(terms, origin), start_of(terms, origin, ())
    for shown, chance in dealer_starts(rules, counts, ordered=strategy is not None):
        shoe, follower = without(counts, shown), strategy and StrategyFollower(rules, shown, strategy)
        # A split takes the most: one hand's points, the other card of the pair, and four more of them.
        room = 21 + max(card * min(count - 1, 5) for card, count in enumerate(shoe, ACE))
        if Decision(shown, shown[0]).blackjack or runs_dry(room, shown, shoe):
            chances, clear, values, seconds = _one_by_one(rules, shown, shoe, follower)
        else:
            offered, pairs, plans = _offered(rules, shown), _splits(terms), _NO_PLANS
            if follower:
                offered, pairs, plans = _followed(follower, offered)
            chances, clear, values, seconds = _all_at_once(
                dealer_for(terms, shown), *whole, pairs, offered, np.array(shoe, np.int32), plans, best_only
            )
        yield Deals(shown, shoe, chances * chance, clear, values, seconds, follower)


@lru_cache(maxsize=640)
def _offered(rules: Rules, shown: Shown) -> Floats:
    """Return `[hand, action]`: minus infinity where the action is not allowed, a surrender's value, and otherwise 0."""
    offers = [allowed(rules, Decision.against(shown, cards)) for cards in HANDS]
    table = np.array([[0 if action in offer else -np.inf for action in ACTIONS] for offer in offers], np.float64)
    table[:, _SURRENDER] += surrender_value(HandOrigin())
    return table


@lru_cache(maxsize=32)
def _splits(terms: Terms) -> _Splits:
    return _splits_with(terms, [splits.usual_weights(terms, card) for card in range(ACE, TEN + 1)])


def _splits_with(terms: Terms, weights: list[Floats]) -> _Splits:
    numbers: dict[HandOrigin, int] = {}
    starts, passes, summed = [], np.zeros((TEN, _PASSES, 2), np.int32), np.zeros((TEN, _PASSES, _GONE, 2))
    for rank, card in enumerate(range(ACE, TEN + 1)):
        origins = splits.origins(terms, card)
        starts.append(start_of(terms, origins[0], (card,)))
        for number, (origin, rows) in enumerate(splits.passes(*origins, weights[rank])):
            passes[rank, number] = numbers.setdefault(origin, len(numbers)), len(rows)
            summed[rank, number, : len(rows)] = rows
    records = np.array([hand_rules(terms, origin) for origin in numbers], HAND_RULES)
    return _Splits(records, np.array(starts, np.int64), passes, summed, original_bet_loss(terms))


def _followed(follower: StrategyFollower, offered: Floats) -> tuple[Floats, _Splits, Indices]:
    """Return the kernel's arguments for a strategy. A pair that it never splits is not offered a split."""
    terms, offered, whole = follower.rules.terms, offered.copy(), follower.plan(HandOrigin(), ())
    plans, weights = np.zeros((len(_NO_PLANS), *whole.shape), np.uint16), []
    plans[0] = whole
    for rank, card in enumerate(range(ACE, TEN + 1)):
        weights.append(follower.split_weights(card))
        if not follower.splits(card):
            offered[HANDS.index((card, card)), _SPLIT] = -np.inf
            continue
        for number, (origin, _) in enumerate(splits.passes(*splits.origins(terms, card), weights[rank])):
            plans[1 + rank * _PASSES + number] = follower.plan(origin, (card,))
    return offered, _splits_with(terms, weights), plans


@kernel(error_model="numpy")
def _all_at_once(
    dealer: Dealer,
    draws: Draws,
    rules: HandRules,
    no_cards: Start,
    pairs: _Splits,
    offered: Floats,
    shoe: Ints,
    plans: Indices,
    best_only: bool,
) -> tuple[Floats, Floats, Floats, Floats]:
    """Return the chances, given what the dealer shows, and the other arrays of `Deals`, from a shoe that will last."""
    plays, _ = play_out(dealer, draws, rules, no_cards, shoe, plans[0])
    chances, clear, values = np.zeros(len(offered)), np.zeros(len(offered)), offered.copy()
    size, number, seconds = cards_in(shoe), 0, np.zeros((TEN, _GONE if no_cards.trio >= 0 else 0, TEN, THIRD + 1))
    for first in range(TEN):
        for second in range(first, TEN):
            ways = shoe[first] * (shoe[first] - 1) if first == second else 2 * shoe[first] * shoe[second]
            shoe[first] -= 1
            shoe[second] -= 1
            if ways:
                blackjack = shoe[dealer.blackjack_card - 1] / (size - 2) if dealer.blackjack_card else 0.0
                chances[number], clear[number] = ways / (size * (size - 1)), 1 - rules.peeks * blackjack
                if offered[number, _SURRENDER] > -np.inf:
                    values[number, _SURRENDER] *= clear[number]
                best, hand = values[number, _SURRENDER], draws.next[draws.next[0, first], second]
                for play in range(_SPLIT):
                    values[number, play] += plays[hand, play]
                    best = max(best, values[number, play])
                if offered[number, _SPLIT] == 0:
                    value, row = blackjack * pairs.original_bet_loss, pairs.starts[first]
                    start = Start(row[0], row[1], row[2], row[3], row[4], row[5], row[6])
                    for each in range(_PASSES if pairs.passes[first, 1, 1] else 1):
                        own, plan = pairs.rules[pairs.passes[first, each, 0]], plans[1 + first * _PASSES + each]
                        weights = pairs.weights[first, each, : pairs.passes[first, each, 1]]
                        last = each == 1 or not pairs.passes[first, 1, 1]
                        floor = best - value if best_only and last and start.trio < 0 else -np.inf
                        value += split_hands(dealer, draws, own, start, shoe, plan, weights, floor, seconds[first])
                    values[number, _SPLIT] = value
            shoe[first] += 1
            shoe[second] += 1
            number += 1
    return chances, clear, values, seconds


def _ways(shoe: Counts, first: int, second: int) -> int:
    left = shoe[first - 1]
    return left * (left - 1) if first == second else 2 * left * shoe[second - 1]


def _one_by_one(
    rules: Rules, shown: Shown, shoe: Counts, follower: StrategyFollower | None
) -> tuple[Floats, Floats, Floats, Floats]:
    """Return what `_all_at_once` does, for a shoe that may run out or a dealer who shows blackjack."""
    size, ended = sum(shoe), Decision(shown, shown[0]).blackjack
    if follower and not ended:
        raise ValueError("A strategy can be priced only for a shoe that is sure to last the round")
    chances = np.array([_ways(shoe, *cards) for cards in HANDS]) / (size * (size - 1))
    clear, values = np.zeros(len(HANDS)), np.where(_offered(rules, shown) > -np.inf, 0.0, -np.inf)
    for number in () if ended else np.flatnonzero(chances):
        unseen = without(shoe, HANDS[number])
        clear[number] = peek_passes(rules.terms, shown, unseen)
        if clear[number]:
            for action, value in solve(rules, Decision.against(shown, HANDS[number]), unseen).items():
                values[number, ACTIONS.index(action)] = value * clear[number]
    return chances, clear, values, np.zeros((TEN, _GONE, TEN, THIRD + 1))
