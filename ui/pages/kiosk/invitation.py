"""The display's corner that says how to join: a QR code, and a short address to type."""

import segno

from ui.kit.node import Node


class Invitation(Node):
    def __init__(self) -> None:
        super().__init__("invitation")
        self._url: str | None = None
        with self:
            with Node("qr", tag="a", data_testid="join-link") as self._link:
                self._image = Node(tag="img", alt="QR code: join this table")
            with Node("invitation-words"):
                self._heading = Node("invitation-heading")
                self._address = Node("invitation-address")
                self._note = Node("invitation-note")

    def draw(self, url: str, heading: str, note: str) -> None:
        if url != self._url:
            self._url = url
            self._link.set(href=url)
            self._image.set(
                src=segno.make(url, error="m", micro=False).svg_data_uri(border=3, light="#fff", omitsize=True)
            )
            self._address.set_text(url.removeprefix("http://").replace("/j/", "\u200b/j/"))  # it may break there
        self._heading.set_text(heading)
        self._note.set_text(note)
