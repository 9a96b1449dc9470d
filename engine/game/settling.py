"""Paying and collecting: side bets after the deal, then the dealer's hand, the results and the cut card."""

from engine.game import rules as r
from engine.game.actions import Action
from engine.game.dealing import Dealing
from engine.game.events import HoleShown, InsuranceSettled, Outcome, RoundEnded, Settled, ShoeRetired, SideBetSettled
from engine.game.hand import Hand
from engine.game.money import Cents
from engine.game.side_bets import best_line, side_profit


def settle_side_bets(dealing: Dealing) -> None:
    table = dealing.table
    for spot in table.spots:
        first, second = spot.hands[0].cards
        for side in spot.sides:
            line = best_line(side.bet, first, second, table.dealer.cards[0])
            returned = side.stake + side_profit(table.rules, side.bet, side.stake, line)
            dealing.record(SideBetSettled(spot.player, spot.number, side.bet, line, returned))


def finish(dealing: Dealing) -> None:
    terms = dealing.table.rules.terms
    _play_dealer(dealing)
    settle_insurance(dealing)
    for spot in dealing.table.spots:
        for index, hand in enumerate(spot.hands):
            outcome, won = _result(terms, hand, spot.original(index), dealing.table.dealer)
            dealing.record(Settled(spot.player, spot.number, outcome, hand.stake + won, index))
    dealing.record(RoundEnded())
    if r.cut_card_out(terms, dealing.table.dealt):
        dealing.record(ShoeRetired(dealing.shoe.secret.hex()))


def settle_insurance(dealing: Dealing) -> None:
    for spot in dealing.table.spots:
        if spot.insurance and spot.insurance_returned is None:
            returned = spot.insurance + r.insurance_profit(spot.insurance, dealing.table.dealer.blackjack)
            dealing.record(InsuranceSettled(spot.player, spot.number, returned))


def _play_dealer(dealing: Dealing) -> None:
    table, terms = dealing.table, dealing.table.rules.terms
    unpaid = [
        (hand, spot.original(index))
        for spot in table.spots
        for index, hand in enumerate(spot.hands)
        if hand.closed_by not in (Action.SURRENDER, Action.EVEN_MONEY)
    ]
    if table.hole is not None:
        dealing.record(HoleShown(dealing.hole_card()))
    elif r.could_be_blackjack(table.upcard):
        insured = any(spot.insurance for spot in table.spots)
        if insured or any(r.needs_second_card(terms, hand.stake, original, hand.total) for hand, original in unpaid):
            dealing.deal(None)
    if any(r.needs_dealer_total(terms, hand.total, len(hand.cards), hand.from_split) for hand, _ in unpaid):
        while r.dealer_hits(terms, dealing.table.dealer.total, dealing.table.dealer.soft):
            dealing.deal(None)


def _result(terms: r.Terms, hand: Hand, original: Cents, dealer: Hand) -> tuple[Outcome, Cents]:
    """Return the name of a hand's outcome, and what it wins or loses."""
    if hand.closed_by is Action.SURRENDER:
        return Outcome.SURRENDER, r.surrender_profit(hand.stake)
    if hand.closed_by is Action.EVEN_MONEY:
        return Outcome.EVEN_MONEY, r.even_money_profit(hand.stake)
    cards = len(hand.cards)
    won = r.profit(terms, hand.stake, original, hand.total, cards, hand.from_split, dealer.total, len(dealer.cards))
    if won < 0:
        return Outcome.BUST if hand.bust else Outcome.LOSE, won
    if won == 0:
        return Outcome.RETURNED if dealer.blackjack and not hand.blackjack else Outcome.PUSH, won
    if hand.blackjack:
        return Outcome.BLACKJACK, won
    return Outcome.CHARLIE if r.is_charlie(terms, hand.total, cards) else Outcome.WIN, won
