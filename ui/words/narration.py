"""What the live region reads out."""

from collections.abc import Callable

from engine.game import events as e
from engine.game.actions import Action
from engine.game.cards import card_name
from engine.game.events import PlayerId
from engine.game.hand import Hand
from engine.game.money import dollars
from engine.game.side_bets import SIDE_BET_NAMES
from engine.game.table import Step, Table
from engine.house.floor.table_state import cleared
from engine.house.play.visit import Visit
from ui.words.prompts import message
from ui.words.results import dealer_total, headline, line_wins, offer_name, outcome, side_note, special, total

_FULL_STOP = ". "


def narration(step: Step, me: PlayerId | None, name: Callable[[PlayerId], str], *, totals: bool = True) -> str:
    """Return one sentence about a step, or an empty string. Without `totals`, no hand is added up."""
    table, event = step.table, step.event
    match event:
        case e.CardDealt(card, None) | e.HoleShown(card):
            return _sentences(f"Dealer: {card_name(card)}", dealer_total(table.rules, table.dealer, added=totals))
        case e.CardDealt(card, int(number), index) if me in (None, table.spot(number).player):
            spot = table.spot(number)
            who = "You" if spot.player == me else name(spot.player)
            hand = spot.hands[index]
            return _sentences(f"{who}: {card_name(card)}", total(hand, added=totals) if len(hand.cards) > 1 else "")
        case e.Asked(number, index, insurance) if table.spot(number).player == me:
            return "Insurance?" if insurance else _sentences(_your_turn(table.spot(number).hands[index], totals))
        case e.SideBetSettled(player) if me in (None, player):
            return _sentences(side_result(table, event))
        case e.Settled(player, number, _, _, index) if me is None:
            return f"{name(player)}: {outcome(table.spot(number).hands[index])}."
        case e.RoundEnded() if me is not None and table.spots_of(me):
            return _sentences(special(table, me), headline(table, me))
        case e.ShoeOpened():
            return "A new shoe is shuffled."
    return ""


def side_result(table: Table, settled: e.SideBetSettled) -> str:
    """Return how a side bet ended, such as "Flush wins $25"."""
    side = next(side for side in table.spot(settled.spot).sides if side.bet is settled.bet)
    return f"{line_wins(side.line)} {dollars(side.net)}" if side.line else f"{SIDE_BET_NAMES[side.bet]} loses"


def whole_state(visit: Visit, name: Callable[[PlayerId], str]) -> str:
    """Return everything on the table in sentences: the cards, totals and bets, the balance, and what is on offer."""
    table, totals, said = cleared(visit.table, visit.player), visit.conditions.totals, []
    if table.dealer.cards:
        said += [f"Dealer: {_cards(table.dealer)}", dealer_total(table.rules, table.dealer, added=totals)]
    for spot in sorted(table.spots, key=lambda spot: spot.player != visit.player):
        who = "You" if spot.player == visit.player else name(spot.player)
        for hand in spot.hands:
            said += [f"{who}, betting {_stake(hand)}: {_cards(hand)}", total(hand, added=totals), outcome(hand)]
        said += [f"{SIDE_BET_NAMES[side.bet]}: {dollars(side.stake)}" for side in spot.sides]
        said.append(side_note(spot, sides=True))
    if visit.offer.round is not None:
        for circle in filter(visit.slip.amount, visit.slip.circles):
            bet = SIDE_BET_NAMES[circle.side] if circle.side else "Next bet"
            said.append(f"{bet} on spot {circle.spot + 1}: {dollars(visit.slip.amount(circle))}")
    if visit.prompt and not visit.prompt.insurance:
        said.append(_your_turn(table.spot(visit.prompt.spot).hands[visit.prompt.hand], totals))
    if visit.prompt and visit.offer.actions:
        names = (offer_name(table, visit.prompt, each) for each in Action if each in visit.offer.actions)
        said.append(f"You may choose: {', '.join(names)}")
    said += [message(visit, _FULL_STOP), f"Balance {dollars(visit.balance)}"]
    return _sentences(*said)


def _sentences(*said: str) -> str:
    return _FULL_STOP.join(filter(None, said)) + "."


def _stake(hand: Hand) -> str:
    parts = {dollars(hand.stake): hand.stake, f"a free {dollars(hand.tokens)}": hand.tokens}
    return " and ".join(words for words, amount in parts.items() if amount)


def _your_turn(hand: Hand, totals: bool) -> str:
    return f"Your turn on {total(hand) if totals else _cards(hand)}"


def _cards(hand: Hand) -> str:
    return ", ".join(map(card_name, hand.cards))
