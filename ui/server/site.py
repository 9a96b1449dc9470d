"""What every page is given: the house, the workers, and who is asking."""

import time
from dataclasses import dataclass

from nicegui import app, ui

from engine.game.events import PlayerId
from engine.house.history.historian import Historian
from engine.house.house import House
from engine.house.shared.desk import Desk
from engine.house.shared.floor import Floor
from engine.house.store.players import new_player_id
from engine.house.workers.jobs import Jobs
from ui.server.address import Address


@dataclass(frozen=True)
class Site:
    house: House
    jobs: Jobs
    address: Address
    historian: Historian
    desk: Desk

    @property
    def floor(self) -> Floor:
        return self.desk.floor

    def player(self) -> PlayerId:
        """The id in this browser's signed cookie. Call it while building a page, which renews the cookie."""
        cookie = app.storage.browser
        if "player" not in cookie:
            cookie["player"] = new_player_id()
        cookie["seen"] = int(time.time())
        return int(cookie["player"])


def caller() -> str:
    """The network address that this page was asked for from."""
    return ui.context.client.ip
