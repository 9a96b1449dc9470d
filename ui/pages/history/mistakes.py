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
    """The dollars given away in each square of a game's chart. Its many elements are made once it is opened."""

    def __init__(self, game: GameName) -> None:
        super().__init__(
            f"{GAMES[game].name}: your mistakes on the chart", on_value_change=lambda: self.draw(self._costs)
        )
        self.classes("heat-map").props(f"data-testid=heat-{game}").set_visibility(False)
        self._game = game
        self._costs: Costs = {}
        self._grid: ChartGrid | None = None

    def draw(self, squares: Costs) -> None:
        self._costs, costs = squares, {square: found for square, found in squares.items() if square}
        self.set_visibility(bool(costs))
        if not self.value:
            return
        with self:
            if not self._grid:
                paragraph("Dollars given away in each square.", "lead")
                rules = WIDEST_RULES[self._game]
                self._grid = ChartGrid(rows=rows_of(rules), columns=columns_of(rules))
        most = max([1, *(cost for _, cost in costs.values())])
        self._grid.draw(
            {
                square: Mark(_brief(cost), "heat", words.cost_of(count, cost), (cost / most) ** 0.5)
                for square, (count, cost) in costs.items()
            }
        )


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
