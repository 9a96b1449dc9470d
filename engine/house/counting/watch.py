"""The count on display at a player's own table, and the surprise checks of it."""

from collections.abc import Callable
from random import Random
from typing import NamedTuple

from engine.analysis.counting.method import Method
from engine.analysis.counting.systems import System, running_count, true_count
from engine.game.cards import PACK
from engine.game.refusal import Stale
from engine.house.counting.attempts import CheckAnswer, next_check, record_answer
from engine.house.counting.methods import chosen_method
from engine.house.counting.seat import CounterSeat
from engine.house.store.players import Preferences
from engine.house.visit import Visit


class CountReading(NamedTuple):
    """The running and true counts on the display, which are None while it is covered."""

    system: System
    running: float | None = None
    true: int | None = None


class Discards(NamedTuple):
    """The discards, for a counter who must judge the decks that are left."""

    cards: int
    decks: int  # in the whole shoe


class Verdict(NamedTuple):
    answer: CheckAnswer
    decks_left: float
    right: int  # of the checks since this page opened
    checks: int


class Check(NamedTuple):
    seq: int  # of the table when the count was asked for
    halves: bool
    in_test: bool
    verdict: Verdict | None = None


class CountWatch:
    """Counts the table as shown so far, so a card counts when it is turned. A page binds to its three properties.

    While checks are on, the display stays covered. A look lasts until the next deal, and puts off the next check.
    In a test there is no display, and a check gets no verdict and stays due until it is answered.
    """

    def __init__(self, visit: Visit, seat: CounterSeat, preferences: Callable[[], Preferences], chance: Random) -> None:
        self._visit, self._seat, self._preferences, self._chance = visit, seat, preferences, chance
        self.reading: CountReading | None = None
        self.tray: Discards | None = None
        self.check: Check | None = None
        self._covered = self._checking = preferences().count_checks
        self._round = visit.table.round
        self._check_at = next_check(self._round, chance)
        self._right = self._checks = 0
        visit.on_refresh.append(self.refresh)
        self.refresh()

    @property
    def method(self) -> Method:
        return chosen_method(self._seat.state.adopted, self._preferences())

    def refresh(self) -> None:
        chosen, table, state = self._preferences(), self._visit.table, self._seat.state
        if chosen.count_checks != self._checking:
            self._covered = self._checking = chosen.count_checks
            self._check_at = next_check(table.round, self._chance)
        if table.round != self._round:
            self._round, self._covered = table.round, self._covered or self._checking
        self.check = self._check_now()
        self.reading = self._read() if chosen.show_count and not state.attempt else None
        counts = self._checking or (state.adopted and state.adopted.plan.system)
        discards = table.discards if table.in_round else table.dealt
        self.tray = Discards(discards, table.rules.decks) if counts else None

    def toggle(self) -> None:
        """Cover the display, or take a look at it."""
        self._covered = not self._covered
        self._check_at = max(self._check_at, self._visit.table.round + 1)
        self.refresh()

    def answer(self, seq: int, said: float | None) -> None:
        """Answer the check that was asked at this seq. None says that the count is lost."""
        check, table = self.check, self._visit.table
        if not check or check.verdict or check.seq != seq:
            raise Stale("That check has already been answered.")
        answer = CheckAnswer(said, self._running)
        if check.in_test:
            record_answer(self._visit.house, self._visit.table_id, answer, self._chance)
        else:
            self._right, self._checks, self._covered = self._right + (said == answer.running), self._checks + 1, False
            verdict = Verdict(answer, sum(table.unseen) / len(PACK), self._right, self._checks)
            self.check = check._replace(verdict=verdict)
        self._visit.refresh()

    def play_on(self) -> None:
        """Put away a check that has had its verdict."""
        if self.check and self.check.verdict:
            self.check = None

    @property
    def _running(self) -> float:
        table = self._visit.table
        return running_count(self.method.system, table.rules.decks, table.unseen)

    def _read(self) -> CountReading:
        method, running = self.method, self._running
        if self._covered:
            return CountReading(method.system)
        return CountReading(method.system, running, true_count(running, sum(self._visit.table.unseen), method.rounding))

    def _check_now(self) -> Check | None:
        """Return the check to show. One goes once play has gone on, in this tab or another."""
        table, attempt = self._visit.table, self._seat.state.attempt
        if self._visit.phase != "betting" or not table.dealt:
            return None
        if attempt:
            return Check(table.seq, self.method.system.has_halves, True) if table.round >= attempt.check_at else None
        if self.check and self.check.seq == table.seq and not self.check.in_test:
            return self.check
        if self._checking and table.round >= self._check_at and not self._seat.ending:
            self._check_at = next_check(table.round, self._chance)
            return Check(table.seq, self.method.system.has_halves, in_test=False)
        return None
