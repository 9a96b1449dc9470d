"""What standing is worth, for many hands at once."""

from functools import lru_cache

import numpy as np

from engine.analysis.compiled.kernels import kernel
from engine.analysis.compiled.lanes import LANES
from engine.analysis.solver.dealer import TOTALS, Dealer, Floats, Indices, Ints, finishes, gather, workspace
from engine.analysis.solver.draws import POINTS, SIZE, STAND, Draws, Start
from engine.game.cards import TEN
from engine.game.money import DOLLAR
from engine.game.rules import Terms, best_total, profit

BEST = 3  # the column of values for a hand's planned play, after those for each play
BUST, BLACKJACK = len(TOTALS), len(TOTALS) + 1  # the dealer's other finishes
OVER = 22  # stands for any total past 21
_FINISHES = (*((total, 3) for total in (*TOTALS, OVER)), (21, 2))  # the dealer's total and number of cards


@lru_cache(maxsize=96)
def payoffs(terms: Terms, from_split: bool, original: bool) -> Floats:
    """Return the table's payouts for each unit bet, as `[doubled, total, cards, dealer's finish]`.

    `original` says whether the hand carries its spot's first bet. The last number of cards stands for any more.
    A blackjack that a peek would have found pays 0, so that it drops out of every sum.
    """
    table = np.zeros((2, OVER + 1, max(3, terms.charlie) + 1, len(_FINISHES)))
    for doubled, total, cards in np.ndindex(table.shape[:3]):
        hand = (1 + doubled) * DOLLAR, DOLLAR if original else 0, total, cards, from_split
        table[doubled, total, cards] = [profit(terms, *hand, *dealer) / DOLLAR for dealer in _FINISHES]
    if terms.has_hole:
        table[..., BLACKJACK] = 0
    return table


@kernel
def cards_in(shoe: Ints) -> int:
    size = 0
    for rank in range(TEN):
        size += shoe[rank]
    return size


@kernel(error_model="numpy", fastmath={"contract"})
def stand(
    dealer: Dealer, draws: Draws, pays: Floats, start: Start, shoe: Ints, depths: Indices, values: Floats
) -> None:
    """Fill in what standing is worth for the hands that `depths` takes in, as their STAND and their BEST."""
    cards, following, size, blackjack_card = draws.cards, draws.next, cards_in(shoe), dealer.blackjack_card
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
                total = np.uint64(best_total(start.hard + cards[hand, POINTS], start.has_ace or aces > 0))
                held = np.uint64(min(start.cards + cards[hand, SIZE], pays.shape[2] - 1))
                value = bust = pays[0, total, held, BUST]
                for finish in range(len(TOTALS)):
                    value += chances[finish, lane] * (pays[0, total, held, finish] - bust)
                if blackjack_card:
                    left = shoe[blackjack_card - 1] - cards[hand, blackjack_card - 1]
                    value += left / max(size - cards[hand, SIZE], 1) * (pays[0, total, held, BLACKJACK] - bust)
                values[hand, STAND] = values[hand, BEST] = value
                hands[lane] = following[hand, 0]
