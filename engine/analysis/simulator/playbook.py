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
    book["insurance_pays"] = -r.half(DOLLAR), r.insurance_win(r.half(DOLLAR))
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
    """Number the player's states, and return a hand for each."""
    states: dict[Hashable, int] = {}
    hands: dict[int, Decision] = {}

    def state(hand: Decision) -> int:
        key = (min(hand.total, _BUST), hand.soft, _is_blackjack(hand), allowed(rules, hand))
        if key not in states:
            states[key] = number = DOUBLED + _BUST + 1 + len(states)
            hands[number] = hand
            if hand.total < 21:
                drawn = [state(Decision((*hand.cards, card), ACE)) for card in POINTS]
                book["after"][HIT, number, POINTS] = drawn
                book["after"][DOUBLE, number, POINTS] = [DOUBLED + min(hands[each].total, _BUST) for each in drawn]
        return states[key]

    book["after"][STAND] = np.arange(len(book["after"][STAND]))[:, None]
    book["after"][SURRENDER], book["after"][SPLIT] = SURRENDERED, WAS_SPLIT
    for count, first, second in product(range(1, rules.max_hands + 1), POINTS, POINTS):
        book["opening"][count, first, second] = state(Decision((first, second), ACE, count))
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
    book["pays"][SURRENDERED], book["pays"][TOOK_EVEN_MONEY] = r.half(DOLLAR) - DOLLAR, DOLLAR
    endings = [(dealer.total, _is_blackjack(dealer)) for dealer in dealers.values()]
    for state, hand in hands.items():
        total, blackjack = hand.total, _is_blackjack(hand)
        win = r.blackjack_win(terms, DOLLAR) if blackjack else DOLLAR
        verdicts = (r.showdown(total, blackjack, *ending) for ending in endings)
        book["pays"][state, list(dealers)] = [win if verdict > 0 else verdict * DOLLAR for verdict in verdicts]
        book["needs"][state] = 0 if total > 21 else NEEDS_SECOND_CARD if blackjack else NEEDS_SECOND_CARD | NEEDS_TOTAL
        book["takes_even_money"][state] = r.offers_even_money(terms, blackjack)
        if not blackjack:
            doubled = DOUBLED + min(total, _BUST)
            book["pays"][doubled], book["needs"][doubled] = 2 * book["pays"][state], book["needs"][state]


def _write_plays(book: Record, plan: Plan, chart: Chart, hands: dict[int, Decision]) -> None:
    for state, hand in hands.items():
        offered = allowed(plan.rules, hand)
        for upcard in POINTS if len(offered) > 1 else ():
            decision = Decision(hand.cards, upcard, hand.hands)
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
