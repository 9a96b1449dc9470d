"""The commands that a table takes."""

from dataclasses import dataclass

from engine.game.actions import Action
from engine.game.events import PlayerId
from engine.game.money import Cents
from engine.game.rules import Rules
from engine.game.wager import Wager


@dataclass(frozen=True, slots=True)
class Sit:
    player: PlayerId
    spots: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Leave:
    """Hands still in play stand, and are paid as usual."""

    player: PlayerId


@dataclass(frozen=True, slots=True)
class PlaceBets:
    """Lay a wager on each of the seat's spots, in order, and be ready. It names the round, so a repeat is harmless."""

    player: PlayerId
    round: int
    wagers: tuple[Wager, ...]


@dataclass(frozen=True, slots=True)
class Bet:
    """This is short for `PlaceBets` with the same main bet on each of the seat's first `spots` spots."""

    player: PlayerId
    round: int
    stake: Cents
    spots: int = 1

    @property
    def wagers(self) -> tuple[Wager, ...]:
        return (Wager(self.stake),) * self.spots


@dataclass(frozen=True, slots=True)
class SitOut:
    """Take back any bet, and let this round go ahead."""

    player: PlayerId
    round: int


@dataclass(frozen=True, slots=True)
class TakeBack:
    """Take back a bet, or the choice to sit out. The table waits for this player again."""

    player: PlayerId
    round: int


@dataclass(frozen=True, slots=True)
class Act:
    player: PlayerId
    prompt: int
    action: Action


@dataclass(frozen=True, slots=True)
class Timeout:
    """From the house only: stand, decline or sit out for everyone whom the table is waiting for."""

    excused: frozenset[PlayerId] = frozenset()  # who sat down too late for a full turn to bet, and so miss none


@dataclass(frozen=True, slots=True)
class Shuffle:
    """From the house only: open a new shoe, of which the table learns just the fingerprint."""

    rules: Rules
    fingerprint: str
    set_deal: bool = False
    sweep: bool = False  # the last round's cards from the felt


Command = Sit | Leave | PlaceBets | Bet | SitOut | TakeBack | Act | Timeout | Shuffle
