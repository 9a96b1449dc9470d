"""Cards on the felt: a hand, and a spot with the hands that grew from one bet."""

from typing import NamedTuple

from engine.game.actions import Action
from engine.game.bonuses import Bonus, trio_bonus
from engine.game.cards import ACE, POINTS, Card
from engine.game.events import Outcome, PlayerId
from engine.game.money import Cents
from engine.game.payouts import FinalHand
from engine.game.rules import best_total, is_blackjack, is_soft
from engine.game.side_bets import Line, SideBet


class Hand(NamedTuple):
    """A player's hand or, with no stake, the dealer's face-up cards."""

    cards: tuple[Card, ...] = ()
    stake: Cents = 0
    from_split: bool = False
    closed_by: Action | None = None  # stand, double, surrender or even money
    outcome: Outcome | None = None
    returned: Cents = 0
    doubles: int = 0  # how many times it was doubled. Each took one card, so they are its last cards
    tokens: Cents = 0  # the house's free bets on it
    bonus: Bonus | None = None  # the one that it was paid

    @property
    def suits(self) -> str:
        return "".join(self.cards)[1::2]

    @property
    def points(self) -> tuple[int, ...]:
        return tuple(map(POINTS.__getitem__, self.cards))

    @property
    def total(self) -> int:
        cards = self.points
        return best_total(sum(cards), ACE in cards)

    @property
    def soft(self) -> bool:
        cards = self.points
        return is_soft(sum(cards), ACE in cards)

    @property
    def blackjack(self) -> bool:
        return is_blackjack(self.total, len(self.cards), self.from_split)

    @property
    def bust(self) -> bool:
        return self.total > 21


class PlacedSideBet(NamedTuple):
    """A side bet on a spot."""

    bet: SideBet
    stake: Cents
    line: Line | None = None  # the one that won
    returned: Cents | None = None  # None until it is settled

    @property
    def net(self) -> Cents:
        return (self.returned or 0) - self.stake


class Spot(NamedTuple):
    number: int
    player: PlayerId
    bet: Cents
    hands: tuple[Hand, ...]
    answered_insurance: bool = False
    insurance: Cents = 0
    insurance_returned: Cents | None = None  # None until it is settled
    sides: tuple[PlacedSideBet, ...] = ()

    def final_hand(self, index: int) -> FinalHand:
        """Return one of the hands as it would be paid now. The first carries all that was bet before the deal."""
        hand = self.hands[index]
        original, trio = self.bet if index == 0 else 0, trio_bonus(hand.points, hand.suits)
        return FinalHand(
            hand.total, len(hand.cards), hand.from_split, hand.stake, original, hand.tokens, hand.doubles > 0, trio
        )

    @property
    def staked(self) -> Cents:
        """Return what the hands and the insurance have cost. Side bets are kept apart."""
        return sum(hand.stake for hand in self.hands) + self.insurance

    @property
    def side_staked(self) -> Cents:
        return sum(side.stake for side in self.sides)

    @property
    def side_net(self) -> Cents:
        return sum(side.net for side in self.sides)

    @property
    def net(self) -> Cents:
        """Return the whole result once everything is settled, side bets included."""
        return self.main_net + self.side_net

    @property
    def main_net(self) -> Cents:
        """Return the result of the hands and the insurance, once they are settled."""
        return sum(hand.returned for hand in self.hands) + (self.insurance_returned or 0) - self.staked
