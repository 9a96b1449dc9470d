"""What standing is worth, for many hands at once."""

import numpy as np

from engine.analysis.compiled.kernels import kernel
from engine.analysis.compiled.lanes import LANES
from engine.analysis.solver.dealer import BLACKJACK, BUST, Dealer, Floats, Indices, Ints, finishes, gather, workspace
from engine.analysis.solver.draws import POINTS, SIZE, STAND, Draws, Start
from engine.analysis.solver.hand_rules import TRIO, HandRules
from engine.game.cards import TEN
from engine.game.rules import best_total

# A hand's values are those of standing, hitting and doubling, and then that of its planned play at each of its stakes.
BEST = 3
_MOST_DRAWN = 21
_USUAL_TOTALS = 5  # 17 to 21; a loop of fixed length is the quicker


@kernel
def cards_in(shoe: Ints) -> int:
    size = 0
    for rank in range(TEN):
        size += shoe[rank]
    return size


@kernel(error_model="numpy")
def shares(size: int) -> Floats:
    """Return one card's share of a shoe of this size, by how many cards have left it. Division is slow."""
    each = np.empty(_MOST_DRAWN + 2)
    for drawn in range(len(each)):
        each[drawn] = 1 / max(size - drawn, 1)
    return each


@kernel(error_model="numpy", fastmath={"contract"})
def stand(
    dealer: Dealer, draws: Draws, rules: HandRules, start: Start, shoe: Ints, depths: Indices, values: Floats
) -> None:
    """Fill in what standing is worth for the hands that `depths` takes in, as their STAND and their planned play."""
    cards, following, each, blackjack_card = draws.cards, draws.next, shares(cards_in(shoe)), dealer.blackjack_card
    blackjack_rank, blackjacks = np.uint64(max(blackjack_card - 1, 0)), shoe[blackjack_card - 1]
    longest, longest_doubled, stakes = rules.longest, np.uint64(rules.longest_doubled), rules.stakes
    unusual = dealer.totals > _USUAL_TOTALS or start.trio >= 0
    shoes, ways, cells, chances = workspace(dealer)
    hands, lane_depths, row = np.zeros(LANES, np.uint16), np.zeros(LANES, np.uint16), len(depths)
    while True:
        lanes = deepest = 0
        while row and lanes < LANES:  # rows with the most points come first, so a batch's totals are much alike
            row -= 1
            if depths[row]:
                hands[lanes], lane_depths[lanes], deepest = draws.rows[row], depths[row], max(deepest, depths[row])
                lanes += 1
        if not lanes:
            return
        for lane in range(LANES):
            for rank in range(TEN):
                shoes[rank, lane] = shoe[rank] - cards[hands[lane], rank]
        # A dealer's total that every one of these hands beats is as good as a bust, and need not be told from one.
        gather(dealer, shoes, ways, cells, start.hard + np.int64(cards[hands[lanes - 1], POINTS]))
        for aces in range(np.int64(deepest)):
            finishes(dealer, shoes, cells, shoe[0] - aces, chances)
            for lane in range(lanes):
                if aces >= lane_depths[lane]:
                    continue
                hand = hands[lane]
                total = np.uint64(best_total(start.hard + cards[hand, POINTS], start.has_ace + aces > 0))
                held, blackjack = np.uint64(min(start.cards + cards[hand, SIZE], longest)), 0.0
                value = rules.margins[0, total, held, BUST]
                for finish in range(_USUAL_TOTALS):
                    value += chances[finish, lane] * rules.margins[0, total, held, finish]
                if blackjack_card:
                    blackjack = (blackjacks - cards[hand, blackjack_rank]) * each[cards[hand, SIZE]]
                    value += blackjack * rules.margins[0, total, held, BLACKJACK]
                values[hand, STAND] = values[hand, BEST] = value
                hands[lane] = following[hand, 0]
                if not unusual and held > longest_doubled:
                    continue  # which most hands of blackjack do; the general case below would only give the same
                kind = np.uint64(TRIO) if hand == start.trio or hand == start.other_trio else held
                for stake in range(np.uint64(stakes if held <= longest_doubled else 1)):
                    value = rules.margins[stake, total, kind, BUST]
                    for finish in range(_USUAL_TOTALS + 1):
                        value += chances[finish, lane] * rules.margins[stake, total, kind, finish]
                    value += blackjack * rules.margins[stake, total, kind, BLACKJACK]
                    values[hand, np.uint64(BEST) + stake] = value
                values[hand, STAND] = values[hand, BEST]
