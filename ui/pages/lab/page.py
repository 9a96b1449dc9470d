"""`/lab`: play a betting plan for millions of rounds, and compare it with another."""

import asyncio

from nicegui import background_tasks, ui

from engine.game.refusal import Refused
from engine.house.workers.lab import Lab, Report
from ui.felt.frame import Frame
from ui.kit.buttons import button
from ui.kit.forms import Problem
from ui.kit.node import Node
from ui.pages.lab.figures import spreadsheet, verdict
from ui.pages.lab.form import SetupForm
from ui.pages.lab.results import Descriptions, FigureTable, Plots
from ui.pages.lab.study import StudyView
from ui.server.site import Site


def register(site: Site) -> None:
    lab = Lab(site.jobs)

    @ui.page("/lab")
    def page() -> None:
        LabPage(site, lab)


class LabPage:
    """Runs fill column A. Once that is kept to compare, they fill column B."""

    def __init__(self, site: Site, lab: Lab) -> None:
        self._lab, self._client = lab, ui.context.client
        self._reports: dict[str, Report] = {}
        self._comparing = self._studying = False
        self._run: asyncio.Task[None] | None = None
        frame = Frame(site, "Lab", "/lab", ("lab",))
        with frame.main:
            Node("lead", "Would your betting plan beat this table? Play it for a few lifetimes and see.", tag="p")
            with Node("lab"):
                with Node("panel lab-form"):
                    self._form = SetupForm(site.jobs, frame.rules, self._study)
                    with Node("lab-go"):
                        self._problem = Problem().set(data_testid="problem")
                        self._go = button("Run", self._start, "primary", data_testid="run")
                self._results()
            self._plots = Plots()
            self._study_view = StudyView()
        self._draw()
        self._client.on_connect(self._study)
        self._client.on_disconnect(self._stop)

    def _results(self) -> None:
        with Node("panel lab-results", data_testid="results") as self._panel:
            self._verdict = Node("lab-verdict", "", tag="h2", data_testid="verdict")
            with Node("lab-progress"):
                self._bar = Node("", tag="progress", max=1, value=0, aria_label="Rounds played")
                self._status = Node("field-help", "Nothing has been played yet.", data_testid="status")
                self._cancel = button("Stop", self._stop, data_testid="stop")
            self._descriptions = Descriptions()
            self._table = FigureTable()
            with Node("row-of"):
                self._compare = button("", self._toggle_comparing, data_testid="compare")
                self._download = button("Download the figures", self._send, data_testid="download")
            self._spoken = Node("unseen", "", role="status")

    def _start(self) -> None:
        try:
            setup = self._form.read()
            self._stop()
            self._run = self._lab.start(setup, self._report)
        except Refused as refusal:
            self._problem.set_text(str(refusal))
            return
        self._run.add_done_callback(self._ended)
        self._reports.pop(self._column, None)
        self._problem.set_text("")
        self._spoken.set_text("")
        self._status.set_text("Getting ready…")
        self._bar.set(value=0)
        self._draw()
        self._client.run_javascript(f"getHtmlElement({self._verdict.id}).scrollIntoView({{block: 'nearest'}})")

    def _stop(self) -> None:
        if self._run:
            self._run.cancel()

    @property
    def _column(self) -> str:
        return "B" if self._comparing else "A"

    def _report(self, report: Report) -> None:
        self._reports[self._column] = report
        played, wanted = report.outlook.tally.rounds, report.setup.rounds
        self._bar.set(value=played / wanted)
        self._status.set_text(f"{played:,} of {wanted:,} rounds" if played < wanted else f"{played:,} rounds played")
        self._draw()

    def _ended(self, run: asyncio.Task[None]) -> None:
        if run is self._run and not self._panel.is_deleted:
            self._run = None
            if run.cancelled() or run.exception():
                report = self._reports.get(self._column)
                played = report.outlook.tally.rounds if report else 0
                self._status.set_text(f"{'Stopped' if run.cancelled() else 'Failed'} after {played:,} rounds")
            self._draw()
            self._spoken.set_text(verdict(self._reports) if self._reports else "Stopped.")
        if not run.cancelled():
            run.result()  # a bug is logged, never swallowed

    def _toggle_comparing(self) -> None:
        """Leaving a comparison keeps the newer set-up, which is the one on the form."""
        if self._comparing and "B" in self._reports:
            self._reports["A"] = self._reports.pop("B")
        self._comparing = not self._comparing
        self._draw()

    def _send(self) -> None:
        ui.download.content(spreadsheet(self._reports), "upcard-lab.csv", "text/csv")

    def _draw(self) -> None:
        reports, running = self._reports, self._run is not None
        if self._column in reports:
            self._verdict.set_text(verdict(reports))
        elif running:
            self._verdict.set_text("Shuffling…")
        else:
            self._verdict.set_text("Change anything, then run B." if self._comparing else "Press Run to try this plan.")
        self._panel.set(data_state="running" if running else "done" if reports else "empty")
        self._go.set_text("Run B" if self._comparing else "Run")
        self._cancel.set_visibility(running)
        self._compare.set_visibility(bool(reports) and not running)
        self._compare.set_text("Stop comparing" if self._comparing else "Compare with another")
        self._download.set_visibility(bool(reports) and not running)
        self._descriptions.draw(reports, comparing=self._comparing)
        self._table.draw(reports, comparing=self._comparing)
        self._plots.draw(reports)

    def _study(self) -> None:
        self._study_view.wait()
        if not self._studying:
            self._studying = True
            background_tasks.create(self._keep_studying())

    async def _keep_studying(self) -> None:
        """One sum at a time, however fast the form changes."""
        form = self._form
        while not self._panel.is_deleted:
            asked = form.rules, form.system, form.rounding.value
            study = await self._lab.study(*asked)
            if asked == (form.rules, form.system, form.rounding.value) and not self._panel.is_deleted:
                self._study_view.draw(study, form.system)
                break
        self._studying = False
        await self._lab.load()  # so that the first run need not wait for it
