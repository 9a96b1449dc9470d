"""Players' preferences, and telling each of a player's open pages when they change."""

from collections.abc import Callable

from engine.game.events import PlayerId
from engine.house.store import players
from engine.house.store.database import Database
from engine.house.store.players import Preferences

Listener = Callable[[Preferences], None]


class PreferenceBook:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._listeners: dict[PlayerId, list[Listener]] = {}

    def of(self, player: PlayerId) -> Preferences:
        return players.preferences(self._database, player)

    def change(self, player: PlayerId, **changes: object) -> None:
        """Store these fields, then tell the player's listeners. If they cannot be stored, raise `Refused`."""
        chosen = players.change_preferences(self._database, player, **changes)
        for listener in tuple(self._listeners.get(player, ())):
            listener(chosen)

    def watch(self, player: PlayerId, listener: Listener) -> Callable[[], None]:
        """Call `listener` after each change, until the function that this returns is called."""
        self._listeners.setdefault(player, []).append(listener)

        def stop() -> None:
            self._listeners[player].remove(listener)
            if not self._listeners[player]:
                del self._listeners[player]

        return stop
