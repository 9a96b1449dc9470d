"""A player's own betting circles. They hold the bets being made, then the bets in play."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from engine.game.hand import Spot
from engine.game.money import Cents, dollars
from engine.game.side_bets import SIDE_BET_NAMES, SideBet, side_bets_of
from engine.game.wager import Wager
from engine.house.play.slip import Circle, Slip
from engine.house.play.visit import Visit
from ui.felt.chips import Stack, bets_on
from ui.kit.node import Node

_TEST_IDS = {None: "circle", SideBet.PAIRS: "side-pairs", SideBet.PLUS_THREE: "side-21-3", SideBet.MATCH: "side-match"}
_LEFT_TO_RIGHT = (SideBet.PAIRS, None, SideBet.PLUS_THREE, SideBet.MATCH)
_PRINTED = {SideBet.PAIRS: "Pairs", SideBet.PLUS_THREE: "21+3", SideBet.MATCH: "Match"}


class Ring(NamedTuple):
    """One circle, as it is to be drawn."""

    circle: Circle
    amount: Cents
    open: bool = False  # to a press, which selects it
    selected: bool = False
    key: str | None = None
    net: Cents = 0  # that it has just won or lost
    stacks: tuple[Cents, ...] = ()  # that the amount lies in, if it is more than one bet
    tokens: int = 0  # free bets


class Circles(NamedTuple):
    """The circles of one spot, and the visit whose slip a press on them changes."""

    rings: tuple[Ring, ...]
    visit: Visit
    sides: int  # side circles to leave room for, so that nothing moves when they appear
    tight: bool  # three spots may have side circles, which a phone has no room for in one row


def own_circles(visit: Visit) -> dict[int, Circles]:
    """Return the circles of each of a player's spots, by the spot's number at the table."""
    if not (seat := visit.seat):
        return {}
    played = {spot.number: spot for spot in visit.table.spots_of(seat.player)}
    rings: list[Ring] = []
    for index, number in enumerate(seat.spots):
        spot = played.get(number)
        if visit.offer.round is not None:
            rings += _being_made(visit.slip, index, spot.main_net if spot else 0)
        elif index < len(seat.wagers):
            rings += _placed(index, seat.wagers[index])
        else:
            rings += _in_play(index, spot if visit.table.in_round else None)
    split = any(len(spot.hands) > 1 for spot in played.values())  # whose cards need the room more
    sides = len(side_bets_of(visit.table.rules)) if visit.offer.round is not None and not split else 0
    tight = len(seat.spots) > 2 and (sides > 0 or any(ring.circle.side for ring in rings))
    return {
        number: Circles(tuple(ring for ring in rings if ring.circle.spot == index), visit, sides, tight)
        for index, number in enumerate(seat.spots)
    }


def _being_made(slip: Slip, index: int, net: Cents) -> list[Ring]:
    """Return one spot's circles on a slip. The arrow keys lead to those either side of the selected one."""
    across = sorted(slip.circles, key=lambda circle: (circle.spot, _LEFT_TO_RIGHT.index(circle.side)))
    at = across.index(slip.selected) if slip.selected in across else 0
    keys = {at - 1: "ARROWLEFT", at + 1: "ARROWRIGHT"}
    return [
        Ring(circle, slip.amount(circle), True, circle == slip.selected, keys.get(place), 0 if circle.side else net)
        for place, circle in enumerate(across)
        if circle.spot == index
    ]


def _placed(index: int, wager: Wager) -> list[Ring]:
    sides = [Ring(Circle(index, side), stake) for side, stake in wager.sides.items()]
    return [Ring(Circle(index), wager.main), *sides]


def _in_play(index: int, spot: Spot | None) -> list[Ring]:
    if not spot:
        return [Ring(Circle(index), 0)]
    bets = tuple(bet for hand in spot.hands for bet in bets_on(hand))
    rings = [Ring(Circle(index), sum(bets), stacks=bets, tokens=sum(hand.tokens for hand in spot.hands) // spot.bet)]
    for side in spot.sides:
        if side.returned is None:
            rings.append(Ring(Circle(index, side.bet), side.stake))
        else:
            rings.append(Ring(Circle(index, side.bet), side.returned, net=side.net))
    return rings


class CirclesView(Node):
    def __init__(self) -> None:
        super().__init__("rings")
        self._views: dict[SideBet | None, _RingView] = {}

    def draw(self, circles: Circles, *, moving: bool) -> None:
        wanted = {ring.circle.side: ring for ring in circles.rings}
        self.set(data_tight=circles.tight or None, data_sides=max(circles.sides, len(wanted) - 1) or None)
        for side in self._views.keys() - wanted.keys():
            self._views.pop(side).delete()
        for side, ring in wanted.items():
            if side not in self._views:
                before = sum(_LEFT_TO_RIGHT.index(other) < _LEFT_TO_RIGHT.index(side) for other in self._views)
                with self:
                    self._views[side] = _RingView(side).move(target_index=before)
            self._views[side].draw(ring, partial(circles.visit.attempt, partial(_select, circles.visit, ring)), moving)


def _select(visit: Visit, ring: Ring) -> None:
    visit.change_slip(lambda slip: slip.select(ring.circle))


class _RingView(Node):
    def __init__(self, side: SideBet | None) -> None:
        super().__init__("ring", tag="button", type="button", data_testid=_TEST_IDS[side], data_quick=True)
        self.set(data_side=side)
        self._press: Callable[[], object] | None = None
        self.on("click", lambda: self._press and self._press(), args=[])
        with self:
            if side:
                Node("ring-name", _PRINTED[side], tag="span")
            self._stack = Stack()
            self._payout = Stack("payout").set(aria_hidden="true")

    def draw(self, ring: Ring, press: Callable[[], object], moving: bool) -> None:
        side, self._press = ring.circle.side, press
        name = f"{SIDE_BET_NAMES[side] if side else 'Bet'} on spot {ring.circle.spot + 1}"
        self.set(
            data_shut=not ring.open or None,
            tabindex=None if ring.open else -1,
            aria_label=f"{name}: {dollars(ring.amount) if ring.amount else 'empty'}",
            aria_pressed=ring.selected,
            data_key=ring.key,
            data_subject=str(ring.circle),
            data_amount=ring.amount or None,
            data_paid="won" if ring.net > 0 else "lost" if ring.net < 0 else None,
        )
        self._stack.hold(*ring.stacks or (ring.amount,), tokens=ring.tokens)
        if moving or not ring.net:
            self._payout.hold(abs(ring.net), what="Payout")
