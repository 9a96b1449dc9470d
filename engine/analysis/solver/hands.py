"""The compiled passes that value hitting, doubling and splitting, and find the best play.

Each value here is `E[result * (no blackjack was found by a peek)]`: drawn with plain chances, and not yet divided by
the peek's chance. `pays` is from `standing.payoffs`.
"""

import numpy as np
from numba.extending import register_jitable

from engine.analysis.compiled.kernels import kernel
from engine.analysis.solver.dealer import Dealer, Floats, Indices, Ints
from engine.analysis.solver.draws import DOUBLE, HIT, POINTS, SIZE, STAND, Draws, Start, open_depths, reach
from engine.analysis.solver.standing import BEST, BLACKJACK, BUST, OVER, cards_in, stand
from engine.game.cards import TEN
from engine.game.rules import Terms, best_total, is_soft, may_double, may_hit

TIE = 1e-13  # plays this close are equal but for rounding, and the earlier one is taken
_MOST = 2  # that one hand can win or lose, doubled


def room_to_draw(terms: Terms, start: Start) -> int:
    """Return the most points that a hand can draw without busting."""
    if may_hit(terms, start.cards, start.hard, start.split_ace):
        return 21 - start.hard
    return TEN if start.cards == 1 else 0


register_jitable(room_to_draw)  # kernels call it too; for Python it is quicker as it is


@kernel(error_model="numpy", fastmath={"contract"})
def _draw(
    terms: Terms,
    dealer: Dealer,
    draws: Draws,
    pays: Floats,
    start: Start,
    shoe: Ints,
    hands: Indices,
    plan: Indices,
    choose: np.bool_,  # a plain True or False would be compiled once each
    values: Floats,
) -> None:
    """Fill in what hitting and doubling each of `hands` is worth. With `choose`, write the best play into `plan`."""
    cards, following, size, blackjack_card = draws.cards, draws.next, cards_in(shoe), dealer.blackjack_card
    bust, bust_to_blackjack = pays[0, OVER, 3, BUST], pays[0, OVER, 3, BLACKJACK]
    spared = pays[1, OVER, 3, BLACKJACK] - 2 * bust_to_blackjack  # of a doubled stake, by the dealer's blackjack
    for index in range(len(hands) - 1, -1, -1):
        hand = hands[index]
        hard, has_ace = start.hard + cards[hand, POINTS], start.has_ace or cards[hand, 0] > 0
        held, unseen = start.cards + cards[hand, SIZE], size - cards[hand, SIZE]
        total = best_total(hard, has_ace)
        if held >= 2 and not may_hit(terms, held, total, start.split_ace):
            continue
        hit, one_card, busts = 0.0, 0.0, unseen
        for rank in range(min(TEN, 21 - hard)):
            left, after = shoe[rank] - cards[hand, rank], following[hand, rank]
            hit += left * values[after, BEST]
            one_card += left * values[after, STAND]
            busts -= left
        lost, blackjacks = busts * bust, 0
        if blackjack_card:
            blackjacks = shoe[blackjack_card - 1] - cards[hand, blackjack_card - 1]
            both = blackjacks * (busts - (hard + blackjack_card > 21)) / max(unseen - 1, 1)
            lost += both * (bust_to_blackjack - bust)
        each = 1 / max(unseen, 1)
        values[hand, HIT] = (hit + lost) * each
        values[hand, DOUBLE] = (2 * (one_card + lost) + blackjacks * spared) * each
        if choose:
            play = HIT if held < 2 or values[hand, HIT] > values[hand, STAND] + TIE else STAND
            doubles = may_double(terms, held, total, is_soft(hard, has_ace), start.from_split, start.split_ace)
            plan[hand] = DOUBLE if doubles and values[hand, DOUBLE] > values[hand, play] + TIE else play
        values[hand, BEST] = values[hand, plan[hand]]


@kernel
def best_play(
    terms: Terms, dealer: Dealer, draws: Draws, pays: Floats, start: Start, shoe: Ints
) -> tuple[Floats, Indices]:
    """Return what each play is worth with perfect play after it, and the best, for each hand that `start` can become.

    The figures for a hand that the shoe does not hold mean nothing.
    """
    room = room_to_draw(terms, start)
    plan = np.zeros(np.int64(draws.within[room]), np.uint16)
    values = np.zeros((len(plan), BEST + 1))
    stand(dealer, draws, pays, start, shoe, open_depths(terms, draws, start, shoe, room), values)
    drawing = np.zeros(np.int64(draws.within[room - 1]) if room else 0, np.uint16)
    for hand in range(len(drawing)):
        drawing[hand] = hand
    _draw(terms, dealer, draws, pays, start, shoe, drawing, plan, np.bool_(True), values)
    return values, plan


@kernel(error_model="numpy")
def split_hands(
    terms: Terms, dealer: Dealer, draws: Draws, pays: Floats, start: Start, shoe: Ints, weights: Floats, floor: float
) -> float:
    """Return what all the hands of a split are worth. `start` is one of the pair; see `splits` for `weights`.

    As soon as the answer is sure to be below `floor`, some number below `floor` is returned instead.
    """
    values, plan = best_play(terms, dealer, draws, pays, start, shoe)
    shoe, rank = shoe.copy(), start.hard - 1
    depths, drawing = reach(draws, start, shoe, plan)
    paired = draws.next[0, rank]
    value, chance = 0.0, 1.0  # the chance that the next `gone` cards are all pair cards
    for gone in range(len(weights)):
        if gone:
            shoe[rank] -= 1
            stand(dealer, draws, pays, start, shoe, depths, values)
            _draw(terms, dealer, draws, pays, start, shoe, drawing, plan, np.bool_(False), values)
        pair = shoe[rank] / cards_in(shoe)
        unpaired = values[0, HIT] - pair * values[paired, BEST]
        value += chance * (weights[gone, 0] * values[0, HIT] + weights[gone, 1] * unpaired)
        chance *= pair
        rest = 0.0  # the most that the later terms can add, for each unit of `chance`
        for later in range(len(weights) - 1, gone, -1):
            rest = rest * pair + _MOST * (abs(weights[later, 0]) + abs(weights[later, 1]))
        if chance == 0 or value + chance * rest < floor:
            break
    return value
