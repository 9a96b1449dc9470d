"""What the strategy page asks for: the chart for any rules, and the hand that waits at the player's table."""

from dataclasses import dataclass

from engine.analysis.coach.advice import Position
from engine.analysis.strategy.calculator import CalculatorSetup
from engine.analysis.strategy.chart import Chart, Square, square
from engine.game.events import PlayerId
from engine.game.offers import legal
from engine.game.rules import Rules
from engine.house.counting.own_table import OwnTable
from engine.house.play.house import House
from engine.house.store.purses import PRIVATE
from engine.house.workers.consulting import edge_of
from engine.house.workers.jobs import Jobs


@dataclass(frozen=True, slots=True)
class Charted:
    rules: Rules
    chart: Chart
    edge: float  # the house's, with perfect play from a fresh shoe


@dataclass(frozen=True, slots=True)
class InPlay:
    """A choice that waits at a player's table, as the coach and as the calculator see it."""

    position: Position
    setup: CalculatorSetup

    @property
    def square(self) -> Square | None:
        """Where the chart has this hand. The offer under an ace has no square."""
        return None if self.position.insurance else square(self.position.decision, self.position.offered)


async def charted(jobs: Jobs, rules: Rules) -> Charted:
    """Return the chart and the edge for these rules, or raise `Refused` if the solver is unavailable."""
    return Charted(rules, await jobs.chart(rules), await jobs.run_short(edge_of, rules))


def in_play(house: House, player: PlayerId) -> InPlay | None:
    """Return the choice that waits for a player at their own table, if there is one and its total is not hidden."""
    table = house.table(player)
    if not (prompt := table.prompt_for(player)) or not OwnTable(house, player).conditions().totals:
        return None
    offered = legal(table, prompt, house.balance(player, PRIVATE))
    return InPlay(Position.at(table, prompt.spot, prompt.hand, offered), CalculatorSetup.at(table, prompt))
