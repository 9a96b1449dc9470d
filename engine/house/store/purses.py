"""Money in the store. A purse's balance is always the sum of its ledger."""

from engine.game.events import PlayerId
from engine.game.money import Cents
from engine.house.store.database import Database

Scope = int  # which of a player's purses: PRIVATE, SHARED, or a casino night's id
PRIVATE: Scope = 0
SHARED: Scope = 1


def balance(database: Database, player: PlayerId, scope: Scope) -> Cents | None:
    """None if the player has never bought in there."""
    cents: Cents | None = database.value("SELECT balance FROM purses WHERE player = ? AND scope = ?", (player, scope))
    return cents


def buy_in(database: Database, player: PlayerId, scope: Scope, cents: Cents, at: float) -> None:
    database.run("INSERT OR IGNORE INTO purses (player, scope, balance) VALUES (?, ?, 0)", (player, scope))
    post(database, player, scope, cents, at, (None, None))


def post(
    database: Database, player: PlayerId, scope: Scope, cents: Cents, at: float, event: tuple[int | None, int | None]
) -> None:
    """Move money because of `event`, given as a table and a seq."""
    database.run("UPDATE purses SET balance = balance + ? WHERE player = ? AND scope = ?", (cents, player, scope))
    insert = "INSERT INTO ledger VALUES ((SELECT id FROM purses WHERE player = ? AND scope = ?), ?, ?, ?, ?)"
    database.run(insert, (player, scope, cents, int(at), *event))


def buy_ins(database: Database, player: PlayerId, scope: Scope) -> list[Cents]:
    query = """SELECT cents FROM ledger WHERE table_id IS NULL
               AND purse = (SELECT id FROM purses WHERE player = ? AND scope = ?) ORDER BY rowid"""
    return [cents for (cents,) in database.run(query, (player, scope))]
