"""The end of a round: the dealer's hand, the results and the cut card."""

from engine.game.actions import Action
from engine.game.dealing import Dealing
from engine.game.events import HoleShown, InsuranceSettled, Outcome, RoundEnded, Settled, ShoeRetired
from engine.game.hand import Hand
from engine.game.money import Cents
from engine.game.rules import (
    Terms,
    blackjack_win,
    could_be_blackjack,
    cut_card_out,
    dealer_hits,
    half,
    insurance_win,
    showdown,
)


def finish(dealing: Dealing) -> None:
    terms = dealing.table.rules.terms
    _play_dealer(dealing)
    settle_insurance(dealing)
    for spot in dealing.table.spots:
        for index, hand in enumerate(spot.hands):
            outcome, returned = _result(terms, hand, dealing.table.dealer)
            dealing.record(Settled(spot.player, spot.number, outcome, returned, index))
    dealing.record(RoundEnded())
    if cut_card_out(terms, dealing.table.dealt):
        dealing.record(ShoeRetired(dealing.shoe.secret.hex()))


def settle_insurance(dealing: Dealing) -> None:
    for spot in dealing.table.spots:
        if spot.insurance and spot.insurance_returned is None:
            returned = spot.insurance + insurance_win(spot.insurance) if dealing.table.dealer.blackjack else 0
            dealing.record(InsuranceSettled(spot.player, spot.number, returned))


def _play_dealer(dealing: Dealing) -> None:
    table = dealing.table
    standing = [
        hand
        for spot in table.spots
        for hand in spot.hands
        if not hand.bust and hand.closed_by not in (Action.SURRENDER, Action.EVEN_MONEY)
    ]
    if table.hole is not None:
        dealing.record(HoleShown(dealing.hole_card()))
    elif could_be_blackjack(table.upcard) and (standing or any(spot.insurance for spot in table.spots)):
        dealing.deal(None)
    if any(not hand.blackjack for hand in standing):
        while dealer_hits(table.rules.terms, dealing.table.dealer.total, dealing.table.dealer.soft):
            dealing.deal(None)


def _result(terms: Terms, hand: Hand, dealer: Hand) -> tuple[Outcome, Cents]:
    """The outcome, and what goes back to the player."""
    if hand.closed_by is Action.SURRENDER:
        return Outcome.SURRENDER, half(hand.stake)
    if hand.closed_by is Action.EVEN_MONEY:
        return Outcome.EVEN_MONEY, 2 * hand.stake
    verdict = showdown(hand.total, hand.blackjack, dealer.total, dealer.blackjack)
    if verdict < 0:
        return Outcome.BUST if hand.bust else Outcome.LOSE, 0
    if verdict == 0:
        return Outcome.PUSH, hand.stake
    if hand.blackjack:
        return Outcome.BLACKJACK, hand.stake + blackjack_win(terms, hand.stake)
    return Outcome.WIN, 2 * hand.stake
