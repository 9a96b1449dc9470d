"""Money in the store. A purse's balance is always the sum of its ledger."""

from engine.game.events import PlayerId
from engine.game.money import Cents
from engine.house.store.database import Database

Scope = int  # which of a player's purses: PRIVATE, SHARED, or a casino night's id
PRIVATE: Scope = 0
SHARED: Scope = 1

_PURSE = "(SELECT id FROM purses WHERE player = ? AND scope = ?)"


def balance(database: Database, player: PlayerId, scope: Scope) -> Cents | None:
    """Return what is in a purse, or None if the player has never bought in there."""
    cents: Cents | None = database.value("SELECT balance FROM purses WHERE player = ? AND scope = ?", (player, scope))
    return cents


def buy_in(database: Database, player: PlayerId, scope: Scope, cents: Cents, at: float, *, gift: bool = False) -> None:
    """Add money from outside the game to a purse, opening it if need be. A `gift` is the host's, not a rebuy."""
    database.run("INSERT OR IGNORE INTO purses (player, scope, balance) VALUES (?, ?, 0)", (player, scope))
    post(database, player, scope, cents, at, (None, None), gift=gift)


def post(
    database: Database,
    player: PlayerId,
    scope: Scope,
    cents: Cents,
    at: float,
    event: tuple[int | None, int | None],
    *,
    gift: bool = False,
) -> None:
    """Move money because of `event`, given as a table and a seq."""
    database.run("UPDATE purses SET balance = balance + ? WHERE player = ? AND scope = ?", (cents, player, scope))
    insert = f"INSERT INTO ledger (purse, cents, at, table_id, seq, gift) VALUES ({_PURSE}, ?, ?, ?, ?, ?)"
    database.run(insert, (player, scope, cents, int(at), *event, gift))


def own_rebuys(database: Database, player: PlayerId, scope: Scope) -> int:
    """Return how many rebuys a player has taken, which leaves out their first stack and the host's gifts."""
    query = f"SELECT count(*) FROM ledger WHERE table_id IS NULL AND NOT gift AND purse = {_PURSE}"
    return max(0, int(database.value(query, (player, scope))) - 1)
