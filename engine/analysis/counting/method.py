"""A player's way of counting, and the counts that they may fairly arrive at. This module needs no numba."""

from dataclasses import dataclass
from typing import NamedTuple

from engine.analysis.counting.deviations import Deviation
from engine.analysis.counting.systems import Rounding, System, running_count, working_count
from engine.game.cards import PACK, Counts

_HALF_DECK = len(PACK) // 2
_SLACK = 4  # cards; this near the middle between two half decks, either of them is a fair judgement


class Count(NamedTuple):
    """What a counter bets and plays by: the true count, or an unbalanced system's running count."""

    exact: int
    fair: range  # the exact one, and any that comes of judging the decks left to the nearest half


@dataclass(frozen=True, slots=True)
class CountingMethod:
    """A system and the indices that go with it."""

    system: System
    rounding: Rounding = Rounding.FLOOR
    plan_indices: tuple[Deviation, ...] | None = None  # with no plan, those derived for the table's rules apply

    def count(self, decks: int, unseen: Counts) -> Count:
        """Return the count when these cards are unseen.

        >>> from engine.analysis.counting.systems import SYSTEMS
        >>> unseen = (6, 4, 4, 4, 4, 4, 4, 4, 4, 21)  # +7 with 59 cards left, or one deck
        >>> CountingMethod(SYSTEMS["hi-lo"]).count(2, unseen)
        Count(exact=6, fair=range(6, 8))
        """
        running, left = running_count(self.system, decks, unseen), sum(unseen)
        judged = [max(1, round(cards / _HALF_DECK)) * _HALF_DECK for cards in (left - _SLACK, left + _SLACK)]
        counts = [working_count(self.system, running, cards, self.rounding) for cards in (left, *judged)]
        return Count(counts[0], range(min(counts), max(counts) + 1))
