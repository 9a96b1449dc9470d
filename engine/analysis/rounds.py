"""The simulator's compiled loop: the order of play, with every rule and choice looked up in a playbook."""

import numpy as np
from numpy.typing import NDArray

from engine.analysis.kernels import kernel
from engine.analysis.playbook import (
    CHART,
    DOUBLE,
    HIT,
    NEEDS_TOTAL,
    SPLIT,
    SURRENDER,
    SURRENDERED,
    TOOK_EVEN_MONEY,
    Record,
)
from engine.analysis.shuffling import reshuffle, shuffle_on
from engine.analysis.tally import Sums

ROUND = np.dtype([("net", np.int32), ("dealt", np.uint16), ("level", np.uint16)])  # cents; cards since the shuffle


@kernel(inline="always")
def _at(index: int) -> np.uint64:
    """An index that is never negative, which spares numba's test for one that counts from the end."""
    return np.uint64(index)


@kernel(inline="always")
def _level(book: Record, shoe: Record, dealt: int, hidden: int) -> int:
    """The count when `dealt` cards are out, one of which, with the mark step `hidden`, may lie face down."""
    level: int = book.levels[_at(shoe.marks[_at(dealt)] - hidden)]
    return level


@kernel(inline="always")
def _choose(book: Record, shoe: Record, state: int, upcard: int, dealt: int, hidden: int, counts: bool) -> int:
    play: int = book.plays[_at(_level(book, shoe, dealt, hidden) if counts else CHART), upcard, state]
    return play


@kernel(inline="always")
def _play_spot(
    book: Record, shoe: Record, first: int, second: int, upcard: int, dealt: int, hidden: int, counts: bool
) -> tuple[int, int, int]:
    """Leave each hand's state and stake in `shoe`. Return the cards dealt, the hands, and their needs of the dealer."""
    hand, hands, needs = 0, 1, 0
    while True:
        state = book.opening[_at(hands), first, second]
        play = _choose(book, shoe, state, upcard, dealt, hidden, counts)
        if play == SPLIT:
            for later in range(hands, hand + 1, -1):
                shoe.seconds[later] = shoe.seconds[later - 1]
            second, shoe.seconds[hand + 1] = shoe.cards[dealt], shoe.cards[dealt + 1]
            dealt, hands = dealt + 2, hands + 1
            continue
        while play == HIT:
            state = book.after[state, shoe.cards[_at(dealt)]]
            dealt += 1
            play = _choose(book, shoe, state, upcard, dealt, hidden, counts)
        stake = 1
        if play == DOUBLE:
            state = book.after[state, shoe.cards[_at(dealt)]]
            dealt, stake = dealt + 1, 2
        if play == SURRENDER:
            state = np.uint8(SURRENDERED)
        shoe.states[_at(hand)], shoe.stakes[_at(hand)] = state, stake
        needs |= book.needs[state]
        hand += 1
        if hand == hands:
            return dealt, hands, needs
        second = shoe.seconds[hand]


@kernel(inline="always")
def _play_round(book: Record, shoe: Record, start: int, playing: bool) -> tuple[int, int]:
    """Return the cards dealt by the end of the round, and the cents won for each dollar bet."""
    spots = book.others + playing
    upcard = shoe.cards[_at(start + spots)]
    dealt, dealer, hidden = start + 2 * spots + 1, upcard, 0
    if book.has_hole:
        hole = shoe.cards[_at(dealt)]
        dealt, dealer, hidden = dealt + 1, book.dealer_after[upcard, hole], book.mark_steps[hole]
    first, second = shoe.cards[_at(start + spots - 1)], shoe.cards[_at(start + 2 * spots)]
    own = book.opening[1, first, second]
    insured = book.deviates and playing and book.insures[_level(book, shoe, dealt, hidden), upcard]
    if insured and book.takes_even_money[own]:
        insured, own = False, np.uint8(TOOK_EVEN_MONEY)
    hands, needs = 0, 0
    if not book.dealer_blackjack[dealer]:
        for spot in range(start, start + spots - (own == TOOK_EVEN_MONEY)):
            counts = book.deviates and spot == start + book.others
            first, second = shoe.cards[_at(spot)], shoe.cards[_at(spot + spots + 1)]
            dealt, hands, wanted = _play_spot(book, shoe, first, second, upcard, dealt, hidden, counts)
            needs |= wanted
    if not book.has_hole and book.could_be_blackjack[upcard] and (needs or insured):
        dealt, dealer = dealt + 1, book.dealer_after[upcard, shoe.cards[_at(dealt)]]
    if needs & NEEDS_TOTAL:
        while book.dealer_hits[dealer]:
            dealt, dealer = dealt + 1, book.dealer_after[dealer, shoe.cards[_at(dealt)]]
    won = book.insurance_pays[book.dealer_blackjack[dealer]] if insured else 0
    if hands == 0 or own == TOOK_EVEN_MONEY:
        return dealt, won + book.pays[own, dealer]
    for hand in range(hands):
        won += shoe.stakes[_at(hand)] * book.pays[shoe.states[_at(hand)], dealer]
    return dealt, won


@kernel
def play(book: Record, shoe: Record, rounds: NDArray[np.void]) -> None:
    """Fill `rounds`, starting with a shuffle."""
    reshuffle(book, shoe)
    start = 0
    for number in range(len(rounds)):
        if start > 0 and start >= book.cut:
            reshuffle(book, shoe)
            start = 0
        level = _level(book, shoe, start, 0)
        bet = book.bets[_at(level)]
        while True:
            # No card is checked as it is drawn. The rare round that runs past the ready ones is simply played again.
            dealt, won = _play_round(book, shoe, start, bet > 0)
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
