"""The simulator's shoe, shuffled only as far as it is dealt.

Past its own cards come the earlier rounds' discards, reshuffled, and then fresh packs, as at the table.
"""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy import int64, uint64
from numpy.typing import NDArray

from engine.analysis.compiled.kernels import kernel
from engine.analysis.simulator.compiling import apart, inlined, long_product
from engine.analysis.simulator.plan import COUNTS
from engine.game.cards import PACK, TEN

Record = Any  # a numpy record. Its arrays have fixed shapes and lie behind one pointer, which makes for fast code

_SPARE_BITS = 9  # of a random word; the other 55 are a fraction, which is enough for four picks among 416 cards
_WAYS = np.array([math.perm(left, min(left, 4)) for left in range(8 * len(PACK) + 1)], np.uint64)
_UNFAIR = uint64(2 ** (64 - _SPARE_BITS)) % _WAYS << uint64(_SPARE_BITS)
_MOST_UNFAIR = _UNFAIR.max()
_ROOM = 2048  # for eight decks, the longest round that seven spots could play, and a last refill

SHOE = np.dtype(
    [
        ("cards", np.uint8, _ROOM),
        ("mark_steps", np.int64, 32),  # the playbook's, which spares the shuffle a register
        ("random", np.uint64, 4),
        ("dealt", np.int64),  # since the shuffle
        ("ready", np.int64),  # how many cards are in their final order; the rest are valid cards, but mean nothing
        ("won", np.int64),  # since the shuffle, in so many rounds:
        ("length", np.int64),
        ("waiting", np.int64),  # how many hands are set aside until the dealer has played,
        ("finished", np.uint16, 32),  # and their final states
        ("marks", np.int64, _ROOM + 1),  # [cards dealt] how the shoe stands once all of those have been seen
        ("by_count", np.int64, (len(COUNTS), 3)),  # the sums of a `Tally`
        ("by_shoe", np.int64, 4),
    ],
    align=True,
)


def new_shoes(book: Record, seed: int, batches: Sequence[int]) -> NDArray[np.void]:
    """Return a shoe for each batch, due for a shuffle. Each seed and batch number has a random stream of its own."""
    shoes = np.zeros(len(batches), SHOE)
    for shoe, batch in zip(shoes, batches, strict=True):
        shoe["random"] = np.random.SFC64(np.random.SeedSequence(seed, spawn_key=(batch,))).state["state"]["state"]
    shoes["dealt"], shoes["marks"], shoes["cards"] = book["cut"], book["first_mark"], TEN
    shoes["cards"][:, : book["size"]] = np.resize(book["pack"][: book["pack_size"]], book["size"])
    shoes["mark_steps"][:, : len(book["mark_steps"])] = book["mark_steps"]
    return shoes


@kernel(forceinline=True)
def next_word(a: uint64, b: uint64, c: uint64, counter: uint64) -> tuple[uint64, uint64, uint64, uint64, uint64]:
    """Return 64 random bits and the new state, by Chris Doty-Humphrey's SFC64. A call to numpy's costs too much."""
    word = a + b + counter
    rotated = (c << uint64(24)) | (c >> uint64(40))
    return word, b ^ (b >> uint64(11)), c + (c << uint64(3)), rotated + word, counter + uint64(1)


@inlined
def _swap(shoe: Record, here: uint64, pick: uint64, mark: int, counts: bool) -> int:
    """Bring the card that lies `pick` further on to this place, and return the mark once it is seen."""
    card = shoe.cards[here + pick]
    shoe.cards[here + pick] = shoe.cards[here]
    shoe.cards[here] = card
    if counts:
        mark += shoe.mark_steps[card]
        shoe.marks[here + uint64(1)] = mark
    return mark


@inlined
def _shuffle_marking(shoe: Record, until: int, end: int, mark: int, counts: bool) -> None:
    """Go on with a Fisher–Yates shuffle of the cards before `end`, four at a time, until `until` are ready.

    One random fraction makes four picks: multiplied by the number of cards left, its whole part is a pick and the rest
    is the next fraction. The few fractions that would favour some picks are thrown away. The method is from
    Brackett-Rozinsky and Lemire's "Batched Ranged Random Integer Generation".

    What is left of a fraction nearly always shows it to be fair without a look-up. Any picks past `end` are left a
    fraction of zero, which moves no card.
    """
    a, b, c, counter = shoe.random[0], shoe.random[1], shoe.random[2], shoe.random[3]
    place = uint64(shoe.ready)
    while place < uint64(until):
        left = uint64(end) - place
        word, a, b, c, counter = next_word(a, b, c, counter)
        first, rest = long_product(word << uint64(_SPARE_BITS), left)
        second, rest = long_product(rest, left - uint64(1))
        third, rest = long_product(rest, left - uint64(2))
        fourth, rest = long_product(rest, left - uint64(3))
        if rest < _MOST_UNFAIR and (word << uint64(_SPARE_BITS)) * _WAYS[left] < _UNFAIR[left]:
            continue
        mark = _swap(shoe, place, first, mark, counts)
        mark = _swap(shoe, place + uint64(1), second, mark, counts)
        mark = _swap(shoe, place + uint64(2), third, mark, counts)
        mark = _swap(shoe, place + uint64(3), fourth, mark, counts)
        place += uint64(4)
    shoe.random[0], shoe.random[1], shoe.random[2], shoe.random[3] = a, b, c, counter
    shoe.ready = min(int64(place), end)


@apart
def _shuffle(book: Record, shoe: Record, until: int, end: int, mark: int) -> None:
    """Shuffle with one of two copies of the loop. Without a count, the marks never change."""
    if book.counts:
        _shuffle_marking(shoe, until, end, mark, True)
    else:
        _shuffle_marking(shoe, until, end, mark, False)


@kernel(forceinline=False)
def reshuffle(book: Record, shoe: Record) -> None:
    """Start again, with enough cards ready for nearly every last round."""
    shoe.ready = 0
    _shuffle(book, shoe, min(book.cut + 4 * (book.others + book.most_spots + 1), book.size), book.size, book.first_mark)


@kernel(forceinline=False)
def shuffle_on(book: Record, shoe: Record, discards: int64) -> None:
    """Make more cards ready, for a round that began after `discards` cards."""
    ready, size = shoe.ready, book.size
    mark: Any = int64(shoe.marks[ready])
    if ready < size:
        _shuffle(book, shoe, min(ready + 8, size), size, mark)
        return
    use_discards = ready == size and discards > 0
    added = discards if use_discards else book.pack_size
    for index in range(added):
        card = shoe.cards[index] if use_discards else book.pack[index]
        shoe.cards[ready + index] = card
        mark -= book.mark_steps[card]  # it is unseen again
    _shuffle(book, shoe, ready + added, ready + added, mark)
    shoe.marks[shoe.ready + 1 : shoe.ready + 4] = book.first_mark  # the last four picks may have counted too far
