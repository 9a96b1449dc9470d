"""A button that asks for a small file."""

import base64
from collections.abc import Awaitable, Callable
from typing import Any

from nicegui import ui
from nicegui.events import GenericEventArguments

from ui.kit.buttons import button
from ui.kit.node import Node

_SEND = """async ({ target }) => {
  const [file] = target.files;
  if (!file) return;
  const bytes = new Uint8Array(await file.slice(0, %d).arrayBuffer());
  target.value = "";
  emit(btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join("")));
}"""


def file_button(
    label: str, on_file: Callable[[bytes], Awaitable[object]], most_bytes: int, classes: str = "", **attributes: Any
) -> ui.button:
    """Add a button that hands over the first `most_bytes` of the file that is chosen.

    They come through the page's socket, which limits a message's size. `ui.upload` would take a file of any size.
    """

    async def receive(event: GenericEventArguments) -> None:
        try:
            data = base64.b64decode(event.args)
        except (TypeError, ValueError):  # no browser sends that
            return
        await on_file(data[:most_bytes])

    picker = Node("", tag="input", type="file", hidden=True)
    picker.on("change", receive, js_handler=_SEND % most_bytes)
    made = button(label, None, classes, **attributes)
    return made.on("click", js_handler=f"() => getHtmlElement({picker.id}).click()")
