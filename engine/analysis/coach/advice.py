"""A decision as the player sees it, the coach's advice on it, and the grade for a choice. This needs no numba."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from engine.analysis.counting.deviations import Deviation, counter_insures, counter_plays
from engine.analysis.counting.method import CountingMethod
from engine.analysis.strategy.chart import Chart
from engine.analysis.strategy.thumbs import Thumb
from engine.game.actions import Action, Decision
from engine.game.bonuses import trio_cards
from engine.game.cards import Card, Counts
from engine.game.events import Acted
from engine.game.money import Cents
from engine.game.rules import Rules
from engine.game.table import Table

Standard = Literal["basic", "perfect"]

_TIE = 1e-12  # per unit bet; below this, two values differ only by rounding


@dataclass(frozen=True, slots=True)
class Position:
    """A decision and the public facts around it. The hole card is among the unseen."""

    rules: Rules
    decision: Decision
    offered: frozenset[Action]
    unseen: Counts
    bet: Cents
    refilled: bool = False  # the shoe ran out in this round, so the unseen cards are no longer one shuffled heap
    method: CountingMethod | None = None  # how the player is counting, if they are
    suited: tuple[Card, ...] = ()  # the unseen sixes, sevens and eights, if the decision has suits

    @classmethod
    def at(
        cls, table: Table, spot: int, hand: int, offered: frozenset[Action], method: CountingMethod | None = None
    ) -> "Position":
        rules, decision, bet = table.rules, table.decision(spot, hand), table.spot(spot).bet
        refilled, suited = table.dealt > rules.shoe_size, trio_cards(table.unseen_cards) if decision.suits else ()
        return cls(rules, decision, offered, table.unseen, bet, refilled, method if rules.countable else None, suited)

    @classmethod
    def before(cls, table: Table, acted: Acted, method: CountingMethod | None = None) -> "Position":
        """Return the position in which an action was taken, given the table as it stood just before."""
        return cls.at(table, acted.spot, acted.hand, frozenset(acted.offered), method)

    @property
    def insurance(self) -> bool:
        return Action.DECLINE in self.offered

    @property
    def planned(self) -> bool:
        """Whether the player follows a plan that counts, which then takes the place of either standard."""
        return self.method is not None and self.method.plan_indices is not None

    def by_chart(self, chart: Chart) -> Action:
        return Action.DECLINE if self.insurance else chart.play(self.decision, self.offered)

    def at_count(self, count: int, chart: Chart, deviations: Collection[Deviation]) -> Action:
        """Return what a counter with these deviations does at a count."""
        if not self.insurance:
            return counter_plays(self.decision, self.offered, count, chart, deviations)
        return min(self.offered - {Action.DECLINE}) if counter_insures(count, deviations) else Action.DECLINE


class CountAdvice(NamedTuple):
    """What a player's own count says of a position."""

    at: int | None  # the exact count, or None if the player has hidden it
    play: Action
    right: frozenset[Action]  # the plays at every count that the player may fairly have arrived at


@dataclass(frozen=True, slots=True)
class Grade:
    action: Action
    better: Action | None  # None if the action was right
    cost: Cents


@dataclass(frozen=True, slots=True)
class Advice:
    position: Position
    values: Mapping[Action, float]  # of each action on offer, per unit bet, for this shoe; best first
    basic: Action  # what the chart says
    approximate: bool  # the shoe could run out before the hand ends
    counted: CountAdvice | None = None  # None unless the player counts
    total_hidden: bool = False  # by the player, so nothing may give it away
    thumb: Thumb | None = None  # the rule of thumb that says what the chart does here

    @property
    def perfect(self) -> Action:
        return next(iter(self.values))

    def hiding(self, *, total: bool, count: bool) -> "Advice":
        """Return this advice for a player who has hidden the hand's total, or the count, to keep it for themselves."""
        counted = self.counted._replace(at=None) if self.counted and count else self.counted
        return replace(self, counted=counted, total_hidden=total)

    def recommended(self, standard: Standard) -> Action:
        """Return the one action to advise. For a player who counts, their count overrules the chart."""
        return self.counted.play if self.counted and standard == "basic" else self._required(standard)

    def _required(self, standard: Standard) -> Action:
        if self.counted and self.position.planned:
            return self.counted.play
        return self.basic if standard == "basic" else self.perfect

    def worth(self, action: Action) -> Cents:
        return round(self.values[action] * self.position.bet)

    def loses_to(self, action: Action, other: Action) -> bool:
        """Return whether an action is worth less than another, for this shoe."""
        return self.values[other] - self.values[action] > _TIE

    def right_by_count(self, action: Action) -> bool:
        return self.counted is not None and action in self.counted.right

    def is_notable(self, grade: Grade) -> bool:
        """Return whether a choice calls for a remark: it was a mistake, or it departs from the chart or the plan."""
        off_plan = self.position.planned and not self.right_by_count(grade.action)
        return grade.better is not None or grade.action is not self.basic or off_plan

    def broken_thumb(self, grade: Grade) -> Thumb | None:
        """Return the rule of thumb that a mistake broke, unless it would tell a hidden total or overrule a plan."""
        cited = self.thumb and self.thumb.action is grade.better and not (self.total_hidden or self.position.planned)
        return self.thumb if cited else None

    def grade(self, action: Action, standard: Standard) -> Grade:
        """Grade an action. It is a mistake only if, for this shoe, it is worth less than the standard's or plan's.

        One that is right by the player's own count is never a mistake.
        """
        required, recommended = self._required(standard), self.recommended(standard)
        if self.right_by_count(action) or not self.loses_to(action, required):
            return Grade(action, None, 0)
        target = recommended if self.loses_to(action, recommended) else required
        return Grade(action, target, round((self.values[target] - self.values[action]) * self.position.bet))
