"""The buttons that download the plan in hand as a file, and load one."""

import re
from collections.abc import Callable
from functools import partial

from nicegui import ui

from engine.house.lab.draft import Draft
from engine.house.lab.saved_plans import MAX_NAME, name_of
from engine.house.play.typed_file import MAX_BYTES
from ui.kit.buttons import button
from ui.kit.dialog import confirm
from ui.kit.elements import paragraph
from ui.kit.file_button import file_button
from ui.pages.lab.bound import BoundEditor


def file_buttons(lab: BoundEditor) -> None:
    from_file: Draft | None = None

    def take(draft: Draft) -> None:
        nonlocal from_file
        with lab.attempt("save"):
            lab.editor.start_from(draft)
            from_file = draft
            loaded.set_visibility(True)

    with ui.row():
        button("Download plan", partial(_download, lab), data_testid="download-plan")
        file_button("Load a plan file", partial(_load, lab, take), MAX_BYTES + 1, data_testid="load-plan")
    loaded = paragraph("The file’s plan is on the form.", "field-help", role="status", data_testid="loaded")
    loaded.bind_visibility_from(lab, "draft", lambda draft: draft == from_file)


async def _download(lab: BoundEditor) -> None:
    with lab.attempt("save"):
        name = "-".join(re.findall(r"\w+", name_of(lab.draft)[:MAX_NAME].lower())) or "upcard-plan"
        ui.download.content(await lab.editor.as_file(), f"{name}.toml", "application/toml")


async def _load(lab: BoundEditor, take: Callable[[Draft], None], data: bytes) -> None:
    with lab.attempt("save"):
        draft = await lab.editor.read_file(data)
        go_on = partial(take, draft)
        if lab.editor.would_lose_work and draft != lab.draft:
            confirm("Leave this set-up?", "The set-up in hand has changes that are not saved.", "Leave it", go_on)
        else:
            go_on()
