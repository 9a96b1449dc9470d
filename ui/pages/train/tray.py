"""The discard tray as a drill shows it."""

from engine.analysis.counting.ladder import DECKS, HALF_DECK, RungQuestion, decks_in_words
from engine.analysis.counting.systems import signed
from engine.game.cards import PACK
from ui.kit.node import Node


class Tray(Node):
    """The discard tray at eye level, beside one deck for scale or the figures to divide."""

    def __init__(self) -> None:
        super().__init__("side-view", data_testid="tray")
        self.spoken = ""  # what it shows, for a screen reader
        with self:
            with Node("holder", role="img") as self._holder:
                self._pile = Node("edges")
                with Node("ruler") as self._ruler:
                    for decks in range(DECKS, 0, -1):
                        Node("", str(decks))
            with Node("beside") as self._scale:
                Node("", "1 deck")
                Node("edges").vars(cards=len(PACK))
            with Node("givens") as self._givens:
                self._running, self._left = _given("Running count", "given-count"), _given("Decks left", "given-decks")

    def draw(self, question: RungQuestion, *, measured: bool = False) -> None:
        """Fill the tray for a question, if it has one. A tray that is `measured` has a ruler beside it."""
        if question.tray is None:
            return
        given = question.running is not None
        self._pile.vars(cards=question.tray)
        self.spoken = f"{question.tray} cards in the discard tray."
        self._holder.set(aria_label=self.spoken)
        self._ruler.set_visibility(measured or given)
        self._scale.set_visibility(not given)
        self._givens.set_visibility(given)
        if question.running is not None:
            running, left = signed(question.running), decks_in_words(2 * DECKS - question.tray // HALF_DECK)
            self._running.set_text(running)
            self._left.set_text(left)
            self.spoken = f"Running count {running}. Decks left: {left}."


def _given(name: str, testid: str) -> Node:
    with Node():
        Node("eyebrow", name)
        return Node("given", "", data_testid=testid)
