"""Paying and collecting: side bets after the deal, then the dealer's hand, the results and the cut card."""

from engine.game import payouts
from engine.game import rules as r
from engine.game.actions import Action
from engine.game.dealing import Dealing
from engine.game.events import HoleShown, InsuranceSettled, Outcome, RoundEnded, Settled, ShoeRetired, SideBetSettled
from engine.game.hand import Spot
from engine.game.side_bets import best_line, side_profit
from engine.game.table import Table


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
        for index in range(len(spot.hands)):
            dealing.record(_settled(terms, spot, index, dealing.table.finish))
    dealing.record(RoundEnded())
    if r.cut_card_out(terms, dealing.table.dealt):
        dealing.record(ShoeRetired(dealing.shoe.secret.hex()))


def settle_insurance(dealing: Dealing) -> None:
    for spot in dealing.table.spots:
        if spot.insurance and spot.insurance_returned is None:
            returned = spot.insurance + payouts.insurance_profit(spot.insurance, dealing.table.dealer.blackjack)
            dealing.record(InsuranceSettled(spot.player, spot.number, returned))


def awaits_dealer(table: Table) -> bool:
    """Return whether any of a table's finished hands is to be compared with the dealer's, who must then draw."""
    return any(payouts.needs_dealer_total(table.rules.terms, hand) for hand in _unpaid(table))


def _unpaid(table: Table) -> list[payouts.FinalHand]:
    return [
        spot.final_hand(index)
        for spot in table.spots
        for index, hand in enumerate(spot.hands)
        if hand.closed_by not in (Action.SURRENDER, Action.EVEN_MONEY)
    ]


def _play_dealer(dealing: Dealing) -> None:
    table, terms = dealing.table, dealing.table.rules.terms
    if table.hole is not None:
        dealing.record(HoleShown(dealing.hole_card()))
    elif len(table.dealer.cards) == 1 and r.could_be_blackjack(table.upcard):
        insured = any(spot.insurance for spot in table.spots)
        if insured or any(payouts.needs_second_card(terms, hand) for hand in _unpaid(table)):
            dealing.deal(None)
    if awaits_dealer(table):
        while r.dealer_hits(terms, dealing.table.dealer.total, dealing.table.dealer.soft):
            dealing.deal(None)


def _settled(terms: r.Terms, spot: Spot, index: int, finish: payouts.Finish) -> Settled:
    hand, final, bonus = spot.hands[index], spot.final_hand(index), None
    if hand.closed_by is Action.SURRENDER:
        outcome, won = Outcome.SURRENDER, payouts.surrender_profit(hand.stake)
    elif hand.closed_by is Action.EVEN_MONEY:
        outcome, won = Outcome.EVEN_MONEY, payouts.even_money_profit(hand.stake)
    else:
        outcome, won = payouts.outcome(terms, final, finish), payouts.profit(terms, final, finish)
        bonus = payouts.bonus(terms, final)
    return Settled(spot.player, spot.number, outcome, hand.stake + won, index, bonus)
