"""What the live region reads out."""

from collections.abc import Callable

from engine.game import events as e
from engine.game.cards import card_name
from engine.game.events import PlayerId
from engine.game.table import Step
from ui.words.results import dealer_total, outcome, round_result, total


def narration(step: Step, me: PlayerId | None, name: Callable[[PlayerId], str]) -> str:
    """One sentence about a step, or nothing."""
    table, event = step.table, step.event
    match event:
        case e.CardDealt(card, None) | e.HoleShown(card):
            return f"Dealer: {card_name(card)}. {dealer_total(table.dealer)}."
        case e.CardDealt(card, int(number), index) if me in (None, table.spot(number).player):
            spot = table.spot(number)
            who = "You" if spot.player == me else name(spot.player)
            hand = spot.hands[index]
            return f"{who}: {card_name(card)}." + (f" {total(hand)}." if len(hand.cards) > 1 else "")
        case e.Asked(number, index, insurance) if table.spot(number).player == me:
            return "Insurance?" if insurance else f"Your turn on {total(table.spot(number).hands[index])}."
        case e.Settled(player, number, _, _, index) if me is None:
            return f"{name(player)}: {outcome(table.spot(number).hands[index])}."
        case e.RoundEnded() if me is not None and table.spots_of(me):
            return f"{round_result(table, me).replace(' ·', '.')}."
        case e.ShoeOpened():
            return "A new shoe is shuffled."
    return ""
