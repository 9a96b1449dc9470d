"""One hand on the felt. Cards are added to it one by one and never redrawn, so each animates once."""

from collections.abc import Sequence
from typing import Self

from engine.game.actions import Action
from engine.game.cards import Card
from engine.game.hand import Hand
from engine.game.money import Cents, dollars
from ui.felt.chips import Stack, bets_on
from ui.felt.deck import CardImage, Deck
from ui.kit.island import Island
from ui.kit.node import Node
from ui.words import results


class Fan(Node):
    """Overlapping cards. None is a card lying face down."""

    def __init__(self, deck: Deck, classes: str = "") -> None:
        super().__init__(f"fan {classes}")
        self.deck = deck
        self.cards: list[Card | None] = []
        self._images: list[CardImage] = []

    def lay(self, cards: Sequence[Card | None], motion: str | None = None) -> None:
        """Show these cards. New ones arrive with `motion`, "deal" or "part"; without one, old images are reused."""
        kept = 0
        for had, card, image in zip(self.cards, cards, self._images, strict=False):
            if had != card:
                if had and motion:
                    break
                image.set(data_motion=motion and "flip").turn_to(card)
            kept += 1
        self._keep(kept)
        if cards[kept:]:
            with self:
                self._images += [self.deck.image(card, data_motion=motion) for card in cards[kept:]]
        self.cards = list(cards)
        self.vars(cards=max(2, len(cards)))

    def turn(self, count: int) -> None:
        """Lay so many of the last cards sideways."""
        self.set(data_turned=count > 0 or None)
        for place, image in enumerate(reversed(self._images)):
            image.set(data_sideways=place < count or None)

    def sweep(self) -> None:
        self.lay(())

    def _keep(self, count: int) -> None:
        while len(self._images) > count:
            self._images.pop().delete()


class HandView(Node):
    """A hand's cards, total and stake. A `principal` hand is this player's own or, on a display, anybody's."""

    def __init__(self, deck: Deck, *, principal: bool) -> None:
        super().__init__("cell")
        self._shown: tuple[Hand, bool, bool] | None = None
        self._testid = "hand" if principal else None
        with self, Island(), Node("hand") as self._hand:
            self.fan = Fan(deck)
            with Node("hand-foot"):
                with Node("pill") as self._pill:
                    self._total = Node("total", tag="span")
                    self._outcome = Node("outcome", tag="span")
                with Island(), Node("stakes"):
                    self._stake = Stack("stake")
                    self._winnings = Stack("winnings") if principal else None

    def put_away(self) -> Self:
        """Empty and hide this view until it is next drawn."""
        self._shown = None
        self.fan.sweep()
        self._hand.set(data_testid=None)
        self._total.set_text("")
        self._outcome.set_text("")
        return self.set_visibility(False)

    def draw(
        self, hand: Hand, *, active: bool, motion: str | None, wait: int, totals: bool = True, bet: Cents = 0
    ) -> None:
        """Show a hand that grew from `bet`, added up or not. A new card waits for `wait` others to be dealt."""
        if self._shown == (hand, active, totals):
            return
        before, self._shown = self._shown and self._shown[0], (hand, active, totals)
        awaits_card = bool(before and hand.doubles > before.doubles and len(hand.cards) == len(before.cards))
        self.set_visibility(True)._hand.set(data_testid=self._testid)
        if motion and len(hand.cards) != len(self.fan.cards):
            self._hand.vars(wait=wait)
        self.fan.lay(hand.cards, motion)
        self.fan.turn(hand.doubles - awaits_card)
        surrendered = hand.closed_by is Action.SURRENDER
        net = hand.returned - hand.stake
        state: str | None
        if hand.outcome:
            state = "won" if net > 0 else "lost" if net < 0 else "pushed"
        else:
            state = "active" if active else "blackjack" if hand.blackjack else None
        self._hand.set(data_state=state, data_out=(hand.bust or surrendered) or None, data_moving=bool(motion) or None)
        self._hand.set(data_settled=bool(hand.outcome) or None, data_free=bool(hand.tokens) or None)
        called = results.given_up(hand) if surrendered else results.total(hand, added=totals) if hand.cards else ""
        called = called or ("▲" if active else "")  # with no total to light up, this marks the hand in play
        self._pill.set(data_empty=len(hand.cards) < 2 or not (called or hand.outcome) or None)
        self._pill.set(data_bare=not called or None)
        self._total.set(data_short=hand.total if totals else "▲" if active else "").set_text(called)
        self._outcome.set(data_net=dollars(net, signed=True) if hand.outcome else None).set_text(results.outcome(hand))
        self._stake.hold(*bets_on(hand), tokens=hand.tokens // bet if hand.tokens else 0)
        if self._winnings:
            self._winnings.hold(net if state == "won" else 0, what="Winnings")
