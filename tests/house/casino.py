"""A house on a real file, with a clock that tests move by hand, and presses as a page would make them."""

import math

from engine.game import Rules
from engine.game.actions import Action
from engine.game.stack import parse_stack
from engine.house.clock import Uptime
from engine.house.house import Defaults, House
from engine.house.shared.desk import Desk
from engine.house.shared.floor import Floor
from engine.house.store.database import Database
from engine.house.visit import Visit
from tests.books import query


class Casino:
    def __init__(self, folder, cards="", bankroll=1000_00, **rules):
        self.folder, self.path, self.time = folder, folder / "upcard.db", 1000.0
        self.defaults = Defaults(Rules(**rules), bankroll, parse_stack(cards, Rules(**rules).decks))
        self.open()

    def open(self):
        self.database = Database.open(self.folder)
        self.house = House(self.database, self.defaults, lambda: self.time, uptime=Uptime(lambda: self.time, math.inf))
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
        return visit

    def rows(self, table):
        return query(self.path, f"SELECT count(*) FROM {table}")[0][0]


def bet(visit, amount="10"):
    visit.change_slip(lambda slip: slip.type(amount))
    visit.bet(visit.table.round + 1, visit.slip.total)


def act(visit, actions):
    for action in actions.split():
        visit.act(visit.prompt.id, Action(action))
