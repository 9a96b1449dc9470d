"""The simulator's shoe, shuffled only as far as it is dealt.

Past its own cards come the earlier rounds' discards, reshuffled, and then fresh packs, as at the table.
"""

import numpy as np
from numpy import uint64

from engine.analysis.kernels import kernel
from engine.analysis.playbook import Record
from engine.game.cards import PACK, TEN, points

_PACK = np.array([points(card) for card in PACK], np.uint8)
_ROOM = 2048  # for eight decks, the longest round that seven spots could play, and a last refill

SHOE = np.dtype(
    [
        ("random", np.uint64, 4),
        ("ready", np.int64),  # how many cards are in their final order; the rest are valid cards, but mean nothing
        ("cards", np.uint8, _ROOM),
        ("marks", np.int32, _ROOM + 1),  # [cards dealt] how the shoe stands once all of those have been seen
        ("seconds", np.uint8, 4),  # of the spot in play: each hand's second card,
        ("states", np.uint8, 4),  # its final state,
        ("stakes", np.uint8, 4),  # and how many bets ride on it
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


@kernel(inline="always")
def next_word(a: uint64, b: uint64, c: uint64, counter: uint64) -> tuple[uint64, uint64, uint64, uint64, uint64]:
    """One step of Chris Doty-Humphrey's SFC64: 64 random bits, then the new state. A call to numpy's costs too much."""
    word = a + b + counter
    rotated = (c << uint64(24)) | (c >> uint64(40))
    return word, b ^ (b >> uint64(11)), c + (c << uint64(3)), rotated + word, counter + uint64(1)


@kernel
def _shuffle(book: Record, shoe: Record, until: int, end: int, mark: int) -> None:
    """Go on with a Fisher–Yates shuffle of the cards before `end`, until `until` are ready."""
    a, b, c, counter = shoe.random[0], shoe.random[1], shoe.random[2], shoe.random[3]
    for place in range(uint64(shoe.ready), uint64(until)):
        choices = uint64(end) - place
        while True:  # Lemire's method: scale 32 bits, and throw away the few that would favour some places
            word, a, b, c, counter = next_word(a, b, c, counter)
            scaled = (word >> uint64(32)) * choices
            fraction = scaled & uint64(2**32 - 1)
            if fraction >= choices or fraction >= uint64(2**32) % choices:
                break
        other = place + (scaled >> uint64(32))
        card = shoe.cards[other]
        shoe.cards[other] = shoe.cards[place]
        shoe.cards[place] = card
        mark += book.mark_steps[card]
        shoe.marks[place + uint64(1)] = mark
    shoe.random[0], shoe.random[1], shoe.random[2], shoe.random[3] = a, b, c, counter
    shoe.ready = until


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
