"""The dialog in which a plan's deviations are chosen and their indices edited, on the chart's grid."""

from typing import NamedTuple

from nicegui import binding, ui

from engine.analysis.counting.deviations import GAIN_BETS, Deviation
from engine.analysis.counting.instructions import preferred_to
from engine.analysis.counting.systems import signed
from engine.analysis.strategy.chart import Square, rows_of
from engine.game.money import DOLLAR, dollars
from engine.house.lab.view import LabView
from engine.house.workers.lab import Study
from ui.console.chart_grid import ChartGrid, Legend, Mark
from ui.console.indices import INDEX_KEY, index_marks
from ui.kit.buttons import button
from ui.kit.dialog import Dialog
from ui.kit.elements import bind_attribute, box, paragraph
from ui.kit.forms import Problem, SwitchField
from ui.kit.refreshing import Refreshing
from ui.pages.lab.bound import BoundEditor
from ui.words.instructions import choice
from ui.words.lab.figures import money
from ui.words.lab.plans import count_kind
from ui.words.lab.setup import study_note


def open_index_editor(lab: BoundEditor) -> None:
    dialog = Dialog("Deviations", "wide lab-indices")
    with dialog.body:
        waiting = paragraph(role="status").bind_text_from(lab, "view", study_note)
        waiting.bind_visibility_from(lab, "view", lambda view: not view.study)
        Refreshing("", lab, "view", lambda study: study and IndexGrid(lab, study, dialog), lambda view: view.study)


class _Drawing(NamedTuple):
    used: tuple[Deviation, ...]  # with the player's own indices
    by_worth: bool


class IndexGrid(ui.element):
    """The grid for one study. The deviations of the square that is picked are edited in the dialog's foot."""

    picked = binding.BindableProperty(on_change=lambda self, place: self._grid.point(place))  # None is insurance
    by_worth = binding.BindableProperty()
    drawing = binding.BindableProperty(on_change=lambda self, drawing: self._draw(drawing))

    def __init__(self, lab: BoundEditor, study: Study, dialog: Dialog) -> None:
        super().__init__()
        self._lab, self._study, self._worth = lab, study, sum(each.gain for each in study.deviations)
        self.picked, self.by_worth, self.drawing = None, False, None
        self._known = lab.draft.known(study.deviations)
        rows = {each.square[:2] for each in self._known if each.square}
        shown = {
            section: tuple(row for row in numbers if (section, row) in rows)
            for section, numbers in rows_of(study.counting.rules).items()
        }
        with self.classes("lab-index-grid"):
            paragraph("", data_testid="indices-worth").bind_text_from(lab, "view", self._summary)
            with ui.row():
                self._insurance_button()
                SwitchField("Show each one’s share of the worth", False, self._show_worth, data_testid="show-worth")
            self._grid = ChartGrid(self._pick, {section: numbers for section, numbers in shown.items() if numbers})
            with self._grid.props("data-indices").tables:
                Legend(*INDEX_KEY, Mark("+4", "", "Not in use")).bind_visibility_from(self, "by_worth", value=False)
        with dialog.foot.clear():
            Refreshing("lab-picked", self, "picked", self._build_picked)
            Problem().bind_text_from(lab, "view", lambda view: view.reading.problem)
            button("Done", dialog.close, "primary")
        binding.bind_from(self, "drawing", lab, "view", self._drawing)

    def _insurance_button(self) -> None:
        if any(each.square is None for each in self._known):
            insurance = button("Insurance", lambda: self._pick(None), data_testid="insurance-index")
            bind_attribute(insurance, "aria_pressed", self, "picked", lambda place: place is None)

    def _pick(self, place: Square | None) -> None:
        self.picked = place

    def _show_worth(self, on: bool) -> None:
        self.by_worth = on
        self.drawing = self._drawing(self._lab.view)

    def _drawing(self, view: LabView) -> _Drawing:
        """Return what to draw. While an index is half typed, the last that made sense stays."""
        earlier = self.drawing.used if self.drawing else ()
        return _Drawing(view.reading.card.deviations if view.reading.card else earlier, self.by_worth)

    def _draw(self, drawing: _Drawing) -> None:
        known, rules = self._known, self._study.counting.rules
        if drawing.by_worth:
            places = {each.square for each in known if each.square}
            shares = {at: sum(each.gain for each in known if each.square == at) / self._worth for at in places}
            self._grid.draw({at: _worth_mark(share, max(shares.values())) for at, share in shares.items()})
        else:
            unused = {each.square: Mark(signed(each.index), "", "Not in use") for each in known[::-1] if each.square}
            self._grid.draw(unused | index_marks(rules, self._study.chart, drawing.used))

    def _summary(self, view: LabView) -> str:
        if not (system := self._study.counting.system) or not self._worth:
            return "There are no deviations for this set-up."
        share = sum(each.gain for each in view.in_use) / self._worth
        used = f"You use {len(view.in_use)} of {len(self._known)}, which hold {share:.0%} of their worth."
        return f"{used} Press a square to change it. Each index is a {count_kind(system)}."

    def _build_picked(self, place: Square | None) -> None:
        here = [each for each in self._known if each.square == place]
        if not here:
            paragraph(f"{place.name}: the chart holds at any likely count." if place else "Press a square.")
        for deviation in here:
            self._build_row(deviation)

    def _build_row(self, deviation: Deviation) -> None:
        def choose(used: bool) -> None:
            lab.edit(lab.draft.choosing(study.deviations, deviation, used=used))

        lab, study, rules = self._lab, self._study, self._study.counting.rules
        play = choice(deviation, preferred_to(rules, study.chart, self._known, deviation))
        gain = money(100 * deviation.gain * rules.min_bet * DOLLAR)
        bets = " to ".join(dollars(units * rules.min_bet * DOLLAR) for units in GAIN_BETS)
        worth = f"At {signed(deviation.index)} it adds {gain} in 100 rounds, betting {bets}"
        if deviation not in study.deviations:
            worth = "It is from your plan file: the solver finds no index here at any likely count"
        with box("lab-editor-row", data_testid="deviation"):
            used = SwitchField(deviation.name, False, choose, f"{play}. {worth}.")
            used.bind_value_from(lab, "view", lambda view: deviation in view.in_use)
            name, label = lab.draft.index_field(deviation), f"Index for {deviation.name}, to {deviation.above}"
            lab.entry(name, label, on_enter=None, bare=True, placeholder=signed(deviation.index))


def _worth_mark(share: float, most: float) -> Mark:
    """Return a square's share of what all the deviations are worth.

    >>> [_worth_mark(share, 0.2).text for share in (0.2, 0.012, 0.0004)]
    ['20%', '1.2%', '·']
    """
    text = f"{share:.{0 if share >= 0.0995 else 1}%}" if share >= 0.0005 else "·"
    return Mark(text, "worth", f"{share:.2%} of the worth of all the deviations", (share / most) ** 0.5)
