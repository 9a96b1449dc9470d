"""How to join: a QR code, and a short address to type."""

from nicegui import binding, ui

from ui.kit.elements import bind_attribute, box
from ui.kit.qr import qr_source
from ui.site.address import Address
from ui.words.room import SCAN_TO_PLAY

_LOOK_UP_SECONDS = 10  # as Wi-Fi comes and goes


@binding.bindable_dataclass
class _InvitationState:
    url: str = ""
    heading: str = ""
    note: str = ""
    in_view: bool = True


class Invitation(ui.element):
    """The code is a link that leads nowhere when it is pressed, so that a display never becomes somebody's phone.

    It is hidden while phones cannot reach the server.
    """

    def __init__(self, address: Address, code: str) -> None:
        super().__init__()
        self.classes("invitation")
        self._address, self._public, self._shown = address, address.public(), _InvitationState()
        self.invite(code, SCAN_TO_PLAY, "")
        shown = self._shown
        self.bind_visibility_from(shown, "in_view")
        with self:
            with box("qr", tag="a", tabindex=-1, draggable="false", data_testid="join-link") as link:
                bind_attribute(box(tag="img", alt="QR code to join"), "src", shown, "url", qr_source)
            bind_attribute(link, "href", shown, "url")
            for event in ("click", "auxclick", "contextmenu"):
                link.on(event, js_handler="e => e.preventDefault()")
            with box("invitation-words"):
                ui.label().classes("invitation-heading").bind_text_from(shown, "heading")
                ui.label().classes("invitation-address").props("translate=no").bind_text_from(shown, "url", _to_type)
                ui.label().classes("invitation-note").bind_text_from(shown, "note")
            ui.timer(_LOOK_UP_SECONDS, self._look_up, immediate=False)

    def invite(self, code: str | None, heading: str, note: str) -> None:
        """Show this join code with a heading and a note or, with None, show nothing."""
        self._code, shown = code, self._shown
        shown.heading, shown.note, shown.in_view = heading, note, bool(code and self._public)
        if code:
            shown.url = f"{self._public or self._address.local}/j/{code}"

    def _look_up(self) -> None:
        self._public = self._address.public()
        self.invite(self._code, self._shown.heading, self._shown.note)


def _to_type(url: str) -> str:
    """Return an address as short as a browser takes it, with a place for the line to break."""
    return url.removeprefix("http://").replace("/j/", "\u200b/j/")
