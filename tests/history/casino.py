"""A store on disk with a history in it, played through the real house."""

import asyncio
import random
from concurrent.futures import ThreadPoolExecutor

from engine.game import Rules
from engine.game.actions import Action
from engine.game.commands import Act, Bet, PlaceBets, Sit
from engine.game.offers import legal
from engine.game.refusal import Refused
from engine.game.stack import parse_stack
from engine.house.history import report
from engine.house.history.historian import Historian
from engine.house.history.record import Record
from engine.house.play.house import Defaults, House
from engine.house.store import purses
from engine.house.store.database import Database
from engine.house.store.players import FIRST_PLAYER_ID
from tests.books import buy_ins
from tests.cookies import cookie

ANN, BOB = FIRST_PLAYER_ID + 1, FIRST_PLAYER_ID + 2
TABLE, NIGHT = 1, 2


class Workers:
    """`Jobs` without the child process: a test may wait for the compiler."""

    pool = ThreadPoolExecutor(1)
    working = True

    async def load(self):
        if not self.working:
            raise Refused("No solver.")

    async def run_long(self, function, *arguments):
        return await asyncio.get_running_loop().run_in_executor(self.pool, function, *arguments)


class Casino:
    """`cards` starts each private table's first shoe."""

    def __init__(self, folder, cards="", rules=None, bankroll=100_000_00):
        rules = rules or Rules()
        self.now = 1_800_000_000
        self.database = Database.open(folder)
        self.database.run("PRAGMA synchronous = OFF")
        self.house = House(self.database, Defaults(rules, bankroll, parse_stack(cards, rules)), lambda: self.now)
        self.workers = Workers()
        self.historian = Historian(self.database, self.workers)
        self.run = asyncio.Runner().run
        self._random = random.Random(5)

    def close(self):
        self.database.close()

    def share(self, cards="", scope=purses.SHARED, players=(ANN, BOB)):
        rules = self.house.defaults.rules
        self.house.open_table(TABLE, scope, rules, parse_stack(cards, rules))
        for spot, player in enumerate(players):
            self.house.buy_in(TABLE, player, 10_000_00)
            self.house.submit(TABLE, Sit(player, (spot,)))

    def bet(self, stake=10_00, player=ANN, table=None, spots=1):
        table = table or player
        self.house.submit(table, Bet(player, self.house.table(table).round + 1, stake, spots))

    def place(self, *wagers):
        self.house.submit(ANN, PlaceBets(ANN, self.house.table(ANN).round + 1, wagers))

    def act(self, actions, player=ANN, table=None):
        table = table or player
        for action in actions.split():
            self.house.submit(table, Act(player, self.house.table(table).prompt_for(player).id, Action(action)))

    def play(self, *rounds, stake=10_00):
        """Ann's rounds at her own table, each given as its actions."""
        for actions in rounds:
            self.bet(stake)
            self.act(actions)

    def wander(self, rounds, table=ANN, players=(ANN,), choose=None, seconds=7, most_spots=3):
        """Rounds with any bets and, unless `choose` is given the table, the prompt and the offers, any choices."""
        stop = self.house.subscribe(table, lambda _: None)
        for _ in range(rounds):
            self.now += seconds
            for player in players:
                spots = self._random.choice(
                    (1, 1, 1, 1, min(most_spots, len(self.house.table(table).seat(player).spots)))
                )
                self.bet(self._random.choice((5_00, 15_00, 25_00)), player, table, spots)
            while (state := self.house.table(table)).prompts:
                prompt = state.prompts[0]
                offered = legal(state, prompt, self.house.balance(prompt.player, self.house.scope(table)))
                action = choose(state, prompt, offered) if choose else self._random.choice(sorted(offered))
                self.house.submit(table, Act(prompt.player, prompt.id, action))
        stop()

    def record(self, player=ANN):
        return Record(self.house, self.historian, player)

    def graded(self, player=ANN):
        self.run(self.historian.grade_rounds(player))
        return self

    def totals(self, player=ANN, **view):
        return report.totals(self.database, report.View(player, **view))

    def rounds(self, player=ANN, kind="all", **view):
        """Oldest first."""
        return report.latest(self.database, report.View(player, **view), kind, 0, 10**6)[::-1]

    def winnings(self, player=ANN, scope=purses.PRIVATE):
        """By the ledger: the balance less buy-ins."""
        return purses.balance(self.database, player, scope) - sum(buy_ins(self.database, player, scope))

    def cookie(self, player=ANN):
        return cookie(self.database, player)

    def rebuild(self):
        self.database.run("DROP TABLE history_marks")
        self.historian = Historian(self.database, self.workers)
        return self.graded(None)
