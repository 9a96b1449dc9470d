"""A player's buy-ins, and how each balance follows from them."""

from collections.abc import Callable

from nicegui import ui

from engine.game.money import dollars
from engine.house.history.accounts import Account
from ui.kit.refreshing import Refreshing
from ui.kit.table import table
from ui.pages.history.state import HistoryState
from ui.words import history as words
from ui.words.numbers import counted


def accounts_fold(shown: HistoryState, now: Callable[[], float]) -> None:
    def build(accounts: list[Account]) -> None:
        for account in accounts:
            table([words.purse(account.scope), "Chips"], _lines(account, now()), data_testid="account")

    with ui.expansion("Buy-ins and balance").props("data-testid=accounts") as fold:
        Refreshing("accounts", shown, "overview", build, lambda read: read.accounts if read else [])
    fold.bind_visibility_from(shown, "overview", lambda read: bool(read and read.accounts))


def _lines(account: Account, now: float) -> list[tuple[str, str]]:
    number, cents = account.earlier
    amounts = [(counted(number, "earlier buy-in"), cents)] if number else []
    amounts += [(words.buy_in(each, now), each.cents) for each in account.latest]
    amounts.append(("Won or lost, all time", account.result))
    if account.on_table:
        amounts.append(("On the table now", -account.on_table))
    return [*((name, dollars(amount, signed=True)) for name, amount in amounts), ("Balance", dollars(account.balance))]
