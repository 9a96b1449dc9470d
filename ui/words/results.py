"""Actions, hands and results in a player's words."""

from engine.game.actions import Action
from engine.game.events import Outcome, PlayerId
from engine.game.hand import Hand
from engine.game.money import Cents, dollars
from engine.game.table import Table

ACTIONS = {action: action.replace("-", " ").capitalize() for action in Action} | {Action.DECLINE: "No thanks"}
WARMING_UP = "The solver is warming up, which takes a few seconds the first time. This will fill itself in."


def total(hand: Hand) -> str:
    if hand.blackjack:
        return "Blackjack"
    if hand.bust:
        return f"Bust {hand.total}"
    return f"Soft {hand.total}" if hand.soft and hand.total < 21 else str(hand.total)


def dealer_total(dealer: Hand) -> str:
    if dealer.bust:
        return "Dealer busts"
    return "Ace" if dealer.points == (1,) else total(dealer)


def outcome(hand: Hand) -> str:
    """Such as "Win $25". Empty until the hand is settled."""
    amount = dollars(abs(hand.returned - hand.stake))
    match hand.outcome:
        case None:
            return ""
        case Outcome.PUSH:
            return "Push"
        case Outcome.LOSE | Outcome.BUST | Outcome.SURRENDER:
            return f"Lose {amount}"
    return f"Win {amount}"


def result(net: Cents) -> str:
    return f"You win {dollars(net)}" if net > 0 else f"You lose {dollars(-net)}" if net < 0 else "You break even"


def round_result(table: Table, player: PlayerId) -> str:
    """How the finished round went for a player; empty if they had no part in it."""
    spots = table.spots_of(player)
    outcomes = {hand.outcome for spot in spots for hand in spot.hands}
    net = sum(spot.net for spot in spots)
    if not spots:
        return ""
    if outcomes == {Outcome.PUSH} and not net:
        return "Push: your bet comes back"
    causes = {
        "Insurance pays": any(spot.insurance_returned for spot in spots),
        "Even money": outcomes == {Outcome.EVEN_MONEY},
        "Blackjack": outcomes == {Outcome.BLACKJACK},
        "Surrendered": outcomes == {Outcome.SURRENDER},
        "Bust": outcomes == {Outcome.BUST},
        "Dealer has blackjack": table.dealer.blackjack,
        "Dealer busts": table.dealer.bust,
    }
    return " · ".join([*[cause for cause, holds in causes.items() if holds][:1], result(net)])
