"""What the simulator is asked to play: a table, a count and a way to bet. This module needs no numba."""

from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from engine.analysis.counting.deviations import Deviation
from engine.analysis.counting.systems import Rounding, System, signed
from engine.game.money import DOLLAR, Cents, dollars
from engine.game.offers import check_bet
from engine.game.refusal import Refused
from engine.game.rules import Rules
from engine.game.table import SPOTS

MAX_COUNT = 40  # a count beyond this, either way, is treated as this
COUNTS = range(-MAX_COUNT, MAX_COUNT + 1)
MAX_STEPS = 8


class Step(NamedTuple):
    """From this count up, bet this much."""

    at: int
    bet: Cents


@dataclass(frozen=True, kw_only=True)
class Plan:
    """One spot, the last to play. The others follow the chart and never insure. Nonsense raises `Refused`."""

    rules: Rules
    bet: Cents  # below the ramp's first step
    others: int = 0
    system: System | None = None
    rounding: Rounding = Rounding.FLOOR
    ramp: tuple[Step, ...] = ()
    sit_out_below: int | None = None
    deviations: tuple[Deviation, ...] = ()

    def __post_init__(self) -> None:
        if self.others not in range(SPOTS):
            raise Refused(f"A table has room for 0 to {SPOTS - 1} other players.")
        if self.system is None and (self.ramp or self.deviations or self.sit_out_below is not None):
            raise Refused("A ramp, deviations and sitting out all need a counting system.")
        self._check_ramp()
        self._check_sitting_out()

    def bet_at(self, count: int) -> Cents:
        """Zero means sitting out."""
        if self.sit_out_below is not None and count < self.sit_out_below:
            return 0
        return next((step.bet for step in reversed(self.ramp) if count >= step.at), self.bet)

    @property
    def top_bet(self) -> Cents:
        return self.bet_at(MAX_COUNT)

    def _check_ramp(self) -> None:
        if len(self.ramp) > MAX_STEPS:
            raise Refused(f"A ramp has at most {MAX_STEPS} steps.")
        for bet in (self.bet, *(step.bet for step in self.ramp)):
            try:
                check_bet(self.rules, bet, spots=1, funds=bet)
            except Refused as refusal:
                raise Refused(f"This table does not take a bet of {dollars(bet)}. {refusal}") from None
        for step in self.ramp:
            _check_count(step.at)
        for low, high in pairwise((Step(-MAX_COUNT - 1, self.bet), *self.ramp)):
            if high.at <= low.at:
                raise Refused(f"The ramp’s counts must rise, but {signed(high.at)} follows {signed(low.at)}.")
            if high.bet < low.bet:
                fall = f"from {dollars(low.bet)} to {dollars(high.bet)} at {signed(high.at)}"
                raise Refused(f"The ramp falls {fall}. A higher count is better for you, so it never calls for less.")

    def _check_sitting_out(self) -> None:
        if self.sit_out_below is not None:
            _check_count(self.sit_out_below)
            if not self.others:
                raise Refused("No cards are dealt while the only player sits out. Add another player, or play on.")


def flat(rules: Rules) -> Plan:
    return Plan(rules=rules, bet=rules.min_bet * DOLLAR)


def usual_counts(system: System, decks: int) -> tuple[int, ...]:
    """Five steps for a ramp: where this system stands when Hi-Lo's true count is +1 to +5.

    >>> from engine.analysis.counting.systems import SYSTEMS
    >>> usual_counts(SYSTEMS["zen"], 6), usual_counts(SYSTEMS["ko"], 6)
    ((2, 4, 5, 7, 9), (-5, -2, 1, 4, 7))
    """
    if system.balanced:
        return tuple(round(count * system.size) for count in range(1, 6))
    decks_left = (decks + 1) // 2
    return tuple(system.imbalance + (count - system.imbalance) * decks_left for count in range(1, 6))


def _check_count(count: int) -> None:
    if count not in COUNTS:
        raise Refused(f"A count must be a whole number from {signed(-MAX_COUNT)} to {signed(MAX_COUNT)}.")
