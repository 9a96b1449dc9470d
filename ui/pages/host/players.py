"""The host's list of every player in the store, and a link that gives any of them back to their owner."""

from functools import partial

from nicegui import binding, ui

from engine.game.refusal import Refused
from engine.house.players import directory
from engine.house.players.directory import PlayerList, Profile
from engine.house.workers.latest import Latest
from ui.console.hand_over import HandOverLink, hand_over_styles, profile_lines
from ui.kit.buttons import button
from ui.kit.dialog import Dialog
from ui.kit.elements import box, heading, paragraph
from ui.kit.following import follow
from ui.kit.forms import InputField
from ui.site.site import Site
from ui.words.numbers import counted
from ui.words.players import called

_PURPOSE = "For someone who has cleared their cookies or lost their phone: find them here, and give them a link."


@binding.bindable_dataclass
class _PlayersState:
    status: str = "Looking…"
    page: int = 1
    has_earlier: bool = False
    has_later: bool = False


class PlayersPanel(ui.element):
    """A page of players at a time, those who played last first, with a search by name."""

    def __init__(self, site: Site) -> None:
        super().__init__("section")
        self.classes("panel players").props("aria-label=Players data-testid=players")
        self._site, self._shown = site, _PlayersState()
        self._finder = Latest(self._find, self._list, partial(setattr, self._shown, "status"))
        shown = self._shown
        with self:
            hand_over_styles()
            heading("Players")
            paragraph(_PURPOSE, "lead")
            self._search = InputField("Find a name", "", lambda _: self._turn_to(1), data_testid="player-search")
            self._rows = box("profiles")
            with ui.row():
                ui.label().classes("lead").props("role=status").bind_text_from(shown, "status")
                button("Previous", lambda: self._turn_to(shown.page - 1)).bind_visibility_from(shown, "has_earlier")
                button("Next", lambda: self._turn_to(shown.page + 1)).bind_visibility_from(shown, "has_later")
                button("Refresh", lambda: self._turn_to(shown.page), "quiet", data_testid="players-refresh")
        self.client.on_delete(self._finder.cancel)
        self._turn_to(1)
        follow(lambda: len(site.floor.seating.seats), lambda: self._turn_to(shown.page))

    def _turn_to(self, page: int) -> None:
        self._finder.ask((self._search.value, page))

    async def _find(self, request: tuple[str, int]) -> PlayerList:
        return await directory.listing(self._site.historian, *request)

    def _list(self, listing: PlayerList) -> None:
        shown = self._shown
        shown.page, shown.has_earlier, shown.has_later = listing.page, listing.page > 1, listing.page < listing.pages
        shown.status = counted(listing.matches, "player")
        if listing.pages > 1:
            shown.status += f" · page {listing.page:,} of {listing.pages:,}"
        with self._rows.clear():
            for profile in listing.profiles:
                with box("profile", data_testid="player"):
                    profile_lines(profile)
                    name = f"Make a link for {called(profile)}"
                    button("Make a link", partial(self._offer, profile), aria_label=name, data_testid="hand-over")

    def _offer(self, profile: Profile) -> None:
        dialog = Dialog(f"A link for {called(profile)}")
        with dialog.body:
            try:
                HandOverLink(self._site, profile.player)
            except Refused as refusal:
                ui.label(str(refusal)).classes("problem").props("role=alert")
        with dialog.foot:
            button("Done", dialog.close, "primary")
