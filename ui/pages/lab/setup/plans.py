"""The plan in hand: its name, saving it, opening another, and taking it to the table."""

from functools import partial
from urllib.parse import urlencode

from nicegui import ui

from engine.house.lab.saved_plans import MAX_PLANS, StoredPlan, name_of
from ui.kit.buttons import button
from ui.kit.dialog import Dialog, confirm
from ui.kit.elements import box, paragraph
from ui.kit.refreshing import Refreshing
from ui.pages.lab.bound import BoundEditor
from ui.pages.lab.setup.plan_files import file_buttons
from ui.words import rulebook
from ui.words.lab.results import headline
from ui.words.lab.setup import play_note, saving_note


def plan_bar(lab: BoundEditor) -> None:
    with ui.card().classes("lab-plan"):
        with box("lab-saving"):
            with ui.row():
                save = partial(lab.request, "save", lambda: _save(lab))
                lab.entry("name", "Name of this plan", on_enter=save, bare=True, placeholder="Name this plan")
                button("Save", save, data_testid="save-plan")
                mine = lab.button("", "save", lambda: _open_saved(lab), data_testid="plans")
                mine.bind_text_from(lab, "view", lambda view: f"My plans ({view.plans})")
            paragraph("", "field-help", role="status", data_testid="saving").bind_text_from(lab, "view", saving_note)
            file_buttons(lab)
            lab.problem("save")
        with box("lab-playing"):
            play = button("", lambda: _play(lab), data_testid="play-plan")
            play.bind_text_from(lab, "leaving", lambda leaving: "Getting ready…" if leaving else "Play this plan")
            paragraph("", "field-help", data_testid="play-note").bind_text_from(lab, "view", play_note)
            lab.problem("play")


async def _play(lab: BoundEditor) -> None:
    with lab.attempt("play"):
        lab.leaving = True
        try:
            await lab.editor.take_to_table()
        finally:
            lab.leaving = False
        speed = ui.context.client.request.query_params.get("speed")
        ui.navigate.to(f"/?{urlencode({'speed': speed})}" if speed else "/")


def _save(lab: BoundEditor) -> None:
    def save() -> None:
        with lab.attempt("save"):
            lab.editor.save()

    if lab.editor.would_replace:
        confirm("Replace that plan?", f"You already have a plan called “{name_of(lab.draft)}”.", "Replace it", save)
    else:
        save()


def _open_saved(lab: BoundEditor) -> None:
    def rows(_: int) -> None:
        with lab.attempt("save"):
            saved = lab.editor.saved_plans()
            if not saved:
                paragraph("Name a plan and save it, and it will be here with its last results.")
            for plan in saved:
                _saved_row(lab, dialog, plan)

    dialog = Dialog("My plans")
    with dialog.body:
        Refreshing("", lab, "view", rows, lambda view: view.saves)
    with dialog.foot:
        ui.label(f"You can keep {MAX_PLANS} plans.").classes("field-help edge")
        button("Start a new plan", lambda: _take_in_hand(lab, dialog, None), data_testid="new-plan")


def _saved_row(lab: BoundEditor, dialog: Dialog, plan: StoredPlan) -> None:
    name = name_of(plan.draft)

    def compare() -> None:
        lab.editor.compare(plan.result)
        dialog.close()

    def delete() -> None:
        with lab.attempt("save"):
            lab.editor.delete(plan)
        dialog.close()

    with box("lab-saved", role="group", aria_label=name, data_testid="saved-plan"):
        ui.label(name).classes("field-name")
        results = headline(plan.result) if plan.result else "not run yet"
        system = plan.draft.scale.name if plan.draft.counts else "Flat bets"
        dealt = rulebook.phrase(plan.draft.rules, "penetration")
        ui.label(f"{system} · {rulebook.summary(plan.draft.rules)} · {dealt} · {results}").classes("field-help")
        with ui.row():
            button("Open", lambda: _take_in_hand(lab, dialog, plan))
            if plan.result:
                button("Compare", compare)
            button(
                "Delete", lambda: confirm("Delete this plan?", f"“{name}” will be gone.", "Delete", delete), "danger"
            )


def _take_in_hand(lab: BoundEditor, dialog: Dialog, plan: StoredPlan | None) -> None:
    def go_on() -> None:
        with lab.attempt("save"):
            lab.editor.open(plan)
        dialog.close()

    if lab.editor.would_lose_work:
        confirm("Leave this set-up?", "The set-up in hand has changes that are not saved.", "Leave it", go_on)
    else:
        go_on()
