"""A counter's plan: a table, a count, the plays that it changes, and a way to bet. This module needs no numba."""

from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from engine.analysis.counting.deviations import Deviation
from engine.analysis.counting.method import CountingMethod, DeckEstimate
from engine.analysis.counting.systems import Rounding, System, check_countable, signed
from engine.game.cards import Counts
from engine.game.money import DOLLAR, Cents, dollars
from engine.game.offers import check_bet
from engine.game.refusal import Refused
from engine.game.rules import Rules
from engine.game.table import SPOTS

MAX_COUNT = 40  # a count beyond this, either way, is treated as this
COUNTS = range(-MAX_COUNT, MAX_COUNT + 1)
MAX_STEPS = 8
OWN_SPOTS = range(1, 4)
PACES = range(10, 1001)


class RampStep(NamedTuple):
    """From this count up, bet this much on each of so many spots."""

    at: int
    bet: Cents
    spots: int = 1


@dataclass(frozen=True, kw_only=True)
class Plan:
    """The counter plays last. The others follow the chart and never insure. Nonsense raises `Refused`.

    Plans are stored as JSON, so a new field needs a default that keeps the old meaning.
    """

    rules: Rules
    bet: Cents  # below the ramp's first step
    spots: int = 1  # likewise
    others: int = 0
    system: System | None = None  # None is flat betting, with no count
    rounding: Rounding = Rounding.FLOOR
    deck_estimate: DeckEstimate = DeckEstimate.EXACT
    ace_side_count: bool = False  # which moves the count for bets, sitting out and leaving, but not for plays
    ramp: tuple[RampStep, ...] = ()
    sit_out_below: int | None = None
    leave_below: int | None = None  # for a fresh shoe, before a round
    deviations: tuple[Deviation, ...] = ()
    bankroll: Cents = 10_000 * DOLLAR  # for the risk of ruin; it never limits a bet
    pace: int = 100  # rounds an hour

    def __post_init__(self) -> None:
        if self.others not in range(SPOTS):
            raise Refused(f"A table has room for 0 to {SPOTS - 1} other players.")
        if self.pace not in PACES:
            raise Refused(f"A table deals from {PACES[0]} to {PACES[-1]:,} rounds an hour.")
        if self.system:
            check_countable(self.rules)
        if self.ace_side_count and not (self.system and self.system.ace_weight):
            raise Refused("A side count of aces needs a system that counts tens and gives aces no value.")
        thresholds = [count for count in (self.sit_out_below, self.leave_below) if count is not None]
        if self.system is None and (self.ramp or self.deviations or thresholds):
            raise Refused("A ramp, deviations, sitting out and leaving all need a counting system.")
        for count in (*thresholds, *(step.at for step in self.ramp), *(each.index for each in self.deviations)):
            check_count(count)
        self._check_steps()
        self._check_rise()
        self._check_breaks()

    @property
    def steps(self) -> tuple[RampStep, ...]:
        """Return the ramp, led by the starting bet as a step below every count."""
        return (RampStep(-MAX_COUNT - 1, self.bet, self.spots), *self.ramp)

    @property
    def method(self) -> CountingMethod | None:
        """Return the plan's way of counting, or None if it bets flat."""
        if self.system is None:
            return None
        return CountingMethod(self.system, self.rounding, self.deviations, self.ace_side_count, self.deck_estimate)

    def count_at(self, unseen: Counts) -> int:
        """Return the count that this plan bets by, when these cards are unseen. With no system it is 0."""
        count = self.method.betting_count(self.rules.decks, unseen).exact if self.method else 0
        return max(-MAX_COUNT, min(count, MAX_COUNT))

    def bet_at(self, count: int) -> Cents:
        """Return the bet on each spot at a count, or 0 where the plan sits out or leaves."""
        return self._step_at(count).bet

    def spots_at(self, count: int) -> int:
        """Return the number of spots played at a count, or 0 where the plan sits out or leaves."""
        return self._step_at(count).spots

    def leaves_at(self, count: int) -> bool:
        return self.leave_below is not None and count < self.leave_below

    @property
    def least_bet(self) -> Cents:
        """Return the least that the plan bets in a round that it plays, over all of its spots."""
        return min(filter(None, (self.bet_at(count) * self.spots_at(count) for count in COUNTS)))

    @property
    def top_bet(self) -> Cents:
        """Return the most that the plan bets in one round, over all of its spots."""
        return self.bet_at(MAX_COUNT) * self.spots_at(MAX_COUNT)

    def _step_at(self, count: int) -> RampStep:
        if self.leaves_at(count) or (self.sit_out_below is not None and count < self.sit_out_below):
            return RampStep(count, 0, 0)
        return next((step for step in reversed(self.ramp) if count >= step.at), self.steps[0])

    def _check_steps(self) -> None:
        if len(self.ramp) > MAX_STEPS:
            raise Refused(f"A ramp has at most {MAX_STEPS} steps.")
        for step in self.steps:
            try:
                check_bet(self.rules, step.bet, spots=1, funds=step.bet)
            except Refused as refusal:
                raise Refused(f"This table does not take a bet of {dollars(step.bet)}. {refusal}") from None
            if step.spots not in OWN_SPOTS:
                raise Refused(f"You can play from {OWN_SPOTS[0]} to {OWN_SPOTS[-1]} spots.")
            if step.spots + self.others > SPOTS:
                raise Refused(f"A table has {SPOTS} spots: too few for {self.others} others and {step.spots} of yours.")

    def _check_rise(self) -> None:
        for low, high in pairwise(self.steps):
            if high.at <= low.at:
                raise Refused(f"The ramp’s counts must rise, but {signed(high.at)} follows {signed(low.at)}.")
            if high.bet * high.spots < low.bet * low.spots:
                fall = f"from {stake_words(low)} to {stake_words(high)} at {signed(high.at)}"
                raise Refused(f"The ramp falls {fall}. A higher count is better for you, so it never calls for less.")

    def _check_breaks(self) -> None:
        if self.sit_out_below is not None and not self.others:
            raise Refused("No cards are dealt while the only player sits out. Add another player, or play on.")
        fresh = self.count_at(self.rules.full_shoe)
        if self.leaves_at(fresh):
            raise Refused(
                f"A fresh shoe counts {signed(fresh)}, so you would leave it at once. Leave at a lower count."
            )


def check_count(count: int) -> None:
    """Raise `Refused` unless a plan may name this count."""
    if count not in COUNTS:
        raise Refused(f"A count must be a whole number from {signed(-MAX_COUNT)} to {signed(MAX_COUNT)}.")


def stake_words(step: RampStep) -> str:
    """Return a step's bet in words, with its number of spots if it has several.

    >>> stake_words(RampStep(2, 40_00)), stake_words(RampStep(3, 50_00, spots=2))
    ('$40', '2 × $50')
    """
    return f"{step.spots} × {dollars(step.bet)}" if step.spots > 1 else dollars(step.bet)


def flat(rules: Rules) -> Plan:
    """Return the plan that bets the minimum on one spot and follows the chart."""
    return Plan(rules=rules, bet=rules.min_bet * DOLLAR)


def usual_counts(system: System, decks: int, steps: int = 5) -> tuple[int, ...]:
    """Return rising counts for a ramp's steps: where this system stands when Hi-Lo's true count is +1, +2 and so on.

    >>> from engine.analysis.counting.systems import SYSTEMS
    >>> usual_counts(SYSTEMS["zen"], 6), usual_counts(SYSTEMS["ko"], 6)
    ((2, 4, 5, 7, 9), (-5, -2, 1, 4, 7))
    """
    counts: list[int] = []
    for hi_lo in range(1, steps + 1):
        count = hi_lo * system.size
        if not system.balanced:
            count = system.imbalance + (round(count) - system.imbalance) * ((decks + 1) // 2)
        highest = MAX_COUNT - (steps - hi_lo)  # which leaves room for the steps that follow
        counts.append(min(highest, max(round(count), counts[-1] + 1 if counts else -MAX_COUNT)))
    return tuple(counts)
