"""Questions about a player's rounds, answered from the index. SQLite does the sums, which leaves the GIL free."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, time, timedelta
from typing import Literal, NamedTuple

from engine.analysis.coach.advice import Standard
from engine.analysis.strategy.chart import Square
from engine.game.events import PlayerId
from engine.game.games import GAMES, GameName
from engine.game.money import Cents
from engine.house.history.summary import Summary
from engine.house.store.database import Database
from engine.house.store.purses import Scope

Period = Literal["today", "week", "all"]
Kind = Literal["all", "mistakes", "splits", "doubles", "blackjacks", "won", "lost", "pushed"]

# Of one spot's result, and between two spots against the same dealer, in squared bets. Classic, by basic strategy.
VARIANCE, COVARIANCE = 1.34, 0.48
POINTS = 200  # the most on a plot

_KEY = "at, table_id, seq"
_KINDS: dict[Kind, str] = {
    "all": "1",
    "mistakes": "{standard}_mistakes",
    "splits": "splits",
    "doubles": "doubles",
    "blackjacks": "blackjacks",
    "won": "net > side_net",
    "lost": "net < side_net",
    "pushed": "pushed",
}


def start_of(period: Period, now: float) -> int:
    """Return when a period began. Days begin at local midnight, and a week is today and the six days before it."""
    if period == "all":
        return 0
    day = datetime.fromtimestamp(now).date() - timedelta(days=6 if period == "week" else 0)
    return int(datetime.combine(day, time()).timestamp())


@dataclass(frozen=True, slots=True)
class View:
    """A choice among a player's rounds, and the standard by which they are judged."""

    player: PlayerId
    standard: Standard = "basic"
    since: int = 0
    scope: Scope | None = None  # None is every purse
    game: GameName | None = None  # None is every game

    @property
    def where(self) -> str:
        return f"{self.whose} AND at >= {self.since:d}"

    @property
    def whose(self) -> str:
        purse = "" if self.scope is None else f" AND scope = {self.scope:d}"
        return f"player = {self.player:d}{purse}" + (f" AND game = '{self.game}'" if self.game else "")


class Parts(NamedTuple):
    """A result split into the house edge, mistakes and luck, which add up to it."""

    bet: Cents
    house: Cents
    mistakes: Cents
    net: Cents

    @property
    def luck(self) -> Cents:
        return self.net - self.house - self.mistakes


class Totals(NamedTuple):
    """Sums over rounds. A round that is not graded yet has no edge or mistakes, so all of its result counts as luck."""

    rounds: int = 0
    wins: int = 0  # by the main bets, as are pushes
    pushes: int = 0
    blackjacks: int = 0
    bet: Cents = 0  # without side bets
    net: Cents = 0  # side bets included
    variance: float = 0
    graded: int = 0
    expected: float = 0  # what the main bets were worth, mistakes and all
    decisions: int = 0  # in the graded rounds
    mistakes: int = 0
    cost: Cents = 0
    side_bet: Cents = 0
    side_net: Cents = 0
    side_expected: float = 0

    @property
    def pending(self) -> int:
        return self.rounds - self.graded

    @property
    def main(self) -> Parts:
        return Parts(self.bet, round(self.expected) + self.cost, -self.cost, self.net - self.side_net)

    @property
    def side(self) -> Parts:
        return Parts(self.side_bet, round(self.side_expected), 0, self.side_net)

    @property
    def house(self) -> Cents:
        """What every kind of bet was worth but for the mistakes, given the rules and the cards that were left."""
        return self.main.house + self.side.house

    @property
    def deserved(self) -> Cents:
        return self.house - self.cost

    @property
    def luck(self) -> Cents:
        return self.net - self.deserved

    @property
    def deviation(self) -> float:
        """Luck's standard deviation, in cents."""
        return math.sqrt(self.variance)

    def plus(self, other: "Totals") -> "Totals":
        return Totals._make(mine + theirs for mine, theirs in zip(self, other, strict=True))


class Point(NamedTuple):
    at: int
    so_far: Totals


class PlayedShoe(NamedTuple):
    fingerprint: str
    retired: bool
    at: int  # of the player's latest round from it


def totals(database: Database, view: View, condition: str = "1") -> Totals:
    return _sums(database, view.standard, f"{view.where} AND {condition}")


def course(database: Database, view: View) -> list[Point]:
    """Return the running totals after evenly spaced rounds, and after the last."""
    points: list[Point] = []
    so_far, after = Totals(), (view.since, -1, 0)
    for key in _milestones(database, view):
        stretch = f"{view.whose} AND ({_KEY}) > {after} AND ({_KEY}) <= {key}"
        so_far, after = so_far.plus(_sums(database, view.standard, stretch)), key
        points.append(Point(key[0], so_far))
    return points


def costly_squares(database: Database, view: View) -> dict[Square | None, tuple[int, Cents]]:
    """Return the number of mistakes in each square, and their cost. None is insurance."""
    query = f"""SELECT section, row, upcard, count(*), sum(cost) FROM history_mistakes
                WHERE {view.where} AND standard = ? GROUP BY upcard, row, section"""
    return {
        Square(section, row, upcard) if section else None: (count, cost)
        for section, row, upcard, count, cost in database.run(query, (view.standard,))
    }


def missed_squares(database: Database, player: PlayerId, since: float, game: GameName) -> dict[Square, int]:
    query = """SELECT section, row, upcard, max(at) FROM history_mistakes
               WHERE player = ? AND standard = 'basic' AND at > ? AND game = ? AND section NOT NULL AND off_chart
               GROUP BY upcard, row, section"""
    missed = database.run(query, (player, since, game))
    return {Square(section, row, upcard): at for section, row, upcard, at in missed}


def count(database: Database, view: View, kind: Kind | Square = "all") -> int:
    return int(database.value(f"SELECT count(*) FROM history_rounds WHERE {_matching(view, kind)}"))


def latest(database: Database, view: View, kind: Kind | Square, skip: int, most: int) -> list[Summary]:
    """Return up to `most` of the matching rounds, newest first, after the first `skip`."""
    query = f"""SELECT * FROM history_rounds WHERE {_matching(view, kind)}
                ORDER BY at DESC, table_id DESC, seq DESC LIMIT ? OFFSET ?"""
    return list(map(Summary._make, database.run(query, (most, skip))))


def scopes(database: Database, player: PlayerId) -> list[Scope]:
    """Return the purses that a player has rounds in."""
    query = """SELECT scope FROM purses WHERE player = ?1
               AND EXISTS (SELECT 1 FROM history_rounds WHERE player = ?1 AND scope = purses.scope) ORDER BY scope"""
    return [scope for (scope,) in database.run(query, (player,))]


def games(database: Database, player: PlayerId) -> list[GameName]:
    """Return the games that a player has rounds of."""
    played = database.run("SELECT DISTINCT game FROM history_rounds WHERE player = ?", (player,)).fetchall()
    return [game for game in GAMES if (game,) in played]


def costliest(database: Database, view: View) -> Summary | None:
    """Return the round in which mistakes cost most, if there was a mistake."""
    query = f"""SELECT * FROM history_rounds WHERE {_matching(view, "mistakes")}
                ORDER BY {view.standard}_cost DESC, at DESC LIMIT 1"""
    return next(map(Summary._make, database.run(query)), None)


def recent_shoes(database: Database, view: View, most: int) -> list[PlayedShoe]:
    query = f"""SELECT fingerprint, shoe < (SELECT max(seq) FROM shoes WHERE table_id = played.table_id), at
                FROM (SELECT table_id, shoe, max(at) AS at FROM (
                          SELECT table_id, shoe, at FROM history_rounds WHERE {view.where} ORDER BY at DESC LIMIT 1000
                      ) GROUP BY table_id, shoe) AS played
                JOIN shoes ON shoes.table_id = played.table_id AND seq = shoe ORDER BY at DESC, shoe DESC LIMIT ?"""
    return list(map(PlayedShoe._make, database.run(query, (most,))))


def _matching(view: View, kind: Kind | Square) -> str:
    """Return the SQL condition for a kind of round. A square stands for the rounds with a mistake in it."""
    if isinstance(kind, Square):
        return f"""player = {view.player:d} AND ({_KEY}) IN (
            SELECT {_KEY} FROM history_mistakes WHERE {view.where} AND standard = '{view.standard}'
            AND section = '{kind.section}' AND row = {kind.row:d} AND upcard = {kind.upcard:d})"""
    return f"{view.where} AND {_KINDS[kind].format(standard=view.standard)}"


def _milestones(database: Database, view: View) -> Iterator[tuple[int, int, int]]:
    """Yield the keys of at most `POINTS` evenly spaced rounds, ending with the last."""
    left, key = count(database, view), (view.since, -1, 0)
    stride = math.ceil(left / POINTS)
    query = f"""SELECT {_KEY} FROM history_rounds WHERE {view.whose} AND ({_KEY}) > (?, ?, ?)
                ORDER BY {_KEY} LIMIT 1 OFFSET ?"""
    while left:
        taken = min(stride, left)
        key, left = database.run(query, (*key, taken - 1)).fetchone(), left - taken
        yield key


def _sums(database: Database, standard: Standard, condition: str) -> Totals:
    query = f"""SELECT count(*), sum(net > side_net), sum(pushed), sum(blackjacks), sum(bet), sum(net),
                       sum(({VARIANCE} + {COVARIANCE} * (spots - 1)) / spots * bet * bet + side_variance),
                       count(expected), sum(expected), sum(decisions * (expected NOT NULL)),
                       sum({standard}_mistakes), sum({standard}_cost),
                       sum(side_bet), sum(side_net), sum(side_expected)
                FROM history_rounds WHERE {condition}"""
    return Totals._make(value or 0 for value in database.run(query).fetchone())
