"""One place at the table: its hands or its waiting bet, and who sits there."""

from typing import NamedTuple

from engine.game.hand import Hand, Spot
from engine.game.money import Cents
from ui.felt.chips import Stack
from ui.felt.circles import Circles, CirclesView
from ui.felt.deck import Deck
from ui.felt.hand import HandView
from ui.kit.island import Island
from ui.kit.node import Node
from ui.words import results


class Place(NamedTuple):
    number: int
    spot: Spot | None = None  # None shows the betting circle
    stake: Cents = 0  # in the circle
    active: int | None = None  # the hand whose turn it is
    principal: bool = True  # see HandView
    name: str = ""
    circle: str = ""  # printed in an empty circle
    seated: bool = False  # on a display, by a person or a bot
    bot: bool = False
    circles: Circles | None = None  # the viewer's own, which take the place of the plain circle
    outcome_told: bool = False  # the felt's message gives this hand's result, so the hand does not repeat it
    totals: bool = True  # its hands are added up

    @property
    def unplayed(self) -> bool:
        """Whether it is a spot of the viewer's own that has no part in this round."""
        rings = self.circles.rings if self.circles and not self.hands else ()
        return bool(rings) and not any(ring.open or ring.amount for ring in rings)

    @property
    def taken(self) -> bool:
        """Whether it needs the width of a hand."""
        return bool(self.hands or self.name or self.stake or self.circles)

    @property
    def hands(self) -> tuple[Hand, ...]:
        return self.spot.hands if self.spot else ()

    @property
    def cards(self) -> int:
        return sum(len(hand.cards) for hand in self.hands)


class PlaceView(Node):
    def __init__(self, deck: Deck, *, principal: bool) -> None:
        super().__init__("place")
        self.principal = principal
        self._deck = deck
        self._place: Place | None = None
        self._circles: CirclesView | None = None
        self._views: list[HandView] = []
        self._spare: list[HandView] = []  # of earlier rounds, kept because making a hand's elements is most of a deal
        with self:
            with Island(), Node("hands") as self._hands, Node("circle") as self._circle:
                self._circle_words = Node(tag="span")
                self._stake = Stack()
            with Island(), Node("plate") as self._plate:
                self._name = Node("name", tag="bdi")
                self._badge = Node("badge", "", tag="span")
            self._insurance = Node("insurance")

    def draw(self, place: Place, *, moving: bool, wait: int) -> bool:
        """Draw a place, and return whether a card was dealt to it. Such a card waits for `wait` others."""
        if place == self._place:
            return False
        dealt = place.cards > (self._place.cards if self._place else 0)
        self._place = place
        parted, bet = self._fit(place.hands, moving=moving), place.spot.bet if place.spot else 0
        for index, (view, hand) in enumerate(zip(self._views, place.hands, strict=True)):
            motion = None if not moving else "part" if view is parted else "deal"
            view.draw(hand, active=index == place.active, motion=motion, wait=wait, totals=place.totals, bet=bet)
        self.set(data_testid="seat" if place.seated else None, data_turn=place.active is not None or None)
        self._circle.set_visibility(not place.hands and not place.circles)
        self._circle_words.set_text("" if place.stake else place.circle)
        self.set(data_own=bool(place.circles) or None, data_told=place.outcome_told or None)
        self.set(data_free=not place.taken or None, data_dealt=bool(place.hands) or None)
        self.set(data_unplayed=place.unplayed or None)
        self._stake.hold(place.stake)
        self._draw_circles(place.circles, moving=moving)
        self._plate.set_visibility(bool(place.name)).set(data_bot=place.bot or None)
        self._name.set(translate=None if place.circles else "no").set_text(place.name)  # one's own says "You"
        self._badge.set_text("Bot" if place.bot else "")
        self._insurance.set_text(results.side_note(place.spot, sides=not place.circles) if place.spot else "")
        return dealt

    def sweep(self) -> None:
        self._fit((), moving=False)
        self._place = None

    def _draw_circles(self, circles: Circles | None, *, moving: bool) -> None:
        if circles and not self._circles:
            with self:
                self._circles = CirclesView().move(target_index=1)
        if self._circles:
            self._circles.set_visibility(circles is not None)
            if circles:
                self._circles.draw(circles, moving=moving)

    def _fit(self, hands: tuple[Hand, ...], *, moving: bool) -> HandView | None:
        """Make sure that each hand has a view. Return the new view of a split, which goes beside its twin."""
        while len(self._views) > len(hands):
            self._spare.append(self._views.pop().put_away())
        parted = None
        while len(self._views) < len(hands):
            view = self._spare.pop() if self._spare else self._new_view()
            pairs = enumerate(zip(self._views, hands, strict=False))
            twin = next((index for index, (old, hand) in pairs if len(old.fan.cards) > len(hand.cards)), None)
            if twin is None or not moving:
                self._views.append(view)
            else:
                self._views.insert(twin + 1, view)
                parted = view.move(target_index=twin + 2)  # the circle comes first
        return parted

    def _new_view(self) -> HandView:
        with self._hands:
            return HandView(self._deck, principal=self.principal)
