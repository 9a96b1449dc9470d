"""Bots playing on an idle display: a `House` on a store in memory that is thrown away with each shoe."""

from engine.game.commands import Sit
from engine.game.rules import Rules
from engine.house.play.bots import Charts, bot_at, bot_bet
from engine.house.play.house import Defaults, House
from engine.house.store.database import Database
from engine.house.store.purses import SHARED

TABLE = 1
_SPOTS = (3, 1, 5, 2, 4, 0, 6)  # spread out, in the order that they fill


class IdlePlay:
    """One shoe of play by bots, for a display whose table is empty."""

    def __init__(self, rules: Rules, bots: int, charts: Charts) -> None:
        self.rules, self.bots = rules, bots
        self.house = House(Database.in_memory(), Defaults(rules), charts=charts)
        self.house.open_table(TABLE, SHARED, rules)
        self.house.submit(TABLE, *(Sit(bot_at(spot), (spot,)) for spot in _SPOTS[:bots]))

    @property
    def shoe_finished(self) -> bool:
        table = self.house.table(TABLE)
        return table.round > 0 and not table.dealt

    def play_round(self) -> None:
        """Place one bot's bet, after which the house plays the whole round."""
        table = self.house.table(TABLE)
        self.house.submit(TABLE, bot_bet(table, table.seats[0].player))

    def close(self) -> None:
        self.house.database.close()
