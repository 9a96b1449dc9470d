"""A counter's bankroll: its usual size, and starting a new one at their own table."""

from engine.game.events import PlayerId
from engine.game.money import DOLLAR, Cents, dollars
from engine.game.refusal import Refused
from engine.game.rules import Rules
from engine.house.play.house import MAX_BANKROLL, House
from engine.house.store import purses

_USUAL = 2000  # minimum bets


def usual_bankroll(rules: Rules) -> Cents:
    """Return the bankroll that a plan starts with, until its player chooses one."""
    return min(_USUAL * rules.min_bet * DOLLAR, MAX_BANKROLL)


def start_bankroll(house: House, player: PlayerId, cents: Cents) -> None:
    """Cash the balance out and buy in for this amount, or raise `Refused`. Neither counts as winning or losing."""
    table = house.table(player)
    if table.in_round:
        raise Refused("Finish this round first: a new bankroll starts between rounds.")
    if not table.rules.min_bet * DOLLAR <= cents <= MAX_BANKROLL:
        least = dollars(table.rules.min_bet * DOLLAR)
        raise Refused(f"A bankroll can be from the minimum bet, {least}, to {dollars(MAX_BANKROLL)}.")
    house.store_own_table(player)
    with house.database.transaction():
        for amount in filter(None, (-house.balance(player, purses.PRIVATE), cents)):
            purses.buy_in(house.database, player, purses.PRIVATE, amount, house.now())
    house.tell(player)
