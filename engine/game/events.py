"""What happened at a table. Every event is public: a card appears in one only when it is turned face up.

Field names are part of the stored format. Add a field with a default; never rename one.
"""

from dataclasses import dataclass
from enum import StrEnum

from engine.game.actions import Action
from engine.game.bonuses import Bonus
from engine.game.cards import Card, Counts
from engine.game.money import Cents
from engine.game.rules import Rules
from engine.game.side_bets import Line, SideBet
from engine.game.wager import SideStakes, Wager, from_stored

PlayerId = int  # public; a bot's is negative


class Outcome(StrEnum):
    BLACKJACK = "blackjack"
    WIN = "win"
    EVEN_MONEY = "even-money"
    PUSH = "push"
    LOSE = "lose"
    BUST = "bust"
    SURRENDER = "surrender"
    CHARLIE = "charlie"
    RETURNED = "returned"  # a split's extra stake, which a dealer's blackjack leaves under "original bets only"


@dataclass(frozen=True, slots=True)
class Seat:
    player: PlayerId
    spots: tuple[int, ...]  # those that the player may bet on
    stakes: tuple[Cents, ...] = ()  # the main bets for the coming round, as in `BetPlaced`
    ready: bool = False
    last_stakes: tuple[Cents, ...] = ()  # the latest bet, to be offered again
    misses: int = 0  # timeouts in a row
    sides: tuple[SideStakes, ...] = ()
    last_sides: tuple[SideStakes, ...] = ()

    @property
    def wagers(self) -> tuple[Wager, ...]:
        """Return what lies on each of `spots` for the coming round, up to the last spot that has a bet."""
        return from_stored(self.stakes, self.sides)

    @property
    def last_wagers(self) -> tuple[Wager, ...]:
        return from_stored(self.last_stakes, self.last_sides)

    @property
    def staked(self) -> Cents:
        """Return all that is placed for the coming round, side bets included."""
        return sum(wager.total for wager in self.wagers)


@dataclass(frozen=True, slots=True)
class ShoeOpened:
    """Restates all that outlasts a shoe, so that a table can be rebuilt from here."""

    rules: Rules
    fingerprint: str
    shuffle: int  # the version of the shuffle
    set_deal: bool
    seats: tuple[Seat, ...]
    round: int
    swept: bool = False  # the last round's cards were cleared from the felt


@dataclass(frozen=True, slots=True)
class ShoeRetired:
    secret: str


@dataclass(frozen=True, slots=True)
class Refilled:
    """The cards ran out within a round, and these were shuffled in."""

    cards: Counts
    fresh_pack: bool


@dataclass(frozen=True, slots=True)
class Seated:
    player: PlayerId
    spots: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Left:
    player: PlayerId


@dataclass(frozen=True, slots=True)
class BetPlaced:
    """The stakes lie on the seat's spots in order, from its first. A spot with a stake of 0 is not played."""

    player: PlayerId
    stakes: tuple[Cents, ...]
    sides: tuple[SideStakes, ...] = ()

    @property
    def wagers(self) -> tuple[Wager, ...]:
        return from_stored(self.stakes, self.sides)


@dataclass(frozen=True, slots=True)
class BetReturned:
    player: PlayerId
    returned: Cents


@dataclass(frozen=True, slots=True)
class SatOut:
    player: PlayerId
    timed_out: bool = False


@dataclass(frozen=True, slots=True)
class SatIn:
    """A player who was sitting out is waited for again."""

    player: PlayerId


@dataclass(frozen=True, slots=True)
class RoundStarted:
    round: int


@dataclass(frozen=True, slots=True)
class CardDealt:
    card: Card
    spot: int | None = None  # None is the dealer
    hand: int = 0


@dataclass(frozen=True, slots=True)
class HoleDealt:
    position: int  # in the shoe


@dataclass(frozen=True, slots=True)
class SideBetSettled:
    player: PlayerId
    spot: int
    bet: SideBet
    line: Line | None  # None if it lost
    returned: Cents  # the stake and the winnings


@dataclass(frozen=True, slots=True)
class Peeked:
    """The dealer looked, and has no blackjack."""


@dataclass(frozen=True, slots=True)
class HoleShown:
    card: Card


@dataclass(frozen=True, slots=True)
class Asked:
    spot: int
    hand: int = 0
    insurance: bool = False


@dataclass(frozen=True, slots=True)
class Acted:
    player: PlayerId
    spot: int
    action: Action
    offered: tuple[Action, ...]
    hand: int = 0
    cost: Cents = 0
    timed_out: bool = False  # taken for a player who was too slow, or had left
    token: Cents = 0  # what the house put up for a free double or split
    stays_open: bool = False  # a double that leaves the hand a choice, unless its card makes 21 or more


@dataclass(frozen=True, slots=True)
class InsuranceSettled:
    player: PlayerId
    spot: int
    returned: Cents


@dataclass(frozen=True, slots=True)
class Settled:
    player: PlayerId
    spot: int
    outcome: Outcome
    returned: Cents  # the stake and the winnings
    hand: int = 0
    bonus: Bonus | None = None


@dataclass(frozen=True, slots=True)
class RoundEnded:
    pass


Event = (
    ShoeOpened | ShoeRetired | Refilled | Seated | Left | BetPlaced | BetReturned | SatOut | SatIn | RoundStarted
    | CardDealt | HoleDealt | SideBetSettled | Peeked | HoleShown | Asked | Acted | InsuranceSettled | Settled
    | RoundEnded
)  # fmt: skip


def transfer(event: Event) -> tuple[PlayerId, Cents] | None:
    """Return whose balance this event changes, and by how much."""
    match event:
        case BetPlaced():
            return event.player, -sum(wager.total for wager in event.wagers)
        case Acted() if event.cost:
            return event.player, -event.cost
        case BetReturned() | SideBetSettled() | InsuranceSettled() | Settled() if event.returned:
            return event.player, event.returned
    return None
