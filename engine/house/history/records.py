"""A player's best, and how their cards compare with chance. Both are read from the index."""

import math
from typing import NamedTuple

from engine.game.money import Cents
from engine.game.payouts import Finish
from engine.house.history.report import View
from engine.house.history.summary import Summary
from engine.house.store.database import Database


class Bests(NamedTuple):
    """Personal records."""

    biggest_win: Summary | None
    best_day: tuple[int, Cents] | None  # a time in it, and its result, if any day ended ahead
    wins_in_a_row: int  # by the main bets. A round that neither won nor lost breaks no run
    right_in_a_row: int  # rounds that had a choice, and no mistake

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
    variance: float = 0

    @property
    def deviation(self) -> float:
        return math.sqrt(self.variance)

    @property
    def surprise(self) -> float:
        """Return how many standard deviations `seen` lies above what was expected, less half a count for rounding.

        >>> Frequency(100, 40, 50, 25).surprise, Frequency(3, 0, 0.14, 0.13).surprise
        (-1.9, 0.0)
        """
        gap = abs(self.seen - self.expected) - 0.5
        return math.copysign(gap / self.deviation, self.seen - self.expected) if gap > 0 and self.variance else 0.0


def blackjacks(database: Database, view: View) -> Frequency:
    """Return the player's blackjacks, out of the spots that they were dealt in graded rounds."""
    return _frequency(database, view, "spots", "blackjacks", "blackjack_chance")


def dealer_busts(database: Database, view: View) -> Frequency:
    """Return the dealer's busts, out of the graded rounds in which the dealer played the hand out."""
    return _frequency(database, view, "1", f"finish = '{Finish.BUST}'", "bust_chance")


def _frequency(database: Database, view: View, tries: str, seen: str, chance: str) -> Frequency:
    query = f"""SELECT sum({tries}), sum({seen}), sum({tries} * {chance}), sum({tries} * {chance} * (1 - {chance}))
                FROM history_rounds WHERE {view.where} AND {chance} NOT NULL"""
    return Frequency._make(value or 0 for value in database.run(query).fetchone())
