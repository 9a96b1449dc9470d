"""The lab's set-up: the table, the count and the bankroll, with what is rarely changed folded away."""

from dataclasses import replace

from nicegui import ui

from engine.analysis.counting.method import DeckEstimate
from engine.analysis.counting.systems import OWN, SYSTEMS, why_uncounted
from engine.game.rules import DEEPEST_CUT, Rules
from engine.game.table import SPOTS
from engine.house.lab.draft import ALL, BEST, CHOSEN, FAMOUS, FLAT, TAG_FIELDS, Draft
from engine.house.lab.reading import RUN_LENGTHS
from engine.house.workers.jobs import Jobs
from ui.console.rules_form import RulesDialog
from ui.kit.buttons import button
from ui.kit.elements import box, heading, paragraph
from ui.kit.forms import SelectField
from ui.kit.refreshing import Refreshing
from ui.pages.lab.bound import BoundEditor
from ui.pages.lab.setup.index_editor import open_index_editor
from ui.words import rulebook
from ui.words.counting import ROUNDINGS
from ui.words.lab.plans import decks_dealt
from ui.words.lab.setup import tags_note

_SYSTEMS = {key: system.name for key, system in SYSTEMS.items()} | {OWN: "My own tags", FLAT: "None: flat bets"}
_DEVIATIONS = {0: "Off", BEST: f"The best {BEST}", FAMOUS: "I18 and Fab 4", ALL: "All of them", CHOSEN: "My own choice"}
_ESTIMATES = dict(zip(DeckEstimate, ("Exactly", "To a quarter", "To a half", "To a whole deck"), strict=True))
_LENGTHS = dict(zip(RUN_LENGTHS, ("10 million", "100 million", "1 billion"), strict=True))
_FOLDED = ("deck-estimate", "rounding", "sit-out", "leave", "pace", "trip-hours", "trip-money", "rounds")


def setup_panel(lab: BoundEditor, jobs: Jobs) -> None:
    with ui.card().classes("lab-form"):
        heading("Your game", "eyebrow")
        with box("lab-group"):
            _table(lab, jobs)
        with box("lab-group"):
            uncounted = paragraph("", "field-help", data_testid="uncounted")
            uncounted.bind_text_from(lab, "draft", _about_counting)
            with box().bind_visibility_from(lab, "draft", lambda draft: draft.rules.countable):
                _count(lab)
        with box("lab-group"):
            lab.entry("bankroll", "Bankroll", inputmode="numeric")
            with lab.fold("More settings", "more-settings", _FOLDED):
                _more(lab)


def _table(lab: BoundEditor, jobs: Jobs) -> None:
    def open_rules() -> None:
        RulesDialog(jobs, lambda: lab.draft.rules, lambda rules: lab.editor.edit(lab.draft.with_rules(rules)))

    def cut_at(cards: int) -> None:
        lab.edit(replace(lab.draft, rules=lab.draft.rules.with_cut(cards)))

    def depths(options: dict[int, str]) -> None:
        choice = SelectField("Decks dealt", options, None, cut_at, "Before a shuffle.", data_testid="decks-dealt")
        choice.bind_value_from(lab, "draft", lambda draft: cut if (cut := draft.rules.terms.cut) in options else None)

    rules = button("", open_rules, "lab-rules", data_testid="rules")
    rules.bind_text_from(lab, "draft", lambda draft: f"Rules: {rulebook.summary(draft.rules)}")
    Refreshing("", lab, "draft", depths, lambda draft: _depths(draft.rules))
    lab.choice("others", "Other players", {count: str(count or "None") for count in range(SPOTS)})


def _depths(rules: Rules) -> dict[int, str]:
    """Return the depths on offer, in cards: each quarter of a deck from two fifths of the shoe, and the table's own.

    >>> list(_depths(Rules(decks=2, penetration=0.65)).values())
    ['1 of 2 (50%)', '1¼ of 2 (62%)', '1.3 of 2 (65%)', '1½ of 2 (75%)', '1¾ of 2 (88%)']
    """
    quarter, size = len(rules.pack) // 4, rules.shoe_size
    cuts = {rules.terms.cut, *(cut for cut in range(0, size, quarter) if 0.4 <= cut / size <= DEEPEST_CUT)}
    return {cut: f"{decks_dealt(rules, cut)} ({cut / size:.0%})" if cut else "One round" for cut in sorted(cuts)}


def _count(lab: BoundEditor) -> None:
    lab.choice("system", "System", _SYSTEMS)
    with box().bind_visibility_from(lab, "draft", lambda draft: draft["system"] == OWN):
        with box("lab-tags", role="group", aria_label="Your tags"):
            for name in (*TAG_FIELDS[1:], TAG_FIELDS[0]):
                with box():
                    ui.label(name.removeprefix("tag-")).classes("field-help").props("aria-hidden=true")
                    lab.entry(name, f"Tag of {name.removeprefix('tag-')}", bare=True)
        paragraph("", "field-help", data_testid="balance-of-tags").bind_text_from(lab, "draft", tags_note)
    aces = lab.switch("ace-side-count", "Side count of aces", "It sharpens the bets.")
    aces.bind_visibility_from(lab, "draft", lambda draft: draft.scale.ace_weight > 0)
    with box("lab-group").bind_visibility_from(lab, "draft", _counts):
        lab.choice("deviations", "Deviations", _DEVIATIONS)
        button("Edit them on the chart", lambda: open_index_editor(lab), "lab-rules", data_testid="edit-indices")


def _more(lab: BoundEditor) -> None:
    with box().bind_visibility_from(lab, "draft", _counts):
        with box().bind_visibility_from(lab, "draft", lambda draft: draft.scale.balanced):
            lab.choice("deck-estimate", "Judge the decks left", _ESTIMATES, "For the true count.")
            lab.choice("rounding", "Round the true count", ROUNDINGS)
        lab.entry("sit-out", "Sit out below", "Count, but don’t bet.", placeholder="Never")
        lab.entry("leave", "Leave below", "For a fresh shoe, at once.", placeholder="Never")
    lab.entry("pace", "Rounds an hour", inputmode="numeric")
    lab.entry("trip-hours", "Hours on a trip", inputmode="numeric")
    lab.entry("trip-money", "Money on a trip", placeholder="All of it", inputmode="numeric")
    Refreshing("", lab, "draft", lambda own: lab.choice("rounds", "Rounds to play", own, "More is surer."), _lengths)


def _lengths(draft: Draft) -> dict[int, str]:
    """Return the lengths of run on offer: the usual ones, and any other that a plan file gave."""
    return {rounds: _LENGTHS.get(rounds, f"{rounds:,}") for rounds in sorted({*_LENGTHS, int(draft["rounds"])})}


def _counts(draft: Draft) -> bool:
    return draft.counts


def _about_counting(draft: Draft) -> str:
    why = why_uncounted(draft.rules)
    return why and f"{why} To plan a count, change the rules above."
