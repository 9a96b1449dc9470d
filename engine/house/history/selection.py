"""What a player has chosen to see of their history, and the two answers to it: an overview and a page of rounds."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import get_args

from engine.analysis.strategy.chart import Square, squares_of
from engine.game.adjusting import adjust
from engine.game.games import GAMES, GameName
from engine.game.money import Cents
from engine.game.rules import Rules
from engine.house.history import records, report
from engine.house.history.accounts import Account, accounts
from engine.house.history.digest import behind
from engine.house.history.records import Bests, Frequency
from engine.house.history.report import Kind, Period, PlayedShoe, Point, Totals, View
from engine.house.history.summary import Summary
from engine.house.store.database import Database
from engine.house.store.purses import Scope

PAGE_SIZE = 10
_SHOES = 6
# For each game, rules whose chart has every square that a mistake can be made in.
WIDEST_RULES = {game: adjust(Rules(), {"game": game}).rules for game in GAMES}


def _written(kind: Kind | Square) -> str:
    return f"{kind.section}-{kind.row}-{kind.upcard}" if isinstance(kind, Square) else kind


_SQUARES = {place for rules in WIDEST_RULES.values() for place in squares_of(rules)}
_KINDS: dict[str, Kind | Square] = {_written(kind): kind for kind in (*get_args(Kind), *_SQUARES)}


@dataclass(frozen=True, slots=True)
class Selection:
    """The filters of the history, which can be written into an address and read back whole.

    >>> chosen = Selection("week", kind=Square("soft", 18, 9), page=2)
    >>> chosen.query, Selection.parse(chosen.query) == chosen
    ({'period': 'week', 'show': 'soft-18-9', 'page': '2'}, True)
    """

    period: Period = "all"
    scope: Scope | None = None  # None is every purse
    kind: Kind | Square = "all"
    page: int = 1
    game: GameName | None = None  # None is every game

    @classmethod
    def parse(cls, query: Mapping[str, str]) -> "Selection":
        """Read the fields of an address. One that makes no sense takes its default."""
        period: Period = next((period for period in get_args(Period) if period == query.get("period")), "all")
        kind = _KINDS.get(query.get("show", ""), "all")
        game = next((game for game in GAMES if game == query.get("game")), None)
        return cls(period, _number(query.get("purse", "")), kind, _number(query.get("page", "")) or 1, game)

    @property
    def query(self) -> dict[str, str]:
        fields = {"period": self.period, "purse": self.scope, "show": _written(self.kind), "page": self.page}
        return {name: str(value) for name, value in (fields | {"game": self.game}).items() if value is not None}


def _number(text: str) -> int | None:
    return int(text) if re.fullmatch("[0-9]{1,9}", text) else None


@dataclass(frozen=True, slots=True)
class Overview:
    """All that the history shows besides its list of rounds."""

    course: list[Point]
    squares: dict[GameName, dict[Square | None, tuple[int, Cents]]]  # of each game that has a mistake
    costliest: Summary | None
    bests: Bests
    blackjacks: Frequency
    dealer_busts: Frequency
    accounts: list[Account]
    scopes: list[Scope]
    games: list[GameName]
    shoes: list[PlayedShoe]
    unlisted: bool  # some of the player's events are not in the index yet

    @classmethod
    def read(cls, database: Database, view: View) -> "Overview":
        games = report.games(database, view.player)
        shown = [replace(view, game=game) for game in games if view.game in (None, game)]
        return cls(
            report.course(database, view),
            {each.game: found for each in shown if each.game and (found := report.costly_squares(database, each))},
            report.costliest(database, view),
            Bests.read(database, view),
            records.blackjacks(database, view),
            records.dealer_busts(database, view),
            accounts(database, view.player),
            report.scopes(database, view.player),
            games,
            report.recent_shoes(database, view, _SHOES),
            bool(behind(database, view.player, graded=False)),
        )

    @property
    def totals(self) -> Totals:
        return self.course[-1].so_far if self.course else Totals()


@dataclass(frozen=True, slots=True)
class RoundPage:
    """One page of the rounds that match, newest first."""

    view: View
    rows: tuple[Summary, ...] = ()
    page: int = 1
    count: int = 0  # on all of the pages

    @classmethod
    def read(cls, database: Database, view: View, kind: Kind | Square, page: int) -> "RoundPage":
        """Return that page, or the last one if there are fewer."""
        count = report.count(database, view, kind)
        page = min(page, _pages(count))
        return cls(view, tuple(report.latest(database, view, kind, (page - 1) * PAGE_SIZE, PAGE_SIZE)), page, count)

    @property
    def skipped(self) -> int:
        return (self.page - 1) * PAGE_SIZE

    @property
    def last_page(self) -> int:
        return _pages(self.count)


def _pages(rounds: int) -> int:
    """Return how many pages so many rounds fill. There is always one.

    >>> _pages(0), _pages(10), _pages(11)
    (1, 1, 2)
    """
    return max(1, -(-rounds // PAGE_SIZE))
