"""The compiled passes that value hitting, doubling and splitting, by the best plays or by a plan that is given.

Each value here is `E[result * (no blackjack was found by a peek)]`: drawn with plain chances, and not yet divided by
the peek's chance. A plan holds a play for each `[stake, hand]`. An empty one asks for the best.
"""

import numpy as np

from engine.analysis.compiled.kernels import kernel
from engine.analysis.solver.dealer import BLACKJACK, BUST, Dealer, Floats, Indices, Ints
from engine.analysis.solver.draws import DOUBLE, HIT, POINTS, RESCUE, SIZE, STAND, Draws, Start, open_depths, reach
from engine.analysis.solver.hand_rules import HandRules
from engine.analysis.solver.standing import BEST, cards_in, shares, stand
from engine.game.cards import TEN
from engine.game.rules import best_total

TIE = 1e-13  # plays this close are equal but for rounding, and the earlier one is taken
BEST_PLAYS = np.zeros((0, 0), np.uint16)  # the empty plan
THIRD = BEST + 1  # a column of `seconds`; see `split_hands`


@kernel(error_model="numpy", fastmath={"contract"})
def _draw(
    dealer: Dealer,
    draws: Draws,
    rules: HandRules,
    start: Start,
    shoe: Ints,
    hands: Indices,
    plan: Indices,
    choose: np.bool_,  # a plain True or False would be compiled once each
    values: Floats,
) -> None:
    """Fill in what hitting and doubling each of `hands` is worth. With `choose`, write the best plays into `plan`."""
    cards, following, size, blackjack_card = draws.cards, draws.next, cards_in(shoe), dealer.blackjack_card
    longest, open_stakes, share = rules.longest, np.uint64(rules.open_stakes), shares(size)
    bust, to_blackjack = rules.bust_pays[0, BUST], rules.bust_pays[0, BLACKJACK] - rules.bust_pays[0, BUST]
    blackjack_rank = np.uint64(max(blackjack_card - 1, 0))
    for index in range(len(hands) - 1, -1, -1):
        hand = hands[np.uint64(index)]
        hard, has_ace = np.uint64(start.hard + cards[hand, POINTS]), np.uint64(start.has_ace + cards[hand, 0] > 0)
        held, unseen = np.uint64(min(start.cards + cards[hand, SIZE], longest)), size - cards[hand, SIZE]
        hits, safe = rules.hits[hard, has_ace, held], min(TEN, 21 - start.hard - cards[hand, POINTS])
        if not hits and (open_stakes == 1 or best_total(start.hard + cards[hand, POINTS], has_ace == 1) == 21):
            continue
        hit, busts = 0.0, unseen
        for rank in range(safe):
            left = shoe[rank] - cards[hand, rank]
            hit += left * values[following[hand, rank], BEST]
            busts -= left
        each, blackjacks, both = share[cards[hand, SIZE]], 0, 0.0  # `both` counts busts that meet a blackjack
        if blackjack_card:
            blackjacks = shoe[blackjack_rank] - cards[hand, blackjack_rank]
            both = blackjacks * (busts - (blackjack_card > safe)) * share[cards[hand, SIZE] + np.uint64(1)]
        hit = (hit + busts * bust + both * to_blackjack) * each
        values[hand, HIT] = hit
        if open_stakes == 1 and not rules.doubles[0, hard, has_ace, held]:  # the general case below, for most hands
            if choose:
                plan[0, hand] = HIT if held < 2 or hit > values[hand, STAND] + TIE else STAND
            values[hand, BEST] = hit if plan[0, hand] == HIT else values[hand, STAND]
            continue
        for stake in range(open_stakes):
            raised, double = rules.doubles[stake, hard, has_ace, held], -np.inf
            if raised:
                double = (busts - both) * rules.bust_pays[raised, BUST] + both * rules.bust_pays[raised, BLACKJACK]
                for rank in range(safe):
                    double += (shoe[rank] - cards[hand, rank]) * values[following[hand, rank], BEST + raised]
                double *= each
            if stake:
                other, worth = RESCUE, rules.rescue_pays[stake] * (1 - blackjacks * each)
            else:
                other, worth, values[hand, DOUBLE] = HIT, hit if hits else -np.inf, double
            standing, play = values[hand, np.uint64(BEST) + stake], plan[stake, hand]
            if choose:
                play = other if held < 2 or worth > standing + TIE else STAND
                if double > (standing if play == STAND else worth) + TIE:
                    play = DOUBLE
                plan[stake, hand] = play
            if play != STAND:
                values[hand, np.uint64(BEST) + stake] = double if play == DOUBLE else worth


@kernel
def play_out(
    dealer: Dealer, draws: Draws, rules: HandRules, start: Start, shoe: Ints, plan: Indices
) -> tuple[Floats, Indices]:
    """Return what each play is worth with the plan followed after it, for each hand that `start` can become.

    The plan is returned too. The figures for a hand that the shoe does not hold mean nothing.
    """
    hands, choose = np.int64(draws.within[start.room]), np.bool_(len(plan) == 0)
    if choose:
        plan = np.zeros((rules.stakes, hands), np.uint16)
    values = np.zeros((hands, BEST + rules.stakes))
    stand(dealer, draws, rules, start, shoe, open_depths(draws, start, shoe), values)
    drawing = draws.numbers[: np.int64(draws.within[start.room - 1]) if start.room else 0]
    _draw(dealer, draws, rules, start, shoe, drawing, plan, choose, values)
    return values, plan


@kernel(error_model="numpy")
def split_hands(
    dealer: Dealer,
    draws: Draws,
    rules: HandRules,
    start: Start,
    shoe: Ints,
    plan: Indices,
    weights: Floats,
    floor: float,
    seconds: Floats,
) -> float:
    """Return what some hands of a split are worth. `start` is one of the pair; see `splits` for `weights`.

    As soon as the answer is sure to be below `floor`, some number below `floor` is returned instead.

    If the start can become a trio, `seconds[pair cards gone, second card]` gets that hand's values and, as THIRD, its
    chance of drawing to 21, all times the chance of that case. `suits` works from those.
    """
    values, plan = play_out(dealer, draws, rules, start, shoe, plan)
    shoe, rank = shoe.copy(), start.hard - 1
    depths = drawing = draws.rows  # until they are needed, which for most pairs is never
    value, chance = 0.0, 1.0  # the chance that the next `gone` cards are all pair cards
    for gone in range(len(weights)):
        if gone == 1:
            depths, drawing = reach(draws, rules, start, shoe, plan)
        if gone:
            shoe[rank] -= 1
            stand(dealer, draws, rules, start, shoe, depths, values)
            _draw(dealer, draws, rules, start, shoe, drawing, plan, np.bool_(False), values)
        size = cards_in(shoe)
        if start.trio >= 0:
            blackjacks = shoe[dealer.blackjack_card - 1] if dealer.blackjack_card else 0
            for second in range(TEN - start.hard, TEN):  # as ranks' indices: those that one card brings to 21
                third, share = 19 - start.hard - second, chance * shoe[second] / size
                for column in range(THIRD):
                    seconds[gone, second, column] = share * values[draws.next[0, second], column]
                drawn = (shoe[third] - (third == second)) / max(size - 1, 1)
                seconds[gone, second, THIRD] = share * drawn * (1 - blackjacks / max(size - 2, 1))
        pair = shoe[rank] / size
        unpaired = values[0, HIT] - pair * values[draws.next[0, rank], BEST]
        value += chance * (weights[gone, 0] * values[0, HIT] + weights[gone, 1] * unpaired)
        chance *= pair
        rest = 0.0  # the most that the later terms can add, for each unit of `chance`
        for later in range(len(weights) - 1, gone, -1):
            rest = rest * pair + rules.most * (abs(weights[later, 0]) + abs(weights[later, 1]))
        if chance == 0 or value + chance * rest < floor:
            break
    return value
