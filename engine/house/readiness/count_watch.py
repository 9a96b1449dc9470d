"""The count on display at a player's own table, and the surprise checks of it."""

from collections.abc import Callable
from contextlib import suppress
from random import Random
from typing import NamedTuple

from engine.analysis.counting.method import CountingMethod
from engine.analysis.counting.systems import DECK_SIZE, aces_seen, running_count
from engine.game.refusal import Stale
from engine.house.counting.attempts import CheckAnswer, next_check, record_answer
from engine.house.counting.display import CountMemory, recall, remember
from engine.house.counting.methods import chosen_method
from engine.house.play.visit import Visit
from engine.house.readiness.seat import CounterSeat
from engine.house.store.database import StoreError
from engine.house.store.players import Preferences


class CountReading(NamedTuple):
    """The counts on the display, which are None while it is covered. The last two are for a side count of aces."""

    method: CountingMethod
    running: float | None = None
    true: int | None = None
    aces: int | None = None  # seen
    betting: int | None = None


class Discards(NamedTuple):
    """The discards, for a counter who must judge the decks that are left."""

    cards: int
    decks: int  # in the whole shoe


class Verdict(NamedTuple):
    answer: CheckAnswer
    decks_left: float
    right: int  # of the checks since they were turned on
    checks: int


class Check(NamedTuple):
    seq: int  # of the table when the count was asked for
    halves: bool
    in_test: bool
    aces: bool  # it asks for the aces seen, as every second check of a side count does
    verdict: Verdict | None = None


class CountWatch:
    """Counts the table as shown so far, so a card counts when it is turned. A page binds to its three properties.

    While checks are on, the display stays covered. A look lasts until the next deal, and puts off the next check.
    A check stays due until it is answered. In a test there is no display, and a check gets no verdict.
    """

    def __init__(self, visit: Visit, seat: CounterSeat, preferences: Callable[[], Preferences], chance: Random) -> None:
        self._visit, self._seat, self._preferences, self._chance = visit, seat, preferences, chance
        self.reading: CountReading | None = None
        self.tray: Discards | None = None
        self.check: Check | None = None
        visit.on_refresh.subscribe(self.refresh)
        self.refresh()

    @property
    def method(self) -> CountingMethod:
        return chosen_method(self._seat.state.adopted, self._preferences())

    def refresh(self) -> None:
        chosen, table, state, memory = self._preferences(), self._visit.table, self._seat.state, self._recall()
        if not table.rules.countable:
            self.check = self.reading = self.tray = None
            return
        if chosen.count_checks != (memory.check_round is not None) and not self._visit.pending:
            with suppress(StoreError):  # the next refresh tries again
                self._follow_setting()
            memory = self._recall()
        self.check = self._check_now(memory)
        self.reading = self._read(memory) if chosen.show_count and not state.attempt else None
        counts = chosen.count_checks or (state.adopted and state.adopted.plan.system)
        discards = table.discards if table.in_round else table.dealt
        self.tray = Discards(discards, table.rules.decks) if counts else None

    def toggle(self) -> None:
        """Cover the display, or take a look at it. Raise `Refused` if that cannot be stored."""
        memory, round_ = self._recall(), self._visit.table.round
        if memory.check_round is None:
            self._remember(memory._replace(covered=not memory.covered))
        elif not self.check:
            look = round_ if memory.hides_count(round_) else None
            self._remember(memory._replace(look_round=look, check_round=max(memory.check_round, round_ + 1)))

    def answer(self, seq: int, said: float | None) -> None:
        """Answer the check that was asked at this seq. None says that the count is lost."""
        check, memory, round_ = self.check, self._recall(), self._visit.table.round
        if not check or check.verdict or check.seq != seq:
            raise Stale("That check has already been answered.")
        answer = self._marked(said, aces=check.aces)
        if check.in_test:
            record_answer(self._visit.house, self._visit.table_id, answer, self._chance)
            return
        correct, following = memory.correct + (said == answer.running), next_check(round_, self._chance)
        self._remember(CountMemory(False, round_, following, correct, memory.asked + 1, seq, said))

    def play_on(self) -> None:
        """Put away a check that has had its verdict."""
        if self.check and self.check.verdict:
            self.check = None
            with suppress(StoreError):  # the verdict then comes back, until the next deal
                self._remember(self._recall()._replace(answered_seq=None))

    def _marked(self, said: float | None, *, aces: bool) -> CheckAnswer:
        decks, unseen = self._visit.table.rules.decks, self._visit.table.unseen
        right = aces_seen(decks, unseen) if aces else running_count(self.method.system, decks, unseen)
        return CheckAnswer(said, right, aces)

    def _recall(self) -> CountMemory:
        return recall(self._visit.house.database, self._visit.table_id)

    def _remember(self, memory: CountMemory) -> None:
        remember(self._visit.house, self._visit.table_id, memory)

    def _follow_setting(self) -> None:
        """Start or stop the checks. The stored setting decides, since a tab's own copy of it may lag behind."""
        visit = self._visit
        checking = visit.house.preferences.of(visit.table_id).count_checks
        if checking != (self._recall().check_round is not None):
            self._remember(CountMemory(check_round=next_check(visit.table.round, self._chance) if checking else None))

    def _read(self, memory: CountMemory) -> CountReading:
        method, table = self.method, self._visit.table
        if memory.hides_count(table.round):
            return CountReading(method)
        shoe = table.rules.decks, table.unseen
        running, aces = running_count(method.system, *shoe), aces_seen(*shoe)
        return CountReading(method, running, method.count(*shoe).exact, aces, method.betting_count(*shoe).exact)

    def _check_now(self, memory: CountMemory) -> Check | None:
        """Return the check that is due, or the one whose verdict has not been put away."""
        table, attempt = self._visit.table, self._seat.state.attempt
        if self._visit.phase != "betting" or not table.dealt:
            return None
        earlier = len(attempt.answers) if attempt else memory.asked - (memory.answered_seq == table.seq)
        aces = self.method.ace_side_count and earlier % 2 == 1
        check = Check(table.seq, self.method.system.has_halves and not aces, attempt is not None, aces)
        if attempt:
            return check if table.round >= attempt.check_at else None
        if memory.answered_seq == table.seq:
            answer, decks_left = self._marked(memory.said, aces=aces), sum(table.unseen) / DECK_SIZE
            return check._replace(verdict=Verdict(answer, decks_left, memory.correct, memory.asked))
        due = memory.check_round is not None and table.round >= memory.check_round
        return check if due and not self._seat.ending else None
