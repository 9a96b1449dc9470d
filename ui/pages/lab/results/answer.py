"""The lab's results: the verdict, the run's progress, and the figures of one set-up or two."""

from collections.abc import Callable, Iterable

from nicegui import ui

from engine.house.lab.result import RunResult
from engine.house.lab.view import LabView
from ui.kit.buttons import button
from ui.kit.elements import bind_attribute, box, heading, paragraph, tagged
from ui.pages.lab.bound import BoundEditor
from ui.pages.lab.results.sheet import spreadsheet
from ui.words.lab.figures import FIGURES, MAIN_FIGURES, Figure
from ui.words.lab.plans import description
from ui.words.lab.results import staleness, status, verdict

_Pick = Callable[[LabView], RunResult | None]

# Each column's test id, its letter in a comparison, and its result.
_COLUMNS: tuple[tuple[str, str, _Pick], ...] = (
    ("kept", "A", lambda view: view.held.kept),
    ("lab", "B", lambda view: view.held.result),
)


def results_panel(lab: BoundEditor) -> ui.element:
    """Build the panel, and return its verdict."""
    with ui.card().classes("lab-results").props("data-testid=results") as panel:
        headline = heading("", "lab-verdict", data_testid="verdict").bind_text_from(lab, "view", verdict)
        _progress(lab)
        paragraph("", "lab-stale", role="status", data_testid="needs-run").bind_text_from(lab, "view", staleness)
        with box("lab-answer").bind_visibility_from(lab, "view", lambda view: bool(view.compared)):
            _figures(lab, MAIN_FIGURES)
            for testid, letter, pick in _COLUMNS:
                _description(lab, testid, letter, pick)
            with box("lab-more"):
                with ui.expansion("More figures").props("data-testid=more-figures"):
                    _figures(lab, [key for key in FIGURES if key not in MAIN_FIGURES])
                    with ui.row():
                        button("Download the figures", lambda: _download(lab), data_testid="download")
                _compare_button(lab)
        spoken = ui.label().classes("unseen").props("role=status")
        spoken.bind_text_from(lab, "view", lambda view: verdict(view) if view.state == "done" else "")
    bind_attribute(panel, "data_state", lab, "view", lambda view: view.state)
    bind_attribute(panel, "data_comparing", lab, "view", lambda view: bool(view.held.kept) or None)
    return headline


def _progress(lab: BoundEditor) -> None:
    def share(view: LabView) -> float:
        result = view.held.result
        return result.tally.rounds / result.wanted if result and view.progress.activity != "starting" else 0

    with box("lab-progress"):
        bind_attribute(box(tag="progress", max=1, aria_label="Rounds played"), "value", lab, "view", share)
        ui.label().classes("field-help").props("data-testid=status").bind_text_from(lab, "view", status)
        stop = button("Stop", lab.editor.stop, data_testid="stop")
        stop.bind_visibility_from(lab, "view", lambda view: view.progress.running)


def _figures(lab: BoundEditor, keys: Iterable[str]) -> None:
    with box("lab-figures"):
        for key in keys:
            _figure(lab, key, FIGURES[key])


def _figure(lab: BoundEditor, key: str, figure: Figure) -> None:
    def column(testid: str, letter: str, pick: _Pick) -> None:
        def written(view: LabView) -> tuple[str, str]:
            return figure.written(result) if (result := pick(view)) else ("–", "")

        with box("lab-value", data_name=letter):
            tagged("span", letter, "set-up", data_name=letter)
            ui.label().classes("figure").props(f"data-testid={testid}-{key}").bind_text_from(
                lab, "view", lambda view: written(view)[0]
            )
            ui.label().classes("field-help").bind_text_from(lab, "view", lambda view: written(view)[1])

    with box("lab-figure", role="group", aria_label=figure.name):
        ui.label(figure.name).classes("field-name")
        for each in _COLUMNS:
            column(*each)
        ui.label(figure.meaning).classes("field-help lab-meaning")


def _description(lab: BoundEditor, testid: str, letter: str, pick: _Pick) -> None:
    def describe(view: LabView) -> str:
        if not (result := pick(view)):
            return ""
        other = next((each for each in view.compared.values() if each is not result), result)
        return description(result.setup.plan, other.setup.plan.rules)

    with box("lab-set-up").bind_visibility_from(lab, "view", lambda view: bool(pick(view))):
        tagged("span", letter, "set-up", data_name=letter)
        paragraph("", "field-help", data_testid=f"{testid}-set-up").bind_text_from(lab, "view", describe)


def _compare_button(lab: BoundEditor) -> None:
    def toggle() -> None:
        lab.editor.compare(None if lab.view.held.kept else lab.view.held.result)

    compare = button("", toggle, data_testid="compare")
    compare.bind_text_from(lab, "view", lambda view: "Stop comparing" if view.held.kept else "Compare with another")
    compare.bind_visibility_from(lab, "view", lambda view: not view.progress.running)


def _download(lab: BoundEditor) -> None:
    ui.download.content(spreadsheet(lab.view.compared), "upcard-lab.csv", "text/csv")
