"""Where each of a player's balances came from. This reads the ledger, and needs no index."""

from typing import NamedTuple

from engine.game.events import PlayerId, RoundEnded
from engine.game.money import Cents
from engine.house.store import codec
from engine.house.store.database import Database
from engine.house.store.players import FIRST_PLAYER_ID
from engine.house.store.purses import Scope

MOST_LISTED = 20  # buy-ins of one purse


class BuyIn(NamedTuple):
    at: int
    cents: Cents
    gift: bool  # from the host


class Account(NamedTuple):
    """One purse. Its buy-ins and its result, less what is on the table, make its balance."""

    scope: Scope
    balance: Cents
    bought: Cents  # by all of the buy-ins
    on_table: Cents  # in a round that has not ended, less what that has paid so far
    buy_ins: int
    latest: tuple[BuyIn, ...]  # oldest first

    @property
    def result(self) -> Cents:
        return self.balance + self.on_table - self.bought

    @property
    def earlier(self) -> tuple[int, Cents]:
        """Return the number and the sum of the buy-ins that are too old to be listed."""
        return self.buy_ins - len(self.latest), self.bought - sum(each.cents for each in self.latest)


def accounts(database: Database, player: PlayerId) -> list[Account]:
    """Return an account of each of a player's purses."""
    found = database.run("SELECT id, scope, balance FROM purses WHERE player = ? ORDER BY scope", (player,)).fetchall()
    return [_account(database, player, *purse) for purse in found]


def _account(database: Database, player: PlayerId, purse: int, scope: Scope, balance: Cents) -> Account:
    buy_ins = "FROM ledger WHERE purse = ? AND table_id IS NULL"
    number, bought = database.run(f"SELECT count(*), coalesce(sum(cents), 0) {buy_ins}", (purse,)).fetchone()
    latest = database.run(f"SELECT at, cents, gift {buy_ins} ORDER BY rowid DESC LIMIT {MOST_LISTED}", (purse,))
    listed = tuple(map(BuyIn._make, reversed(latest.fetchall())))
    on_table = database.value(
        """SELECT -coalesce(sum(cents), 0) FROM tables CROSS JOIN ledger
           WHERE (tables.id = ?1 OR tables.id < ?2) AND purse = ?3 AND table_id = tables.id AND seq > coalesce((
               SELECT seq FROM events WHERE table_id = tables.id AND kind = ?4 ORDER BY seq DESC LIMIT 1), 0)""",
        (player, FIRST_PLAYER_ID, purse, codec.KINDS[RoundEnded]),
    )
    return Account(scope, balance, bought, on_table, number, listed)
