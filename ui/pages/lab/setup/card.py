"""The counter's card, which is what the page prints: the tags, the ramp and the deviations."""

from collections.abc import Sequence

from nicegui import ui

from engine.analysis.counting.instructions import Instruction
from engine.analysis.counting.systems import System, signed
from engine.analysis.simulator.plan import Plan
from engine.house.lab.saved_plans import name_of
from engine.house.lab.view import LabView
from ui.kit.buttons import button
from ui.kit.elements import bind_attribute, box, heading, paragraph, tagged
from ui.kit.refreshing import Refreshing
from ui.pages.lab.bound import BoundEditor
from ui.pages.lab.results.effects import RANKS
from ui.words import rulebook
from ui.words.counting import ramp, side_count
from ui.words.instructions import subject, what_to_do
from ui.words.lab.plans import count_kind, counting
from ui.words.lab.setup import study_note

_FIT_TWO_COLUMNS = 40  # instructions, on a printed sheet


def card_panel(lab: BoundEditor) -> None:
    with ui.card().classes("lab-card").props("data-testid=card"):
        heading().bind_text_from(lab, "draft", lambda draft: name_of(draft) or "Your card")
        paragraph("", "field-help lab-waiting", data_testid="card-note").bind_text_from(lab, "view", study_note)
        retry = button("Try again", lab.editor.refresh, data_testid="retry")
        retry.bind_visibility_from(lab, "view", lambda view: bool(view.findings.failure))
        Refreshing("lab-card-bets", lab, "view", _bets, lambda view: view.reading.card and view.reading.card.bets)
        listed = Refreshing("lab-deviations", lab, "view", _instructions, _listed, tag="ol", data_testid="indices")
        bind_attribute(listed, "data_long", lab, "view", lambda view: len(_listed(view)) > _FIT_TWO_COLUMNS or None)
        with ui.row():
            print_ = button("Print the card", data_testid="print-card")
            print_.on("click", js_handler="() => print()")
            print_.bind_visibility_from(lab, "view", lambda view: bool(view.reading.card))


def _listed(view: LabView) -> Sequence[Instruction]:
    return view.reading.card.instructions if view.reading.card else ()


def _bets(plan: Plan | None) -> None:
    if not plan:
        return
    rules = plan.rules
    terms = (rulebook.phrase(rules, name) for name in ("blackjack_pays", "penetration"))
    paragraph(" · ".join((rulebook.rules_in_full(rules), *terms, rulebook.limits(rules))), "field-help")
    if plan.system:
        heading(counting(plan), "eyebrow", level=3)
        _strip("Tags", _tags(plan.system))
        if plan.ace_side_count:
            paragraph(side_count(plan.system), "lab-side-count", data_testid="side-count")
    heading(f"Bets, by {count_kind(plan.system)}" if plan.system else "Bet", "eyebrow", level=3)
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
            tagged("b", subject(each))
            tagged("span", what_to_do(each))
