"""What a hand may do and is paid, as look-up tables for the kernels, filled in by the table's own rule functions.

A hand's stake has a number: 0 is the one that it starts with, and each way of doubling leads to another.
"""

from collections import Counter
from functools import lru_cache
from itertools import product
from typing import Any, NamedTuple

import numpy as np

from engine.analysis.solver.dealer import BLACKJACK, BUST, COLUMNS
from engine.analysis.solver.draws import Start, all_draws
from engine.game import payouts
from engine.game import rules as r
from engine.game.actions import Decision
from engine.game.bonuses import TRIOS, trio_bonus
from engine.game.cards import ACE, TEN
from engine.game.money import DOLLAR
from engine.game.payouts import FinalHand, Finish, Stake
from engine.game.rules import Terms

HandRules = Any  # a numpy record of the type below, whose arrays lie behind one pointer

TRIO = 8  # stands in place of a hand's number of cards when it is a 6-7-8 or a 7-7-7 of mixed suits
_STAKES = 4
HAND_RULES = np.dtype(
    [
        ("stakes", np.int64),  # how many there are
        ("open_stakes", np.int64),  # how many, from the first, may leave the hand a choice
        ("longest", np.int64),  # the rules do not tell longer hands from those of this many cards
        ("longest_doubled", np.int64),
        ("peeks", np.int64),
        ("most", np.float64),  # that the hand can win or lose
        # Results are for each unit bet. A blackjack that a peek would have found pays 0, and so drops out of every sum.
        ("pays", np.float64, (_STAKES, 22, TRIO + 1, len(COLUMNS))),  # [stake, total, cards, dealer's finish]
        ("margins", np.float64, (_STAKES, 22, TRIO + 1, len(COLUMNS))),  # BUST's, and the others less that
        ("bust_pays", np.float64, (_STAKES, len(COLUMNS))),
        ("rescue_pays", np.float64, _STAKES),  # minus infinity where there is no rescue
        ("hits", np.uint8, (22, 2, TRIO)),  # [hard total, has an ace, cards] whether it may, at stake 0
        ("doubles", np.uint8, (_STAKES, 22, 2, TRIO)),  # [stake, ...] the stake after a double, or 0 if it may not
    ],
    align=True,
)


class HandOrigin(NamedTuple):
    """What the rules ask about a hand, besides its cards. The default is a hand as it is dealt."""

    from_split: bool = False
    split_ace: bool = False
    free: bool = False  # as in `Decision`
    doubles: int = 0
    original: bool = True  # it carries its spot's first bet

    @classmethod
    def of(cls, decision: Decision) -> "HandOrigin":
        return cls(decision.from_split, decision.split_ace, decision.free, decision.doubles)

    @property
    def stake(self) -> Stake:
        return Stake.of(free=self.free, doubles=self.doubles)

    def final_hand(self, stake: Stake, total: int, cards: int) -> FinalHand:
        original = DOLLAR if self.original else 0
        return FinalHand(total, cards, self.from_split, stake.money, original, stake.tokens, stake.doubles > 0)


@lru_cache(maxsize=96)
def hand_rules(terms: Terms, origin: HandOrigin) -> HandRules:
    record: HandRules = np.zeros(1, HAND_RULES)[0]
    record["longest"], record["peeks"] = r.longest_told_apart(terms), terms.has_hole
    stakes = _write_moves(record, terms, origin)
    _write_pays(record, terms, origin, stakes)
    record["margins"] = record["pays"] - record["pays"][..., [BUST]]
    record["margins"][..., BUST] = record["pays"][..., BUST]
    record["stakes"], record["most"] = len(stakes), np.abs(record["pays"]).max()
    record["open_stakes"] = len(stakes) if r.may_rescue(terms, stakes[-1].doubles) else 1
    return record


def _write_moves(record: HandRules, terms: Terms, origin: HandOrigin) -> list[Stake]:
    """Fill in when the hand may hit and double, and return every stake that it can come to have."""
    stakes, longest = [origin.stake], int(record["longest"])
    record["hits"][:, :, :2] = True  # it has no choice until it has two cards
    for number, stake in enumerate(stakes):  # which grows as doubles are found
        for hard, has_ace, cards in product(range(2, 21), (False, True), range(2, longest + 1)):
            total, soft, place = r.best_total(hard, has_ace), r.is_soft(hard, has_ace), (hard, int(has_ace), cards)
            if not r.may_draw(terms, cards, total, origin.split_ace):
                continue
            if not stake.doubles:
                record["hits"][place] = True
            if r.may_double(terms, cards, total, soft, origin.from_split, stake.doubles):
                raised = stake.doubled(free=r.double_is_free(terms, total, soft))
                if raised not in stakes:
                    stakes.append(raised)
                record["doubles"][number][place] = stakes.index(raised)
                record["longest_doubled"] = max(record["longest_doubled"], min(cards + 1, longest))
    return stakes


def _write_pays(record: HandRules, terms: Terms, origin: HandOrigin, stakes: list[Stake]) -> None:
    finishes = [each for each in payouts.finishes(terms) if each is not Finish.BLACKJACK or not terms.has_hole]
    columns = [COLUMNS[finish] for finish in finishes]

    def results(hand: FinalHand) -> list[float]:
        return [payouts.profit(terms, hand, finish) / DOLLAR for finish in finishes]

    for number, stake in enumerate(stakes):
        pays = record["pays"][number]
        for total, cards in product(range(2, 22), range(2, record["longest"] + 1)):
            pays[total, cards, columns] = results(origin.final_hand(stake, total, cards))
        pays[21, TRIO, columns] = results(origin.final_hand(stake, 21, 3)._replace(trio=trio_bonus(min(TRIOS))))
        record["bust_pays"][number, columns] = results(origin.final_hand(stake, total=22, cards=3))
        rescues = r.may_rescue(terms, stake.doubles)
        record["rescue_pays"][number] = payouts.surrender_profit(stake.money) / DOLLAR if rescues else -np.inf


def original_bet_loss(terms: Terms) -> float:
    """Return what a dealer's blackjack takes from a split besides the stakes of hands that carry no original bet."""
    first, later = (
        hand_rules(terms, HandOrigin(from_split=True, original=each))["bust_pays"] for each in (True, False)
    )
    return float(first[0, BLACKJACK] - later[0, BLACKJACK])


@lru_cache(maxsize=4096)
def start_of(terms: Terms, origin: HandOrigin, cards: tuple[int, ...]) -> Start:
    """Return the start of a hand that holds these cards, which may be fewer than two."""
    rules, hard, has_ace = hand_rules(terms, origin), sum(cards), int(ACE in cards)
    draws = rules["hits"] | rules["doubles"].any(axis=0)

    def may_draw(held: int, has_ace: int) -> bool:
        return bool(draws[max(hard, 2), has_ace, min(held, rules["longest"])])

    most = forced = max(2 + origin.doubles - len(cards), 0)
    while most < 21 - hard and may_draw(len(cards) + most, 0 if most else has_ace):
        most += 1
    room = 21 - hard if most > forced else min(TEN * forced, 21 - hard)
    trios = [_set_number(Counter(trio) - Counter(cards)) for trio in TRIOS if Counter(cards) <= Counter(trio)]
    first, second, *_ = (trios if terms.variant.bonuses else []) + [-1, -1]
    return Start(hard, has_ace, len(cards), room, most, first, second)


def _set_number(cards: Counter[int]) -> int:
    number = 0
    for card in cards.elements():
        number = int(all_draws().next[number, card - 1])
    return number
