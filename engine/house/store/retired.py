"""Players who have deleted their data. Their ids are never used again."""

from engine.game.events import PlayerId
from engine.house.store.database import Database


def retire(database: Database, player: PlayerId) -> None:
    """Record that a player is gone, so that every browser that held the id becomes a new player."""
    database.run("INSERT OR IGNORE INTO retired_players VALUES (?)", (player,))


def is_retired(database: Database, player: PlayerId) -> bool:
    """Return whether a player has deleted their data."""
    return database.value("SELECT 1 FROM retired_players WHERE id = ?", (player,)) is not None
