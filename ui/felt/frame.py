"""The frame of every page: styles, the top bar, and the player's preferences."""

from collections.abc import Callable

from nicegui import ui

from engine.game.events import PlayerId
from engine.game.refusal import Refused
from engine.game.rules import Rules
from engine.house.pace import FACTORS
from engine.house.store.players import Preferences, Speed, change_preferences, preferences
from ui.felt.deck import Deck
from ui.kit.head import head
from ui.kit.node import Node, link
from ui.server.site import Site

PAGES = {
    "/": "Table",
    "/strategy": "Strategy",
    "/train": "Train",
    "/lab": "Lab",
    "/history": "History",
    "/cards": "Cards",
}
TABLE_STYLES = ("felt", "hand", "console")


class Frame:
    """Put the page in `main`, and its own buttons in `tools` (inside the phone's menu) or `corner` (always in view).

    A `fixed` page fills the screen and never scrolls, and its heading is for screen readers only.
    """

    def __init__(
        self, site: Site, title: str, path: str, styles: tuple[str, ...] = (), *, fixed: bool = False, bar: bool = True
    ) -> None:
        self.site = site
        self.player: PlayerId = site.player()
        self.preferences: Preferences = preferences(site.house.database, self.player)
        self.deck = Deck(self.preferences.face, self.preferences.back)
        self.on_preferences: list[Callable[[], object]] = []
        asked = ui.context.client.request.query_params.get("speed", "").strip().lower()
        self._asked_speed = asked if asked in FACTORS else None
        head(title, styles)
        with Node("frame fixed" if fixed else "frame") as self.root:
            if bar:
                self._bar(path)
            with Node("page") as self.main:
                Node("unseen" if fixed else "", title, tag="h1")
        self._apply()

    @property
    def speed(self) -> Speed:
        return self._asked_speed or self.preferences.speed

    @property
    def rules(self) -> Rules:
        """Those of this player's own table."""
        return self.site.house.table(self.player).rules

    def prefer(self, **changes: object) -> None:
        """Remember these preferences."""
        try:
            self.preferences = change_preferences(self.site.house.database, self.player, **changes)
        except Refused as refusal:
            ui.notify(str(refusal), type="negative")
            return
        if "speed" in changes:
            self._asked_speed = None
        self.deck = Deck(self.preferences.face, self.preferences.back)
        self._apply()
        for listener in self.on_preferences:
            listener()

    def _apply(self) -> None:
        self.root.set(data_speed=self.speed, data_sound="on" if self.preferences.sound else "off")
        self.root.vars(pace=FACTORS[self.speed], back=f'url("{self.deck.back}")')

    def _bar(self, here: str) -> None:
        with Node("bar"):
            link("Upcard", "/", "logo")
            with Node("menu", id="menu", popover="auto"):
                with Node("links", tag="nav", aria_label="Pages"):
                    for path, name in PAGES.items():
                        link(name, path, aria_current="page" if path == here else None)
                self.tools = Node("tools")
            self.corner = Node("corner")
            Node("button icon burger", tag="button", type="button", popovertarget="menu", aria_label="Menu")
