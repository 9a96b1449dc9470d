"""The simulator's shoe, shuffled only as far as it is dealt.

Past its own cards come the earlier rounds' discards, reshuffled, and then fresh packs, as at the table.
"""

import math
from typing import Any

import numpy as np
from numpy import uint64

from engine.analysis.compiled.kernels import kernel
from engine.game.cards import PACK, TEN, points

Record = Any  # a numpy record. Its arrays have fixed shapes and lie behind one pointer, which makes for fast code

_PACK = np.array([points(card) for card in PACK], np.uint8)
_BITS = 55  # of a random fraction, which leaves nine for a pick among 416 cards
_FRACTION = uint64(2**_BITS - 1)
_WAYS = np.array([math.perm(left, min(left, 4)) for left in range(8 * len(PACK) + 1)], np.uint64)
_UNFAIR = uint64(2**_BITS) % _WAYS
_ROOM = 2048  # for eight decks, the longest round that seven spots could play, and a last refill

SHOE = np.dtype(
    [
        ("random", np.uint64, 4),
        ("ready", np.int64),  # how many cards are in their final order; the rest are valid cards, but mean nothing
        ("cards", np.uint8, _ROOM),
        ("marks", np.int32, _ROOM + 1),  # [cards dealt] how the shoe stands once all of those have been seen
        ("seconds", np.uint8, 4),  # of the pair last split: each hand's second card,
        ("states", np.uint8, 4),  # each hand's final state,
        ("hands", np.int64),  # how many there are,
        ("needs", np.uint8),  # and what they need of the dealer
    ],
    align=True,
)


def new_shoe(book: Record, seed: int, batch: int) -> Record:
    """Each seed and batch number has a random stream of its own."""
    shoe: Record = np.zeros(1, SHOE)[0]
    shoe["random"] = np.random.SFC64(np.random.SeedSequence(seed, spawn_key=(batch,))).state["state"]["state"]
    shoe["cards"] = TEN
    shoe["cards"][: book["size"]] = np.resize(_PACK, book["size"])
    shoe["marks"] = book["first_mark"]
    return shoe


@kernel(forceinline=True)
def next_word(a: uint64, b: uint64, c: uint64, counter: uint64) -> tuple[uint64, uint64, uint64, uint64, uint64]:
    """One step of Chris Doty-Humphrey's SFC64: 64 random bits, then the new state. A call to numpy's costs too much."""
    word = a + b + counter
    rotated = (c << uint64(24)) | (c >> uint64(40))
    return word, b ^ (b >> uint64(11)), c + (c << uint64(3)), rotated + word, counter + uint64(1)


@kernel
def _shuffle(book: Record, shoe: Record, until: int, end: int, mark: int) -> None:
    """Go on with a Fisher–Yates shuffle of the cards before `end`, four at a time, until `until` are ready.

    One random fraction makes four picks: multiplied by the number of cards left, its whole part is a pick and the rest
    is the next fraction. The few fractions that would favour some picks are thrown away. The method is from
    Brackett-Rozinsky and Lemire's "Batched Ranged Random Integer Generation".
    """
    a, b, c, counter = shoe.random[0], shoe.random[1], shoe.random[2], shoe.random[3]
    place, one = uint64(shoe.ready), uint64(1)
    while place < uint64(until):
        left = uint64(end) - place
        word, a, b, c, counter = next_word(a, b, c, counter)
        if word * _WAYS[left] & _FRACTION < _UNFAIR[left]:
            continue
        for _ in range(4):
            word = (word & _FRACTION) * left
            pick = place + (word >> uint64(_BITS))
            card = shoe.cards[pick]
            shoe.cards[pick] = shoe.cards[place]
            shoe.cards[place] = card
            mark += book.mark_steps[card]
            place, left = place + one, left - uint64(left > one)
            shoe.marks[place] = mark
    shoe.random[0], shoe.random[1], shoe.random[2], shoe.random[3] = a, b, c, counter
    shoe.ready = min(np.int64(place), end)


@kernel
def reshuffle(book: Record, shoe: Record) -> None:
    """Start again, with enough cards ready for nearly every last round."""
    shoe.ready = 0
    _shuffle(book, shoe, min(book.cut + 4 * (book.others + 2), book.size), book.size, book.first_mark)


@kernel
def shuffle_on(book: Record, shoe: Record, discards: int) -> None:
    """Make more cards ready, for a round that began after `discards` cards."""
    ready, size = shoe.ready, book.size
    mark = shoe.marks[ready]
    if ready < size:
        _shuffle(book, shoe, min(ready + 8, size), size, mark)
        return
    use_discards = ready == size and discards > 0
    added = discards if use_discards else len(_PACK)
    for index in range(added):
        card = shoe.cards[index] if use_discards else _PACK[index]
        shoe.cards[ready + index] = card
        mark -= book.mark_steps[card]  # it is unseen again
    _shuffle(book, shoe, ready + added, ready + added, mark)
    shoe.marks[shoe.ready + 1 : shoe.ready + 4] = book.first_mark  # the last four picks may have counted too far
