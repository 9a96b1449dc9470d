"""What a rung of the ladder shows besides cards: its lesson, the discard tray from the side, and a score in words."""

from collections.abc import Sequence

from engine.analysis.counting.deviations import Deviation
from engine.analysis.counting.ladder import DECKS, HALF_DECK, ROUNDS, Question, Rung, decks_in_words
from engine.analysis.counting.systems import Rounding, System, signed, true_count
from engine.game.cards import PACK
from engine.house.training.scores import Score
from ui.console.counting import card_values
from ui.felt.deck import Deck
from ui.kit.node import Node

PACES = {"Slow": 40, "Steady": 60, "Quick": 120, "Fierce": 200}  # cards a minute


def score_in_words(score: Score, rung: Rung) -> str:
    """
    >>> from engine.analysis.counting.ladder import RUNGS
    >>> score_in_words(Score(25, 0, 61.24), RUNGS["values"]), score_in_words(Score(6, 120, 50), RUNGS["running"])
    ('25 of 26 in 61.2 s', '6 of 6 at 120 cards a minute')
    """
    speed = f"at {score.pace} cards a minute" if score.pace else f"in {score.seconds:.1f} s"
    return f"{score.correct} of {rung.questions} {speed}"


def lesson(key: str, deck: Deck, system: System, rounding: Rounding, deviations: Sequence[Deviation]) -> None:
    Node("", _LESSONS[key].format(**_facts(system, rounding)), tag="p")
    if key in ("values", "running"):
        card_values(deck, system)
    if deviations:
        with Node("indices", tag="ul", data_testid="indices"):
            for each in deviations:
                with Node(tag="li"):
                    Node("", each.name, tag="span")
                    Node("", f"{each.above} from {signed(each.index)}, else {each.below}", tag="b")


_LESSONS = {
    "values": "Low cards help the dealer, so the count rises as they leave the shoe. Give each card its {name} value, "
    "as fast as you can.",
    "running": "Add up every card as it is turned, the hole card too. This {decks}-deck shoe starts at {start}, and "
    "the count carries on from round to round. Choose a speed: {paces} cards a minute.",
    "tray": "A count means more when few cards are left. Judge the decks in the discard tray against the single deck "
    "beside it, and take them from {decks}.",
    "true-count": "The true count is the running count divided by the decks that are left, rounded {rounded}. With 2 "
    "decks left, +7 makes {example}.",
    "deviations": "These {name} plays gain the most at your table. Each applies from its true count upwards.",
}


def _facts(system: System, rounding: Rounding) -> dict[str, object]:
    up, down = (signed(true_count(running, 2 * len(PACK), rounding)) for running in (7, -7))
    return {
        "name": system.name,
        "decks": DECKS,
        "paces": " or ".join(", ".join(map(str, PACES.values())).rsplit(", ", 1)),
        "start": signed(system.initial_count(DECKS)),
        "rounded": ROUNDS[rounding],
        "example": f"{up} and −7 makes {down}",
    }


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
        self.set_visibility(False)

    def draw(self, question: Question | None, *, measured: bool = False) -> None:
        self.set_visibility(question is not None and question.tray is not None)
        if not question or question.tray is None:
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
