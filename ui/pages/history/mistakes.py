"""Where mistakes cost most, game by game: the worst hands as cards, and a heat map of the chart."""

from collections.abc import Callable, Mapping
from functools import partial
from random import Random

from nicegui import ui

from engine.analysis.strategy.chart import Square, columns_of, rows_of
from engine.analysis.strategy.examples import dress_decision, hands_on
from engine.game.games import GAMES, GameName
from engine.game.money import DOLLAR, Cents
from engine.house.history.selection import WIDEST_RULES
from ui.console.chart_grid import ChartGrid, Mark
from ui.felt.deck import Deck
from ui.felt.hand import Fan
from ui.kit.buttons import button
from ui.kit.elements import box, heading, link, paragraph, tagged
from ui.words import history as words

Costs = Mapping[Square | None, tuple[int, Cents]]  # the number of mistakes and their cost. None is insurance

_WORST = 3  # squares of each game
_COLUMNS = 10  # of one grid, which then fits a phone


class CostlySquares(ui.element):
    """`on_pick` is called with a game and one of its squares."""

    def __init__(self, deck: Deck, on_pick: Callable[[GameName, Square], object]) -> None:
        super().__init__("section")
        self._deck, self._on_pick = deck, on_pick
        self._drawn: Mapping[GameName, Costs] = {}
        with self.classes("costly").set_visibility(False):
            with box("titled"):
                heading("Your costliest hands")
                link("Train on them", "/train", "button quiet")
            self._worst = box("worst", data_testid="worst")

    def draw(self, games: Mapping[GameName, Costs]) -> None:
        if games == self._drawn:
            return
        self._drawn = games
        with self.set_visibility(bool(games))._worst.clear():
            for game, squares in games.items():
                self._list(game, squares, named=list(games) != ["blackjack"])

    def _list(self, game: GameName, squares: Costs, *, named: bool) -> None:
        if named:
            heading(GAMES[game].name, "eyebrow", level=3)
        rules = WIDEST_RULES[game]
        for square in sorted(filter(None, squares), key=lambda square: -squares[square][1])[:_WORST]:
            with button("", partial(self._on_pick, game, square), title="List these rounds"):
                with box("facing", aria_hidden="true"):
                    for hand in hands_on(rules, square)[:1]:
                        for cards in reversed(dress_decision(rules, hand, Random(str(square)))):
                            Fan(self._deck).lay(cards)
                with tagged("span", square.name):
                    tagged("span", words.cost_of(*squares[square]), "field-help")
        if None in squares:
            paragraph(f"Insurance and even money: {words.cost_of(*squares[None])}.", "lead", data_testid="heat-note")


class HeatMap(ui.expansion):
    """The dollars given away on a game's chart, in the parts of it that have a mistake. It is drawn when opened."""

    def __init__(self, game: GameName) -> None:
        super().__init__(f"{GAMES[game].name}: your mistakes on the chart", on_value_change=self._build)
        self.classes("heat-map").props(f"data-testid=heat-{game}").set_visibility(False)
        self._rules = WIDEST_RULES[game]
        self._costs: dict[Square, tuple[int, Cents]] = {}

    def draw(self, squares: Costs) -> None:
        costs = {square: found for square, found in squares.items() if square}
        if costs != self._costs:
            self._costs = costs
            self.set_visibility(bool(costs))._build()

    def _build(self) -> None:
        if not self.value:
            return
        most, columns = max([1, *(cost for _, cost in self._costs.values())]), columns_of(self._rules)
        marks = {
            square: Mark(_brief(cost), "heat", words.cost_of(count, cost), (cost / most) ** 0.5)
            for square, (count, cost) in self._costs.items()
        }
        with self.clear():
            paragraph("Dollars given away in each square.", "lead")
            for start in range(0, len(columns), _COLUMNS):
                some = columns[start : start + _COLUMNS]
                sections = {square.section for square in marks if square.upcard in some}
                if rows := {section: rows for section, rows in rows_of(self._rules).items() if section in sections}:
                    ChartGrid(rows=rows, columns=some).draw(marks)


def _brief(cost: Cents) -> str:
    """Write an amount as dollars in about three characters.

    >>> [_brief(cents) for cents in (40, 7_50, 999_60, 12_345_00, 999_900_00)]
    ['<1', '8', '1k', '12k', '1M']
    """
    if cost < DOLLAR:
        return "<1"
    units = ((DOLLAR, ""), (10**3 * DOLLAR, "k"), (10**6 * DOLLAR, "M"))
    unit, suffix = next((pair for pair in units if round(cost / pair[0]) < 1000), (10**9 * DOLLAR, "B"))
    return f"{round(cost / unit)}{suffix}"
