"""Continuing on another device: the link and its QR code, and the part of Settings that asks for one."""

from nicegui import ui

from engine.game.events import PlayerId
from engine.game.refusal import Refused
from engine.house.players.directory import Profile, label
from engine.house.players.hand_overs import MINUTES
from ui.kit.assets import href, static
from ui.kit.buttons import button
from ui.kit.elements import box, link, paragraph, person, tagged
from ui.kit.forms import Problem
from ui.kit.qr import qr_source
from ui.site.frame import Frame
from ui.site.site import Site
from ui.words import players

_WATCH_SECONDS = 1
_ANYWHERE = "Scan the code, or open this link on the other device."
_HERE = "Open this link in another browser on this computer."
_THIS_MACHINE_ONLY = (
    "Other devices cannot reach Upcard yet. For a phone on the same Wi-Fi, "
    "start Upcard again with --lan, and make a new link."
)


def hand_over_styles() -> None:
    """Add the style sheet of these parts, for any page or dialog that shows one."""
    box(tag="link", rel="stylesheet", href=static("css/hand-over.css"))


class HandOverLink(ui.element):
    """A new link to a player, as a QR code and as text. It is taken down once it is used or has run out."""

    def __init__(self, site: Site, player: PlayerId) -> None:
        self._hand_overs, self._token = site.hand_overs, site.hand_overs.offer(player)
        super().__init__()
        self.classes("hand-over-offer").props("role=status")
        public = site.address.public()
        here = str(ui.context.client.request.base_url).rstrip("/") + href("")
        url = f"{public or here}/continue/{self._token}"
        with self:
            box("hand-over-qr", tag="img", src=qr_source(url), alt="QR code of the link")
            with box("hand-over-words"):
                paragraph(_ANYWHERE if public else _HERE)
                link(url, url, "hand-over-link", translate="no", data_testid="hand-over-link")
                warning = f"It works once, for {MINUTES} minutes. Whoever uses it becomes this player."
                paragraph(warning, "field-help")
            if not public:
                paragraph(_THIS_MACHINE_ONLY, "hand-over-note")
            ui.timer(_WATCH_SECONDS, self._take_down_if_over, immediate=False)

    def _take_down_if_over(self) -> None:
        if ending := self._hand_overs.ending(self._token):
            with self.clear():
                paragraph(ending, "hand-over-note")


def hand_over_section(frame: Frame) -> None:
    """Add "Continue on another device" to the body of Settings."""

    def make_link() -> None:
        with offer.clear():
            try:
                HandOverLink(frame.site, frame.player)
            except Refused as refusal:
                Problem().set_text(str(refusal))
        ui.run_javascript(f"getHtmlElement({offer.id})?.scrollIntoView({{block: 'nearest'}})")

    with box("hand-over"):
        hand_over_styles()
        with box("field"):
            with box("field-words"):
                ui.label("Continue on another device").classes("field-name")
                ui.label("Your chips, history and hand go with you.").classes("field-help")
            button("Make a link", make_link, data_testid="hand-over")
        offer = box()
        way_back = (
            f"This browser is {label(frame.player)}. Clearing its cookies, or opening Upcard under another address, "
            "makes a new player. To get back, the host’s page lists every player and makes such a link."
        )
        paragraph(way_back, "field-help")


def profile_lines(profile: Profile) -> None:
    """Add a player's name, chips and record, each on a line."""
    with box("field-words"):
        with box("field-name"):
            person(players.called(profile))
            if profile.name:
                tagged("span", f" · {label(profile.player)}", "field-help")
        if chips := players.balances(profile):
            ui.label(chips)
        ui.label(players.record(profile)).classes("field-help")
