"""The lab's bets: the ramp as typed, and the request for the best one."""

from functools import partial

from nicegui import ui

from engine.analysis.simulator.plan import OWN_SPOTS
from engine.game.money import DOLLAR, dollars
from engine.house.lab.draft import CHIPS, FOR_GROWTH, FOR_RISK, STEPS
from ui.kit.buttons import button
from ui.kit.elements import box, heading, paragraph
from ui.kit.forms import Problem
from ui.pages.lab.bound import BoundEditor
from ui.words.lab.setup import fit_note, ramp_heading, usual_counts

_SIZINGS = {FOR_RISK: "The risk I accept", FOR_GROWTH: "Fastest growth"}


def bets_panel(lab: BoundEditor) -> None:
    with ui.card().classes("lab-form"):
        heading("Your bets", "eyebrow")
        _ramp(lab)
        with box("lab-group").bind_visibility_from(lab, "draft", lambda draft: draft.counts):
            _best_ramp(lab)


def _ramp(lab: BoundEditor) -> None:
    with box("ramp", role="group", aria_label="Bet ramp"):
        with box("ramp-step field-help", aria_hidden="true"):
            ui.label().bind_text_from(lab, "draft", ramp_heading)
            ui.label("Bet on each spot")
            ui.label("Spots")
        with box("ramp-step"):
            ui.label().classes("ramp-below").bind_text_from(
                lab, "draft", lambda draft: "Lower" if draft.counts else "Always"
            )
            _stake(lab, 0, "Starting")
        for step in STEPS:
            _step(lab, step)
    usual = button("", lambda: lab.edit(lab.draft.with_usual_counts()), "quiet", data_testid="usual-counts")
    usual.bind_text_from(lab, "draft", usual_counts)
    usual.bind_visibility_from(lab, "draft", lambda draft: draft.counts and draft.has_foreign_counts)


def _step(lab: BoundEditor, step: int) -> None:
    """Build a row of the ramp. One empty row is shown after the last in use."""
    with box("ramp-step").bind_visibility_from(
        lab, "draft", lambda draft: draft.counts and step <= draft.last_step + 1
    ):
        lab.entry(f"count-{step}", f"Step {step}, from count", bare=True, placeholder="Add a step")
        _stake(lab, step, f"Step {step},")


def _stake(lab: BoundEditor, step: int, title: str) -> None:
    lab.entry(f"bet-{step}", f"{title} bet", bare=True, inputmode="numeric")
    lab.choice(f"spots-{step}", f"{title} spots", {spots: str(spots) for spots in OWN_SPOTS})


def _best_ramp(lab: BoundEditor) -> None:
    fit = partial(lab.request, "ramp", lab.editor.fit_ramp)
    lab.entry("spread", "Spread", "In minimum bets, as 1 to 12.", on_enter=fit)
    with ui.row():
        button("Fill in the best ramp", fit, data_testid="best-ramp")
        undo = button("Undo", lab.editor.undo_fit, data_testid="undo-ramp")
        undo.bind_visibility_from(lab, "view", lambda view: view.fit.replaced is not None)
    lab.problem("ramp")
    Problem(data_testid="fit-problem").bind_text_from(lab, "view", lambda view: view.fit.failure)
    paragraph("", "field-help", role="status", data_testid="ramp-note").bind_text_from(lab, "view", fit_note)
    with lab.fold("Chips and risk", "more-ramp", ("chip", "sizing", "risk")):
        lab.choice("chip", "In chips of", {chip: dollars(chip * DOLLAR) for chip in CHIPS})
        lab.choice("sizing", "Sized for", _SIZINGS, "With your bankroll.")
        lab.entry("risk", "Risk you accept", "Of ever losing it all.", inputmode="decimal")
