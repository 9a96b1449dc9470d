"""The hand calculator's question: some cards on the table, and others out of the shoe. This module needs no numba."""

from collections import Counter
from dataclasses import dataclass, replace
from itertools import cycle
from typing import Literal

from engine.analysis.coach.advice import Position
from engine.game.actions import Decision, allowed
from engine.game.bonuses import common_suit, trio_cards
from engine.game.cards import ACE, COUNT_NAMES, SPADES, TEN, Card, Counts, points, rank_name
from engine.game.hand import Hand
from engine.game.money import DOLLAR
from engine.game.payouts import Finish, Showdown, showdown, standing
from engine.game.refusal import Refused, quoted
from engine.game.rules import Rules, is_charlie
from engine.game.table import Prompt, Table
from engine.game.typed import trimmed, whole_number

Suiting = Literal["mixed", "suited", "spades"]

BET = 100 * DOLLAR
NOTHING_OUT: Counts = (0,) * TEN
_SUITS: dict[Suiting, str] = {"mixed": "sh", "suited": "h", "spades": "s"}
_MOST_OUT = 128  # the ten-values in eight decks


@dataclass(frozen=True, slots=True)
class CalculatorSetup:
    """A setup may be unfinished, but no change makes a bust hand or takes a card that the shoe does not hold."""

    rules: Rules
    cards: tuple[Card, ...]
    upcard: Card
    hands: int = 1  # on the spot; each of the others holds one card like this hand's first
    out: Counts = NOTHING_OUT  # taken from the shoe, besides those on the table
    hole: Card = Card("6c")  # noqa: RUF009  # the dealer's second card, which counts only where it is dealt face up
    doubles: int = 0  # as in `Decision`
    free: bool = False

    @classmethod
    def at(cls, table: Table, prompt: Prompt) -> "CalculatorSetup":
        """Return the setup of a hand in play, with every other card seen since the shuffle taken out."""
        hand, cards = table.decision(prompt.spot, prompt.hand), table.spot(prompt.spot).hands[prompt.hand].cards
        fresh = cls(table.rules, cards, table.dealer.cards[0], hand.hands, doubles=hand.doubles, free=hand.free)
        fresh = replace(fresh, hole=table.dealer.cards[1]) if hand.hole else fresh
        return replace(fresh, out=tuple(max(0, had - has) for had, has in zip(fresh.unseen, table.unseen, strict=True)))

    @property
    def dealer(self) -> tuple[Card, ...]:
        """Return the dealer's cards that are face up."""
        return (self.upcard, self.hole) if self.rules.variant.exposed else (self.upcard,)

    @property
    def decision(self) -> Decision:
        hand, dealer = Hand(self.cards), tuple(map(points, self.dealer))
        suits = hand.suits if self.rules.variant.bonuses else ""
        return Decision.against(
            dealer, hand.points, hands=self.hands, doubles=self.doubles, free=self.free, suits=suits
        )

    @property
    def unseen(self) -> Counts:
        seen, shoe = self.decision.on_view, zip(self.rules.full_shoe, self.out, strict=True)
        return tuple(held - out - seen.count(card) for card, (held, out) in enumerate(shoe, ACE))

    @property
    def position(self) -> Position:
        rules, hand = self.rules, self.decision
        left = Counter(rules.pack * rules.decks) - Counter((*self.cards, *self.dealer))
        return Position(
            rules, hand, allowed(rules, hand), self.unseen, BET, suited=trio_cards(left) if hand.suits else ()
        )

    @property
    def is_charlie(self) -> bool:
        return is_charlie(self.rules.terms, self.decision.total, len(self.cards))

    def if_standing(self, finish: Finish) -> Showdown:
        return showdown(self.rules.terms, standing(self.decision), finish)

    def draw(self, card: Card) -> "CalculatorSetup":
        if self.is_charlie:
            raise Refused(f"Under these rules a hand of {len(self.cards)} cards has won, and takes no more.")
        hand = Hand((*self.cards, card))
        if hand.bust:
            raise Refused(f"That card would bust the hand, at {hand.total}.")
        return replace(self, cards=hand.cards).checked()

    def take_out(self, card: int, count: int) -> "CalculatorSetup":
        """Have `count` cards worth these points out of the shoe."""
        return replace(self, out=(*self.out[: card - 1], count, *self.out[card:])).checked()

    def split_into(self, hands: int) -> "CalculatorSetup":
        if hands > (most := self.rules.max_hands):
            raise Refused(f"These rules allow {f'only {most} hands' if most > 1 else 'no splitting'}.")
        return replace(self, hands=hands, free=self.free and hands > 1).checked()

    @property
    def suiting(self) -> Suiting:
        suit = common_suit(Hand(self.cards).suits) if self.cards else ""
        return "spades" if suit == SPADES else "suited" if suit else "mixed"

    def suited(self, suiting: Suiting) -> "CalculatorSetup":
        """Give the hand's cards suits of this kind."""
        cards = tuple(Card(card[0] + suit) for card, suit in zip(self.cards, cycle(_SUITS[suiting]), strict=False))
        if self.rules.decks == 1 and len(set(cards)) < len(cards):
            raise Refused("One deck has only one of each card.")
        return replace(self, cards=cards)

    def under(self, rules: Rules) -> "CalculatorSetup":
        """Return as much of this setup as the rules can hold."""

        def dealt(card: Card) -> Card:
            return card if card in rules.pack else Card("K" + card[1])

        cards, hands = tuple(map(dealt, self.cards[: rules.charlie or None])), min(self.hands, rules.max_hands)
        doubles = min(self.doubles, rules.terms.most_doubles) if rules.variant.rescue else 0
        free = self.free and rules.variant.free_bets and hands > 1
        setup = CalculatorSetup(rules, cards, dealt(self.upcard), hands, self.out, dealt(self.hole), doubles, free)
        smaller = (setup, replace(setup, out=NOTHING_OUT), CalculatorSetup(rules, (), setup.upcard))
        return next(each for each in smaller if min(each.unseen) >= 0)

    def checked(self) -> "CalculatorSetup":
        for card in {*self.cards, *self.dealer} - set(self.rules.pack):
            raise Refused(f"A {self.rules.variant.name} pack has no {rank_name(card)}s. Take a J, Q or K.")
        for name, left, held in zip(COUNT_NAMES, self.unseen, self.rules.full_shoe, strict=True):
            if left < 0:
                raise Refused(f"That takes {held - left} {name}, and a {self.rules.decks}-deck shoe has only {held}.")
        return self


def parse_cards_out(text: str) -> int:
    """Read a number of cards as people type it.

    >>> parse_cards_out(" 12 "), parse_cards_out("3.0"), parse_cards_out("")
    (12, 3, 0)
    """
    typed = trimmed(text) or "0"
    if (count := whole_number(typed)) is None or not 0 <= count <= _MOST_OUT:
        raise Refused(f"{quoted(typed)} is not a number of cards. Write a whole number from 0 to {_MOST_OUT}.")
    return count
