"""A decision as the player sees it, the coach's advice on it, and the grade for a choice. This needs no numba."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from engine.analysis.strategy.chart import Chart
from engine.game.actions import Action, Decision
from engine.game.cards import PACK, Counts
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

    @classmethod
    def at(cls, table: Table, spot: int, hand: int, offered: frozenset[Action]) -> "Position":
        refilled = table.dealt > table.rules.decks * len(PACK)
        return cls(table.rules, table.decision(spot, hand), offered, table.unseen, table.spot(spot).bet, refilled)

    @classmethod
    def before(cls, table: Table, acted: Acted) -> "Position":
        """Return the position in which an action was taken, given the table as it stood just before."""
        return cls.at(table, acted.spot, acted.hand, frozenset(acted.offered))

    @property
    def insurance(self) -> bool:
        return Action.DECLINE in self.offered

    def by_chart(self, chart: Chart) -> Action:
        return Action.DECLINE if self.insurance else chart.play(self.decision, self.offered)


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

    @property
    def perfect(self) -> Action:
        return next(iter(self.values))

    def recommended(self, standard: Standard) -> Action:
        return self.basic if standard == "basic" else self.perfect

    def worth(self, action: Action) -> Cents:
        return round(self.values[action] * self.position.bet)

    def grade(self, action: Action, standard: Standard) -> Grade:
        """Grade an action. It is a mistake only if, for this shoe, it is worth less than the standard's."""
        target = self.recommended(standard)
        loss = self.values[target] - self.values[action]
        return Grade(action, target, round(loss * self.position.bet)) if loss > _TIE else Grade(action, None, 0)
