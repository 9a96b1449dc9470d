"""Which bets and actions are on offer. The buttons, `decide` and the coach all ask here."""

from engine.game.actions import Action, allowed
from engine.game.money import DOLLAR, Cents, dollars
from engine.game.refusal import Refused
from engine.game.rules import Rules, half, offers_even_money
from engine.game.table import Prompt, Table


def check_bet(rules: Rules, stake: Cents, spots: int, funds: Cents) -> None:
    if type(stake) is not int or stake % DOLLAR:
        raise Refused("Bets are in whole dollars.")
    if stake < rules.min_bet * DOLLAR:
        raise Refused(f"The minimum bet is {dollars(rules.min_bet * DOLLAR)}.")
    if stake > rules.max_bet * DOLLAR:
        raise Refused(f"The maximum bet is {dollars(rules.max_bet * DOLLAR)}.")
    if stake * spots > funds:
        raise Refused(f"Not enough chips: that takes {dollars(stake * spots)} and your balance is {dollars(funds)}.")


def price(table: Table, prompt: Prompt, action: Action) -> Cents:
    return _prices(table, prompt).get(action, 0)


def legal(table: Table, prompt: Prompt, funds: Cents) -> frozenset[Action]:
    return _by_the_rules(table, prompt) - _too_dear(table, prompt, funds)


def unaffordable(table: Table, prompt: Prompt, funds: Cents) -> frozenset[Action]:
    dear = _too_dear(table, prompt, funds)
    return dear and dear & _by_the_rules(table, prompt)


def _prices(table: Table, prompt: Prompt) -> dict[Action, Cents]:
    bet = table.spot(prompt.spot).bet
    return {Action.DOUBLE: bet, Action.SPLIT: bet, Action.INSURE: half(bet)}


def _too_dear(table: Table, prompt: Prompt, funds: Cents) -> frozenset[Action]:
    return frozenset([action for action, cost in _prices(table, prompt).items() if cost > funds])


def _by_the_rules(table: Table, prompt: Prompt) -> frozenset[Action]:
    if not prompt.insurance:
        return allowed(table.rules, table.decision(prompt.spot, prompt.hand))
    even_money = offers_even_money(table.rules.terms, table.spot(prompt.spot).hands[0].blackjack)
    return frozenset({Action.EVEN_MONEY if even_money else Action.INSURE, Action.DECLINE})
