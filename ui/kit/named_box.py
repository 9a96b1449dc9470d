"""A text box that serves several things in turn, as the amount box serves each betting circle.

It is not a `ui.input`, whose text arrives with no word of what it was typed into. On a slow link that may have changed.
"""

from collections.abc import Callable
from typing import NamedTuple

from nicegui import binding, ui

from ui.kit.assets import STATIC
from ui.kit.edits import on_edit
from ui.kit.forms import MAX_TYPED


class BoxContents(NamedTuple):
    subject: str = ""  # what the text belongs to. A press on an element with `data-subject` changes it at once
    text: str = ""
    token: str = ""  # that Enter carries, as a press would


class NamedBox(ui.element, component=STATIC / "named_box.js"):
    """`on_type` gets the subject and the text of each edit. `on_enter` gets those and the token."""

    shown = binding.BindableProperty(on_change=lambda self, shown: self.props.update(shown._asdict()))

    def __init__(self, on_type: Callable[[str, str], object], on_enter: Callable[[str, str, str], object]) -> None:
        super().__init__()
        self._on_type, self._on_enter = on_type, on_enter
        self.props.update(BoxContents()._asdict())
        self.shown = BoxContents()
        on_edit(self, "edit", "typed", self._edited)

    def _edited(self, typed: object) -> None:
        match typed:
            case {"subject": str(subject), "text": str(text), "token": None}:
                self._on_type(subject, text[: MAX_TYPED + 1])
            case {"subject": str(subject), "text": str(text), "token": str(token)}:
                self._on_enter(subject, text[: MAX_TYPED + 1], token)
