"""The table by count: how often each count comes, its edge, its bet and its share of the winnings."""

from nicegui import ui

from engine.analysis.simulator.outlook import CountRow
from engine.analysis.simulator.plan import RampStep, stake_words
from engine.house.lab.view import LabView
from ui.kit.elements import bind_attribute, heading, paragraph
from ui.kit.refreshing import Refreshing
from ui.kit.table import Cell, table
from ui.pages.lab.bound import BoundEditor
from ui.words.lab.results import counts_of
from ui.words.numbers import percent

_HEADINGS = ("Count", "Rounds", "Edge", "Bet", "Of the win")


def by_count_panel(lab: BoundEditor) -> None:
    with ui.card().classes("lab-by-count").bind_visibility_from(lab, "draft", lambda draft: draft.counts) as panel:
        heading("Count by count", "eyebrow")
        Refreshing("", lab, "view", _table, _rows)
    bind_attribute(panel, "data_state", lab, "view", lambda view: view.state)
    bind_attribute(panel, "data_empty", lab, "view", lambda view: not _rows(view) or None)


def _rows(view: LabView) -> list[list[Cell]]:
    result = view.held.result
    return [_cells(row) for row in result.outlook.table] if result and result.setup.plan.system else []


def _cells(row: CountRow) -> list[Cell]:
    if row.advantage is None:
        return [counts_of(row), f"{row.share:.1%}", "–", "None", "–"]
    edge = percent(row.advantage), {"data-sign": "gain" if row.advantage > 0 else "loss"}
    winnings = "–" if row.winnings is None else percent(row.winnings, 0)
    return [counts_of(row), f"{row.share:.1%}", edge, stake_words(RampStep(row.at, row.bet, row.spots)), winnings]


def _table(rows: list[list[Cell]]) -> None:
    if rows:
        table(_HEADINGS, rows, data_testid="by-count")
    else:
        paragraph("A run shows how often each count comes, your edge there, and what it earns you.", "field-help")
