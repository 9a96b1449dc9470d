"""The best stacks of the day in open play, which an idle display shows with no names."""

from datetime import datetime, time
from typing import NamedTuple

from engine.game.money import Cents
from engine.house.play.house import House
from engine.house.store.purses import SHARED

_MOST = 3
_BEST = f"""
    SELECT ?1 + sum(cents) AS chips, max(at) FROM purses JOIN ledger ON purse = id
    WHERE scope = {SHARED} AND table_id NOT NULL AND at >= ?2
    GROUP BY id HAVING chips > ?1 ORDER BY chips DESC, id LIMIT {_MOST}"""


class BestStack(NamedTuple):
    """A first stack plus all that one guest has won today, so that neither a rebuy nor yesterday's luck counts."""

    chips: Cents
    at: float  # when they last played, in Unix seconds


def midnight(house: House) -> float:
    """Return when today began by this computer's clock, in Unix seconds."""
    return datetime.combine(datetime.fromtimestamp(house.now()), time.min).timestamp()


def best_stacks(house: House) -> tuple[BestStack, ...]:
    """Return the best few of today's guests who are ahead, best first."""
    rows = house.database.run(_BEST, (house.defaults.bankroll, midnight(house)))
    return tuple(BestStack(*row) for row in rows)
