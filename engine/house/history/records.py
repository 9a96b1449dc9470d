"""A player's best, and how their cards compare with chance. Both are read from the index."""

import math
from itertools import accumulate
from typing import NamedTuple

from engine.game.money import Cents
from engine.game.payouts import Finish
from engine.house.history.report import View
from engine.house.history.summary import Summary
from engine.house.store.database import Database

_TAIL = 0.025  # the chance of a count below the usual ones, and of one above them


class Bests(NamedTuple):
    """Personal records."""

    biggest_win: Summary | None = None
    best_day: tuple[int, Cents] | None = None  # a time in it, and its result, if any day ended ahead
    wins_in_a_row: int = 0  # by the main bets. A round that neither won nor lost breaks no run
    right_in_a_row: int = 0  # rounds that had a choice, and no mistake

    @classmethod
    def read(cls, database: Database, view: View) -> "Bests":
        rounds = f"FROM history_rounds WHERE {view.where}"
        win = database.run(f"SELECT * {rounds} AND net > 0 ORDER BY net DESC, at LIMIT 1").fetchone()
        days = f"""SELECT min(at), sum(net) FROM (SELECT min(at) AS at, sum(net) AS net {rounds} GROUP BY at / 900)
                   GROUP BY date(at, 'unixepoch', 'localtime') HAVING sum(net) > 0 ORDER BY 2 DESC, 1 LIMIT 1"""
        return cls(
            Summary._make(win) if win else None,
            database.run(days).fetchone(),  # by quarter hours first, since SQLite is slow to find a local date
            _longest_run(database, f"{rounds} AND net != side_net", "net > side_net"),
            _longest_run(database, f"{rounds} AND decisions AND expected NOT NULL", f"NOT {view.standard}_mistakes"),
        )


def _longest_run(database: Database, rounds: str, condition: str) -> int:
    marks = f"SELECT iif({condition}, 'x', ' ') AS mark {rounds} ORDER BY at, table_id, seq"
    written = database.value(f"SELECT group_concat(mark, '') FROM ({marks})") or ""
    return max(map(len, written.split()), default=0)


class Frequency(NamedTuple):
    """How often something happened in so many tries, beside what the cards then left made likely."""

    tries: int = 0
    seen: int = 0
    expected: float = 0
    least: int = 0  # the usual counts, which come 19 times in 20 or more, run from this
    most: int = 0  # to this
    rarity: float = 1  # the chance of a count as far out as `seen`, on its side

    @classmethod
    def of(cls, tries: int, seen: int, expected: float) -> "Frequency":
        """Take the count to be binomial. Since the chance differs from try to try, that is if anything too wide.

        >>> found = Frequency.of(100, 40, 50)
        >>> found.least, found.most, round(found.rarity, 4)
        (40, 60, 0.0284)
        """
        if not 0 < expected < tries:
            return cls(tries, seen, expected, round(expected), round(expected), float(seen == round(expected)))
        reach = 8 * math.sqrt(expected) + 8  # beyond which no count has a chance worth adding
        counts = range(max(0, int(expected - reach)), min(tries, int(expected + reach)) + 1)
        chances = {count: _binomial(tries, count, expected / tries) for count in counts}
        up_to = dict(zip(counts, accumulate(chances.values()), strict=True))
        least, most = (next(count for count in counts if up_to[count] > share) for share in (_TAIL, 1 - _TAIL))
        rarity = sum(chance for count, chance in chances.items() if (count - seen) * (seen - expected) >= 0)
        return cls(tries, seen, expected, least, most, rarity)


def _binomial(tries: int, count: int, chance: float) -> float:
    ways = math.lgamma(tries + 1) - math.lgamma(count + 1) - math.lgamma(tries - count + 1)
    return math.exp(ways + count * math.log(chance) + (tries - count) * math.log1p(-chance))


def blackjacks(database: Database, view: View) -> Frequency:
    """Return the player's blackjacks, out of the spots that they were dealt in graded rounds."""
    return _frequency(database, view, "spots", "blackjacks", "blackjack_chance")


def dealer_busts(database: Database, view: View) -> Frequency:
    """Return the dealer's busts, out of the graded rounds in which the dealer played the hand out."""
    return _frequency(database, view, "1", f"finish = '{Finish.BUST}'", "bust_chance")


def _frequency(database: Database, view: View, tries: str, seen: str, chance: str) -> Frequency:
    query = f"""SELECT sum({tries}), sum({seen}), sum({tries} * {chance})
                FROM history_rounds WHERE {view.where} AND {chance} NOT NULL"""
    return Frequency.of(*(value or 0 for value in database.run(query).fetchone()))
