"""A plan as look-up tables for the simulator's loop, every one filled in by the table's own rule functions.

A hand is a small number, its state: two hands share one when the chart and the rules cannot tell them apart.
"""

from collections.abc import Hashable
from itertools import product
from typing import Any

import numpy as np

from engine.analysis.counting.deviations import counter_insures, counter_plays
from engine.analysis.counting.systems import System, working_count
from engine.analysis.simulator.plan import COUNTS, MAX_COUNT, Plan
from engine.analysis.simulator.rounds import (
    CHART,
    DOUBLE,
    DOUBLED,
    HIT,
    NEEDS_SECOND_CARD,
    NEEDS_TOTAL,
    SPLIT,
    STAND,
    SURRENDER,
    SURRENDERED,
    TOOK_EVEN_MONEY,
    WAS_SPLIT,
)
from engine.analysis.simulator.shuffling import Record
from engine.analysis.strategy.chart import Chart, square
from engine.game import rules as r
from engine.game.actions import Action, Decision, allowed
from engine.game.cards import ACE, PACK, TEN, full_shoe
from engine.game.money import DOLLAR

POINTS = range(ACE, TEN + 1)
LEVELS = len(COUNTS)  # a level is a count's place in `COUNTS`
_STATES = 256  # room for a player's: each total, with each set of plays that a hand of it can be offered
_BUST = 22  # stands for any total past 21
_CODES = {Action.STAND: STAND, Action.HIT: HIT, Action.DOUBLE: DOUBLE, Action.SURRENDER: SURRENDER, Action.SPLIT: SPLIT}

# A mark says how a shoe stands in one number: the unseen cards times `_MARK_ROW`, plus the running count, centred.
_MARK_ROW = 640
_MOST_UNSEEN = 8 * len(PACK) + 2

PLAYBOOK = np.dtype(
    [
        ("size", np.int64),  # of the shoe
        ("cut", np.int64),
        ("others", np.int64),
        ("has_hole", np.uint8),
        ("deviates", np.uint8),
        ("insurance_pays", np.int32, 2),  # [dealer has blackjack] cents for each dollar bet
        ("first_mark", np.int64),
        ("mark_steps", np.int32, 16),  # [card] what seeing it does to the mark
        ("bets", np.int32, LEVELS),  # [level] dollars
        ("insures", np.uint8, (LEVELS, 16)),  # [level, upcard]
        ("takes_even_money", np.uint8, _STATES),  # [state] in place of insurance
        ("opening", np.uint8, (5, 16, 16)),  # [hands on the spot, first card, second card] a state
        ("after", np.uint8, (5, _STATES, 16)),  # [play, state, card] a state
        ("needs", np.uint8, _STATES),  # [state]
        ("pays", np.int16, (_STATES, 64)),  # [state, dealer's state] cents for each dollar staked
        ("later_needs", np.uint8, _STATES),  # as `needs` and `pays`, for the hands of a split after its first
        ("later_pays", np.int16, (_STATES, 64)),
        ("dealer_after", np.uint8, (64, 16)),  # [dealer's state, card]; with one card, the state is that card
        ("dealer_hits", np.uint8, 64),
        ("dealer_blackjack", np.uint8, 64),
        ("could_be_blackjack", np.uint8, 16),  # [upcard]
        ("plays", np.uint8, (CHART + 1, 16, _STATES)),  # [level, upcard, state]
        ("levels", np.uint8, (_MOST_UNSEEN + 1) * _MARK_ROW),  # [mark]
    ],
    align=True,
)


def write_playbook(plan: Plan, chart: Chart) -> Record:
    book: Record = np.zeros(1, PLAYBOOK)[0]
    terms = plan.rules.terms
    book["size"], book["cut"], book["has_hole"] = terms.decks * len(PACK), terms.cut, terms.has_hole
    book["others"], book["deviates"] = plan.others, bool(plan.deviations)
    book["bets"] = [plan.bet_at(count) // DOLLAR for count in COUNTS]
    book["insurance_pays"] = [r.insurance_profit(r.insurance_price(DOLLAR), won) for won in (False, True)]
    for upcard in POINTS:
        book["could_be_blackjack"][upcard] = r.could_be_blackjack(upcard)
        if r.offers_insurance(terms, upcard):
            book["insures"][:, upcard] = [counter_insures(count, plan.deviations) for count in COUNTS]
    hands = _write_hands(book, plan.rules)
    _write_results(book, terms, hands, _write_dealer(book, terms))
    _write_plays(book, plan, chart, hands)
    _write_counts(book, plan)
    return book


def _is_blackjack(hand: Decision) -> bool:
    return r.is_blackjack(hand.total, len(hand.cards), hand.from_split)


def _write_hands(book: Record, rules: r.Rules) -> dict[int, Decision]:
    """Number the player's states, and return a hand for each. Its upcard is a ten, against which most is allowed."""
    states: dict[Hashable, int] = {}
    hands: dict[int, Decision] = {}

    def state(hand: Decision) -> int:
        length = len(hand.cards) if rules.charlie and hand.total < _BUST else 0
        key = (min(hand.total, _BUST), hand.soft, length, _is_blackjack(hand), allowed(rules, hand))
        if key not in states:
            states[key] = number = DOUBLED + _BUST + 1 + len(states)
            hands[number] = hand
            if Action.HIT in allowed(rules, hand):
                drawn = [state(Decision((*hand.cards, card), TEN)) for card in POINTS]
                book["after"][HIT, number, POINTS] = drawn
                book["after"][DOUBLE, number, POINTS] = [DOUBLED + min(hands[each].total, _BUST) for each in drawn]
        return states[key]

    book["after"][STAND] = np.arange(len(book["after"][STAND]))[:, None]
    book["after"][SURRENDER], book["after"][SPLIT] = SURRENDERED, WAS_SPLIT
    for count, first, second in product(range(1, rules.max_hands + 1), POINTS, POINTS):
        book["opening"][count, first, second] = state(Decision((first, second), TEN, count))
    return hands


def _write_dealer(book: Record, terms: r.Terms) -> dict[int, Decision]:
    """Number the dealer's states, and return a hand for each. A hand that stands ignores any further card."""
    states: dict[Hashable, int] = {}
    hands = {upcard: Decision((upcard,), upcard) for upcard in POINTS}
    while unwritten := [number for number in hands if not book["dealer_after"][number].any()]:
        for number in unwritten:
            hand = hands[number]
            book["dealer_hits"][number] = hits = r.dealer_hits(terms, hand.total, hand.soft)
            book["dealer_blackjack"][number] = _is_blackjack(hand)
            for card in POINTS:
                drawn = Decision((*hand.cards, card), hand.upcard) if hits else hand
                after = states.setdefault((min(drawn.total, _BUST), drawn.soft, _is_blackjack(drawn)), len(hands) + 1)
                hands.setdefault(after, drawn)
                book["dealer_after"][number, card] = after
    return hands


def _write_results(book: Record, terms: r.Terms, hands: dict[int, Decision], dealers: dict[int, Decision]) -> None:
    book["pays"][SURRENDERED], book["pays"][TOOK_EVEN_MONEY] = r.surrender_profit(DOLLAR), r.even_money_profit(DOLLAR)
    endings = [(dealer.total, len(dealer.cards)) for dealer in dealers.values()]

    def write(state: int, stake: int, total: int, cards: int, from_split: bool) -> None:
        for original, pays, needs in (DOLLAR, "pays", "needs"), (0, "later_pays", "later_needs"):
            results = [r.profit(terms, stake, original, total, cards, from_split, *ending) for ending in endings]
            book[pays][state, list(dealers)] = results
            if r.needs_second_card(terms, stake, original, total):
                book[needs][state] |= NEEDS_SECOND_CARD
            if r.needs_dealer_total(terms, total, cards, from_split):
                book[needs][state] |= NEEDS_TOTAL

    for state, hand in hands.items():
        write(state, DOLLAR, hand.total, len(hand.cards), hand.from_split)
        book["takes_even_money"][state] = r.offers_even_money(terms, _is_blackjack(hand))
    for total in range(_BUST + 1):
        write(DOUBLED + total, 2 * DOLLAR, total, cards=3, from_split=False)


def _write_plays(book: Record, plan: Plan, chart: Chart, hands: dict[int, Decision]) -> None:
    for state, hand in hands.items():
        for upcard in POINTS if len(allowed(plan.rules, hand)) > 1 else ():
            decision = Decision(hand.cards, upcard, hand.hands)
            offered = allowed(plan.rules, decision)
            plays = book["plays"][:, upcard, state]
            plays[:] = _CODES[chart.play(decision, offered)]
            places = (square(decision, offered), square(decision, ()))
            own = [deviation for deviation in plan.deviations if deviation.square in places]
            # The play can change only at an index.
            for count in sorted({-MAX_COUNT, *(deviation.index for deviation in own)}) if own else ():
                plays[COUNTS.index(count) : LEVELS] = _CODES[counter_plays(decision, offered, count, chart, own)]


def _write_counts(book: Record, plan: Plan) -> None:
    system = plan.system or System("No count", (0,) * TEN, "")
    centre, cards = _MARK_ROW // 2, sum(full_shoe(plan.rules.decks))
    book["first_mark"] = cards * _MARK_ROW + centre + system.initial_count(plan.rules.decks)
    book["mark_steps"][POINTS] = [tag - _MARK_ROW for tag in system.tags]
    running: Any = np.arange(_MARK_ROW) - centre
    for unseen, row in enumerate(book["levels"].reshape(-1, _MARK_ROW)):
        row[:] = np.clip(working_count(system, running, unseen, plan.rounding), -MAX_COUNT, MAX_COUNT) + MAX_COUNT
