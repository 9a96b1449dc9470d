"""A dialog that is built when it opens and is gone when it closes, so a closed one costs the table nothing."""

from collections.abc import Callable

from nicegui import ui

from ui.kit.buttons import Press, button
from ui.kit.elements import box, heading, paragraph


class Dialog:
    """Opens as soon as it is made. Fill `body`, which scrolls, and `foot`, which stays in view. Back closes it."""

    def __init__(self, title: str, classes: str = "") -> None:
        content = ui.context.client.content
        for twin in [each for each in content if isinstance(each, ui.dialog) and each.props["aria-label"] == title]:
            twin.delete()  # from an earlier press that the browser had not yet seen answered
        with content:
            self._dialog = ui.dialog(value=True)
        self._dialog.props.update({"aria-label": title, "transition-duration": 120})
        self._dialog.on("before-show", js_handler="() => upcard.catchBack()")
        self._dialog.on("hide", self._dialog.delete)
        with self._dialog, box(f"dialog {classes}"):
            with box("dialog-head"):
                heading(title)
                button("", self.close, "icon close", aria_label="Close")
            self.body = box("dialog-body", tabindex=0, role="group", aria_label=title)
            self.foot = box("dialog-foot")

    def close(self) -> None:
        self._dialog.close()


def confirm(title: str, words: str, verb: str, on_yes: Callable[[], object]) -> None:
    """Ask before something that cannot be undone. It is done once, however often the button is pressed."""

    def yes(_: int) -> object:
        go_ahead.offer(None)
        dialog.close()
        return on_yes()

    dialog = Dialog(title)
    with dialog.body:
        paragraph(words)
    with dialog.foot:
        button("Cancel", dialog.close)
        go_ahead = Press(verb, yes, "primary", data_testid="confirm")
        go_ahead.offer(0)
