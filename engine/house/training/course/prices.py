"""What a way of playing costs, exactly. Each price takes a worker about half a second, and is then kept."""

from functools import lru_cache
from itertools import count
from typing import Any, NamedTuple

from engine.analysis.strategy.asking import Strategy
from engine.analysis.strategy.thumbs import Thumbs
from engine.game.asked import Offered
from engine.game.rules import Rules
from engine.house.workers.jobs import Jobs
from engine.house.workers.pool import give_way

_ASKS_AT_A_TIME = 16


class Play(NamedTuple):
    """A way of playing at a table: by some rules of thumb, or by the chart for some rules."""

    table: Rules
    by: Thumbs | Rules


def by_both_charts(table: Rules) -> tuple[Play, Play]:
    """Return another game played by blackjack's chart, as a visitor from the next table would, and by its own."""
    return Play(table, Rules.preset("shoe")), Play(table, table)


async def price(jobs: Jobs, play: Play) -> float:
    """Return the share of each bet that the house keeps, from a fresh shoe."""
    await jobs.load()
    return await jobs.run_long(_price, play)


@lru_cache(maxsize=1024)
def _price(play: Play) -> float:
    from engine.analysis import chart, house_edge

    return house_edge(play.table, _giving_way(play.by if isinstance(play.by, Thumbs) else chart(play.by)))


def _giving_way(strategy: Strategy) -> Strategy:
    """Return a strategy that often lets go of the GIL. Otherwise each query for a page would wait 5 ms for it."""
    asks = count()

    def ask(hand: Any, upcard: Any, offered: Offered) -> str:
        if next(asks) % _ASKS_AT_A_TIME == 0:
            give_way()
        return strategy(hand, upcard, offered)

    return ask
