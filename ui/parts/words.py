"""The table in a player's words: labels, results, and what the live region reads out."""

from collections.abc import Callable

from engine.game import events as e
from engine.game.actions import Action
from engine.game.cards import card_name
from engine.game.events import Outcome, PlayerId
from engine.game.hand import Hand
from engine.game.money import DOLLAR, Cents, dollars
from engine.game.rules import PRESETS, Rules
from engine.game.table import Step, Table

ACTIONS = {action: action.replace("-", " ").capitalize() for action in Action} | {Action.DECLINE: "No thanks"}
WARMING_UP = "The solver is warming up, which takes a few seconds the first time. This will fill itself in."
PRESET_NAMES = {name: name.replace("-", " ").capitalize() for name in PRESETS}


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


def decks(rules: Rules) -> str:
    return f"{rules.decks} deck{'s' * (rules.decks > 1)}"


def limits(rules: Rules) -> str:
    return f"{dollars(rules.min_bet * DOLLAR)}–{dollars(rules.max_bet * DOLLAR)}"


def preset_of(rules: Rules) -> str | None:
    """The preset that plays the same, whatever the limits."""
    return next((name for name, preset in PRESETS.items() if preset.terms == rules.terms), None)


def rules_name(rules: Rules) -> str:
    return PRESET_NAMES.get(preset_of(rules) or "", "House rules")


def summary(rules: Rules) -> str:
    return f"{rules_name(rules)} · {decks(rules)} · {limits(rules)}"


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
