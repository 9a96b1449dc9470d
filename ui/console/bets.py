"""Making a bet: chips, a slider and a typed amount, all bound to the visit's one stake."""

import math
from contextlib import suppress
from functools import partial

from nicegui import binding, ui

from engine.game.money import DOLLAR, Cents, dollars, parse_dollars
from engine.game.refusal import Refused
from engine.game.rules import Rules
from engine.house.visit import Visit
from ui.felt.chips import rack
from ui.kit.buttons import Attempt, Press, button
from ui.kit.forms import Entry
from ui.kit.node import Node


class BetControls(Node):
    def __init__(self, visit: Visit, attempt: Attempt) -> None:
        super().__init__("betting")
        self._visit, self._attempt = visit, attempt
        self._rules: Rules | None = None
        self._drawing = True  # while the server, not the player, moves the slider and the amount
        self._cleared = False
        with self:
            self._rack = Node("rack", role="group", aria_label="Chips")
            with Node("amount"):
                self._slider = ui.slider(min=1, max=1, value=1, on_change=self._slid).classes("slider")
                self._slider.props('data-testid=bet-slider aria-label="Bet in dollars" thumb-size=26px track-size=6px')
                self._amount = Entry(
                    "Bet amount in dollars",
                    on_change=self._typed,
                    bare=True,
                    enter="deal",
                    data_testid="bet-amount",
                    inputmode="numeric",
                )
            with Node("bet-buttons") as self.buttons:
                button("Clear", lambda: attempt(self._clear), key="C")
                self._spots = button("", lambda: attempt(self._next_spots), key="X", data_testid="spots")
                self._deal = Press("Deal", self._bet, "primary", "Space", data_testid="deal")
        binding.bind_from(self._amount, "value", visit, "stake", self._written)
        self._drawing = False

    def draw(self, *, offered: bool) -> None:
        visit = self._visit
        self.set_visibility(offered)
        self._deal.offer(visit.table.round + 1 if offered else None)
        if not offered:
            return
        if visit.table.rules != self._rules:
            self._rules = visit.table.rules
            self._fill_rack(self._rules)
        self._drawing = True
        self._slider.min, self._slider.max = self._rules.min_bet, visit.most // DOLLAR
        self._slider.value = visit.stake // DOLLAR
        self._drawing = False
        self._spots.set_visibility(bool(visit.seat and len(visit.seat.spots) > 1))
        self._spots.set_text(f"{visit.spots} hand{'s' * (visit.spots > 1)}")
        verb = "Bet" if len(visit.table.seats) - visit.companions > 1 else "Deal"
        self._deal.set_text(
            f"{verb} {dollars(visit.stake * visit.spots)}" if self._is_stake(self._amount.value) else verb
        )

    def _fill_rack(self, rules: Rules) -> None:
        with self._rack.clear():
            for key, chip in enumerate(rack(rules), 1):
                button(
                    "",
                    partial(self._attempt, partial(self._add, chip * DOLLAR)),
                    "chip",
                    str(key),
                    data_colour=chip,
                    data_amount=f"{chip // 1000}K" if chip >= 1000 else chip,
                    aria_label=f"Add {dollars(chip * DOLLAR)}",
                )

    def _is_stake(self, typed: str, stake: Cents | None = None) -> bool:
        with suppress(Refused):
            return parse_dollars(typed) == (stake or self._visit.stake)
        return False

    def _written(self, stake: Cents) -> str:
        """Leave the player's own spelling alone while they type."""
        return self._amount.value if self._is_stake(self._amount.value, stake) else str(stake // DOLLAR)

    def _choose(self, stake: Cents, spots: int | None = None) -> None:
        self._cleared = False
        self._visit.draft(stake, spots or self._visit.spots)
        self._amount.set(self._written(self._visit.stake))

    def _add(self, chip: Cents) -> None:
        wanted = chip if self._cleared else self._visit.stake + chip
        self._choose(wanted)
        if wanted > self._visit.stake:
            self._visit.read_bet(str(wanted // DOLLAR))  # says which limit held it

    def _clear(self) -> None:
        """Back to the minimum, which the next chip replaces."""
        self._choose(0)
        self._cleared = True

    def _next_spots(self) -> None:
        visit = self._visit
        if visit.most_spots == 1:
            raise Refused("Not enough chips for another hand.")
        self._choose(visit.stake, visit.spots % visit.most_spots + 1)

    def _slid(self) -> None:
        value = self._slider.value
        if not self._drawing:
            usable = isinstance(value, int | float) and math.isfinite(value)
            self._attempt(partial(self._choose, round(value or 0) * DOLLAR if usable else self._visit.stake))

    def _typed(self, typed: str) -> None:
        """Half-typed text is left alone; Deal is what refuses it."""
        if not self._drawing and not self._is_stake(typed):
            with suppress(Refused):
                self._choose(self._visit.read_bet(typed))
        if not self._drawing:
            self._attempt(lambda: None)

    def _bet(self, round_: int) -> None:
        self._cleared = False
        self._attempt(partial(self._visit.bet, round_, self._amount.value))
