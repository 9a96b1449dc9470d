"""A plan as look-up tables for the simulator's loop, every one filled in by the table's own rule functions.

A hand is a small number, its state: two hands share one when the chart and the rules cannot tell them apart. A card is
its points or, where its suit can earn a bonus, a higher code.
"""

from collections.abc import Hashable
from itertools import product
from typing import Any, NamedTuple

import numpy as np

from engine.analysis.counting.deviations import counter_insures, counter_plays
from engine.analysis.counting.systems import MAX_IMBALANCE, MAX_TAG
from engine.analysis.simulator.plan import COUNTS, MAX_COUNT, Plan
from engine.analysis.simulator.rounds import (
    DOUBLE,
    HALF_MARK,
    HIT,
    LEVEL_OF_ZERO,
    NEEDS_SECOND_CARD,
    NEEDS_TOTAL,
    NOBODY_PLAYS,
    SPLIT,
    STAND,
    SURRENDER,
    TOOK_EVEN_MONEY,
    WAS_SPLIT,
)
from engine.analysis.simulator.shuffling import Record
from engine.analysis.strategy.chart import Chart, columns_of, dealer_cards, square
from engine.game import payouts
from engine.game import rules as r
from engine.game.actions import Action, Decision, allowed, is_free
from engine.game.bonuses import TRIO_POINTS, common_suit
from engine.game.cards import ACE, PACK, SPADES, SUITS, TEN, Card, points
from engine.game.money import DOLLAR
from engine.game.payouts import FinalHand, Finish, Stake

POINTS = range(ACE, TEN + 1)
LEVELS = len(COUNTS)
_PLAYS = {Action.STAND: STAND, Action.HIT: HIT, Action.DOUBLE: DOUBLE, Action.SURRENDER: SURRENDER, Action.SPLIT: SPLIT}
_DEALER_STATES = 64
_ODD_ROWS = 3  # which make a level's size one that the compiler multiplies by in a single step
_STAGGER = 64  # bytes that keep rows from lying a power of two apart, where they would evict each other from the cache

# A mark says how a shoe stands in one number: the running count, centred, times a row's width, plus the unseen cards.
# Its low half does so for plays, and its high half for bets, where a side count takes in the aces too.
_SPARE_CARDS = 2 * len(PACK)  # that a count may take in beyond the shoe's own, when it runs dry
_MOST_CARDS = 8 * len(PACK)
_MOST_ROWS = 4 * (MAX_TAG * (_MOST_CARDS + _SPARE_CARDS) + 8 * MAX_IMBALANCE) + 1


def _playbook_type(state: type, states: int, codes: int) -> np.dtype[np.void]:
    """Return the record for so many states, and so many cards' codes or chart's columns."""
    return np.dtype(
        [
            ("size", np.int64),  # of the shoe
            ("cut", np.int64),
            ("others", np.int64),
            ("most_spots", np.int64),
            ("first_mark", np.int64),
            ("pack_size", np.int64),
            ("later", np.int64),  # added to the final state of a split's later hands, which hold no original bet
            ("leave_below", np.uint64),  # a level
            ("takes_two", np.uint8),  # the dealer's second card comes before the players' turns
            ("counts", np.uint8),
            ("alone", np.uint8),  # and on one spot at every count
            ("pack", np.uint8, len(PACK)),
            ("insurance_pays", np.int32, 2),  # [dealer has blackjack] cents for each dollar bet
            ("mark_steps", np.int64, codes),  # [card] what seeing it does to the mark
            ("spots", np.uint8, LEVELS),  # [level]
            ("insures", np.uint8, (codes, LEVELS)),  # [upcard, level]
            ("takes_even_money", np.uint8, states),  # [state] in place of insurance
            ("opening", state, (2, 5, codes, codes)),  # [a later hand, hands on the spot, first card, second card]
            ("after", state, (codes, states + _STAGGER // 8, 8)),  # [card, state, play]
            ("plays", np.uint8, (LEVELS, codes + _ODD_ROWS, states + _STAGGER)),  # [level, column, state]
            ("may_play", np.uint8, (codes, states + _STAGGER)),  # [column, state] it does not stand at every count
            ("chart_after", state, (codes, codes, states + _STAGGER)),  # [column, card, state] after the chart's play
            ("chart_draws", np.uint8, (codes, states)),  # [column, state] whether that play takes the card
            ("needs", np.uint8, 2 * states),  # [final state]
            ("pays", np.int16, (2 * states, _DEALER_STATES)),  # [final state, dealer's] cents for each dollar bet
            ("dealer_after", np.uint8, (codes, _DEALER_STATES)),  # [card, dealer's state]; one card is its own state
            ("dealer_hits", np.uint8, _DEALER_STATES),
            ("dealer_blackjack", np.uint8, _DEALER_STATES),
            ("could_be_blackjack", np.uint8, codes),  # [upcard]
            ("faced", np.uint8, (codes, codes)),  # [second card, upcard] the column, or `NOBODY_PLAYS`
            ("levels", np.uint8, 2 * (_MOST_CARDS + 3) * _MOST_ROWS),  # [half a mark]; little of it is touched
        ],
        align=True,
    )


# The loop is compiled for each. The small one keeps more of itself in the processor's nearest cache.
_SMALL, _LARGE = _playbook_type(np.uint8, 256, 16), _playbook_type(np.uint16, 1024, 32)


class _Held(NamedTuple):
    """A player's hand against a ten, against which most is allowed, and what lies on it."""

    hand: Decision
    stake: Stake
    given_up: bool = False

    @property
    def final(self) -> FinalHand:
        return payouts.standing(self.hand)._replace(stake=self.stake.money, tokens=self.stake.tokens)


def card_codes(rules: r.Rules) -> dict[Card, int]:
    """Return the code of each card of the pack."""
    suited = product(TRIO_POINTS if rules.variant.bonuses else (), SUITS.replace(SPADES, ""))
    higher = {f"{card}{suit}": code for code, (card, suit) in enumerate(suited, TEN + 1)}
    return {card: higher.get(card, points(card)) for card in rules.pack}


def write_playbook(plan: Plan, chart: Chart) -> Record:
    rules, terms, codes = plan.rules, plan.rules.terms, card_codes(plan.rules)
    cards = {code: card for card, code in reversed(codes.items())}  # the first card of each code
    columns = dict(enumerate(sorted(columns_of(rules)), 1))  # so that an upcard's column is its points
    book: Record = np.zeros(1, _SMALL if max(*cards, *columns) < _SMALL["mark_steps"].shape[0] else _LARGE)[0]
    book["size"], book["cut"], book["takes_two"] = rules.shoe_size, terms.cut, terms.has_hole or terms.variant.exposed
    book["pack"][: len(codes)], book["pack_size"] = list(codes.values()), len(codes)
    book["others"], book["later"] = plan.others, len(book["takes_even_money"])
    book["spots"] = [plan.spots_at(count) for count in COUNTS]
    book["most_spots"], book["leave_below"] = book["spots"].max(), sum(map(plan.leaves_at, COUNTS))
    book["alone"] = plan.others == 0 and set(book["spots"]) == {1}
    book["insurance_pays"] = [payouts.insurance_profit(payouts.insurance_price(DOLLAR), won) for won in (False, True)]
    hands = _write_hands(book, rules, cards)
    _write_results(book, terms, hands, _write_dealer(book, terms, cards))
    _write_upcards(book, plan, cards, columns)
    _write_plays(book, plan, chart, hands, columns)
    _write_counts(book, plan)
    return book


def _likeness(rules: r.Rules, held: _Held) -> Hashable:
    """Return all that the rules and the chart can tell about a hand, now or after more cards."""
    hand, terms, offered = held.hand, rules.terms, allowed(rules, held.hand)
    if held.given_up or hand.total > 21:
        return held.given_up, held.stake
    longest = r.longest_told_apart(terms)
    length = min(len(hand.cards), longest) if longest > 3 and not hand.doubles else 0
    if len(offered) == 1:
        return hand.total, held.stake, length, hand.blackjack, payouts.bonus(terms, held.final)
    drawing = (frozenset(hand.cards), common_suit(hand.suits)) if terms.variant.bonuses and hand.draws_to else None
    doubles_later = r.may_double(terms, len(hand.cards) + 1, 11, False, hand.from_split, hand.doubles)
    return hand.total, held.stake, length, hand.soft, offered, drawing, doubles_later


def _write_hands(book: Record, rules: r.Rules, cards: dict[int, Card]) -> dict[int, _Held]:
    """Number the player's states, and return a hand for each."""
    states: dict[Hashable, int] = {}
    hands: dict[int, _Held] = {}

    def given(hand: Decision, card: Card) -> Decision:
        suits = hand.suits + card[1] if rules.variant.bonuses else ""
        return hand._replace(cards=(*hand.cards, points(card)), suits=suits)

    def state(held: _Held) -> int:
        if (key := _likeness(rules, held)) not in states:
            states[key] = number = WAS_SPLIT + 1 + len(states)
            hands[number], (hand, stake, _) = held, held
            offered = () if held.given_up else allowed(rules, hand)
            doubled = hand._replace(doubles=hand.doubles + 1), stake.doubled(free=is_free(rules, hand, Action.DOUBLE))
            for action, (after, staked) in {Action.HIT: (hand, stake), Action.DOUBLE: doubled}.items():
                if action in offered:
                    drawn = [state(_Held(given(after, card), staked)) for card in cards.values()]
                    book["after"][list(cards), number, _PLAYS[action]] = drawn
            if Action.SURRENDER in offered:
                book["after"][:, number, SURRENDER] = state(held._replace(given_up=True))
        return states[key]

    book["after"][:, : book["later"], STAND], book["after"][:, :, SPLIT] = np.arange(book["later"]), WAS_SPLIT
    for later, count, first, second in product((0, 1), range(1, rules.max_hands + 1), cards, cards):
        if later < count:
            free = bool(later) and r.split_is_free(rules.terms, points(cards[first]))
            hand = given(given(Decision((), TEN, count, free=free), cards[first]), cards[second])
            book["opening"][later, count, first, second] = state(_Held(hand, Stake.of(free=free)))
    return hands


def _write_dealer(book: Record, terms: r.Terms, cards: dict[int, Card]) -> dict[int, Finish]:
    """Number the dealer's states, and return the finish of each. A hand that stands ignores any further card."""
    states: dict[Hashable, int] = {}
    hands = {code: Decision((points(card),), points(card)) for code, card in cards.items()}

    def finish(hand: Decision) -> Finish:
        return payouts.dealer_finish(terms, hand.total, len(hand.cards))

    while unwritten := [number for number in hands if not book["dealer_after"][:, number].any()]:
        for number in unwritten:
            hand = hands[number]
            book["dealer_hits"][number] = hits = r.dealer_hits(terms, hand.total, hand.soft)
            book["dealer_blackjack"][number] = hand.blackjack
            for code, card in cards.items():
                drawn = Decision((*hand.cards, points(card)), hand.upcard) if hits else hand
                goes_on = r.dealer_hits(terms, drawn.total, drawn.soft)
                after = states.setdefault((drawn.total, drawn.soft) if goes_on else finish(drawn), len(hands) + 1)
                hands.setdefault(after, drawn)
                book["dealer_after"][code, number] = after
    # A hand that waits for the dealer's total never meets one who stopped short, so any payout will do for that.
    return {number: finish(hand) if hand.total >= 17 else Finish.BUST for number, hand in hands.items()}


def _write_results(book: Record, terms: r.Terms, hands: dict[int, _Held], dealers: dict[int, Finish]) -> None:
    book["pays"][TOOK_EVEN_MONEY] = payouts.even_money_profit(DOLLAR)
    for state, held in hands.items():
        book["takes_even_money"][state] = r.offers_even_money(terms, held.hand.blackjack)
        for hand, final in (held.final, state), (held.final._replace(original=0), book["later"] + state):
            if held.given_up:
                book["pays"][final] = payouts.surrender_profit(hand.stake)
                continue
            results = {finish: payouts.profit(terms, hand, finish) for finish in payouts.finishes(terms)}
            book["pays"][final, list(dealers)] = [results[finish] for finish in dealers.values()]
            if payouts.needs_second_card(terms, hand):
                book["needs"][final] |= NEEDS_SECOND_CARD
            if payouts.needs_dealer_total(terms, hand):
                book["needs"][final] |= NEEDS_TOTAL


def _write_upcards(book: Record, plan: Plan, cards: dict[int, Card], columns: dict[int, int]) -> None:
    """Fill in what follows from the dealer's first cards: the offer of insurance, the peek, and the chart's column."""
    terms, numbers = plan.rules.terms, {column: number for number, column in columns.items()}
    for code, card in cards.items():
        book["could_be_blackjack"][code] = r.could_be_blackjack(points(card))
        if r.offers_insurance(terms, points(card)):
            book["insures"][code] = [counter_insures(count, plan.deviations) for count in COUNTS]
        for second, hole in cards.items():
            faced = Decision((), points(card), hole=points(hole) if terms.variant.exposed else 0)
            ended = book["dealer_blackjack"][book["dealer_after"][second, code]]
            book["faced"][second, code] = NOBODY_PLAYS if ended else numbers[square(faced, ()).upcard]


def _write_plays(book: Record, plan: Plan, chart: Chart, hands: dict[int, _Held], columns: dict[int, int]) -> None:
    states = max(hands) + 1
    by_chart = np.full((len(columns) + 1, states), STAND)
    for state, (hand, _, given_up) in hands.items():
        for number, column in columns.items() if len(allowed(plan.rules, hand)) > 1 and not given_up else ():
            dealer = dealer_cards(column)
            decision = hand._replace(upcard=dealer[0], hole=sum(dealer[1:]))
            offered = allowed(plan.rules, decision)
            plays = book["plays"][:, number, state]
            plays[:] = by_chart[number, state] = _PLAYS[chart.play(decision, offered)]
            places = (square(decision, offered), square(decision, ()))
            own = [deviation for deviation in plan.deviations if deviation.square in places]
            # The play can change only at an index.
            for count in sorted({-MAX_COUNT, *(deviation.index for deviation in own)}) if own else ():
                plays[COUNTS.index(count) :] = _PLAYS[counter_plays(decision, offered, count, chart, own)]
    book["may_play"] = (book["plays"][:, : len(book["may_play"])] != STAND).any(axis=0)
    for number, plays in enumerate(by_chart):
        after = book["after"][:, np.arange(states), plays]
        # The loop looks no further once a hand draws no more, so a rescue is made along with the card before it.
        book["chart_after"][number, :, :states] = np.where(
            plays[after] == SURRENDER, book["after"][0, after, SURRENDER], after
        )
        book["chart_draws"][number, :states] = plays >= HIT


def _write_counts(book: Record, plan: Plan) -> None:
    """Tabulate the count for every mark. With no system there is one mark, at a count of 0."""
    book["levels"][0] = LEVEL_OF_ZERO
    if not (method := plan.method):
        return
    system, cards, initial = method.system, int(book["size"]), method.system.initial_count(plan.rules.decks)
    parts = 2 if system.has_halves else 1  # of a point
    reach = round(parts * (max(map(abs, system.tags)) * (cards + _SPARE_CARDS) + abs(initial)))
    running: Any = np.arange(-reach, reach + 1)[:, None] / parts
    left: Any = np.array([method.deck_estimate.judge(unseen) for unseen in range(cards + 3)])
    for_plays, for_bets = book["levels"][: 2 * running.size * left.size].reshape(2, running.size, left.size)
    for_plays[:] = _levels(method.convert(running, left))
    if method.ace_side_count:  # each ace that was seen is taken off this running count already
        for_bets[:] = _levels(method.convert(running, left, plan.rules.full_shoe[0]))
    first = (reach + round(parts * initial)) * left.size + cards
    book["counts"], book["first_mark"] = True, _mark(first, first + (for_plays.size if method.ace_side_count else 0))
    tags = zip(system.tags, method.betting_system.tags, strict=True)
    book["mark_steps"][POINTS] = [_mark(*(round(parts * tag) * left.size - 1 for tag in both)) for both in tags]


def _levels(counts: Any) -> Any:
    return np.clip(counts, -MAX_COUNT, MAX_COUNT) + LEVEL_OF_ZERO


def _mark(for_plays: int, for_bets: int) -> int:
    return (for_bets << HALF_MARK) + for_plays
