"""What every page is given: the house, the workers, and who is asking."""

from collections.abc import Callable
from dataclasses import dataclass

from nicegui import Client, ui
from starlette.requests import Request

from engine.game.events import PlayerId
from engine.house.floor.floor import Floor
from engine.house.floor.reception import Reception
from engine.house.history.historian import Historian
from engine.house.play.house import House
from engine.house.players.hand_overs import HandOvers
from engine.house.store.retired import is_retired
from engine.house.training.course.bookmarks import Bookmarks
from engine.house.workers.jobs import Jobs
from ui.site.address import Address
from ui.site.cookie import cookie_of


@dataclass(frozen=True)
class Site:
    """The server's parts. A new one is a field here, and an argument in `ui.server.app.build_site`."""

    house: House
    jobs: Jobs
    address: Address
    historian: Historian
    reception: Reception
    hand_overs: HandOvers
    bookmarks: Bookmarks

    @property
    def floor(self) -> Floor:
        return self.reception.floor

    def player(self, request: Request | None = None) -> PlayerId:
        """Return the player who made a request, by default the one for the current page, and renew their cookie."""
        cookie = cookie_of(request or ui.context.client.request)
        while not cookie.renew and is_retired(self.house.database, cookie.player):
            cookie.player = cookie.successor()
        cookie.renew = True
        return cookie.player

    def reload_pages_of(self, player: PlayerId) -> None:
        """Reload every page that is open as this player, in any browser."""
        reload_pages(lambda request: cookie_of(request).player == player)


def reload_pages(wanted: Callable[[Request], bool]) -> None:
    """Reload the open pages whose request, the one that they were built for, passes a test."""
    for client in list(Client.instances.values()):
        if wanted(client.request):
            with client:
                ui.navigate.reload()
