"""What each card is worth to the player, beside the tags that each system gives it."""

from typing import Any

from nicegui import ui

from engine.analysis.counting.systems import System, signed
from engine.house.workers.lab import Study
from ui.kit.elements import box, heading, paragraph
from ui.kit.refreshing import Refreshing
from ui.kit.table import Cell, table
from ui.pages.lab.bound import BoundEditor
from ui.pages.lab.figures import percent

RANKS = {**{place: str(place + 1) for place in range(1, 10)}, 0: "A"}  # by their place in tags, as counters list them


def effects_panel(lab: BoundEditor) -> None:
    with ui.card().bind_visibility_from(lab, "view", lambda view: bool(view.findings.study)):
        with box():
            heading("What each card is worth")
            paragraph("How your edge moves when one such card leaves each deck.", "field-help")
        scrolling: dict[str, Any] = {"tabindex": 0, "role": "group", "aria_label": "Effects of removal, and tags"}
        Refreshing("lab-scroll", lab, "view", _table, lambda view: view.findings.study, **scrolling)
        paragraph("Betting correlation is how closely a system’s tags follow those effects.", "field-help")


def _table(study: Study | None) -> None:
    if not study:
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
    last = ["Betting correlation", "", *(cell(f"{systems[each]:.2f}", each) for each in systems)]
    table(headings, [*map(row, RANKS), last], "lab-cards", data_testid="effects")
