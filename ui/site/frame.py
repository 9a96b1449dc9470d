"""The frame of every page: styles, the top bar, and the player's preferences."""

from typing import TYPE_CHECKING

from nicegui import binding, ui

from engine.game.events import PlayerId
from engine.game.refusal import Refused
from engine.game.rules import Rules
from engine.house.play.pace import FACTORS
from engine.house.signals import Signal
from engine.house.store.players import Preferences, Speed
from ui.felt.deck import Deck
from ui.kit.bar import Bar
from ui.kit.connection import resend_on_reconnecting, stall_notice
from ui.kit.elements import bind_attribute, bind_var, box, heading
from ui.kit.following import while_open
from ui.kit.head import head
from ui.kit.island import Island
from ui.site.seat_link import SeatLink
from ui.site.site import Site

PAGES = {"/": "Play", "/learn": "Learn", "/lab": "Lab", "/history": "History", "/cards": "Cards"}
_UNDER_LEARN = ("/strategy", "/train", "/daily")
TABLE_STYLES = ("felt", "hand", "chips", "circles", "small-felt", "console", "coach")


class Frame:
    """Builds what surrounds a page, and holds its player's preferences and deck.

    Put the page in `main`, and its own buttons in `tools` (inside the phone's menu) or `corner` (always in view).

    A `fixed` page fills the screen and never scrolls, and its heading is for screen readers only.
    """

    if TYPE_CHECKING:
        preferences: Preferences
        speed: Speed
    else:
        preferences = binding.BindableProperty()  # which also follows changes made in the player's other tabs
        speed = binding.BindableProperty()  # the preferred one, unless the address asks for another

    def __init__(
        self, site: Site, title: str, path: str, styles: tuple[str, ...] = (), *, fixed: bool = False, bar: bool = True
    ) -> None:
        self.site, self._client = site, ui.context.client
        self.player: PlayerId = site.player()
        self.preferences = site.house.preferences.of(self.player)
        asked = self._client.request.query_params.get("speed", "").strip().lower()
        self.speed = next((speed for speed in FACTORS if speed == asked), self.preferences.speed)
        self.speed_asked = asked in FACTORS  # by the address, which overrules a dealer's pace too
        self.deck = Deck(self.preferences.face, self.preferences.back)
        self.on_preferences = Signal[[]]()
        head(title, styles)
        resend_on_reconnecting()
        with Island(), box("frame fixed" if fixed else "frame") as self.root:
            if bar:
                with Island():
                    top = Bar(PAGES, "/learn" if path in _UNDER_LEARN else path)
                self.tools, self.corner = top.tools, top.corner
                with Island():
                    self.seat_link = SeatLink(site.reception, self.player)
            if fixed:
                stall_notice()
            with box("page") as self.main:
                heading(title, "unseen" if fixed else "", level=1)
        bind_attribute(self.root, "data_speed", self, "speed")
        bind_attribute(self.root, "data_sound", self, "preferences", lambda chosen: "on" if chosen.sound else "off")
        bind_var(self.root, "pace", self, "speed", FACTORS.get)
        bind_var(self.root, "back", self, "preferences", lambda _: f'url("{self.deck.source(None)}")')
        while_open(site.house.preferences.on_change.subscribe(self.player, self._take_up))

    @property
    def rules(self) -> Rules:
        """The rules of this player's own table."""
        return self.site.house.table(self.player).rules

    def prefer(self, **changes: object) -> None:
        """Store these preferences, or say why they cannot be stored."""
        try:
            self.site.house.preferences.change(self.player, **changes)
        except Refused as refusal:
            ui.notify(str(refusal), type="negative")
            return
        if "speed" in changes:
            self.speed = self.preferences.speed

    def _take_up(self, chosen: Preferences) -> None:
        with self._client:
            self.deck.choose(chosen.face, chosen.back)
            if chosen.speed != self.preferences.speed:
                self.speed = chosen.speed
            self.preferences = chosen
            self.on_preferences.send()
