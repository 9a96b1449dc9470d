"""A player's way of counting, and the counts that they may fairly arrive at. This module needs no numba."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple

from engine.analysis.counting.deviations import Deviation
from engine.analysis.counting.systems import DECK_SIZE, Rounding, System, divided, running_count
from engine.game.cards import RANKS, SUITS, Counts

_SLACK = 4  # cards; this near the middle between two marks on the tray, either of them is a fair judgement


class DeckEstimate(StrEnum):
    """How finely a counter judges the decks that are left."""

    EXACT = "exact"
    QUARTER = "quarter"
    HALF = "half"
    WHOLE = "whole"

    @property
    def cards(self) -> int:
        """The size of one step."""
        return {"exact": 1, "quarter": DECK_SIZE // 4, "half": DECK_SIZE // 2, "whole": DECK_SIZE}[self]

    def judge(self, cards_left: int) -> int:
        """Return the cards that seem to be left: the nearest step, the higher of two as near, and at least one.

        >>> [estimate.judge(72) for estimate in DeckEstimate], DeckEstimate.WHOLE.judge(9)
        ([72, 78, 78, 52], 52)
        """
        step = self.cards
        return max(1, (2 * cards_left + step) // (2 * step)) * step


class Count(NamedTuple):
    """What a counter bets or plays by: the true count, or an unbalanced system's running count."""

    exact: int  # by the method, with no slip
    fair: range  # that, and any that comes of judging the decks left as a person can


@dataclass(frozen=True, slots=True)
class CountingMethod:
    """A system, how it is kept, and the indices that go with it."""

    system: System
    rounding: Rounding = Rounding.FLOOR
    plan_indices: tuple[Deviation, ...] | None = None  # with no plan, those derived for the table's rules apply
    ace_side_count: bool = False
    deck_estimate: DeckEstimate = DeckEstimate.EXACT

    @property
    def betting_system(self) -> System:
        """The tags that the bets follow."""
        return self.system.with_aces if self.ace_side_count else self.system

    def count(self, decks: int, unseen: Counts) -> Count:
        """Return the count for plays and insurance when these cards are unseen.

        >>> from engine.analysis.counting.systems import SYSTEMS
        >>> unseen = (6, 4, 4, 4, 4, 4, 4, 4, 4, 21)  # +7 with 59 cards left, or one deck
        >>> CountingMethod(SYSTEMS["hi-lo"]).count(2, unseen)
        Count(exact=6, fair=range(6, 8))
        """
        return replace(self, ace_side_count=False).betting_count(decks, unseen)

    def betting_count(self, decks: int, unseen: Counts) -> Count:
        """Return the count for bets, sitting out and leaving. Only a side count makes it differ from `count`."""
        running, left = running_count(self.system, decks, unseen), sum(unseen)
        by_eye = DeckEstimate.HALF if self.deck_estimate is DeckEstimate.EXACT else self.deck_estimate
        judged = self.deck_estimate.judge(left), left, by_eye.judge(left - _SLACK), by_eye.judge(left + _SLACK)
        aces = unseen[0] if self.ace_side_count else None
        counts = [int(self.convert(running, max(cards, 1), aces)) for cards in judged]
        return Count(counts[0], range(min(counts), max(counts) + 1))

    def convert(self, running: float, cards_left: int, aces_left: int | None = None) -> float:
        """Return the whole count that a running count makes, or an array of them for numpy arrays.

        Given the aces that are left, each one more than a thirteenth of the cards adds the system's `ace_weight`.

        >>> from engine.analysis.counting.systems import SYSTEMS
        >>> hi_opt_2 = CountingMethod(SYSTEMS["hi-opt-2"])
        >>> hi_opt_2.convert(5, 78), hi_opt_2.convert(5, 78, aces_left=8)  # 5 ÷ 1½, and (5 + 2 × 2) ÷ 1½
        (3, 6)
        """
        thirteenths = len(RANKS) * running  # which keep the sums exact
        if aces_left is not None:
            thirteenths = thirteenths + self.system.ace_weight * (len(RANKS) * aces_left - cards_left)
        if not self.system.balanced:
            return thirteenths // len(RANKS)
        return divided(thirteenths * len(SUITS), cards_left, self.rounding)
