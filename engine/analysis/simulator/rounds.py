"""The simulator's compiled loop: the order of play, with every rule and choice looked up in a playbook.

A processor loses most of its time on branches that it cannot guess. So the usual round has almost none: each hand is
offered a few cards whether it wants them or not, and a finished hand ignores them. A round with a split, insurance or
several spots is played again by slower code. Several shoes take turns, a round each, so that one's look-ups overlap
with the next one's. A state comes late in a table's index, so that the rest of the address is ready before it is.
Indices are unsigned, which spares numba's test for a negative one.
"""

import numpy as np
from numpy import int64, uint32, uint64
from numpy.typing import NDArray

from engine.analysis.compiled.kernels import kernel
from engine.analysis.simulator.compiling import apart, inlined
from engine.analysis.simulator.plan import COUNTS
from engine.analysis.simulator.shuffling import Record, reshuffle, shuffle_on

STAND, SURRENDER, SPLIT, HIT, DOUBLE = range(5)  # plays; the last two take a card
TOOK_EVEN_MONEY, WAS_SPLIT = range(2)  # states
NEEDS_SECOND_CARD, NEEDS_TOTAL = 1, 2  # what a finished hand wants of the dealer, as bits
LEVEL_OF_ZERO = COUNTS.index(0)  # a level is a count's place in `COUNTS`
HALF_MARK = 32  # bits
NOBODY_PLAYS = 0  # stands for the chart's column once the dealer has peeked at a blackjack

_OFFERS_TO_PLAYER, _OFFERS_TO_DEALER = 2, 3  # cards; few hands want more
_ONE = uint64(1)
_UNUSUAL = uint64(2**32)  # cards dealt, as given for a round that must be played again with care


@inlined
def _level(book: Record, shoe: Record, dealt: uint64, hidden: int64) -> uint64:
    """Return the count for plays when `dealt` cards are out. `hidden` is the hole card's step, not counted yet."""
    return uint64(book.levels[uint32(shoe.marks[dealt] - hidden)])


@inlined
def _betting_level(book: Record, shoe: Record, dealt: uint64) -> uint64:
    return uint64(book.levels[uint64(shoe.marks[dealt]) >> uint64(HALF_MARK)])


@inlined
def _play_by_chart(book: Record, shoe: Record, state: uint64, upcard: uint64, dealt: uint64) -> tuple[uint64, uint64]:
    """Return the cards dealt and the hand's final state. A pair that is to be split is left to the caller."""
    first = dealt
    for step in range(_OFFERS_TO_PLAYER):
        dealt += book.chart_draws[upcard, state]
        state = uint64(book.chart_after[upcard, shoe.cards[first + uint64(step)], state])
    while book.chart_draws[upcard, state]:
        dealt, state = dealt + _ONE, uint64(book.chart_after[upcard, shoe.cards[dealt], state])
    return dealt, state


@inlined
def _play_by_count(
    book: Record, shoe: Record, state: uint64, upcard: uint64, dealt: uint64, hidden: int64
) -> tuple[uint64, uint64]:
    """Return what `_play_by_chart` does, for a player who goes by the count.

    Each count is looked up as if every card before it was taken, so that none waits for a play. A hand that did not
    take one is made to stand.
    """
    first, draws = dealt, _ONE
    for step in range(_OFFERS_TO_PLAYER):
        here = first + uint64(step)
        play = uint64(book.plays[_level(book, shoe, here, hidden), upcard, state]) * draws
        draws, state = uint64(play >= HIT), uint64(book.after[shoe.cards[here], state, play])
        dealt += draws
    while book.may_play[upcard, state] & draws:
        play = uint64(book.plays[_level(book, shoe, dealt, hidden), upcard, state])
        draws, state = uint64(play >= HIT), uint64(book.after[shoe.cards[dealt], state, play])
        dealt += draws
    return dealt, state


@inlined
def _play_hand(
    book: Record, shoe: Record, state: uint64, upcard: uint64, dealt: uint64, hidden: int64, counts: bool
) -> tuple[uint64, uint64]:
    if counts:
        return _play_by_count(book, shoe, state, upcard, dealt, hidden)
    return _play_by_chart(book, shoe, state, upcard, dealt)


@inlined
def _set_aside(shoe: Record, state: uint64) -> None:
    """Keep a finished hand until the dealer has played."""
    shoe.finished[uint64(shoe.waiting)] = state
    shoe.waiting += 1


@apart
def _split(
    book: Record, shoe: Record, pair: uint64, upcard: uint64, dealt: uint64, hidden: int64, counts: bool
) -> tuple[uint64, uint64]:
    """Play a pair out and set its hands aside. Return the cards dealt, and what the hands need of the dealer."""
    hand, hands, needs, state = 0, 1, uint64(0), uint64(WAS_SPLIT)
    held, waiting = int64(pair), int64(0)  # a hand's two cards, a byte each; and a stack of the hands still to play
    while hand < hands:
        if state == WAS_SPLIT:
            waiting = waiting << 16 | int64(shoe.cards[dealt + _ONE]) << 8 | held >> 8
            held, dealt, hands = int64(shoe.cards[dealt]) << 8 | held & 255, dealt + uint64(2), hands + 1
        else:
            held, waiting = waiting & 0xFFFF, waiting >> 16
        later = uint64(hand > 0)
        state = uint64(book.opening[later, hands, held & 255, held >> 8])
        dealt, state = _play_hand(book, shoe, state, upcard, dealt, hidden, counts)
        if state != WAS_SPLIT:
            final = state + later * uint64(book.later)
            _set_aside(shoe, final)
            hand, needs = hand + 1, needs | book.needs[final]
    return dealt, needs


@inlined
def _play_spot(
    book: Record,
    shoe: Record,
    pair: uint64,
    state: uint64,
    upcard: uint64,
    dealt: uint64,
    hidden: int64,
    counts: bool,
) -> tuple[uint64, uint64, uint64]:
    """Return the cards dealt, the spot's final state, and what it needs of the dealer. `pair` is its two cards."""
    dealt, state = _play_hand(book, shoe, state, upcard, dealt, hidden, counts)
    needs = uint64(book.needs[state])
    if state == WAS_SPLIT:
        dealt, needs = _split(book, shoe, pair, upcard, dealt, hidden, bool(counts))
    return dealt, state, needs


@inlined
def _dealt_to(book: Record, shoe: Record, place: uint64, gap: uint64) -> tuple[uint64, uint64]:
    """Return a spot's two cards, a byte each with the first lowest, and their state."""
    first, second = uint64(shoe.cards[place]), uint64(shoe.cards[place + gap])
    return second << uint64(8) | first, uint64(book.opening[0, 1, first, second])


@inlined
def _play_dealer(book: Record, shoe: Record, dealer: uint64, first: uint64) -> tuple[uint64, uint64]:
    """Return how many cards the dealer draws from `first` on, and the dealer's final state."""
    drawn = uint64(0)
    for step in range(_OFFERS_TO_DEALER):
        drawn += book.dealer_hits[dealer]
        dealer = uint64(book.dealer_after[shoe.cards[first + uint64(step)], dealer])
    while book.dealer_hits[dealer]:
        drawn, dealer = drawn + _ONE, uint64(book.dealer_after[shoe.cards[first + drawn], dealer])
    return drawn, dealer


@inlined
def _start_dealer(
    book: Record, shoe: Record, start: uint64, spots: uint64
) -> tuple[uint64, uint64, uint64, uint64, int64]:
    """Return the cards dealt before anyone plays, the upcard, its column, the dealer's state and the hole's step."""
    upcard, dealt = uint64(shoe.cards[start + spots]), start + spots + spots + _ONE
    if not book.takes_two:
        return dealt, upcard, upcard, upcard, int64(0)
    hole = shoe.cards[dealt]
    faced, dealer = uint64(book.faced[hole, upcard]), uint64(book.dealer_after[hole, upcard])
    return dealt + _ONE, upcard, faced, dealer, book.mark_steps[hole]


@inlined
def _play_others(
    book: Record, shoe: Record, start: uint64, gap: uint64, faced: uint64, dealt: uint64, hidden: int64
) -> tuple[uint64, uint64]:
    """Return the cards dealt once the other players are done, and what their hands need of the dealer."""
    needs = uint64(0)
    for spot in range(book.others):
        pair, state = _dealt_to(book, shoe, start + uint64(spot), gap)
        dealt, _, wanted = _play_spot(book, shoe, pair, state, faced, dealt, hidden, False)
        needs |= wanted
    shoe.waiting = 0
    return dealt, needs


@inlined
def _finish_dealer(book: Record, shoe: Record, dealer: uint64, dealt: uint64, needs: uint64) -> tuple[uint64, uint64]:
    """Return the cards dealt by the end of the round, and the dealer's final state."""
    if not book.takes_two and book.could_be_blackjack[dealer] and needs:
        dealt, dealer = dealt + _ONE, uint64(book.dealer_after[shoe.cards[dealt], dealer])
    drawn, dealer = _play_dealer(book, shoe, dealer, dealt)  # which changes no result that does not need it
    return dealt + drawn * (needs // uint64(NEEDS_TOTAL)), dealer


@inlined
def _play_usual_round(book: Record, shoe: Record, start: uint64, alone: bool, counts: bool) -> tuple[uint64, int64]:
    """Return what `_play_round` does, for one spot that neither insures nor splits. If it would, give up."""
    others, needs = uint64(0) if alone else uint64(book.others), uint64(0)
    dealt, upcard, faced, dealer, hidden = _start_dealer(book, shoe, start, others + _ONE)
    if counts and book.insures[upcard, _level(book, shoe, dealt, hidden)]:
        return _UNUSUAL, int64(0)
    if not alone:
        dealt, needs = _play_others(book, shoe, start, others + uint64(2), faced, dealt, hidden)
    _, state = _dealt_to(book, shoe, start + others, others + uint64(2))
    dealt, state = _play_hand(book, shoe, state, faced, dealt, hidden, counts)
    if state == WAS_SPLIT:
        return _UNUSUAL, int64(0)
    dealt, dealer = _finish_dealer(book, shoe, dealer, dealt, needs | book.needs[state])
    return dealt, int64(book.pays[state, dealer])


@inlined
def _play_round(book: Record, shoe: Record, start: uint64, own: uint64) -> tuple[uint64, int64]:
    """Return the cards dealt by the end of the round, and the cents won for a dollar on each of `own` spots."""
    others = uint64(book.others)
    gap = others + own + _ONE  # from a spot's first card to its second
    dealt, upcard, faced, dealer, hidden = _start_dealer(book, shoe, start, others + own)
    insures, insured = book.insures[upcard, _level(book, shoe, dealt, hidden)], 0
    dealt, needs = _play_others(book, shoe, start, gap, faced, dealt, hidden)
    for spot in range(own):
        pair, state = _dealt_to(book, shoe, start + others + uint64(spot), gap)
        if insures and book.takes_even_money[state]:
            state = uint64(TOOK_EVEN_MONEY)
        elif insures:
            insured, needs = insured + 1, needs | uint64(NEEDS_SECOND_CARD)
        dealt, state, wanted = _play_spot(book, shoe, pair, state, faced, dealt, hidden, True)
        _set_aside(shoe, state)  # which pays nothing if it was split
        needs |= wanted
    dealt, dealer = _finish_dealer(book, shoe, dealer, dealt, needs)
    won = insured * int64(book.insurance_pays[book.dealer_blackjack[dealer]])
    while shoe.waiting:
        shoe.waiting -= 1
        won += book.pays[shoe.finished[uint64(shoe.waiting)], dealer]
    return dealt, won


@apart
def _play_unusual_round(book: Record, shoe: Record, start: uint64, own: uint64) -> tuple[uint64, int64]:
    """Play any round. Each time that it runs past the cards that are ready, play it again."""
    while True:
        dealt, won = _play_round(book, shoe, start, own)
        if dealt <= uint64(shoe.ready):
            return dealt, won
        shuffle_on(book, shoe, int64(start))


@kernel(forceinline=False)
def close_shoe(shoe: Record) -> None:
    """Add the rounds since the last shuffle to the sums by shoe, as one sample."""
    won, length = shoe.won, shoe.length
    if length:
        shoe.by_shoe[0] += 1
        shoe.by_shoe[1] += won * won
        shoe.by_shoe[2] += won * length
        shoe.by_shoe[3] += length * length
    shoe.won = shoe.length = 0


@apart
def _next_shoe(book: Record, shoe: Record) -> None:
    close_shoe(shoe)
    reshuffle(book, shoe)


@inlined
def _next_round(book: Record, shoe: Record, alone: bool, counts: bool) -> None:
    """Shuffle if that is due, play a round and add it up. No card is checked as it is drawn, but only the last."""
    start = uint64(shoe.dealt)
    level = _betting_level(book, shoe, start) if counts else uint64(LEVEL_OF_ZERO)
    if start >= uint64(book.cut) or (counts and level < book.leave_below):
        _next_shoe(book, shoe)
        start, level = uint64(0), _betting_level(book, shoe, uint64(0)) if counts else level
    own = _ONE if alone else uint64(book.spots[level])
    dealt, won = _play_usual_round(book, shoe, start, alone, counts) if own == _ONE else (_UNUSUAL, int64(0))
    if dealt > uint64(shoe.ready):
        dealt, won = _play_unusual_round(book, shoe, start, own)
    shoe.dealt, shoe.won, shoe.length = dealt, shoe.won + won, shoe.length + 1
    shoe.by_count[level, 0] += 1
    shoe.by_count[level, 1] += won
    shoe.by_count[level, 2] += won * won


@inlined
def _take_turns(book: Record, shoes: NDArray[np.void], rounds: int, alone: bool, counts: bool) -> None:
    for _ in range(rounds):
        for turn in range(uint64(len(shoes))):
            _next_round(book, shoes[turn], alone, counts)


@kernel
def _play_alone_by_chart(book: Record, shoes: NDArray[np.void], rounds: int) -> None:
    _take_turns(book, shoes, rounds, True, False)


@kernel
def _play_alone_by_count(book: Record, shoes: NDArray[np.void], rounds: int) -> None:
    _take_turns(book, shoes, rounds, True, True)


@kernel
def _play_any(book: Record, shoes: NDArray[np.void], rounds: int) -> None:
    _take_turns(book, shoes, rounds, False, True)


def play(book: Record, shoes: NDArray[np.void], rounds: int) -> None:
    """Play so many more rounds from each shoe. A lone player on one spot has faster copies of the loop."""
    alone = _play_alone_by_count if book["counts"] else _play_alone_by_chart
    (alone if book["alone"] else _play_any)(book, shoes, rounds)
