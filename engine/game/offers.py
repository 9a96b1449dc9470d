"""Which bets and actions are on offer. The buttons, `decide` and the coach all ask here."""

from collections.abc import Sequence

from engine.game.actions import Action, allowed, is_free
from engine.game.money import DOLLAR, Cents, dollars
from engine.game.payouts import insurance_price
from engine.game.refusal import Refused
from engine.game.rules import Rules, offers_even_money
from engine.game.side_bets import SIDE_BET_NAMES, side_bets_of
from engine.game.table import Prompt, Table
from engine.game.wager import Wager

_STAKED = frozenset({Action.DOUBLE, Action.SPLIT, Action.INSURE})  # the actions that add to a bet


def check_wagers(rules: Rules, wagers: Sequence[Wager], funds: Cents) -> None:
    """Raise `Refused`, with the reason, unless the table takes these wagers together and `funds` covers them."""
    if any(type(stake) is not int or stake % DOLLAR for wager in wagers for stake in wager):
        raise Refused("Bets are in whole dollars.")
    for wager in [wager for wager in wagers if any(wager)] or [Wager()]:
        _check_sides(rules, wager)
        if wager.main < rules.min_bet * DOLLAR:
            raise Refused(f"The minimum bet is {dollars(rules.min_bet * DOLLAR)}.")
        if wager.main > rules.max_bet * DOLLAR:
            raise Refused(f"The maximum bet is {dollars(rules.max_bet * DOLLAR)}.")
    if (total := sum(wager.total for wager in wagers)) > funds:
        raise Refused(f"Not enough chips: that takes {dollars(total)} and your balance is {dollars(funds)}.")


def check_bet(rules: Rules, stake: Cents, spots: int, funds: Cents) -> None:
    """Do as `check_wagers` does, for the same main bet on each of `spots` spots."""
    check_wagers(rules, [Wager(stake)] * spots, funds)


def _check_sides(rules: Rules, wager: Wager) -> None:
    for bet, stake in wager.sides.items():
        name = SIDE_BET_NAMES[bet]
        if bet not in side_bets_of(rules):
            raise Refused(f"This table does not take {name}.")
        if stake < DOLLAR:
            raise Refused(f"The minimum on {name} is {dollars(DOLLAR)}.")
        if wager.main <= 0:
            raise Refused(f"{name} needs a main bet on the same spot.")
        if stake > wager.main:
            raise Refused(f"{name} can be no more than the spot’s main bet, {dollars(wager.main)}.")


def price(table: Table, prompt: Prompt, action: Action) -> Cents:
    """Return what an action takes from the player's balance."""
    return _added_stake(table, prompt, action) - token(table, prompt, action)


def token(table: Table, prompt: Prompt, action: Action) -> Cents:
    """Return what the house puts up for an action, which is nothing unless the action is free."""
    added = _added_stake(table, prompt, action)
    return added if added and is_free(table.rules, table.decision(prompt.spot, prompt.hand), action) else 0


def legal(table: Table, prompt: Prompt, funds: Cents) -> frozenset[Action]:
    actions = _by_the_rules(table, prompt)
    return actions - _too_dear(table, prompt, actions, funds)


def unaffordable(table: Table, prompt: Prompt, funds: Cents) -> frozenset[Action]:
    return _too_dear(table, prompt, _by_the_rules(table, prompt), funds)


def _added_stake(table: Table, prompt: Prompt, action: Action) -> Cents:
    if action not in _STAKED:
        return 0
    spot = table.spot(prompt.spot)
    hand = spot.hands[prompt.hand]
    return insurance_price(spot.bet) if action is Action.INSURE else hand.stake + hand.tokens


def _too_dear(table: Table, prompt: Prompt, actions: frozenset[Action], funds: Cents) -> frozenset[Action]:
    dear = (action for action in actions & _STAKED if _added_stake(table, prompt, action) > funds)
    return frozenset(action for action in dear if not token(table, prompt, action))


def _by_the_rules(table: Table, prompt: Prompt) -> frozenset[Action]:
    if not prompt.insurance:
        return allowed(table.rules, table.decision(prompt.spot, prompt.hand))
    even_money = offers_even_money(table.rules.terms, table.spot(prompt.spot).hands[0].blackjack)
    return frozenset({Action.EVEN_MONEY if even_money else Action.INSURE, Action.DECLINE})
