"""The last few cards of a shoe: when they may run out, and how the dealer finishes from any part of them.

Once they are gone, each draw has the chances of a full pack. Nothing here is divided by the chance that a peek finds
nothing.
"""

from collections.abc import Iterator
from functools import cache, lru_cache
from math import prod
from operator import mul

import numpy as np

from engine.analysis.compiled.kernels import kernel
from engine.analysis.solver.dealer import COLUMNS, Floats, Ints, Shown, blackjack_card
from engine.game.cards import ACE, TEN, Counts
from engine.game.payouts import dealer_finish
from engine.game.rules import Terms, best_total, dealer_hits, is_soft

_FINISHES = len(COLUMNS)
_RUNS_DRY = _FINISHES  # one more column: the chance that the dealer needs a card when none is left


def next_cards(terms: Terms, unseen: Counts, reserved: int = 0) -> Iterator[tuple[int, float, Counts]]:
    """Yield each card that can come next, its chance and what it leaves. `reserved` unseen cards cannot be dealt."""
    dry = sum(unseen) <= reserved
    source = terms.variant.pack_counts if dry else unseen
    size = sum(source)
    for card, count in enumerate(source, ACE):
        if count:
            yield card, count / size, unseen if dry else (*unseen[: card - 1], count - 1, *unseen[card:])


def blackjack_chance(terms: Terms, shown: Shown, unseen: Counts) -> float:
    """Return the chance that the dealer has blackjack, before any peek."""
    card, source = blackjack_card(shown), unseen if any(unseen) else terms.variant.pack_counts
    return source[card - 1] / sum(source) if card else 0.0


def runs_dry(room: int, shown: Shown, unseen: Counts) -> bool:
    """Return False if the shoe is sure to last when the player draws up to `room` points.

    A dealer who still needs a card has at most 16 points. A player who does is a point short of
    `room`, and has left only the hole.
    """
    return sum(map(mul, unseen, range(ACE, TEN + 1))) <= room + max(16 - sum(shown), TEN - 1 if room else 0)


class LastCards:
    """Every part of a few unseen cards. A part is known by its number, whose digits are its counts of the ranks."""

    def __init__(self, terms: Terms, shown: Shown, unseen: Counts) -> None:
        self._terms, self._unseen = terms, unseen
        self._places = [prod(count + 1 for count in unseen[:rank]) for rank in range(TEN)]
        self.whole = sum(map(mul, unseen, self._places))
        steps, first = _dealer_steps(terms, shown)
        tables = (np.array(each, np.int32) for each in (unseen, self._places, terms.variant.pack_counts))
        self._finishes: Floats = _play_dealer(steps, *tables)[first]
        self._draws: dict[int, list[tuple[int, float, int]]] = {}

    def counts(self, part: int) -> Counts:
        return tuple(part // place % (most + 1) for place, most in zip(self._places, self._unseen, strict=True))

    def plus(self, part: int, card: int, more: int) -> int:
        """Return the part that has so many more of a card."""
        return part + more * self._places[card - 1]

    def finishes(self, part: int) -> list[float]:
        """Return the chance of each of the dealer's finishes, in the order of COLUMNS."""
        chances: list[float] = self._finishes[part, :_FINISHES].tolist()
        return chances

    def lasts_the_player(self, part: int) -> bool:
        """Return whether a card is left for the player to draw, besides the hole."""
        return self.draws(part)[0][2] != part

    def lasts_the_dealer(self, part: int) -> bool:
        return not self._finishes[part, _RUNS_DRY]

    def draws(self, part: int) -> list[tuple[int, float, int]]:
        """Return each card that the player can draw, as its rank's index, with its chance and the part left."""
        if part not in self._draws:
            unseen = self.counts(part)
            self._draws[part] = [
                (card - 1, chance, part if left == unseen else self.plus(part, card, -1))
                for card, chance, left in next_cards(self._terms, unseen, self._terms.has_hole)
            ]
        return self._draws[part]


@lru_cache(maxsize=256)
def _dealer_steps(terms: Terms, shown: Shown) -> tuple[Ints, int]:
    """Return the hand that each card makes of each of the dealer's, and the number of the one that is shown.

    The finishes have the first numbers, and no row. Every other hand comes after all those that it can become.
    """
    steps: list[list[int]] = []

    @cache
    def number(hard: int, soft: bool, cards: int) -> int:
        if not dealer_hits(terms, best_total(hard, soft), soft):
            return COLUMNS[dealer_finish(terms, best_total(hard, soft), cards)]
        drawn = ((hard + card, is_soft(hard + card, soft or card == ACE)) for card in range(ACE, TEN + 1))
        steps.append([number(*hand, min(cards + 1, 3)) for hand in drawn])
        return _FINISHES + len(steps) - 1

    first = number(sum(shown), is_soft(sum(shown), ACE in shown), len(shown))
    return np.array(steps, np.int32).reshape(-1, TEN), first


@kernel(error_model="numpy")
def _play_dealer(steps: Ints, unseen: Ints, places: Ints, pack: Ints) -> Floats:
    """Return `chances[dealer's hand, part, column]`."""
    parts = places[TEN - 1] * (unseen[TEN - 1] + 1)
    chances, counts = np.zeros((_FINISHES + len(steps), parts, _RUNS_DRY + 1)), np.zeros(TEN)
    for part in range(parts):  # so that what a draw leaves comes earlier, or is the same empty part
        size = 0.0
        for rank in range(TEN):
            counts[rank] = part // places[rank] % (unseen[rank] + 1) if part else pack[rank]
            size += counts[rank]
        for finish in range(_FINISHES):
            chances[finish, part, finish] = 1.0
        for step in range(len(steps)):
            hand = _FINISHES + step
            for rank in range(TEN):
                if counts[rank]:
                    after, left, chance = steps[step, rank], part - places[rank] if part else 0, counts[rank] / size
                    for column in range(_RUNS_DRY + 1):
                        chances[hand, part, column] += chance * chances[after, left, column]
            if not part:
                chances[hand, part, _RUNS_DRY] = 1.0
    return chances
