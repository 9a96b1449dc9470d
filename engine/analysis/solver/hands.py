"""The compiled passes over every hand that a player can draw to.

A hand is a `Start` and a set of drawn cards, known by its number in `Draws`. Each value here is
`E[result * (no blackjack was found by a peek)]`: drawn with plain chances, and not yet divided by the peek's chance.
"""

from functools import cache
from typing import NamedTuple

import numpy as np

from engine.analysis.compiled.kernels import kernel
from engine.analysis.compiled.lanes import LANES, larger, load, minus, over, plus, spread, store, times
from engine.analysis.solver.dealer import TOTALS, Dealer, Floats, Indices, Ints, finishes
from engine.game.cards import ACE, TEN
from engine.game.rules import Terms, best_total, is_soft, may_double, may_hit, showdown

STAND, HIT, DOUBLE = range(3)  # columns of values, and plays in a plan
_OPEN = -1  # in a plan: not chosen yet
TIE = 1e-13  # plays this close are equal but for rounding, and the earlier column is taken
_BUST, _BLACKJACK = len(TOTALS), len(TOTALS) + 1  # the dealer's other finishes
_SIZE, _POINTS = TEN, TEN + 1  # columns of `Draws.cards`, after the ten counts


class Draws(NamedTuple):
    """Each set of cards worth 21 points or fewer, fewest points first; number 0 is no cards."""

    cards: Indices  # [set]: its count of each rank, its size and its points
    next: Indices  # [set, rank]: the set with one more card, or 0 if that passes 21
    within: Indices  # [points]: how many sets have no more than that


class Start(NamedTuple):
    """The cards already held."""

    hard: int
    has_ace: bool
    cards: int
    from_split: bool
    split_ace: bool


@cache
def all_draws() -> Draws:
    sets = np.zeros((1, 0), np.int32)
    for card in range(ACE, TEN + 1):
        room = (21 - sets @ np.arange(ACE, card)) // card
        sets = np.vstack([np.insert(sets[room >= count], card - 1, count, axis=1) for count in range(22)])
    points = sets @ np.arange(ACE, TEN + 1)
    digits = 22 ** np.arange(TEN + 1, dtype=np.int64)  # a set's key: its counts, then its points, as digits
    keys = np.column_stack([sets, points]) @ digits
    order = np.argsort(keys)
    sets, points, keys = sets[order], points[order], keys[order]
    following = np.searchsorted(keys, keys[:, None] + digits[:TEN] + digits[TEN] * np.arange(ACE, TEN + 1)) % len(keys)
    tables = np.column_stack([sets, sets.sum(axis=1), points]), following, np.bincount(points).cumsum()
    return Draws(*(np.ascontiguousarray(table, np.uint16) for table in tables))


@kernel
def _reach(terms: Terms, draws: Draws, start: Start, shoe: Ints, plan: Ints) -> tuple[Indices, Indices]:
    """The hands that may stand and the hands that may draw, fewest points first, when following `plan`."""
    cards, following, _ = draws
    played, doubled = np.zeros(len(plan), np.uint16), np.zeros(len(plan), np.uint16)
    standing, drawing = np.zeros(len(plan), np.uint16), np.zeros(len(plan), np.uint16)
    played[0], stands, hits = 1, 0, 0
    for hand in range(len(plan)):
        if doubled[hand] or (played[hand] and plan[hand] <= STAND):
            standing[stands] = hand
            stands += 1
        if not played[hand] or plan[hand] == STAND:
            continue
        hard = start.hard + cards[hand, _POINTS]
        total = best_total(hard, start.has_ace or cards[hand, 0] > 0)
        if start.cards + cards[hand, _SIZE] < 2 or may_hit(terms, 2, total, start.split_ace):
            drawing[hits] = hand
            hits += 1
            for rank in range(min(TEN, 21 - hard)):
                if shoe[rank] <= cards[hand, rank]:
                    continue
                if plan[hand] == DOUBLE:
                    doubled[following[hand, rank]] = 1
                else:
                    played[following[hand, rank]] = 1
    return standing[:stands], drawing[:hits]


@kernel(error_model="numpy")
def _stand(
    terms: Terms, dealer: Dealer, draws: Draws, start: Start, shoe: Ints, hands: Indices, values: Floats
) -> None:
    """Fill in what standing on each of `hands` is worth."""
    cards, size = draws.cards, _size(shoe)
    shoes, ways = np.empty((TEN, LANES)), np.empty((len(dealer.parts) + 1, LANES))
    chances, results = np.empty((len(TOTALS), LANES)), np.empty((_BLACKJACK + 1, LANES))
    unseen, worth = np.empty((1, LANES)), np.empty((1, LANES))
    for first in range(0, len(hands), LANES):
        for lane in range(LANES):
            hand = hands[min(first + lane, len(hands) - 1)]
            for rank in range(TEN):
                shoes[rank, lane] = shoe[rank] - cards[hand, rank]
            unseen[0, lane] = size - cards[hand, _SIZE]
            total = best_total(start.hard + cards[hand, _POINTS], start.has_ace or cards[hand, 0] > 0)
            for finish in range(_BUST + 1):
                results[finish, lane] = showdown(total, False, TOTALS[0] + finish, False)
            results[_BLACKJACK, lane] = 0 if terms.has_hole else showdown(total, False, 21, True)
        finishes(dealer, shoes, ways, chances)
        bust, value = spread(1.0), spread(0.0)
        if dealer.blackjack_card:
            blackjack = over(load(shoes, dealer.blackjack_card - 1), larger(load(unseen, 0), 1.0))
            bust, value = minus(bust, blackjack), times(blackjack, load(results, _BLACKJACK))
        for finish in range(len(TOTALS)):
            chance = load(chances, finish)
            bust, value = minus(bust, chance), plus(value, times(chance, load(results, finish)))
        store(worth, 0, plus(value, times(bust, load(results, _BUST))))
        for lane in range(min(LANES, len(hands) - first)):
            values[hands[first + lane], STAND] = worth[0, lane]


@kernel
def _size(shoe: Ints) -> int:
    size = 0
    for rank in range(TEN):
        size += shoe[rank]
    return size


@kernel(error_model="numpy")
def _draw(
    terms: Terms, dealer: Dealer, draws: Draws, start: Start, shoe: Ints, hands: Indices, plan: Ints, values: Floats
) -> None:
    """Fill in what hitting and doubling each of `hands` is worth, and settle the plays that `plan` leaves open."""
    cards, following, _ = draws
    size, peeked = _size(shoe), dealer.blackjack_card if terms.has_hole else 0  # the card that the hole is not
    for index in range(len(hands) - 1, -1, -1):
        hand = hands[index]
        hard, has_ace = start.hard + cards[hand, _POINTS], start.has_ace or cards[hand, 0] > 0
        held, unseen = start.cards + cards[hand, _SIZE], size - cards[hand, _SIZE]
        hit, stand, busts = 0.0, 0.0, unseen
        for rank in range(min(TEN, 21 - hard)):
            left, after = shoe[rank] - cards[hand, rank], following[hand, rank]
            if left > 0:
                hit += left * values[after, max(plan[after], STAND)]
                stand += left * values[after, STAND]
            busts -= left
        lost = float(busts)
        if peeked:  # a bust counts only where the hole makes no blackjack
            blackjacks = shoe[peeked - 1] - cards[hand, peeked - 1]
            lost -= blackjacks * (busts - (hard + peeked > 21)) / max(unseen - 1, 1)
        values[hand, HIT] = (hit - lost) / max(unseen, 1)
        values[hand, DOUBLE] = 2 * (stand - lost) / max(unseen, 1)
        if plan[hand] == _OPEN:
            play = HIT if held < 2 or values[hand, HIT] > values[hand, STAND] + TIE else STAND
            total, soft = best_total(hard, has_ace), is_soft(hard, has_ace)
            doubles = may_double(terms, held, total, soft, start.from_split, start.split_ace)
            plan[hand] = DOUBLE if doubles and values[hand, DOUBLE] > values[hand, play] + TIE else play


@kernel
def best_play(terms: Terms, dealer: Dealer, draws: Draws, start: Start, shoe: Ints) -> tuple[Floats, Ints]:
    """For each hand that `start` can become: what each play is worth if the later ones are perfect, and the best."""
    plan = np.full(np.int64(draws.within[21 - start.hard]), _OPEN, np.int32)
    values = np.zeros((len(plan), 3))
    standing, drawing = _reach(terms, draws, start, shoe, plan)
    _stand(terms, dealer, draws, start, shoe, standing, values)
    _draw(terms, dealer, draws, start, shoe, drawing, plan, values)
    return values, plan


@kernel(error_model="numpy")
def split_hands(terms: Terms, dealer: Dealer, draws: Draws, start: Start, shoe: Ints, weights: Floats) -> float:
    """What all the hands of a split are worth; `start` is one of the pair. See `splits.weights` for the last."""
    values, plan = best_play(terms, dealer, draws, start, shoe)
    standing, drawing = _reach(terms, draws, start, shoe, plan)
    shoe, rank = shoe.copy(), start.hard - 1
    paired = draws.next[0, rank]
    value, chance = 0.0, 1.0  # the chance that the next `gone` cards are all pair cards
    for gone in range(len(weights)):
        if gone:
            shoe[rank] -= 1
            _stand(terms, dealer, draws, start, shoe, standing, values)
            _draw(terms, dealer, draws, start, shoe, drawing, plan, values)
        pair = shoe[rank] / _size(shoe)
        unpaired = values[0, HIT] - pair * values[paired, max(plan[paired], STAND)]
        value += chance * (weights[gone, 0] * values[0, HIT] + weights[gone, 1] * unpaired)
        chance *= pair
        if chance == 0:
            break
    return value
