"""Every set of cards that a player can draw, and which of them a hand can reach.

A hand is a `Start` and a set of drawn cards, known by its number in `Draws`. Sets that differ only in their aces form
a row, which is named by its set with no aces. A list of `depths` says how far along each row to go.
"""

from functools import cache
from typing import Any, NamedTuple

import numpy as np

from engine.analysis.compiled.kernels import kernel
from engine.analysis.solver.dealer import Indices, Ints
from engine.game.cards import ACE, TEN

STAND, HIT, DOUBLE, RESCUE = range(4)  # the plays in a plan
SIZE, POINTS, ROW = TEN, TEN + 1, TEN + 2  # columns of `Draws.cards`, after the ten counts


class Draws(NamedTuple):
    """Each set of cards worth 21 points or fewer, fewest points first; number 0 is no cards."""

    cards: Indices  # [set]: its count of each rank, its size, its points and its row
    next: Indices  # [set, rank]: the set with one more card, or 0 if that passes 21
    within: Indices  # [points]: how many sets have no more than that
    rows: Indices  # [row]: its set with no aces, fewest points first
    numbers: Indices  # of all the sets, in order


class Start(NamedTuple):
    """The cards already held."""

    hard: int
    has_ace: int
    cards: int
    room: int  # the most points that it can draw without busting
    most_drawn: int  # cards
    trio: int  # the set that makes it a 6-7-8 or a 7-7-7, where those earn a bonus, or else -1
    other_trio: int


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
    return Draws(*(np.ascontiguousarray(table, np.uint16) for table in (*tables, np.arange(len(sets)))))


@kernel
def open_depths(draws: Draws, start: Start, shoe: Ints) -> Indices:
    """Return the depths that take in every hand that `start` can become."""
    cards, room, most = draws.cards, start.room, start.most_drawn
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
def reach(draws: Draws, rules: Any, start: Start, shoe: Ints, plan: Indices) -> tuple[Indices, Indices]:
    """Return the depths that take in each hand on which `plan` stands, and its other hands, fewest points first.

    Where suits may change the play of the first two cards, every play of those is followed.
    """
    cards, following, hands = draws.cards, draws.next, np.int64(draws.within[start.room])
    stakes, playing, count = np.zeros(hands, np.uint16), np.zeros(hands, np.uint16), 0  # `stakes` has a bit for each
    depths = np.zeros(len(draws.rows), np.uint16)
    stakes[0] = 1
    for hand in range(hands):
        if not stakes[hand]:
            continue
        hard, held = start.hard + cards[hand, POINTS], min(start.cards + cards[hand, SIZE], rules.longest)
        every_play, plays, onward = start.trio >= 0 and held == 2, 0, 0
        for stake in range(rules.stakes):
            if stakes[hand] >> stake & 1:
                plays |= 1 << plan[stake, hand]
                if every_play or plan[stake, hand] == HIT:
                    onward |= 1
                if every_play or plan[stake, hand] == DOUBLE:
                    onward |= 1 << rules.doubles[stake, hard, np.int64(start.has_ace + cards[hand, 0] > 0), held]
        if every_play or plays & 1 << STAND:
            depths[cards[hand, ROW]] = max(depths[cards[hand, ROW]], cards[hand, 0] + 1)
        if every_play or plays != 1 << STAND:
            playing[count] = hand
            count += 1
            for rank in range(min(TEN, 21 - hard)):
                if shoe[rank] > cards[hand, rank]:
                    stakes[following[hand, rank]] |= onward
    return depths, playing[:count]
