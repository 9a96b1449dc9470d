"""What each card is worth to the player, beside the tags that each system gives it."""

from typing import Any

from nicegui import ui

from engine.analysis.counting.systems import System, signed
from engine.house.lab.view import LabView
from engine.house.workers.lab import Study
from ui.kit.elements import paragraph
from ui.kit.refreshing import Refreshing
from ui.kit.table import Cell, table
from ui.pages.lab.bound import BoundEditor
from ui.words.numbers import percent

RANKS = {**{place: str(place + 1) for place in range(1, 10)}, 0: "A"}  # by their place in tags, as counters list them


def effects_panel(lab: BoundEditor) -> None:
    panel = ui.card().classes("lab-fold").bind_visibility_from(lab, "view", _has_effects)
    with panel, ui.expansion("What each card is worth").props("data-testid=more-effects"):
        paragraph("How your edge moves when one such card leaves each deck.", "field-help")
        scrolling: dict[str, Any] = {"tabindex": 0, "role": "group", "aria_label": "Effects of removal, and tags"}
        Refreshing("lab-scroll", lab, "view", _table, lambda view: view.findings.study, **scrolling)
        paragraph("Betting correlation is how closely a system’s tags follow those effects.", "field-help")


def _has_effects(view: LabView) -> bool:
    return bool(view.findings.study and view.findings.study.effects)


def _table(study: Study | None) -> None:
    if not study or not study.effects:
        return

    def cell(text: str, system: System) -> Cell:
        return text, {"data-chosen": system == study.counting.system or None}

    def row(place: int) -> list[Cell]:
        effect = study.effects[place]
        size = abs(effect) / max(map(abs, study.effects))
        bar = {"class": "effect", "style": f"--size: {size:.2f}", "data-losing": effect < 0 or None}
        return [RANKS[place], (percent(effect), bar), *(cell(signed(each.tags[place]), each) for each in systems)]

    systems = study.correlations
    headings = ["Card", "Effect of removal", *(cell(each.name, each) for each in systems)]
    plain = ["Betting correlation", "", *(cell(f"{systems[each][0]:.2f}", each) for each in systems)]
    aces = (cell(f"{systems[each][1]:.2f}" if each.ace_weight else "", each) for each in systems)
    table(headings, [*map(row, RANKS), plain, ["With a side count", "", *aces]], "lab-cards", data_testid="effects")
