"""How the dealer can finish, and what a finished hand is paid against each finish.

The table pays by these functions, and the solver, the simulator and the coach fill their tables from them.
"""

from enum import StrEnum
from typing import NamedTuple

from engine.game.actions import Decision
from engine.game.bonuses import BONUS_TENTHS, BY_LENGTH, Bonus, trio_bonus
from engine.game.events import Outcome
from engine.game.money import DOLLAR, Cents
from engine.game.rules import Terms, is_blackjack, is_charlie


class Finish(StrEnum):
    """How the dealer's hand ended."""

    SEVENTEEN = "17"
    EIGHTEEN = "18"
    NINETEEN = "19"
    TWENTY = "20"
    TWENTY_ONE = "21"
    TWENTY_TWO = "22"  # only where it pushes; elsewhere it is a bust
    BLACKJACK = "blackjack"
    BUST = "bust"
    UNPLAYED = "unplayed"  # short of 17, because no hand waited to be compared

    @property
    def total(self) -> int | None:
        """Return the total that the finish is named for, if it is named for one."""
        return int(self) if self.isdigit() else None


class Showdown(StrEnum):
    """An outcome in the broadest terms."""

    WIN = "win"
    PUSH = "push"
    LOSE = "lose"


class Stake(NamedTuple):
    """What lies on a hand: the player's money and the house's tokens, after so many doubles."""

    money: Cents
    tokens: Cents
    doubles: int

    @classmethod
    def of(cls, bet: Cents = DOLLAR, *, free: bool, doubles: int = 0) -> "Stake":
        """Return the stake of a hand that still has a choice, and so has had no free double."""
        return cls(0, bet, doubles) if free else cls(bet * 2**doubles, 0, doubles)

    def doubled(self, *, free: bool) -> "Stake":
        added = self.money + self.tokens
        if free:
            return Stake(self.money, self.tokens + added, self.doubles + 1)
        return Stake(self.money + added, self.tokens, self.doubles + 1)


class FinalHand(NamedTuple):
    """All that a finished hand is paid by."""

    total: int
    cards: int
    from_split: bool = False
    stake: Cents = DOLLAR  # the player's own money
    original: Cents = DOLLAR  # the part of it that was bet before the deal: none, on a spot's later hands
    tokens: Cents = 0  # the house's free bets, which win like money and are never lost
    doubled: bool = False
    trio: Bonus | None = None  # from `trio_bonus`

    @property
    def blackjack(self) -> bool:
        return is_blackjack(self.total, self.cards, self.from_split)


def standing(decision: Decision, bet: Cents = DOLLAR) -> FinalHand:
    """Return the hand that a decision comes to by standing, taking it to carry its spot's original bet."""
    stake, tokens, _ = Stake.of(bet, free=decision.free, doubles=decision.doubles)
    trio, doubled = trio_bonus(decision.cards, decision.suits), decision.doubles > 0
    return FinalHand(decision.total, len(decision.cards), decision.from_split, stake, bet, tokens, doubled, trio)


def dealer_finish(terms: Terms, total: int, cards: int) -> Finish:
    """Return the finish of a dealer who has stopped on this total, with so many cards."""
    if is_blackjack(total, cards, from_split=False):
        return Finish.BLACKJACK
    if total > (22 if terms.variant.pushes_on_22 else 21):
        return Finish.BUST
    return Finish(str(total)) if total >= 17 else Finish.UNPLAYED


def finishes(terms: Terms) -> tuple[Finish, ...]:
    """Return every way that a dealer who draws can finish, the totals first.

    >>> from engine.game import Rules
    >>> [str(finish) for finish in finishes(Rules().terms)]
    ['17', '18', '19', '20', '21', 'blackjack', 'bust']
    """
    possible = {dealer_finish(terms, total, cards) for total in range(17, 27) for cards in (2, 3)}
    return tuple(finish for finish in Finish if finish in possible)


def outcome(terms: Terms, hand: FinalHand, finish: Finish) -> Outcome:
    """Return how a hand that was played to its end fares against the dealer's finish."""
    if hand.blackjack:
        tied = finish is Finish.BLACKJACK and not terms.variant.blackjack_always_wins
        return Outcome.PUSH if tied else Outcome.BLACKJACK
    if finish is Finish.BLACKJACK and terms.original_bets_only and not hand.original:
        return Outcome.RETURNED
    if hand.total > 21:
        return Outcome.BUST
    if finish is Finish.BLACKJACK:
        return Outcome.LOSE
    if is_charlie(terms, hand.total, hand.cards):
        return Outcome.CHARLIE
    if finish is Finish.BUST or not needs_dealer_total(terms, hand):
        return Outcome.WIN
    if finish is Finish.TWENTY_TWO or (hand.total == finish.total and not terms.variant.ties_lose):
        return Outcome.PUSH
    return Outcome.WIN if hand.total > int(finish) else Outcome.LOSE


def showdown(terms: Terms, hand: FinalHand, finish: Finish) -> Showdown:
    match outcome(terms, hand, finish):
        case Outcome.LOSE | Outcome.BUST:
            return Showdown.LOSE
        case Outcome.PUSH | Outcome.RETURNED:
            return Showdown.PUSH
    return Showdown.WIN


def bonus(terms: Terms, hand: FinalHand) -> Bonus | None:
    """Return the bonus that a hand is paid in place of one bet, if it has one."""
    if not terms.variant.bonuses or hand.total != 21 or hand.doubled:
        return None
    return hand.trio or BY_LENGTH.get(min(hand.cards, max(BY_LENGTH)))


def profit(terms: Terms, hand: FinalHand, finish: Finish) -> Cents:
    """Return the cents that a finished hand wins, or loses if negative. Bets are whole dollars, so this is exact.

    >>> from engine.game import Rules
    >>> profit(Rules().terms, FinalHand(total=21, cards=2, stake=10_00), Finish.TWENTY_ONE)
    1500
    """
    match outcome(terms, hand, finish):
        case Outcome.BLACKJACK:
            return hand.stake * terms.blackjack_tenths // 10
        case Outcome.WIN | Outcome.CHARLIE:
            earned = bonus(terms, hand)
            return (hand.stake + hand.tokens) * (BONUS_TENTHS[earned] if earned else 10) // 10
        case Outcome.LOSE | Outcome.BUST:
            return -hand.original if finish is Finish.BLACKJACK and terms.original_bets_only else -hand.stake
    return 0


def needs_dealer_total(terms: Terms, hand: FinalHand) -> bool:
    """Return whether a finished hand waits to be compared with the dealer's, who must then draw."""
    if hand.total == 21 and terms.variant.twenty_one_always_wins:
        return False
    return hand.total <= 21 and not hand.blackjack and not is_charlie(terms, hand.total, hand.cards)


def needs_second_card(terms: Terms, hand: FinalHand) -> bool:
    """Return whether a finished hand's result still depends on whether the dealer has blackjack."""
    return hand.total <= 21 or (terms.original_bets_only and hand.stake > hand.original)


def surrender_profit(stake: Cents) -> Cents:
    """Return the loss of a hand that is surrendered or rescued, as negative cents."""
    return -(stake // 2)


def even_money_profit(bet: Cents) -> Cents:
    return bet


def insurance_price(bet: Cents) -> Cents:
    return bet // 2


def insurance_profit(price: Cents, dealer_blackjack: bool) -> Cents:
    return 2 * price if dealer_blackjack else -price
