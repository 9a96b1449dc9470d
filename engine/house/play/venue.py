"""What a player may do at each kind of table: private, shared, or only watched."""

from typing import NamedTuple, Protocol

from engine.analysis.counting.method import CountingMethod
from engine.game.money import Cents
from engine.game.refusal import Stale


class Conditions(NamedTuple):
    """Whether totals are shown, and how fast the cards come."""

    totals: bool = True  # hands are added up for the player
    dealer_pace: bool = False  # cards come at a dealer's pace, which no press hurries


class Venue(Protocol):
    """What a player may do at a table. It sets the controls on offer; `House.play` still checks every move."""

    def shut(self) -> str:
        """Return why the table takes no moves from this player now, or an empty string if it does."""

    def allows_coach(self) -> bool:
        """Return whether the coach may speak to this player."""

    def conditions(self) -> Conditions:
        """Return the conditions that this player plays under."""

    def method_at(self, seq: int) -> CountingMethod | None:
        """Return how this player was counting at the event with this seq, if they were."""

    def rebuy_on_offer(self) -> Cents:
        """Return what this player may take once they cannot cover the minimum bet."""

    def rebuy(self) -> None:
        """Take the rebuy, or raise `Refused`."""


class OnlookerVenue:
    """The `Venue` of someone who watches a table and cannot play at it."""

    def shut(self) -> str:
        return "You are only watching"

    def allows_coach(self) -> bool:
        return False

    def conditions(self) -> Conditions:
        return Conditions()

    def method_at(self, seq: int) -> CountingMethod | None:
        return None

    def rebuy_on_offer(self) -> Cents:
        return 0

    def rebuy(self) -> None:
        raise Stale("You are only watching.")
