"""A plan as look-up tables for the simulator's loop, every one filled in by the table's own rule functions.

A hand is a small number, its state: two hands share one when the chart and the rules cannot tell them apart.
"""

from collections.abc import Hashable
from itertools import product
from typing import Any

import numpy as np

from engine.analysis.counting.deviations import counter_insures, counter_plays
from engine.analysis.counting.systems import MAX_IMBALANCE, MAX_TAG, working_counts
from engine.analysis.simulator.plan import COUNTS, MAX_COUNT, Plan
from engine.analysis.simulator.rounds import (
    DOUBLE,
    DOUBLED,
    HIT,
    LATER,
    LEVEL_OF_ZERO,
    NEEDS_SECOND_CARD,
    NEEDS_TOTAL,
    NOBODY_PLAYS,
    SPLIT,
    STAND,
    STATES,
    SURRENDER,
    SURRENDERED,
    TOOK_EVEN_MONEY,
    WAS_SPLIT,
)
from engine.analysis.simulator.shuffling import Record
from engine.analysis.strategy.chart import Chart, square
from engine.game import rules as r
from engine.game.actions import Action, Decision, allowed
from engine.game.cards import ACE, PACK, TEN
from engine.game.money import DOLLAR

POINTS = range(ACE, TEN + 1)
LEVELS = len(COUNTS)
_BUST = 22  # stands for any total past 21
_CODES = {Action.STAND: STAND, Action.HIT: HIT, Action.DOUBLE: DOUBLE, Action.SURRENDER: SURRENDER, Action.SPLIT: SPLIT}

# A mark says how a shoe stands in one number: the unseen cards times a row's width, plus the running count, centred.
_SPARE_CARDS = 2 * len(PACK)  # that a count may take in beyond the shoe's own, when it runs dry
_MOST_CARDS = 8 * len(PACK)
_WIDEST_ROW = 4 * (MAX_TAG * (_MOST_CARDS + _SPARE_CARDS) + 8 * MAX_IMBALANCE) + 1

PLAYBOOK = np.dtype(
    [
        ("size", np.int64),  # of the shoe
        ("cut", np.int64),
        ("others", np.int64),
        ("most_spots", np.int64),
        ("first_mark", np.int64),
        ("leave_below", np.uint64),  # a level
        ("has_hole", np.uint8),
        ("counts", np.uint8),
        ("plain", np.uint8),  # alone on one spot, with no count
        ("insurance_pays", np.int32, 2),  # [dealer has blackjack] cents for each dollar bet
        ("mark_steps", np.int32, 16),  # [card] what seeing it does to the mark
        ("spots", np.uint8, LEVELS),  # [level]
        ("insures", np.uint8, (LEVELS, 16)),  # [level, upcard]
        ("takes_even_money", np.uint8, STATES),  # [state] in place of insurance
        ("opening", np.uint8, (5, 16, 16)),  # [hands on the spot, first card, second card] a state
        ("after", np.uint8, (5, STATES, 16)),  # [play, state, card] a state
        ("plays", np.uint8, (LEVELS, 16, STATES)),  # [level, upcard, state]
        ("chart_after", np.uint8, (16, STATES, 16)),  # [upcard, state, card] the state after the chart's play
        ("chart_draws", np.uint8, (16, STATES)),  # [upcard, state] whether that play takes the card
        ("needs", np.uint8, LATER + STATES),  # [final state]
        ("pays", np.int16, (LATER + STATES, 64)),  # [final state, dealer's state] cents for each dollar bet
        ("dealer_after", np.uint8, (64, 16)),  # [dealer's state, card]; with one card, the state is that card
        ("dealer_hits", np.uint8, 64),
        ("dealer_blackjack", np.uint8, 64),
        ("could_be_blackjack", np.uint8, 16),  # [upcard]
        ("faced", np.uint8, (16, 16)),  # [upcard, hole] the upcard, or `NOBODY_PLAYS`
        ("levels", np.uint8, (_MOST_CARDS + 3) * _WIDEST_ROW),  # [mark]; only the part that a plan needs is touched
    ],
    align=True,
)


def write_playbook(plan: Plan, chart: Chart) -> Record:
    book: Record = np.zeros(1, PLAYBOOK)[0]
    terms = plan.rules.terms
    book["size"], book["cut"], book["has_hole"] = terms.decks * len(PACK), terms.cut, terms.has_hole
    book["others"] = plan.others
    book["spots"] = [plan.spots_at(count) for count in COUNTS]
    book["most_spots"], book["leave_below"] = book["spots"].max(), sum(map(plan.leaves_at, COUNTS))
    book["plain"] = plan.system is None and plan.others == 0 and plan.spots == 1
    book["insurance_pays"] = [r.insurance_profit(r.insurance_price(DOLLAR), won) for won in (False, True)]
    hands = _write_hands(book, plan.rules)
    _write_results(book, terms, hands, _write_dealer(book, terms))
    for upcard in POINTS:
        book["could_be_blackjack"][upcard] = r.could_be_blackjack(upcard)
        book["faced"][upcard] = np.where(book["dealer_blackjack"][book["dealer_after"][upcard]], NOBODY_PLAYS, upcard)
        if r.offers_insurance(terms, upcard):
            book["insures"][:, upcard] = [counter_insures(count, plan.deviations) for count in COUNTS]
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
        for original, final in (DOLLAR, state), (0, LATER + state):
            results = [r.profit(terms, stake, original, total, cards, from_split, *ending) for ending in endings]
            book["pays"][final, list(dealers)] = results
            if r.needs_second_card(terms, stake, original, total):
                book["needs"][final] |= NEEDS_SECOND_CARD
            if r.needs_dealer_total(terms, total, cards, from_split):
                book["needs"][final] |= NEEDS_TOTAL

    for state, hand in hands.items():
        write(state, DOLLAR, hand.total, len(hand.cards), hand.from_split)
        book["takes_even_money"][state] = r.offers_even_money(terms, _is_blackjack(hand))
    for total in range(_BUST + 1):
        write(DOUBLED + total, 2 * DOLLAR, total, cards=3, from_split=False)


def _write_plays(book: Record, plan: Plan, chart: Chart, hands: dict[int, Decision]) -> None:
    by_chart = np.full((16, STATES), STAND)
    for state, hand in hands.items():
        for upcard in POINTS if len(allowed(plan.rules, hand)) > 1 else ():
            decision = Decision(hand.cards, upcard, hand.hands)
            offered = allowed(plan.rules, decision)
            plays = book["plays"][:, upcard, state]
            plays[:] = by_chart[upcard, state] = _CODES[chart.play(decision, offered)]
            places = (square(decision, offered), square(decision, ()))
            own = [deviation for deviation in plan.deviations if deviation.square in places]
            # The play can change only at an index.
            for count in sorted({-MAX_COUNT, *(deviation.index for deviation in own)}) if own else ():
                plays[COUNTS.index(count) :] = _CODES[counter_plays(decision, offered, count, chart, own)]
    book["chart_after"], book["chart_draws"] = book["after"][by_chart, np.arange(STATES)], by_chart >= HIT


def _write_counts(book: Record, plan: Plan) -> None:
    """Tabulate the count for every mark. With no system there is one mark, at a count of 0."""
    book["levels"][0] = LEVEL_OF_ZERO
    if system := plan.system:
        cards, initial = int(book["size"]), system.initial_count(plan.rules.decks)
        parts = 2 if system.has_halves else 1  # of a point
        reach = round(parts * (max(map(abs, system.tags)) * (cards + _SPARE_CARDS) + abs(initial)))
        running: Any = np.arange(-reach, reach + 1) / parts
        width = len(running)
        book["counts"], book["first_mark"] = True, cards * width + reach + parts * initial
        book["mark_steps"][POINTS] = [parts * tag - width for tag in system.tags]
        for unseen, row in enumerate(book["levels"][: (cards + 3) * width].reshape(-1, width)):
            counts = working_counts(system, running, unseen, plan.rounding)
            row[:] = np.clip(counts, -MAX_COUNT, MAX_COUNT) + LEVEL_OF_ZERO
