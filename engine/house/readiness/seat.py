"""One tab's state at the player's own table: the plan in force, a test under way, and what a counter may ask for."""

from typing import NamedTuple

from engine.analysis.simulator.plan import Plan
from engine.game.commands import SitOut
from engine.game.money import Cents, parse_dollars
from engine.game.refusal import Refused
from engine.game.rules import Rules
from engine.house.counting.attempts import ReadinessAttempt, attempt_of, under_test
from engine.house.counting.bankroll import start_bankroll
from engine.house.counting.in_force import Adopted, end_plan, plan_in_force, played_under_plan
from engine.house.counting.reports import Report
from engine.house.play.bots import bot_bet, is_bot
from engine.house.play.house import NewShoe
from engine.house.play.visit import Visit
from engine.house.readiness.readiness import ReadinessTests
from engine.house.workers.latest import Latest


class CounterState(NamedTuple):
    """The plan that a player follows, and the readiness test that they are taking."""

    adopted: Adopted | None = None
    attempt: ReadinessAttempt | None = None  # a test that goes on
    buy_in: Cents = 0  # the plan's bankroll, while it is on offer to a player who has less

    @property
    def sits_out(self) -> bool:
        return self.adopted is not None and self.adopted.plan.sit_out_below is not None

    @property
    def leaves(self) -> bool:
        return self.adopted is not None and self.adopted.plan.leave_below is not None


class EndedTest(NamedTuple):
    """A readiness test that has just ended. With neither a report nor a problem, it is being marked."""

    report: Report | None = None
    problem: str = ""


class CounterSeat:
    """Carries out a counter's requests at their own table, or raises `Refused`.

    A page binds to `state` and `ending`. Like the visit's offer, they change only once the cards have been shown.
    """

    def __init__(self, visit: Visit, tests: ReadinessTests) -> None:
        self._visit, self._house, self._player, self.tests = visit, visit.house, visit.table_id, tests
        self.state = CounterState()
        self.ending: EndedTest | None = None
        self._marked: ReadinessAttempt | None = None
        self._marking = Latest(ReadinessTests.mark, self._take_report, self._do_without)
        visit.on_refresh.subscribe(self.refresh)
        self.refresh()

    def refresh(self) -> None:
        if self._visit.pending:
            return
        attempt = attempt_of(self._house.database, self._player)
        ended = attempt is not None and attempt.last is not None
        if ended and attempt != self._marked:
            self._marked, self.ending = attempt, EndedTest()
            self._marking.ask(self.tests)
        adopted = plan_in_force(self._house.database, self._player)
        self.state = CounterState(adopted, None if ended else attempt, self._buy_in(adopted.plan) if adopted else 0)

    def play_on(self) -> None:
        """Put away the news of a test's end."""
        self.ending = None

    def end_plan(self) -> None:
        """Follow no plan from now on. A test ends with its plan."""
        self.tests.stop()
        end_plan(self._house, self._player)

    def change_rules(self, rules: Rules) -> None:
        """Give the table other rules. That ends a plan, whose bets and indices were made for the old ones."""
        if rules != self._house.table(self._player).rules:
            self._check_no_test("rules")
            self._visit.change_rules(rules)
            end_plan(self._house, self._player)

    def seat_companions(self, count: int) -> None:
        self._check_no_test("bots")
        self._visit.seat_companions(count)

    def watch_round(self, round_: int) -> None:
        """Sit a round out, and have the bots play it."""
        table = self._house.table(self._player)
        bot = next((seat.player for seat in table.seats if is_bot(seat.player)), None)
        if bot is None:
            raise Refused("Nobody else is playing, so there is no round to watch. Add a bot in Settings.")
        self._visit.submit(SitOut(self._player, round_), bot_bet(table, bot))

    def leave_shoe(self) -> None:
        """Go on with a fresh shoe."""
        table = self._house.table(self._player)
        if table.in_round:
            raise Refused("Finish this round first: you can leave a shoe only between rounds.")
        if not table.dealt:
            raise Refused("This shoe is fresh already.")
        self._visit.submit(NewShoe(table.rules))

    def start_bankroll(self, typed: str) -> None:
        """Cash the balance out, and buy in for the typed amount."""
        start_bankroll(self._house, self._player, parse_dollars(typed))

    def _buy_in(self, plan: Plan) -> Cents:
        """Return the bankroll to offer at a fresh shoe: the plan's first, or any where the top bet is out of reach."""
        table, balance = self._visit.table, self._visit.balance
        if table.dealt or balance >= plan.bankroll:
            return 0
        unplayed = not played_under_plan(self._house.database, self._player)
        return plan.bankroll if unplayed or balance < plan.top_bet else 0

    def _check_no_test(self, what: str) -> None:
        if under_test(self._house.database, self._player):
            raise Refused(f"The {what} stay as they are until your test is over.")

    def _take_report(self, report: Report | None) -> None:
        if self.ending:
            self.ending = EndedTest(report) if report else None

    def _do_without(self, problem: str) -> None:
        if self.ending:
            self.ending = EndedTest(problem=problem)
