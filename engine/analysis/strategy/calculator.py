"""The hand calculator's question: some cards on the table, and others out of the shoe. This module needs no numba."""

from dataclasses import dataclass, replace

from engine.analysis.coach.advice import Position
from engine.game.actions import Decision, allowed
from engine.game.cards import ACE, COUNT_NAMES, TEN, Card, Counts, full_shoe, points
from engine.game.hand import Hand
from engine.game.money import DOLLAR
from engine.game.refusal import Refused, quoted
from engine.game.rules import Rules, is_charlie, profit
from engine.game.table import Prompt, Table
from engine.game.typed import trimmed, whole_number

BET = 100 * DOLLAR
NOTHING_OUT: Counts = (0,) * TEN
_MOST_OUT = 128  # the ten-values in eight decks


@dataclass(frozen=True, slots=True)
class Setup:
    """A setup may be unfinished, but no change makes a bust hand or takes a card that the shoe does not hold."""

    rules: Rules
    cards: tuple[Card, ...]
    upcard: Card
    hands: int = 1  # on the spot; each of the others holds one card like this hand's first
    out: Counts = NOTHING_OUT  # taken from the shoe, besides those on the table

    @classmethod
    def at(cls, table: Table, prompt: Prompt) -> "Setup":
        """Return the setup of a hand in play, with every other card seen since the shuffle taken out."""
        hands = table.spot(prompt.spot).hands
        fresh = cls(table.rules, hands[prompt.hand].cards, table.dealer.cards[0], len(hands))
        return replace(fresh, out=tuple(max(0, had - has) for had, has in zip(fresh.unseen, table.unseen, strict=True)))

    @property
    def decision(self) -> Decision:
        return Decision(tuple(map(points, self.cards)), points(self.upcard), self.hands)

    @property
    def unseen(self) -> Counts:
        hand = self.decision
        seen = (*hand.cards, hand.upcard, *hand.cards[:1] * (self.hands - 1))
        shoe = zip(full_shoe(self.rules.decks), self.out, strict=True)
        return tuple(held - out - seen.count(card) for card, (held, out) in enumerate(shoe, ACE))

    @property
    def position(self) -> Position:
        return Position(self.rules, self.decision, allowed(self.rules, self.decision), self.unseen, BET)

    @property
    def is_charlie(self) -> bool:
        return is_charlie(self.rules.terms, self.decision.total, len(self.cards))

    def if_standing(self, finish: str) -> str:
        """Return "win", "push" or "lose" for standing, if the dealer ends on "17" to "21", "blackjack" or "bust"."""
        hand = self.decision
        dealer = {"blackjack": (21, 2), "bust": (22, 3)}.get(finish) or (int(finish), 3)
        won = profit(self.rules.terms, BET, BET, hand.total, len(hand.cards), hand.from_split, *dealer)
        if won == 0:
            return "push"
        return "win" if won > 0 else "lose"

    def draw(self, card: Card) -> "Setup":
        if self.is_charlie:
            raise Refused(f"Under these rules a hand of {len(self.cards)} cards has won, and takes no more.")
        hand = Hand((*self.cards, card))
        if hand.bust:
            raise Refused(f"That card would bust the hand, at {hand.total}.")
        return replace(self, cards=hand.cards).checked()

    def take_out(self, card: int, count: int) -> "Setup":
        """Have `count` cards worth these points out of the shoe."""
        return replace(self, out=(*self.out[: card - 1], count, *self.out[card:])).checked()

    def split_into(self, hands: int) -> "Setup":
        if hands > (most := self.rules.max_hands):
            raise Refused(f"These rules allow {f'only {most} hands' if most > 1 else 'no splitting'}.")
        return replace(self, hands=hands).checked()

    def under(self, rules: Rules) -> "Setup":
        """Return as much of this setup as the rules can hold."""
        setup = replace(
            self, rules=rules, cards=self.cards[: rules.charlie or None], hands=min(self.hands, rules.max_hands)
        )
        smaller = (setup, replace(setup, out=NOTHING_OUT), Setup(rules, (), self.upcard))
        return next(each for each in smaller if min(each.unseen) >= 0)

    def checked(self) -> "Setup":
        for name, left, held in zip(COUNT_NAMES, self.unseen, full_shoe(self.rules.decks), strict=True):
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
