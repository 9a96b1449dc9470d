"""The lab's set-up: the table, the count, the bets and the bankroll."""

from dataclasses import replace
from functools import partial

from nicegui import ui

from engine.analysis.counting.systems import OWN, SYSTEMS
from engine.analysis.simulator.plan import OWN_SPOTS
from engine.game.money import DOLLAR, dollars
from engine.game.table import SPOTS
from engine.house.lab.draft import ALL, BEST, CHIPS, CHOSEN, FLAT, FOR_GROWTH, FOR_RISK, STEPS, TAG_FIELDS, Draft
from engine.house.lab.reading import RUN_LENGTHS
from engine.house.workers.jobs import Jobs
from ui.console.counting import ROUNDINGS
from ui.console.rules_form import RulesDialog
from ui.kit.buttons import button
from ui.kit.elements import box, heading, paragraph
from ui.kit.forms import Problem
from ui.pages.lab import words
from ui.pages.lab.bound import BoundEditor
from ui.words import rulebook

_SYSTEMS = {key: system.name for key, system in SYSTEMS.items()} | {OWN: "My own tags", FLAT: "None: flat bets"}
_DEVIATIONS = {0: "Off", BEST: f"The best {BEST}", ALL: "All of them", CHOSEN: "My own choice"}
_SIZINGS = {FOR_RISK: "The risk I accept", FOR_GROWTH: "Fastest growth"}
_LENGTHS = dict(zip(RUN_LENGTHS, ("10 million", "100 million", "1 billion"), strict=True))


def setup_form(lab: BoundEditor, jobs: Jobs) -> None:
    with _group("The table"):
        _table(lab, jobs)
    with _group("Your count"):
        _count(lab)
    with _group("Your bets"):
        _ramp(lab)
    with _group("Best ramp").bind_visibility_from(lab, "draft", _counts):
        _best_ramp(lab)
    with _group("Your money"):
        lab.entry("bankroll", "Bankroll", inputmode="numeric")
        lab.entry("risk", "Risk you accept", "Of ever losing it all.", inputmode="decimal")
        lab.entry("trip-hours", "Hours on a trip", inputmode="numeric")
        lab.entry("trip-money", "Money on a trip", placeholder="All of it", inputmode="numeric")
        lab.choice("rounds", "Rounds to play", _LENGTHS, "More is surer.")


def _group(title: str) -> ui.element:
    with box("lab-group") as group:
        heading(title, "eyebrow")
    return group


def _counts(draft: Draft) -> bool:
    return draft["system"] != FLAT


def _table(lab: BoundEditor, jobs: Jobs) -> None:
    def open_rules() -> None:
        RulesDialog(jobs, lambda: lab.draft.rules, lambda rules: lab.editor.edit(replace(lab.draft, rules=rules)))

    rules = button("", open_rules, "lab-rules", data_testid="rules")
    rules.bind_text_from(lab, "draft", lambda draft: f"Rules: {rulebook.summary(draft.rules)}")
    others = {count: str(count or "None") for count in range(SPOTS)}
    lab.choice("others", "Other players", others, "They follow the chart.")
    lab.entry("pace", "Rounds an hour", inputmode="numeric")


def _count(lab: BoundEditor) -> None:
    lab.choice("system", "System", _SYSTEMS)
    with box().bind_visibility_from(lab, "draft", lambda draft: draft["system"] == OWN):
        with box("lab-tags", role="group", aria_label="Your tags"):
            for name in (*TAG_FIELDS[1:], TAG_FIELDS[0]):
                with box():
                    ui.label(name.removeprefix("tag-")).classes("field-help").props("aria-hidden=true")
                    lab.entry(name, f"Tag of {name.removeprefix('tag-')}", bare=True)
        paragraph("", "field-help", data_testid="balance-of-tags").bind_text_from(lab, "draft", words.tags_note)
    with box().bind_visibility_from(lab, "draft", _counts):
        rounding = lab.choice("rounding", "Round the true count", ROUNDINGS)
        rounding.bind_visibility_from(lab, "draft", lambda draft: draft.scale.balanced)
        lab.choice("deviations", "Deviations", _DEVIATIONS, "Edit on the card below.")
        lab.entry("sit-out", "Sit out below", "Count, but don’t bet.", placeholder="Never")
        lab.entry("leave", "Leave below", "For a fresh shoe, at once.", placeholder="Never")


def _ramp(lab: BoundEditor) -> None:
    with box("ramp", role="group", aria_label="Bet ramp"):
        with box("ramp-step field-help", aria_hidden="true"):
            ui.label().bind_text_from(lab, "draft", words.ramp_heading)
            ui.label("Bet on each spot")
            ui.label("Spots")
        with box("ramp-step"):
            ui.label().classes("ramp-below").bind_text_from(
                lab, "draft", lambda draft: "Lower" if _counts(draft) else "Always"
            )
            _stake(lab, 0, "Starting")
        for step in STEPS:
            _step(lab, step)
    usual = button("", lambda: lab.edit(lab.draft.with_usual_counts()), "quiet", data_testid="usual-counts")
    usual.bind_text_from(lab, "draft", words.usual_counts)
    usual.bind_visibility_from(lab, "draft", lambda draft: _counts(draft) and draft.has_foreign_counts)


def _step(lab: BoundEditor, step: int) -> None:
    """Build a row of the ramp. One empty row is shown after the last in use."""
    with box("ramp-step").bind_visibility_from(
        lab, "draft", lambda draft: _counts(draft) and step <= draft.last_step + 1
    ):
        lab.entry(f"count-{step}", f"Step {step}, from count", bare=True, placeholder="Add a step")
        _stake(lab, step, f"Step {step},")


def _stake(lab: BoundEditor, step: int, title: str) -> None:
    lab.entry(f"bet-{step}", f"{title} bet", bare=True, inputmode="numeric")
    lab.choice(f"spots-{step}", f"{title} spots", {spots: str(spots) for spots in OWN_SPOTS})


def _best_ramp(lab: BoundEditor) -> None:
    fit = partial(lab.request, "ramp", lab.editor.fit_ramp)
    lab.entry("spread", "Spread", "Smallest bet to largest.", on_enter=fit)
    lab.choice("chip", "In chips of", {chip: dollars(chip * DOLLAR) for chip in CHIPS})
    lab.choice("sizing", "Sized for", _SIZINGS, "With your bankroll.")
    with ui.row():
        button("Fill in the best ramp", fit, data_testid="best-ramp")
        undo = button("Undo", lab.editor.undo_fit, data_testid="undo-ramp")
        undo.bind_visibility_from(lab, "view", lambda view: view.fit.replaced is not None)
    lab.problem("ramp")
    Problem(data_testid="fit-problem").bind_text_from(lab, "view", lambda view: view.fit.failure)
    paragraph("", "field-help", role="status", data_testid="ramp-note").bind_text_from(lab, "view", words.fit_note)
