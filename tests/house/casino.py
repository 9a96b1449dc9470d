"""A house on a real file, with a clock that tests move by hand, and presses as a page would make them."""

from engine.game import Rules
from engine.game.actions import Action
from engine.game.stack import parse_stack
from engine.house.counting.own_table import OwnTable
from engine.house.floor.floor import Floor
from engine.house.floor.host import Host
from engine.house.floor.reception import JoinCode, Reception
from engine.house.night.form import NightForm
from engine.house.play.clock import Uptime
from engine.house.play.house import Defaults, House
from engine.house.play.visit import Visit
from engine.house.screens.venue import guest_visit
from engine.house.store.database import Database
from tests.books import check_books, query

PLAYERS = [2**32 + number for number in range(120)]
A_SLEEP = 10**6  # seconds; a gap this long counts as a suspension


class Casino:
    def __init__(self, folder, cards="", bankroll=1000_00, **rules):
        self.folder, self.path, self.time = folder, folder / "upcard.db", 1000.0
        self.defaults = Defaults(Rules(**rules), bankroll, parse_stack(cards, Rules(**rules)))
        self.clock_error = 0  # of the wall clock
        self.open()

    def open(self):
        self.database = Database.open(self.folder)
        uptime = Uptime(lambda: self.time, longest_step=A_SLEEP - 1)
        self.house = House(self.database, self.defaults, lambda: self.time + self.clock_error, uptime=uptime)
        self.floor = Floor(self.house)
        self.reception = Reception(self.floor)
        self.host = Host(self.reception)

    def restart(self):
        self.database.close()
        self.open()

    def close(self):
        """Whatever a test did, the books must add up afterwards."""
        self.database.close()
        if self.rows("ledger"):
            check_books(self.path)

    def wait(self, seconds):
        self.floor.tick()
        self.time += seconds
        self.floor.tick()

    def visit(self, player, shared=None):
        if shared:
            return _shown_at_once(guest_visit(Visit, self.reception, shared, player))
        return watching(self.house, player, player)

    def door(self, shared=None):
        """A table's door, or the room's."""
        return JoinCode(shared.settings.code if shared else self.floor.room.code, shared)

    def join(self, shared, player, name=None):
        self.reception.join(self.door(shared), player, name or f"Player {PLAYERS.index(player)}")

    def seated(self, count, shared=None, first=0):
        """Returns the table, by default the first, and a tab for each of the guests who have joined it."""
        shared = shared or self.floor.first_table()
        for player in PLAYERS[first : first + count]:
            self.join(shared, player)
        return shared, [self.visit(player, shared) for player in PLAYERS[first : first + count]]

    def start_night(self, stack="100", rebuys=0, minutes="60", **terms):
        self.host.start_night(NightForm(stack, rebuys, minutes, **terms))

    def notice(self, player):
        """The guest's latest notice, or None."""
        return next(reversed(self.floor.guests.get(player).notices), None)

    def rows(self, table):
        return query(self.path, f"SELECT count(*) FROM {table}")[0][0]


def watching(house, table_id, player, venue=None):
    """A tab that shows every step at once."""
    return _shown_at_once(Visit(house, table_id, player, OwnTable(house, player) if player == table_id else venue))


def _shown_at_once(visit):
    visit.on_news.subscribe(lambda: [visit.advance() for _ in range(len(visit.pending))])
    return visit


def bet(visit, amount="10"):
    visit.change_slip(lambda slip: slip.type(amount))
    visit.bet(visit.table.round + 1, visit.slip.total)


def act(visit, actions):
    for action in actions.split():
        visit.act(visit.prompt.id, Action(action))
