"""A casino night's standings, and its podium."""

from collections.abc import Sequence

from engine.game.money import dollars
from engine.house.shared.night import Standing
from ui.kit.node import Node


class Standings(Node):
    """The leaders. Rows are kept and rewritten, as they change after every round."""

    def __init__(self, most: int) -> None:
        super().__init__("standings", role="group", aria_label="Standings", data_testid="standings")
        self._most = most
        self._rows: list[tuple[Node, Node, Node, Node]] = []
        with self:
            self._title = Node("eyebrow")

    def draw(self, title: str, ranked: Sequence[Standing]) -> None:
        self._title.set_text(title)
        while len(self._rows) < min(len(ranked), self._most):
            with self, Node("standing") as row:
                self._rows.append((row, Node(tag="span"), Node("name", tag="bdi"), Node("score", tag="span")))
        while len(self._rows) > len(ranked):
            self._rows.pop()[0].delete()
        for (_, rank, name, score), standing in zip(self._rows, ranked, strict=False):
            rank.set_text(str(standing.rank))
            name.set_text(standing.name)
            score.set_text(dollars(standing.score))


class Podium(Node):
    """It covers the felt when the night is over."""

    def __init__(self) -> None:
        super().__init__("podium", data_testid="podium")
        self._shown: Sequence[Standing] | None = None
        self.set_visibility(False)

    def draw(self, ranked: Sequence[Standing] | None) -> None:
        if ranked == self._shown:
            return
        self._shown = ranked
        with self.set_visibility(ranked is not None).clear():
            if ranked is None:
                return
            Node("", "Tonight’s winners" if ranked else "Nobody played tonight", tag="h2")
            with Node("steps"):
                for place, standing in enumerate(ranked[:3], 1):
                    with Node("step", data_place=place, data_rank=standing.rank):
                        Node("name", standing.name, tag="bdi")
                        Node("score", dollars(standing.score))
                        Node("plinth", str(standing.rank))
            if ranked[3:]:
                Standings(most=6).draw("", ranked[3:])
