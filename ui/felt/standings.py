"""A casino night's standings, its podium, and the raffle's draw."""

from collections.abc import Sequence

from nicegui import binding, ui

from engine.game.money import dollars
from engine.house.floor.floor import Floor
from engine.house.night import raffle
from engine.house.night.results import StandingsRow
from ui.kit.elements import person
from ui.kit.node import Node
from ui.kit.refreshing import Refreshing
from ui.words import night, room

_ON_THE_STEPS = 3
_NAMED = 9
_EARLIER_WINNERS = 6


@binding.bindable_dataclass
class Scoreboard:
    """What a screen shows of the night. `result` is None until the podium is up."""

    on: bool = False
    time_left: str = ""
    note: str = ""
    leaders: Sequence[StandingsRow] = ()
    result: Sequence[StandingsRow] | None = None

    def read(self, floor: Floor, most: int) -> None:
        """Catch up with the night, keeping the `most` leading guests."""
        tonight = floor.night
        self.on, self.time_left = tonight is not None, night.time_left(floor)
        self.note = night.to_place(tonight) if tonight and tonight.stage in ("playing", "last-hand") else ""
        ranked = floor.standings() if tonight else []
        if tonight and tonight.stage == "final":
            ranked = [row for row in ranked if row.player in tonight.finalists]
        self.leaders = ranked[:most]
        self.result = ranked if tonight and tonight.stage == "podium" else None


class Leaderboard(Node):
    """The leaders. Its rows are kept and bound, because they change after every round."""

    def __init__(self, board: Scoreboard, most: int) -> None:
        super().__init__("standings", role="group", aria_label="Standings", data_testid="standings")
        self.bind_visibility_from(board, "on")
        with self:
            Node("eyebrow").bind_text_from(board, "time_left", lambda left: room.joined("Standings", left))
            with Node("standing-rows"):
                for line in range(most):
                    _bound_row(board, line)
            Node("standings-note").bind_text_from(board, "note")


def _bound_row(board: Scoreboard, line: int) -> None:
    def cell(column: int, node: ui.label) -> None:
        node.bind_text_from(board, "leaders", lambda rows: _cells(rows[line])[column] if line < len(rows) else "")

    with Node("standing").bind_visibility_from(board, "leaders", lambda rows: line < len(rows)):
        for column, node in enumerate((Node(tag="span"), person(classes="name"), Node("score", tag="span"))):
            cell(column, node)


def _cells(standing: StandingsRow) -> tuple[str, str, str]:
    return str(standing.rank or "–"), standing.name, dollars(standing.deciding_score)


class Podium(Node):
    """It covers the felt when the night is over. A page may add a line of its own to it."""

    def __init__(self, board: Scoreboard) -> None:
        super().__init__("podium", data_testid="podium")
        self.bind_visibility_from(board, "result", lambda ranked: ranked is not None)
        self.bind_attribute_from("data_drawn", board, "result", lambda ranked: bool(_drawn(ranked)) or None)
        with self:
            Refreshing("winners", board, "result", _winners, _placed)
            Refreshing("raffle", board, "result", _raffle, _drawn, role="status", data_testid="raffle")


def _placed(ranked: Sequence[StandingsRow] | None) -> list[StandingsRow] | None:
    """Return the guests to show on and under the steps. A draw changes nothing in them, so they rise only once."""
    if ranked is None:
        return None
    finalists = [row for row in ranked if row.final_score is not None]
    shown = max(_ON_THE_STEPS, len(finalists)) if finalists else _NAMED  # the others' scores do not compare with theirs
    return [row._replace(prize=None) for row in ranked[:shown] if row.rank]


def _drawn(ranked: Sequence[StandingsRow] | None) -> list[StandingsRow]:
    return raffle.winners(ranked or ())


def _winners(placed: Sequence[StandingsRow] | None) -> None:
    if placed is None:
        return
    Node("", "Tonight’s winners" if placed else "Nobody played enough to place", tag="h2")
    mixed = len({standing.final_score is None for standing in placed}) > 1
    with Node("steps"):
        for step, standing in enumerate(placed[:_ON_THE_STEPS], 1):
            rank, name, score = _cells(standing)
            with Node("step", data_place=step, data_rank=standing.rank):
                person(name, "name")
                Node("score", score)
                if mixed:
                    Node("score-source", night.score_source(standing))
                Node("plinth", rank)
    if mixed:
        Node("score-source", night.FINALISTS_FIRST)
    with Node("standing-rows"):
        for standing in placed[_ON_THE_STEPS:]:
            rank, name, score = _cells(standing)
            with Node("standing"):
                Node("", rank, tag="span")
                person(name, "name")
                Node("score", score, tag="span")


def _raffle(winners: Sequence[StandingsRow]) -> None:
    if not winners:
        return
    with Node("ticket"):
        Node("ticket-prize", f"Raffle · Prize {winners[-1].prize}")
        with Node("ticket-draw"):
            person(winners[-1].name, "ticket-name")
    with Node("earlier-winners"):
        for winner in winners[-1 - _EARLIER_WINNERS : -1]:
            with Node("", f"Prize {winner.prize}: "):
                person(winner.name)
