"""What a player lays on one spot before the deal."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple

from engine.game.money import Cents
from engine.game.side_bets import SideBet

SideStakes = tuple[Cents, ...]  # in the order of `SideBet`; any left off the end are 0


class Wager(NamedTuple):
    """A spot's main bet and its side bets. `Wager()` leaves the spot empty.

    >>> Wager(25_00).with_side(SideBet.PAIRS, 5_00).total
    3000
    """

    main: Cents = 0
    pairs: Cents = 0
    plus_three: Cents = 0
    match: Cents = 0

    @property
    def total(self) -> Cents:
        return sum(self)

    @property
    def sides(self) -> dict[SideBet, Cents]:
        """Return the side bets that are made, and the stake on each."""
        return {bet: stake for bet, stake in zip(SideBet, self[1:], strict=True) if stake}

    def with_side(self, bet: SideBet, stake: Cents) -> "Wager":
        """Return this wager with another stake on one side bet. A stake of 0 takes the bet off."""
        stakes = self.sides | {bet: stake}
        return Wager(self.main, *(stakes.get(each, 0) for each in SideBet))


def as_stored(wagers: Sequence[Wager]) -> tuple[tuple[Cents, ...], tuple[SideStakes, ...]]:
    """Return the main stakes and the side stakes as events hold them, with the empty ones at the end left off.

    >>> as_stored([Wager(), Wager(10_00), Wager()])
    ((0, 1000), ())
    """
    stakes, sides = [wager.main for wager in wagers], [wager[1:] for wager in wagers]
    while stakes and not stakes[-1]:
        stakes.pop()
    while sides and not any(sides[-1]):
        sides.pop()
    return tuple(stakes), tuple(sides)


def from_stored(stakes: Sequence[Cents], sides: Sequence[SideStakes]) -> tuple[Wager, ...]:
    """Return the wagers that `as_stored` took apart, up to the last spot that has one."""
    return tuple(Wager(stake, *side or ()) for stake, side in zip_longest(stakes, sides))
