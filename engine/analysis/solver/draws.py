"""Every set of cards that a player can draw, and which of them a hand can reach.

A hand is a `Start` and a set of drawn cards, known by its number in `Draws`. Sets that differ only in their aces form
a row, which is named by its set with no aces. A list of `depths` says how far along each row to go.
"""

from functools import cache
from typing import NamedTuple

import numpy as np

from engine.analysis.compiled.kernels import kernel
from engine.analysis.solver.dealer import Indices, Ints
from engine.game.cards import ACE, TEN
from engine.game.rules import Terms, may_hit

STAND, HIT, DOUBLE = range(3)  # the plays in a plan
SIZE, POINTS, ROW = TEN, TEN + 1, TEN + 2  # columns of `Draws.cards`, after the ten counts


class Draws(NamedTuple):
    """Each set of cards worth 21 points or fewer, fewest points first; number 0 is no cards."""

    cards: Indices  # [set]: its count of each rank, its size, its points and its row
    next: Indices  # [set, rank]: the set with one more card, or 0 if that passes 21
    within: Indices  # [points]: how many sets have no more than that
    rows: Indices  # [row]: its set with no aces, fewest points first


class Start(NamedTuple):
    """The cards already held."""

    hard: int
    has_ace: bool
    cards: int
    from_split: bool
    split_ace: bool


@cache
def all_draws() -> Draws:
    sets = np.zeros((1, 0), np.int32)
    for card in range(ACE, TEN + 1):
        room = (21 - sets @ np.arange(ACE, card)) // card
        sets = np.vstack([np.insert(sets[room >= count], card - 1, count, axis=1) for count in range(22)])
    points = sets @ np.arange(ACE, TEN + 1)
    digits = 22 ** np.arange(TEN + 1, dtype=np.int64)  # a set's key: its counts, then its points, as digits
    keys = np.column_stack([sets, points]) @ digits
    order = np.argsort(keys)
    sets, points, keys = sets[order], points[order], keys[order]
    steps = digits[:TEN] + digits[TEN] * np.arange(ACE, TEN + 1)
    following = np.searchsorted(keys, keys[:, None] + steps) % len(keys)
    rows = np.flatnonzero(sets[:, 0] == 0)
    row_of = np.searchsorted(keys[rows], keys - steps[0] * sets[:, 0])
    tables = np.column_stack([sets, sets.sum(axis=1), points, row_of]), following, np.bincount(points).cumsum(), rows
    return Draws(*(np.ascontiguousarray(table, np.uint16) for table in tables))


@kernel
def open_depths(terms: Terms, draws: Draws, start: Start, shoe: Ints, room: int) -> Indices:
    """Return the depths that take in every hand that `start` can become by drawing up to `room` points."""
    cards, most = draws.cards, max(2 - start.cards, 0)
    while most < room and may_hit(terms, start.cards + most, start.hard, start.split_ace):
        most += 1
    depths = np.zeros(len(draws.rows), np.uint16)
    for row, hand in enumerate(draws.rows):
        if cards[hand, POINTS] > room:
            break
        fits = cards[hand, SIZE] <= most
        for rank in range(1, TEN):
            fits &= cards[hand, rank] <= shoe[rank]
        if fits:
            depths[row] = 1 + min(room - cards[hand, POINTS], most - cards[hand, SIZE], shoe[0])
    return depths


@kernel
def reach(draws: Draws, start: Start, shoe: Ints, plan: Indices) -> tuple[Indices, Indices]:
    """Return the depths that take in each hand on which `plan` ends, and the hands that draw, fewest points first."""
    cards, following = draws.cards, draws.next
    played, drawing, hits = np.zeros(len(plan), np.uint16), np.zeros(len(plan), np.uint16), 0
    depths = np.zeros(len(draws.rows), np.uint16)
    played[0] = 1
    for hand in range(len(plan)):
        if not played[hand] or plan[hand] == STAND:
            continue
        drawing[hits] = hand
        hits += 1
        for rank in range(min(TEN, 21 - start.hard - cards[hand, POINTS])):
            after = following[hand, rank]
            if shoe[rank] > cards[hand, rank]:
                played[after] |= plan[hand] == HIT
                if plan[hand] == DOUBLE or plan[after] == STAND:
                    depths[cards[after, ROW]] = max(depths[cards[after, ROW]], cards[after, 0] + 1)
    return depths, drawing[:hits]
