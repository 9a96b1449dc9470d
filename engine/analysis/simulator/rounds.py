"""The simulator's compiled loop: the order of play, with every rule and choice looked up in a playbook."""

import numpy as np
from numpy.typing import NDArray

from engine.analysis.compiled.kernels import kernel
from engine.analysis.simulator.plan import COUNTS
from engine.analysis.simulator.shuffling import Record, reshuffle, shuffle_on
from engine.analysis.simulator.tally import Sums

ROUND = np.dtype([("net", np.int32), ("dealt", np.uint16), ("level", np.uint16)])  # cents; cards since the shuffle

STAND, SURRENDER, SPLIT, HIT, DOUBLE = range(5)  # plays; the last two take a card
SURRENDERED, TOOK_EVEN_MONEY, WAS_SPLIT, DOUBLED = range(4)  # states; a doubled hand's is `DOUBLED` plus its total
NEEDS_SECOND_CARD, NEEDS_TOTAL = 1, 2  # what a finished hand wants of the dealer, as bits
CHART = len(COUNTS)  # the level of those who go by the chart alone

_inlined = kernel(forceinline=True)


@_inlined
def _at(index: int) -> np.uint64:
    """An index that is never negative, which spares numba's test for one that counts from the end."""
    return np.uint64(index)


@_inlined
def _level(book: Record, shoe: Record, dealt: int, hidden: int) -> int:
    """The count when `dealt` cards are out. `hidden` is the mark step of the hole card, which is not counted yet."""
    level: int = book.levels[_at(shoe.marks[_at(dealt)] - hidden)]
    return level


@_inlined
def _choose(book: Record, shoe: Record, state: int, upcard: int, dealt: int, hidden: int, counts: bool) -> int:
    play: int = book.plays[_at(_level(book, shoe, dealt, hidden) if counts else CHART), upcard, _at(state)]
    return play


@_inlined
def _play_hand(
    book: Record, shoe: Record, state: int, upcard: int, dealt: int, hidden: int, counts: bool
) -> tuple[int, int]:
    """Return the cards dealt and the hand's final state. A pair that is to be split is left to the caller."""
    play = _choose(book, shoe, state, upcard, dealt, hidden, counts)
    # The first play is one look-up, whatever it is. After it, a hand can only hit or stand.
    dealt, state = dealt + (play >= HIT), book.after[play, _at(state), shoe.cards[_at(dealt)]]
    while _choose(book, shoe, state, upcard, dealt, hidden, counts) == HIT:
        dealt, state = dealt + 1, book.after[HIT, _at(state), shoe.cards[_at(dealt)]]
    return dealt, state


@kernel
def _split(book: Record, shoe: Record, card: int, upcard: int, dealt: int, hidden: int, counts: bool) -> int:
    """Play a pair out, leaving its hands in `shoe`. Return the cards dealt."""
    hand, shoe.hands, shoe.needs, shoe.seconds[0] = 0, 1, 0, card
    while hand < shoe.hands:
        state = book.opening[shoe.hands, card, shoe.seconds[hand]]
        dealt, state = _play_hand(book, shoe, state, upcard, dealt, hidden, counts)
        if state == WAS_SPLIT:
            for later in range(shoe.hands, hand + 1, -1):
                shoe.seconds[later] = shoe.seconds[later - 1]
            shoe.seconds[hand], shoe.seconds[hand + 1] = shoe.cards[dealt], shoe.cards[dealt + 1]
            dealt, shoe.hands = dealt + 2, shoe.hands + 1
        else:
            shoe.states[hand] = state
            hand, shoe.needs = hand + 1, shoe.needs | (book.later_needs[state] if hand else book.needs[state])
    return dealt


@_inlined
def _play_spot(
    book: Record, shoe: Record, first: int, state: int, upcard: int, dealt: int, hidden: int, counts: bool
) -> tuple[int, int, int]:
    """Return the cards dealt, the spot's final state, and what it needs of the dealer."""
    dealt, state = _play_hand(book, shoe, state, upcard, dealt, hidden, counts)
    if state == WAS_SPLIT:
        return _split(book, shoe, first, upcard, dealt, hidden, counts), state, shoe.needs
    return dealt, state, book.needs[_at(state)]


@_inlined
def _play_dealer(book: Record, shoe: Record, dealer: int, dealt: int) -> tuple[int, int]:
    """Three cards are offered without asking, which is quicker than a branch that the processor cannot guess."""
    first = dealt
    for step in range(3):
        dealt, dealer = dealt + book.dealer_hits[dealer], book.dealer_after[dealer, shoe.cards[_at(first + step)]]
    while book.dealer_hits[dealer]:
        dealt, dealer = dealt + 1, book.dealer_after[dealer, shoe.cards[_at(dealt)]]
    return dealt, dealer


@_inlined
def _play_round(book: Record, shoe: Record, start: int, others: int, playing: bool) -> tuple[int, int]:
    """Return the cards dealt by the end of the round, and the cents won for each dollar bet."""
    spots, counts = others + playing, book.deviates != 0
    upcard = shoe.cards[_at(start + spots)]
    dealt, dealer, hidden, needs = start + 2 * spots + 1, upcard, 0, 0
    if book.has_hole:
        hole = shoe.cards[_at(dealt)]
        dealt, dealer, hidden = dealt + 1, book.dealer_after[upcard, hole], book.mark_steps[hole]
    first = shoe.cards[_at(start + spots - 1)]
    own = book.opening[1, first, shoe.cards[_at(start + 2 * spots)]]
    insured = counts and playing and book.insures[_level(book, shoe, dealt, hidden), upcard] != 0
    if insured and book.takes_even_money[own]:
        insured, own = False, TOOK_EVEN_MONEY
    if not book.dealer_blackjack[dealer]:
        for spot in range(start, start + others):
            card = shoe.cards[_at(spot)]
            state = book.opening[1, card, shoe.cards[_at(spot + spots + 1)]]
            dealt, _, wanted = _play_spot(book, shoe, card, state, upcard, dealt, hidden, False)
            needs |= wanted
        if playing:
            dealt, own, wanted = _play_spot(book, shoe, first, own, upcard, dealt, hidden, counts)
            needs |= wanted
    if not book.has_hole and book.could_be_blackjack[upcard] and (needs or insured):
        dealt, dealer = dealt + 1, book.dealer_after[upcard, shoe.cards[_at(dealt)]]
    if needs & NEEDS_TOTAL:
        dealt, dealer = _play_dealer(book, shoe, dealer, dealt)
    won = book.insurance_pays[book.dealer_blackjack[dealer]] if insured else 0
    if own == WAS_SPLIT:
        own = shoe.states[0]
        for hand in range(1, shoe.hands):
            won += book.later_pays[shoe.states[hand], dealer]
    return dealt, won + book.pays[_at(own), dealer]


@kernel
def play(book: Record, shoe: Record, rounds: NDArray[np.void]) -> None:
    """Fill `rounds`, starting with a shuffle."""
    start = book.cut
    for number in range(len(rounds)):
        if start >= book.cut:
            reshuffle(book, shoe)
            start = 0
        level = _level(book, shoe, start, 0)
        bet = book.bets[level]
        while True:
            # No card is checked as it is drawn. The rare round that runs past the ready ones is simply played again.
            if book.others:
                dealt, won = _play_round(book, shoe, start, book.others, bet > 0)
            else:  # a copy compiled for a lone player is a sixth faster
                dealt, won = _play_round(book, shoe, start, 0, True)
            if dealt <= shoe.ready:
                break
            shuffle_on(book, shoe, start)
        record: Record = rounds[number]
        record.net, record.dealt, record.level = bet * won, dealt, level
        start = dealt


@kernel
def add_up(rounds: NDArray[np.void], cut: int, by_count: Sums, by_shoe: Sums) -> None:
    """Add the rounds to the sums of a `Tally`."""
    won, length = 0.0, 0.0
    for number in range(len(rounds)):
        record: Record = rounds[number]
        net = float(record.net)
        by_count[record.level, 0] += 1
        by_count[record.level, 1] += net
        by_count[record.level, 2] += net * net
        won, length = won + net, length + 1
        if record.dealt >= cut or number == len(rounds) - 1:
            by_shoe[0] += 1
            by_shoe[1] += won * won
            by_shoe[2] += won * length
            by_shoe[3] += length * length
            won, length = 0.0, 0.0
