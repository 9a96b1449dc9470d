"""What the solver says about counting: each card's effect, the systems' tags, and the deviations."""

from collections.abc import Iterable

from engine.analysis.counting.deviations import Deviation
from engine.analysis.counting.systems import System, signed
from engine.game.actions import Action
from engine.house.workers.lab import Study
from ui.kit.buttons import button
from ui.kit.node import Node
from ui.pages.lab.figures import percent
from ui.pages.lab.form import BEST

_RANKS = {**{index: str(index + 1) for index in range(1, 10)}, 0: "A"}  # as counters list them


class StudyView(Node):
    def __init__(self) -> None:
        super().__init__("lab-study")
        self._deviations: tuple[Deviation, ...] = ()
        self._all = False
        with self:
            with Node("panel"):
                with Node():
                    Node("", "What each card is worth", tag="h2")
                    Node("field-help", "How your edge moves when one such card leaves each deck.", tag="p")
                self._cards = Node()
                Node("field-help", "Betting correlation is how closely a system’s tags follow those effects.", tag="p")
            with Node("panel"):
                with Node():
                    self._title = Node("", "Deviations", tag="h2")
                    self._note = Node("field-help", "Working these out for your rules…", tag="p")
                self._list = Node("lab-deviations", tag="ol", data_testid="indices")
                self._more = button("", self._toggle, "quiet", data_testid="all-indices").set_visibility(False)

    def wait(self) -> None:
        self.set(aria_busy="true")

    def draw(self, study: Study, system: System | None) -> None:
        self.set(aria_busy=None)
        with self._cards.clear():
            _card_table(study, system)
        self._title.set_text(f"{system.name} deviations" if system else "Deviations")
        self._note.set_text(
            "Solved for these rules, the most valuable first. The numbers are true counts."
            if study.deviations
            else "Choose a balanced count, such as Hi-Lo, to see where it leaves the chart."
        )
        self._deviations, self._all = study.deviations, False
        self._draw_list()

    def _toggle(self) -> None:
        self._all = not self._all
        self._draw_list()

    def _draw_list(self) -> None:
        with self._list.clear():
            for deviation in self._deviations[: None if self._all else BEST]:
                with Node("", deviation.name, tag="li"):
                    Node("", _play(deviation), tag="b")
        self._more.set_visibility(len(self._deviations) > BEST)
        self._more.set_text(f"Show the best {BEST}" if self._all else f"Show all {len(self._deviations)}")


def _play(deviation: Deviation) -> str:
    """Said of the side that lies away from zero.

    >>> _play(Deviation(None, 3, Action.INSURE, Action.DECLINE)), _play(Deviation(None, -1, Action.STAND, Action.HIT))
    ('Insure from +3', 'Hit below −1')
    """
    if deviation.index < 0 or deviation.below is Action.SURRENDER:
        return f"{deviation.below.capitalize()} below {signed(deviation.index)}"
    return f"{deviation.above.capitalize()} from {signed(deviation.index)}"


def _card_table(study: Study, chosen: System | None) -> None:
    def row(name: str, effect: str, figures: Iterable[str], size: float | None = None) -> None:
        with Node(tag="tr"):
            Node("", name, tag="th", scope="row", colspan=None if effect else 2)
            if size is not None:
                Node("number effect", effect, tag="td", data_losing=size < 0 or None).vars(size=round(abs(size), 2))
            for system, figure in zip(study.correlations, figures, strict=True):
                Node("number", figure, tag="td", data_chosen=system == chosen or None)

    with Node("data lab-cards", tag="table", data_testid="effects"):
        with Node(tag="thead"), Node(tag="tr"):
            Node("", "Card", tag="th", scope="col")
            Node("number", "Effect of removal", tag="th", scope="col")
            for system in study.correlations:
                Node("number", system.name, tag="th", scope="col", data_chosen=system == chosen or None)
        with Node(tag="tbody"):
            for index, rank in _RANKS.items():
                effect, tags = study.effects[index], (signed(system.tags[index]) for system in study.correlations)
                row(rank, percent(effect), tags, effect / max(map(abs, study.effects)))
        with Node(tag="tfoot"):
            row("Betting correlation", "", (f"{value:.2f}" for value in study.correlations.values()))
