"""The felt: the dealer, the shoe, the printed rules and the places. Every page that shows a table shows this."""

from collections.abc import Callable, Sequence

from engine.game.events import PlayerId
from engine.game.hand import Hand
from engine.game.rules import Rules
from engine.game.table import Table
from engine.house.play.bots import bot_name, is_bot
from engine.house.play.visit import Visit
from ui.felt.circles import own_circles
from ui.felt.deck import Deck
from ui.felt.hand import Fan
from ui.felt.place import Place, PlaceView
from ui.felt.printing import Printing
from ui.kit.assets import href
from ui.kit.elements import set_attributes
from ui.kit.island import Island
from ui.kit.node import Node
from ui.words import results, rulebook

_ONE_ROW = 11  # with more hands than this across the table, split hands go two by two
_ONE_UPRIGHT_ROW = 4
_ONE_SHORT_ROW = 8  # on a screen with no height for two
_FREE_SEAT = 0.6  # of a hand's width
_CURVED_FROM = 5.5  # hands' widths that reach the table's sides
_PROOF = "Press to check that this shoe’s order was fixed before you bet. Its fingerprint is"


def guest_name(player: PlayerId) -> str:
    return bot_name(player) if is_bot(player) else "Guest"


def places_in_play(table: Table, me: PlayerId | None, name: Callable[[PlayerId], str] = guest_name) -> list[Place]:
    """Return the spots of the latest round as `me` sees them or, with None, as a display does."""
    turns = {prompt.spot: prompt.hand for prompt in table.prompts}
    return [
        Place(
            spot.number,
            spot,
            active=turns.get(spot.number),
            principal=me in (None, spot.player),
            name="" if spot.player == me else name(spot.player),
            bot=is_bot(spot.player),
        )
        for spot in table.spots
    ]


def with_circles(places: Sequence[Place], visit: Visit) -> list[Place]:
    """Return the places with the player's own betting circles among them, one marked "You" where others play too."""
    by_number = {place.number: place for place in places}
    company = len(visit.table.seats) > 1
    single = sum(len(spot.hands) for spot in visit.table.spots if spot.player == visit.player) == 1
    own = own_circles(visit)
    marked = min(own, key=lambda number: not any(ring.amount for ring in own[number].rings), default=None)
    for number, circles in own.items():
        place = by_number.get(number, Place(number))
        name = place.name or ("You" if company and number == marked else "")
        by_number[number] = place._replace(circles=circles, stake=0, name=name, outcome_told=single)
    return [by_number[number] for number in sorted(by_number)]


class Felt(Node):
    """The table, filling a parent that must have a size. With `linked`, the shoe leads to the page that verifies it."""

    def __init__(self, deck: Deck, classes: str = "", *, linked: bool = True) -> None:
        super().__init__(f"table {classes}", data_testid="table")
        deck.preload()
        self._deck, self._linked = deck, href("/shoe/") if linked else None
        self._views: dict[int, PlaceView] = {}
        self.table = Table()  # as it was last drawn
        self._round = -1
        self._rules: Rules | None = None
        self._shown_dealer: tuple[Hand, bool, bool] | None = None
        self._shown_shoe: object = None
        self._widths: list[tuple[int, int, bool]] = []
        with self:
            with Island():
                Node("cloth")
                Node("dealer-rack")
                with Node("pile tray") as self._tray:
                    Node("pack")
                with Node("pile shoe", tag="a" if linked else "div") as self._shoe:
                    Node("pack")
                    self._caption = Node("caption")
            with Island(), Node("dealer", role="group", aria_label="Dealer"), Node("hand", data_testid="dealer"):
                self._dealer = Fan(deck)
                self._dealer_total = Node("pill")
            with Island():
                self._print = Printing()
            with Island(), Node("places") as self._places:
                self._rows = {False: Node("others"), True: Node("principals")}
            self.message = Node("message", "")

    def draw(self, table: Table, places: Sequence[Place], *, moving: bool = False, totals: bool = True) -> None:
        """Bring the felt up to date. With `moving`, what is new slides into place. `totals` adds hands up."""
        self.table = table
        if table.rules is not self._rules:
            self._rules = table.rules
            self._print.draw(table.rules)
            self.set(data_cloth=rulebook.cloth(table.rules))
        if table.round != self._round:
            self._round = table.round
            if moving:
                self.sweep()
        self._draw_shoe(table)
        self._draw_dealer(table, moving=moving, totals=totals)
        self._draw_places(places if totals else [place._replace(totals=False) for place in places], moving=moving)

    def sweep(self) -> None:
        """Clear the cards, so that the next ones are dealt afresh even if they look the same."""
        self._dealer.sweep()
        self._shown_dealer = None
        for view in self._views.values():
            view.sweep()

    def _draw_dealer(self, table: Table, *, moving: bool, totals: bool) -> None:
        dealer, face_down, _ = shown = table.dealer, table.hole is not None, totals
        if shown != self._shown_dealer:
            self._shown_dealer = shown
            self.set(data_bare=not dealer.cards or None)
            self._dealer.lay([*dealer.cards, None] if face_down else dealer.cards, "deal" if moving else None)
            self._dealer_total.set_text(results.dealer_total(table.rules, dealer, added=totals) if dealer.cards else "")

    def _draw_shoe(self, table: Table) -> None:
        if (shown := (table.fingerprint, table.dealt, table.discards)) == self._shown_shoe:
            return
        self._shown_shoe, size = shown, table.rules.shoe_size
        self._shoe.vars(fill=round(max(0, 1 - table.dealt / size) * 40) / 40)
        self._tray.vars(fill=round(min(1, table.discards / size), 2)).set(data_empty=not table.discards or None)
        self._shoe.set(
            href=self._linked and self._linked + table.fingerprint,
            aria_label=self._linked and "The shoe, and the proof that it is fair",
            title=f"{_PROOF} {table.fingerprint}" if self._linked else None,
        )
        self._caption.set_text("Set deal" if table.set_deal else "")

    def _draw_places(self, places: Sequence[Place], *, moving: bool) -> None:
        wanted = {place.number: place.principal for place in places}
        for number, view in list(self._views.items()):
            if wanted.get(number) != view.principal:
                self._views.pop(number).delete()
                self._widths = []
        dealt = 0
        for place in places:
            if place.number not in self._views:
                self._add(place)
            dealt += self._views[place.number].draw(place, moving=moving, wait=dealt)
        widths = [(place.number, len(place.hands), place.taken) for place in places]
        if widths != self._widths:
            self._widths = widths
            self._arrange()

    def _add(self, place: Place) -> None:
        before = sum(number < place.number for number, view in self._views.items() if view.principal == place.principal)
        with self._rows[place.principal]:
            self._views[place.number] = PlaceView(self._deck, principal=place.principal).move(target_index=before)

    def _arrange(self) -> None:
        """Share the width out by hands, and lift the outer places along the curve of the table."""
        hands = {number: max(1, count) for number, count, _ in self._widths}
        own = sum(count for number, count, _ in self._widths if self._views[number].principal)
        wide = {number: count if sum(hands.values()) <= _ONE_ROW else min(count, 2) for number, count in hands.items()}
        shares = {number: wide[number] if taken else _FREE_SEAT for number, _, taken in self._widths}
        across, left = sum(shares.values()), 0.0
        for number, share in shares.items():
            view = self._views[number]
            outer = max(0, abs(left + share / 2 - across / 2) + (share - 1) / 3)
            lift = min(1, (outer / ((max(across, _CURVED_FROM) - 1) / 2)) ** 2)
            tall = hands[number] if own <= _ONE_UPRIGHT_ROW or not view.principal else min(hands[number], 2)
            short = hands[number] if own <= _ONE_SHORT_ROW else tall
            view.vars(short=short, order=number, wide=wide[number], share=share, tall=tall, lift=round(lift, 2))
            left += share
        self._places.set(data_crowded=across > 4 or None)
        company = any(not view.principal for view in self._views.values())
        self.set(data_company=company or None, data_full=across > 4 or None)
        dealt = [count for _, count, _ in self._widths]
        if stage := self.parent_slot:  # which the coach's box is placed by
            set_attributes(stage.parent, data_lone_hand=dealt in ([1], [0, 1, 0]) or None)
