"""The discard tray as a drill shows it."""

from nicegui import ui

from engine.analysis.counting.ladder import RungQuestion, TrueCount, quarter_decks
from engine.analysis.counting.systems import DECK_SIZE, signed
from ui.kit.elements import box, set_attributes, set_vars


class Tray(ui.element):
    """The discard tray at eye level, beside one deck for scale or the figures to divide."""

    def __init__(self, decks: int) -> None:
        super().__init__()
        set_vars(self.classes("side-view").props("data-testid=tray"), decks=decks)
        self.spoken = ""  # what it shows, for a screen reader
        with self:
            with box("holder", role="img") as self._holder:
                self._pile = box("edges")
                with box("ruler") as self._ruler:
                    for mark in range(decks, 0, -1):
                        ui.label(str(mark))
            with box("beside") as self._scale:
                ui.label("1 deck")
                set_vars(box("edges"), cards=DECK_SIZE)
            with box("givens") as self._givens:
                self._running, self._left = _given("Running count", "given-count"), _given("Decks left", "given-decks")
                with box() as self._side_count:
                    self._aces = _given("Aces seen", "given-aces")

    def draw(self, question: RungQuestion, *, measured: bool = False) -> None:
        """Fill the tray for a question, if it has one. A tray that is `measured` has a ruler beside it."""
        if question.tray is None:
            return
        given = isinstance(question.about, TrueCount)
        set_vars(self._pile, cards=question.tray)
        self.spoken = f"{question.tray} cards in the discard tray."
        set_attributes(self._holder, aria_label=self.spoken)
        self._ruler.set_visibility(measured or given)
        self._scale.set_visibility(not given)
        self._givens.set_visibility(given)
        if isinstance(about := question.about, TrueCount):
            running, left = signed(about.running), quarter_decks(about.left)
            self._running.set_text(running)
            self._left.set_text(left)
            self._aces.set_text(str(about.aces))
            self._side_count.set_visibility(about.aces is not None)
            aces = "" if about.aces is None else f" Aces seen: {about.aces}."
            self.spoken = f"Running count {running}. Decks left: {left}.{aces}"


def _given(name: str, testid: str) -> ui.label:
    with box():
        ui.label(name).classes("eyebrow")
        return ui.label().classes("given").props(f"data-testid={testid}")
