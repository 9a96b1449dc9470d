"""`/lab`: design a betting plan, price it, and take it to the table."""

from nicegui import app, ui

from engine.house.lab.editor import PlanEditor, PlanEditors
from engine.house.workers.lab import Lab
from ui.kit.buttons import button
from ui.kit.elements import bind_attribute, box
from ui.kit.following import follow
from ui.kit.forms import Problem
from ui.pages.lab.bound import BoundEditor
from ui.pages.lab.results.answer import results_panel
from ui.pages.lab.results.by_count import by_count_panel
from ui.pages.lab.results.effects import effects_panel
from ui.pages.lab.results.plots import Plots
from ui.pages.lab.results.sweep import SweepPanel
from ui.pages.lab.setup.bets import bets_panel
from ui.pages.lab.setup.card import card_panel
from ui.pages.lab.setup.form import setup_panel
from ui.pages.lab.setup.plans import plan_bar
from ui.site.frame import Frame
from ui.site.page_work import PageWork
from ui.site.site import Site
from ui.words.lab.results import brief


def register(site: Site) -> None:
    runs = Lab(site.jobs)
    editors = PlanEditors(site.house, runs)
    app.on_shutdown(runs.stop)

    @ui.page("/lab")
    def page() -> None:
        frame = Frame(site, "Lab", "/lab", ("chart", "lab"))
        lab = BoundEditor(editors.of(frame.player))
        studying = PageWork(_study, lambda _: None, lambda _: None)  # the view tells of the answer, or of a failure
        studying.ask(lab.editor)
        follow(lambda: frame.rules, lambda: studying.ask(lab.editor))
        with frame.main:
            verdict = results_panel(lab)
            with box("lab"):
                with bind_attribute(
                    box("lab-columns"), "data_flat", lab, "draft", lambda draft: not draft.counts or None
                ):
                    setup_panel(lab, site.jobs)
                    bets_panel(lab)
                    by_count_panel(lab)
                with box("lab-go"):
                    _run_button(lab, verdict)
            plan_bar(lab)
            SweepPanel(lab)
            card_panel(lab)
            Plots(lab)
            effects_panel(lab)


async def _study(editor: PlanEditor) -> None:
    editor.refresh()


def _run_button(lab: BoundEditor, verdict: ui.element) -> None:
    """Build the bar that stays in sight at the foot of the form. A run brings its verdict into sight too."""

    def run() -> None:
        lab.editor.run()
        ui.run_javascript(f"getHtmlElement({verdict.id}).scrollIntoView({{block: 'nearest'}})")

    def trouble(_: object) -> str:
        return lab.view.reading.problem or lab.refusals.get("run", "")

    problem = Problem(data_testid="problem")
    problem.bind_text_from(lab, "view", trouble).bind_text_from(lab, "refusals", trouble)
    ui.label().classes("lab-brief").props("aria-hidden=true").bind_text_from(lab, "view", brief)
    lab.on_run.subscribe(lambda: lab.request("run", run))
    button("Run", lab.on_run.send, "primary", data_testid="run")
