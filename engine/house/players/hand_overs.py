"""Links that let another browser become a player. They are kept in memory, so a restart ends them all."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass

from engine.game.events import PlayerId
from engine.game.refusal import Refused
from engine.house.store.database import Database
from engine.house.store.retired import is_retired

MINUTES = 10
MAX_LINKS = 2000
MAX_LINKS_A_PLAYER = 10


@dataclass
class _Link:
    player: PlayerId
    ends: float
    spent_by: str | None = None


class HandOvers:
    """Makes and spends the links. Each is good once, and for `MINUTES` of the server's running time."""

    def __init__(self, database: Database, uptime: Callable[[], float]) -> None:
        self._database, self._uptime = database, uptime
        self._links: dict[str, _Link] = {}

    def offer(self, player: PlayerId) -> str:
        """Return the secret token of a new link to a player."""
        now = self._uptime()
        self._check_not_deleted(player)
        self._links = {token: link for token, link in self._links.items() if now < link.ends}
        if len(self._links) >= MAX_LINKS:
            raise Refused(f"The limit is {MAX_LINKS:,} links in {MINUTES} minutes. Try again shortly.")
        if sum(link.player == player for link in self._links.values()) >= MAX_LINKS_A_PLAYER:
            raise Refused(f"The limit is {MAX_LINKS_A_PLAYER} links for one player in {MINUTES} minutes.")
        token = secrets.token_hex(16)
        self._links[token] = _Link(player, now + 60 * MINUTES)
        return token

    def ending(self, token: str) -> str | None:
        """Return a sentence that says how a link has ended, or None while it can still be used."""
        link = self._links.get(token)
        if link and link.spent_by is not None:
            return "The link has been used. That device is now this player too."
        return None if link and self._uptime() < link.ends else "The link has run out. Make another."

    def player_of(self, token: str) -> PlayerId:
        """Return the player that an unused link leads to, without spending it."""
        return self._find(token, press=None).player

    def spend(self, token: str, press: str) -> PlayerId:
        """Use a link up, and return its player.

        `press` names the button that was pressed. The same one may ask again, since a double tap makes the browser
        drop the first answer.
        """
        link = self._find(token, press)
        link.spent_by = press
        return link.player

    def _find(self, token: str, press: str | None) -> _Link:
        link = self._links.get(token.strip().lower())
        if not link or self._uptime() >= link.ends:
            raise Refused(
                f"This link has expired, or is not complete. A link lasts for {MINUTES} minutes, or until Upcard stops."
            )
        if link.spent_by not in (None, press):
            raise Refused("This link has already been used, and it works only once.")
        self._check_not_deleted(link.player)
        return link

    def _check_not_deleted(self, player: PlayerId) -> None:
        if is_retired(self._database, player):
            raise Refused("That player has deleted their data.")
