"""The working state of one decision: the table as it will be, the steps so far, and the shoe."""

from collections.abc import Mapping

from engine.game.cards import Card, counts
from engine.game.events import CardDealt, Event, HoleDealt, PlayerId, Refilled, transfer
from engine.game.money import Cents
from engine.game.shoe import Shoe
from engine.game.table import Step, Table, evolve


class Dealing:
    def __init__(self, table: Table, shoe: Shoe, funds: Mapping[PlayerId, Cents]) -> None:
        self.table = table
        self.shoe = shoe
        self.funds = dict(funds)
        self.steps: list[Step] = []

    def record(self, event: Event) -> None:
        self.table = evolve(self.table, event)
        self.steps.append(Step(event, self.table))
        if moved := transfer(event):
            self.funds[moved[0]] += moved[1]

    def deal(self, spot: int | None, hand: int = 0) -> None:
        """Deal one card face up to a spot, or to the dealer if `spot` is None."""
        self.record(CardDealt(self._next_card(), spot, hand))

    def deal_hole(self) -> None:
        self._next_card()
        self.record(HoleDealt(self.table.dealt))

    def hole_card(self) -> Card:
        assert self.table.hole is not None
        return self.shoe.card(self.table.hole, self.table.discards)

    def _next_card(self) -> Card:
        position, discards = self.table.dealt, self.table.discards
        cards, index = self.shoe.batch(position, discards)
        if index == 0 and position > 0:
            self.record(Refilled(counts(cards), fresh_pack=position >= len(self.shoe.order) + discards))
        return cards[index]
