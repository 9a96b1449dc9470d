"""The bets that a player is making for the next round. The box, the felt and the Deal button all show this value."""

import re
from bisect import bisect_right
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal, NamedTuple

from engine.game.money import DOLLAR, Cents, parse_dollars
from engine.game.offers import check_wagers
from engine.game.refusal import Refused
from engine.game.rules import MAX_BET, Rules
from engine.game.side_bets import SideBet, side_bets_of
from engine.game.wager import Wager
from engine.house.play.amounts import stops
from engine.house.play.messages import BetChanged, Refusal

UNDO_STEPS = 50

Gesture = Literal["typing", "sliding"]  # each goes on for many changes, and is undone as one


class Circle(NamedTuple):
    """A place on the felt for one stake."""

    spot: int  # counted among the seat's own, from 0
    side: SideBet | None = None  # None is the main bet

    def __str__(self) -> str:
        return f"{self.spot}/{self.side or 'main'}"


@dataclass(frozen=True)
class Slip:
    """Holds the stake in each of a seat's circles, which circle is selected, and what can be undone.

    Each change returns a new slip. One that cannot be dealt yet is allowed, and `problem` says what it lacks.
    """

    rules: Rules
    funds: Cents
    wagers: tuple[Wager, ...]  # one for each of the seat's spots
    selected: Circle
    proposed: frozenset[Circle] = frozenset()  # whose amounts the house chose, so that a chip replaces them
    typed: str | None = None  # the selected amount as the player spelt it
    gesture: Gesture | None = None
    message: Refusal | BetChanged | None = None  # about the latest change, which the next one ends
    earlier: tuple["Slip", ...] = ()

    @classmethod
    def opening(cls, rules: Rules, funds: Cents, spots: int, last: tuple[Wager, ...]) -> "Slip":
        """Return the last bets again or, with none, the minimum on the middle spot."""
        middle = Circle(spots // 2)
        empty = cls(rules, funds, (Wager(),) * spots, middle)
        if not last:
            return replace(empty._with(middle, rules.min_bet * DOLLAR), proposed=frozenset({middle}))
        wagers = (*last, *empty.wagers)[:spots]
        played = [Circle(spot) for spot, wager in enumerate(wagers) if wager.main]
        return replace(empty, wagers=wagers, selected=middle if middle in played else played[0]).fitted(rules, funds)

    @property
    def total(self) -> Cents:
        return sum(wager.total for wager in self.wagers)

    @property
    def circles(self) -> list[Circle]:
        """Every main circle, each followed by its side circles if the spot is in play."""
        found = []
        for spot, wager in enumerate(self.wagers):
            found.append(Circle(spot))
            if wager.total or (self.selected.spot == spot and self.selected.side):
                found += [Circle(spot, side) for side in side_bets_of(self.rules)]
        return found

    def amount(self, circle: Circle) -> Cents:
        wager = self.wagers[circle.spot]
        return wager.sides.get(circle.side, 0) if circle.side else wager.main

    @property
    def text(self) -> str:
        """What the amount box holds."""
        return str(self.amount(self.selected) // DOLLAR or "") if self.typed is None else self.typed

    @cached_property
    def stops(self) -> tuple[Cents, ...]:
        """The amounts on the slider. It starts at nothing where the selected circle may be left empty."""
        least = DOLLAR if self.selected.side else self.rules.min_bet * DOLLAR
        amounts = stops(least, self._most)
        alone = self.total == self.wagers[self.selected.spot].total and not self.selected.side
        return amounts if alone else (0, *amounts)

    @property
    def stop(self) -> int:
        """The slider's position: the highest stop that the selected amount reaches."""
        return max(0, bisect_right(self.stops, self.amount(self.selected)) - 1)

    @cached_property
    def problem(self) -> str:
        """Why these bets cannot be dealt. It is empty if they can."""
        try:
            wagers = self._with(self.selected, _read(self.text)).wagers
            if not any(map(any, wagers)):
                raise Refused("Enter an amount of more than $0, or add a chip.")
            check_wagers(self.rules, wagers, self.funds)
        except Refused as refusal:
            return str(refusal)
        return ""

    def select(self, circle: Circle) -> "Slip":
        return (
            replace(self, selected=circle, typed=None, gesture=None, message=None) if circle in self.circles else self
        )

    def named(self, name: str) -> Circle:
        """Return the circle that is written this way, or raise `Refused`."""
        for circle in self.circles:
            if str(circle) == name:
                return circle
        raise Refused("That circle is no longer on the table, so what you typed was not used.")

    def add(self, chip: Cents) -> "Slip":
        """Add a chip to the selected circle, as far as the limits allow. Typing that was refused is dropped first."""
        slip = self.undo() if self.gesture == "typing" and self.message else self
        wanted = chip if slip.selected in slip.proposed else slip.amount(slip.selected) + chip
        if wanted <= slip._most:
            return slip._set(wanted)
        return replace(slip._set(max(slip._most, 0)), message=Refusal(slip._set(wanted).problem))

    def slide(self, stop: int) -> "Slip":
        return self._set(self.stops[max(0, min(stop, len(self.stops) - 1))], "sliding")

    def type(self, text: str, circle: Circle | None = None) -> "Slip":
        """Put what the text says in a circle, by default the selected one. An amount that is too large is refused."""
        if circle and circle != self.selected:
            return self.select(circle).type(text)
        try:
            amount = _read(text)
        except Refused:
            amount = 0
        goes_on = text.startswith(self.text) or self.text.startswith(text)
        start = self if goes_on else replace(self, gesture=None)
        slip = replace(start._set(amount if amount <= MAX_BET * DOLLAR else 0, "typing"), typed=text)
        return replace(slip, message=Refusal(slip.problem)) if amount > self._most else slip

    def clear(self) -> "Slip":
        return replace(self._changed((Wager(),) * len(self.wagers)), selected=Circle(self.selected.spot))

    def double(self) -> "Slip":
        """Double every bet, or raise `Refused` if that would pass a limit."""
        doubled = self._changed(tuple(Wager(*(2 * stake for stake in wager)) for wager in self.wagers))
        if doubled.problem:
            raise Refused(f"The bets cannot be doubled. {doubled.problem}")
        return doubled

    def undo(self) -> "Slip":
        if not self.earlier:
            return self
        return replace(self.earlier[-1], rules=self.rules, funds=self.funds, earlier=self.earlier[:-1])

    def fitted(self, rules: Rules, funds: Cents) -> "Slip":
        """Return these bets under other rules or with another balance. If any had to change, its message says so.

        Nothing that was done under other rules can be undone.
        """
        earlier = self.earlier if rules == self.rules else ()
        slip = replace(self, rules=rules, funds=funds, message=None, earlier=earlier)
        least, left = rules.min_bet * DOLLAR, funds - funds % DOLLAR
        if not slip.problem or left < least or not self.total:
            return slip if slip.selected in slip.circles else slip.select(Circle(slip.selected.spot))
        fitted = replace(slip, wagers=(Wager(),) * len(slip.wagers), selected=Circle(slip.selected.spot), typed=None)
        for circle in sorted(fitted._all_circles, key=lambda circle: circle.side is not None):
            amount = min(self.amount(circle), left)
            if circle.side:
                amount = min(amount, fitted.wagers[circle.spot].main)
            elif amount:
                amount = max(least, min(amount, rules.max_bet * DOLLAR)) if left >= least else 0
            fitted, left = fitted._with(circle, amount), left - amount
        played = [Circle(spot) for spot, wager in enumerate(fitted.wagers) if wager.main]
        if played and fitted.selected not in played:  # so that a chip does not open another spot unasked
            fitted = fitted.select(played[0])
        changed = {circle for circle in fitted._all_circles if fitted.amount(circle) != self.amount(circle)}
        message = BetChanged(slip.problem, fitted.total)
        return replace(fitted, proposed=self.proposed | changed, gesture=None, message=message, earlier=())

    @property
    def _all_circles(self) -> list[Circle]:
        return [Circle(spot, side) for spot in range(len(self.wagers)) for side in (None, *side_bets_of(self.rules))]

    @property
    def _most(self) -> Cents:
        """The largest amount that the limits and the balance allow in the selected circle."""
        spare = self.funds - self.funds % DOLLAR - self.total + self.amount(self.selected)
        return min(spare, self.wagers[self.selected.spot].main if self.selected.side else self.rules.max_bet * DOLLAR)

    def _with(self, circle: Circle, amount: Cents) -> "Slip":
        wager = self.wagers[circle.spot]
        wager = wager.with_side(circle.side, amount) if circle.side else wager._replace(main=amount)
        return replace(self, wagers=(*self.wagers[: circle.spot], wager, *self.wagers[circle.spot + 1 :]))

    def _set(self, amount: Cents, gesture: Gesture | None = None) -> "Slip":
        changed = self._changed(self._with(self.selected, amount).wagers, gesture)
        return replace(changed, proposed=self.proposed - {self.selected})

    def _changed(self, wagers: tuple[Wager, ...], gesture: Gesture | None = None) -> "Slip":
        earlier = self.earlier
        if gesture != self.gesture if gesture else wagers != self.wagers:
            earlier = (*earlier, replace(self, typed=None, gesture=None, message=None, earlier=()))[-UNDO_STEPS:]
        return replace(
            self, wagers=wagers, proposed=frozenset(), typed=None, gesture=gesture, message=None, earlier=earlier
        )


def _read(text: str) -> Cents:
    """Read a typed stake. Nothing, or a zero, leaves the circle empty."""
    return 0 if re.fullmatch(r"[\s$]*(0+(\.0*)?)?\s*", text) else parse_dollars(text)
