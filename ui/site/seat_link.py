"""The way back to a guest's seat at a shared table, from any other page."""

from collections.abc import Callable

from nicegui import binding, ui

from engine.game.events import PlayerId
from engine.house.floor.reception import Reception, WayBack
from ui.kit.elements import bind_attribute, link
from ui.kit.following import while_open


@binding.bindable_dataclass
class _SeatLinkState:
    way_back: WayBack | None = None


class SeatLink(ui.element):
    """A link that is shown while a guest has a seat or queues for one, unless `is_there()` says that they see it."""

    def __init__(self, reception: Reception, player: PlayerId) -> None:
        super().__init__()
        self.classes("seat-link")
        self._reception, self._player, self._shown = reception, player, _SeatLinkState()
        self.is_there: Callable[[], bool] = lambda: False
        self.bind_visibility_from(self._shown, "way_back", bool)
        with self:
            anchor = link("", "", data_testid="way-back").bind_text_from(self._shown, "way_back", _words)
            bind_attribute(anchor, "href", self._shown, "way_back", lambda way: f"/j/{way.code}" if way else "")
        while_open(reception.floor.on_tick.subscribe(self.read))
        self.read()

    def read(self) -> None:
        """Catch up with where the guest is."""
        way_back = self._reception.way_back(self._player)
        self._shown.way_back = None if way_back and self.is_there() else way_back


def _words(way_back: WayBack | None) -> str:
    if way_back and way_back.freed:
        return "Your seat was freed: back to the casino night"
    if not way_back or way_back.table is None:
        return "Back to your place in the queue"
    if way_back.awaited:
        return f"Table {way_back.table} is waiting for you: back to your seat"
    return f"Back to your seat at table {way_back.table}"
