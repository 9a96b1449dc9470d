"""A house on a real file, with a clock that tests move by hand."""

import pytest

from engine.game import Rules
from engine.game.stack import parse_stack
from engine.house.database import Database
from engine.house.desk import Desk
from engine.house.floor import Floor
from engine.house.house import Defaults, House
from engine.house.visit import Visit
from tests.books import check_books, query


class Casino:
    def __init__(self, folder, cards="", bankroll=1000_00, **rules):
        self.folder, self.path, self.time = folder, folder / "upcard.db", 1000.0
        self.defaults = Defaults(Rules(**rules), bankroll, parse_stack(cards, Rules(**rules).decks))
        self.open()

    def open(self):
        self.database = Database.open(self.folder)
        self.house = House(self.database, self.defaults, lambda: self.time)
        self.floor = Floor(self.house)
        self.desk = Desk(self.floor)

    def restart(self):
        self.database.close()
        self.open()

    def wait(self, seconds):
        self.floor.tick()
        self.time += seconds
        self.floor.tick()

    def visit(self, player, shared=None):
        """A tab that shows every step at once."""
        visit = Visit(self.house, shared.id if shared else player, player)
        visit.on_news = lambda: [visit.advance() for _ in range(len(visit.pending))]
        if shared:
            visit.gate = lambda: self.floor.check_open(shared)
        return visit

    def rows(self, table):
        return query(self.path, f"SELECT count(*) FROM {table}")[0][0]


@pytest.fixture
def casino(tmp_path):
    """Whatever a test did, the books must add up afterwards."""
    opened = []

    def open_(*arguments, **options):
        opened.append(Casino(tmp_path / str(len(opened)), *arguments, **options))
        return opened[-1]

    yield open_
    for each in opened:
        each.database.close()
        if each.rows("ledger"):
            check_books(each.path)
