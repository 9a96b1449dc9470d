"""One player's readiness tests, as the pages ask for them."""

from contextlib import suppress
from random import Random
from typing import NamedTuple

from engine.analysis.counting.deviations import Deviation
from engine.analysis.counting.ladder import DEVIATIONS_TAUGHT
from engine.analysis.counting.method import CountingMethod
from engine.analysis.counting.systems import System, check_countable
from engine.analysis.simulator.outlook import Outlook
from engine.analysis.simulator.plan import Plan, RampStep, usual_counts
from engine.game.events import PlayerId, RoundEnded
from engine.game.money import DOLLAR, Cents
from engine.game.refusal import Refused
from engine.game.rules import Rules
from engine.house.counting import attempts, reports
from engine.house.counting.attempts import ReadinessAttempt
from engine.house.counting.bankroll import start_bankroll, usual_bankroll
from engine.house.counting.in_force import Adopted, plan_in_force, put_in_force
from engine.house.counting.methods import chosen_method
from engine.house.counting.reports import Report
from engine.house.history.historian import Historian
from engine.house.play.companions import companions
from engine.house.play.house import House
from engine.house.readiness.marking import Marking, played_steps
from engine.house.store.purses import PRIVATE
from engine.house.workers.jobs import Jobs
from engine.house.workers.lab import SIMULATOR, Lab

PRICING_ROUNDS = 50_000_000  # for the win rate of a plan that was never run
STARTER_UNITS = (2, 4, 8, 12)  # of the minimum bet, from a Hi-Lo true count of +2 up


class Readiness(NamedTuple):
    """A player's plan in force, their unmarked attempt at the test, and their balance."""

    adopted: Adopted | None
    attempt: ReadinessAttempt | None
    balance: Cents
    rules: Rules  # of their table


class ReadinessTests:
    """Starts, stops and marks a player's readiness tests. The coroutines raise `Refused` without the solver."""

    def __init__(self, house: House, jobs: Jobs, historian: Historian, player: PlayerId) -> None:
        self._house, self._jobs, self._historian, self._player = house, jobs, historian, player

    def readiness(self) -> Readiness:
        database, player = self._house.database, self._player
        adopted, balance = plan_in_force(database, player), self._house.balance(player, PRIVATE)
        return Readiness(adopted, attempts.attempt_of(database, player), balance, self._house.table(player).rules)

    def reports(self) -> dict[int, Report]:
        """Return the player's reports by their numbers, oldest first."""
        return reports.reports_of(self._house.database, self._player)

    def start(self, shoes: int) -> None:
        attempts.start(self._house, self._player, shoes, Random())
        if (adopted := self.readiness().adopted) and not adopted.tally:
            self._jobs.compile(SIMULATOR)  # so that the report need not wait for it

    def buy_in(self) -> None:
        """Start a new bankroll of the size that the plan in force was made for."""
        if adopted := self.readiness().adopted:
            start_bankroll(self._house, self._player, adopted.plan.bankroll)

    def stop(self) -> None:
        attempts.stop(self._house, self._player)

    async def take_starter_plan(self) -> None:
        """Put a usual plan in force, for the table's rules and bots and the system in the player's settings."""
        table, method = self._house.table(self._player), chosen_method(None, self._house.preferences.of(self._player))
        check_countable(table.rules)
        indices = await self._jobs.run_short(_best_indices, table.rules, method)
        plan = Plan(
            rules=table.rules,
            bet=table.rules.min_bet * DOLLAR,
            others=companions(table),
            system=method.system,
            rounding=method.rounding,
            ace_side_count=method.ace_side_count,
            ramp=_starter_ramp(table.rules, method.system),
            deviations=indices,
            bankroll=usual_bankroll(table.rules),
        )
        attempts.check_no_test(self._house.database, self._player)
        put_in_force(self._house, self._player, Adopted("Starter", plan))

    async def mark(self) -> Report | None:
        """Mark a test that has ended, and store and return its report. One without a whole round leaves none."""
        database, player = self._house.database, self._player
        ended = attempts.attempt_of(database, player)
        if not ended or ended.last is None:
            return None
        report = await self._report(ended)
        with database.transaction():
            if attempts.attempt_of(database, player) == ended:  # and so no other page has marked it meanwhile
                database.run("DELETE FROM readiness_attempts WHERE player = ?", (player,))
                if report:
                    reports.keep(database, player, report)
        self._house.tell(player)
        return report

    async def _report(self, ended: ReadinessAttempt) -> Report | None:
        played, adopted = await self._historian.read(played_steps, self._player, ended), ended.adopted
        rounds = sum(isinstance(step.event, RoundEnded) for step in played)
        if not (rounds and adopted and (system := adopted.plan.system)):
            return None
        await self._jobs.load()
        marking = await self._jobs.run_long(Marking, adopted.plan, self._player, played, ended.answers)
        return Report(
            at=int(self._house.now()),
            plan=adopted.name,
            system=system.key,
            true_counts=system.balanced,
            shoes=max(ended.shoes, ended.shoes_done),
            shoes_done=ended.shoes_done,
            rounds=rounds,
            pace=adopted.plan.pace,
            win_rate=await self._win_rate(adopted),
            marks=marking.marks,
            errors=marking.costliest,
        )

    async def _win_rate(self, adopted: Adopted) -> Cents | None:
        """Return what a plan wins in an hour, by its last run in the lab or else by a run made now."""
        tally = adopted.tally
        if not tally:
            with suppress(Refused):  # the report stands without it
                *_, tally = [each async for each in Lab(self._jobs).tallies(adopted.plan, PRICING_ROUNDS)]
        return round(Outlook(adopted.plan, tally).hourly) if tally else None


def _starter_ramp(rules: Rules, system: System) -> tuple[RampStep, ...]:
    steps = zip(usual_counts(system, rules.decks)[1:], STARTER_UNITS, strict=True)
    return tuple(RampStep(count, min(units * rules.min_bet, rules.max_bet) * DOLLAR) for count, units in steps)


def _best_indices(rules: Rules, method: CountingMethod) -> tuple[Deviation, ...]:
    from engine.analysis.counting.indices import deviations

    return deviations(rules, method.system, method.rounding)[:DEVIATIONS_TAUGHT]
