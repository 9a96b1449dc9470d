"""The counter's card, which is what the page prints: the tags, the ramp and the deviations. And their editor."""

from collections.abc import Sequence

from nicegui import ui

from engine.analysis.counting.deviations import Deviation
from engine.analysis.counting.instructions import Instruction, choice_in_words
from engine.analysis.counting.systems import System, signed
from engine.analysis.simulator.plan import Plan
from engine.house.lab.saved_plans import name_of
from engine.house.lab.view import LabView
from engine.house.workers.lab import Study
from ui.kit.buttons import button
from ui.kit.dialog import Dialog
from ui.kit.elements import box, heading, paragraph, tagged
from ui.kit.forms import Problem, SwitchField
from ui.kit.refreshing import Refreshing
from ui.pages.lab import words
from ui.pages.lab.bound import BoundEditor
from ui.pages.lab.effects import RANKS
from ui.words import rulebook
from ui.words.counting import ramp


def card_panel(lab: BoundEditor) -> None:
    with ui.card().classes("lab-card").props("data-testid=card"):
        heading().bind_text_from(lab, "draft", lambda draft: name_of(draft) or "Your card")
        paragraph("", "field-help lab-waiting", data_testid="card-note").bind_text_from(lab, "view", _waiting)
        retry = button("Try again", lab.editor.refresh, data_testid="retry")
        retry.bind_visibility_from(lab, "view", lambda view: bool(view.findings.failure))
        Refreshing("lab-card-bets", lab, "view", _bets, lambda view: view.reading.card and view.reading.card.bets)
        Refreshing("lab-deviations", lab, "view", _instructions, _listed, tag="ol", data_testid="indices")
        with ui.row():
            edit = button("Choose and edit deviations", lambda: _open_editor(lab), data_testid="edit-indices")
            edit.bind_visibility_from(lab, "view", lambda view: bool(view.study and view.study.deviations))
            print_ = button("Print the card", data_testid="print-card")
            print_.on("click", js_handler="() => print()")
            print_.bind_visibility_from(lab, "view", lambda view: bool(view.reading.card))


def _waiting(view: LabView) -> str:
    if view.reading.card:
        return ""
    return view.reading.problem or view.findings.failure or "Working out the deviations for your rules…"


def _listed(view: LabView) -> Sequence[Instruction]:
    return view.reading.card.instructions if view.reading.card else ()


def _bets(plan: Plan | None) -> None:
    if not plan:
        return
    rules = plan.rules
    terms = (rulebook.phrase(rules, name) for name in ("blackjack_pays", "penetration"))
    paragraph(" · ".join((rulebook.rules_in_full(rules), *terms, rulebook.limits(rules))), "field-help")
    if plan.system:
        heading(words.counting(plan), "eyebrow", level=3)
        _strip("Tags", _tags(plan.system))
    heading(f"Bets, by {words.count_kind(plan.system)}" if plan.system else "Bet", "eyebrow", level=3)
    _strip("Bets", ramp(plan))


def _tags(system: System) -> list[tuple[str, str]]:
    return [(rank, signed(system.tags[place])) for place, rank in RANKS.items()]


def _strip(name: str, cells: Sequence[tuple[str, str]]) -> None:
    with box("lab-strip", role="list", aria_label=name):
        for title, value in cells:
            with box(role="listitem"):
                ui.label(title).classes("field-help")
                tagged("b", value)


def _instructions(instructions: Sequence[Instruction]) -> None:
    for each in instructions:
        with box(tag="li"):
            tagged("b", each.name)
            tagged("span", each.words)


def _open_editor(lab: BoundEditor) -> None:
    def rows(study: Study | None) -> None:
        if not study or not (system := study.counting.system):
            return
        order = f"Solved for these rules, the most valuable first. Each index is a {words.count_kind(system)}."
        paragraph(f"{order} Type over one to change it, and clear it to go back.", "field-help")
        with box("fields lab-editor"):
            for deviation in study.deviations:
                _editor_row(lab, study, deviation)

    dialog = Dialog("Deviations", "wide")
    with dialog.body:
        Refreshing("", lab, "view", rows, lambda view: view.study)
    with dialog.foot:
        Problem().bind_text_from(lab, "view", lambda view: view.reading.problem)
        button("Done", dialog.close, "primary")


def _editor_row(lab: BoundEditor, study: Study, deviation: Deviation) -> None:
    def choose(used: bool) -> None:
        lab.edit(lab.draft.choosing(study.deviations, deviation, used=used))

    play = choice_in_words(study.counting.rules, study.chart, study.deviations, deviation)
    with box("lab-editor-row", data_testid="deviation"):
        used = SwitchField(deviation.name, False, choose, play)
        used.bind_value_from(lab, "view", lambda view: deviation in view.in_use)
        label = f"Index for {deviation.name}, to {deviation.above}"
        lab.entry(
            lab.draft.index_field(deviation), label, on_enter=None, bare=True, placeholder=signed(deviation.index)
        )
