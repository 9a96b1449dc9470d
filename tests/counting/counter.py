"""A player at their own table, with all of the engine objects that the table's page makes."""

import asyncio
from concurrent.futures import Future
from random import Random

import numpy as np

from engine.analysis.counting.deviations import Deviation
from engine.analysis.counting.systems import SYSTEMS
from engine.analysis.simulator.plan import COUNTS, Plan, RampStep
from engine.analysis.simulator.tally import Tally
from engine.analysis.strategy.basic import basic_strategy
from engine.analysis.strategy.chart import Square
from engine.game.actions import Action
from engine.game.commands import PlaceBets
from engine.game.wager import Wager
from engine.house.coaching.coach import Coaching
from engine.house.counting.in_force import Adopted, put_in_force
from engine.house.history.historian import Historian
from engine.house.readiness.count_watch import CountWatch
from engine.house.readiness.edge_watch import EdgeWatch
from engine.house.readiness.readiness import ReadinessTests
from engine.house.readiness.seat import CounterSeat
from tests.books import check_books
from tests.history.casino import ANN, Casino, Workers
from tests.house.casino import watching

INSURE_AT_3 = Deviation(None, 3, Action.INSURE, Action.DECLINE)
STAND_16_AT_0 = Deviation(Square("hard", 16, 10), 0, Action.STAND, Action.HIT)


class Thinkers(Workers):
    """The coach's sums are done at once."""

    ready = True

    async def load(self, module=None):
        pass

    def compile(self, module):
        pass

    async def run_short(self, function, *arguments):
        return function(*arguments)

    def start_for_table(self, function, *arguments):
        thought = Future()
        thought.set_result(function(*arguments))
        return thought

    def chart_if_ready(self, rules):
        return basic_strategy(rules)

    async def chart(self, rules):
        return basic_strategy(rules)


class Counter(Casino):
    """Make one inside a running event loop. It has one tab open."""

    def __init__(self, folder, cards="", rules=None, bankroll=10_000_00, **preferences):
        super().__init__(folder, cards, rules, bankroll)
        self.workers = Thinkers()
        self.historian = Historian(self.database, self.workers)
        self.tests = ReadinessTests(self.house, self.workers, self.historian, ANN)
        self.house.preferences.change(ANN, **preferences)
        self.visit = None
        self.reload()

    def reload(self):
        if self.visit:
            self.visit.close()
        self.visit = visit = watching(self.house, ANN, ANN)
        self.seat = CounterSeat(visit, self.tests)
        self.count = CountWatch(visit, self.seat, self.chosen, Random(3))
        self.edge = EdgeWatch(visit, self.seat, self.workers, self.chosen)
        self.coach = Coaching(visit, self.workers, None, self.chosen)

    def close(self):
        """Whatever a test did, the books must add up afterwards."""
        self.house.store_own_table(ANN)
        super().close()
        check_books(self.database.path)

    def chosen(self):
        return self.house.preferences.of(ANN)

    def prefer(self, **changes):
        self.house.preferences.change(ANN, **changes)
        self.visit.refresh()

    def adopt(self, **changes):
        """Hi-Lo, $10 and from +3 $40, with two deviations. Its run won 2% of $10 a round: $20 an hour."""
        usual = {"bet": 10_00, "system": SYSTEMS["hi-lo"], "ramp": (RampStep(3, 40_00),)}
        usual["deviations"] = (INSURE_AT_3, STAND_16_AT_0)
        by_count = np.zeros((len(COUNTS), 3), np.int64)
        by_count[COUNTS.index(0)] = 1000, 2000, 13_000_000
        plan = Plan(rules=self.visit.table.rules, **usual | changes)
        put_in_force(self.house, ANN, Adopted("Vegas", plan, Tally(by_count, np.zeros(4, np.int64))))

    def deal(self, *dollars, then=""):
        self.visit.submit(PlaceBets(ANN, self.visit.table.round + 1, tuple(Wager(100 * each) for each in dollars)))
        self.act(then)

    def stand_all(self):
        while prompt := self.visit.prompt:
            self.act("decline" if prompt.insurance else "stand")

    async def on_record(self, **view):
        """The mistakes in the history, by an index that is built anew."""
        self.database.run("DROP TABLE history_marks")
        self.historian = Historian(self.database, self.workers)
        await self.historian.grade_rounds(ANN)
        return self.totals(**view)


async def until(condition):
    async with asyncio.timeout(120):
        while not condition():
            await asyncio.sleep(0.005)


def hi_lo(cards):
    return sum((card[0] in "23456") - (card[0] in "TJQKA") for card in cards)


def in_a_loop(test):
    """Let pytest run a coroutine function as a test."""

    def run(*arguments, **options):
        asyncio.run(test(*arguments, **options))

    run.__name__, run.__wrapped__ = test.__name__, test
    return run
