"""Players' preferences, and telling each of a player's open pages when they change."""

from engine.game.events import PlayerId
from engine.house.signals import Signals
from engine.house.store import players
from engine.house.store.database import Database
from engine.house.store.players import Preferences


class PreferenceBook:
    def __init__(self, database: Database) -> None:
        self._database = database
        self.on_change = Signals[PlayerId, [Preferences]]()

    def of(self, player: PlayerId) -> Preferences:
        return players.preferences(self._database, player)

    def change(self, player: PlayerId, **changes: object) -> None:
        """Store these fields, then tell the player's listeners. If they cannot be stored, raise `Refused`."""
        chosen = players.change_preferences(self._database, player, **changes)
        self.on_change.send(player, chosen)
