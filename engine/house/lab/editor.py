"""A player's plan editor: the set-up in hand, its run and its comparison, shared by all of their tabs."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from weakref import WeakValueDictionary

from engine.analysis.counting.deviations import Deviation
from engine.analysis.simulator.best_ramp import FittedRamp, best_ramp
from engine.game.events import PlayerId
from engine.game.refusal import Refused
from engine.house.counting.attempts import check_no_test
from engine.house.counting.in_force import Adopted, put_in_force
from engine.house.lab import saved_plans
from engine.house.lab.draft import Draft
from engine.house.lab.plan_file import read_settings, write_plan_file
from engine.house.lab.reading import (
    RampGoal,
    check_bankroll,
    read_counting,
    read_goal,
    read_plan,
    read_rounds,
    read_setup,
)
from engine.house.lab.result import RunResult, playing
from engine.house.lab.runner import Runner
from engine.house.lab.saved_plans import StoredPlan
from engine.house.lab.studies import Studies
from engine.house.lab.sweep import Sweep, plan_sweep, sweeping
from engine.house.lab.view import Fit, LabView, read
from engine.house.play.house import House
from engine.house.play.limits import ActionLimit
from engine.house.play.typed_file import blaming, parse_file
from engine.house.signals import Signal, Stop
from engine.house.store.database import StoreError
from engine.house.workers.lab import Lab, Study
from engine.house.workers.latest import Latest


class PlanEditor:
    """Carries out one player's requests in the lab, or raises `Refused`.

    Every change is stored at once, and makes a new `view`. The solver is left alone until the first request.
    """

    view: LabView

    def __init__(self, house: House, lab: Lab, player: PlayerId) -> None:
        self._house, self._database, self._lab, self._player = house, house.database, lab, player
        self.on_view = Signal[[LabView]]()
        self._presence: list[Callable[[], bool]] = []
        self._held = self._stored = saved_plans.in_hand(self._database, player) or self._blank()
        self._runner = Runner(lab, self._is_watched, self._heard, self._ended)
        self._sweeper = Runner(lab, self._is_watched, self._swept, self._update)
        self._fitting = Latest(self._find_ramp, self._fill_in, self._not_fitted)
        self._studies = Studies(lab, self._update)
        self._fit, self._saves = Fit(), 0
        self._solving = asyncio.Lock()
        self._limit = ActionLimit(house.uptime)
        self._show()

    @property
    def draft(self) -> Draft:
        return self._held.draft

    def attend(self, present: Callable[[], bool]) -> Stop:
        """Note a page that shows this editor. While one is `present`, a run does not give way to another player's."""
        self._presence.append(present)
        return lambda: self._presence.remove(present)

    def catch_up(self) -> None:
        """Have a set-up that was never touched follow the table's rules."""
        if self.view.stored and not saved_plans.has_in_hand(self._database, self._player):
            self._held = self._stored = self._blank()
        self._show()

    def refresh(self) -> None:
        """Catch up, and ask for whatever the solver has not given yet."""
        self._studies.retry()
        self.catch_up()
        self._studies.work()

    def edit(self, draft: Draft) -> None:
        """Take a changed set-up, and price it on the last run if that can be done."""
        self._limit.admit()
        self._take(draft)

    def run(self) -> None:
        """Play the set-up, in place of any run under way. The last results stay until new ones come."""
        self._check_sense()
        self._start(self.draft)
        self._update()

    def stop(self) -> None:
        self._fit = self._fit._replace(waiting=False)
        self._fitting.cancel()
        self._runner.stop()
        self._show()

    def sweep(self) -> None:
        """Play the set-up at several depths, in place of any sweep under way."""
        sweep = plan_sweep(self.draft)
        self._sweeper.start(sweeping(self._lab, self.draft, sweep))
        self._update(replace(self._held, sweep=sweep))

    def stop_sweep(self) -> None:
        self._sweeper.stop()

    def compare(self, result: RunResult | None) -> None:
        """Keep a result beside those that follow, or with None stop comparing."""
        self._update(replace(self._held, kept=result))

    def fit_ramp(self) -> None:
        """Fill in the best ramp, after a run if the set-up needs one. The bets on the form need not make sense."""
        draft = self.draft.with_least_bets()
        read_setup(draft, self.view.study.deviations if self.view.study else ())
        read_goal(draft)
        if not self._priced(self._held.result, draft):
            self._start(draft if self.view.reading.problem else self.draft)
        self._fit = Fit(waiting=True, replaced=self._fit.replaced)
        self._go_on_fitting()
        self._update()

    def undo_fit(self) -> None:
        """Put back the ramp that the best one replaced."""
        if replaced := self._fit.replaced:
            self._fit = Fit()
            self._take(self.draft.with_ramp_of(replaced))

    async def take_to_table(self) -> None:
        """Put the set-up in force at the player's own table."""
        self._check_sense()
        draft, result = self.draft, self.view.current
        solved = result.solved if result else await self._solve(draft)
        tally = result.tally if result and result.complete else None  # a stopped run is too rough to be held to
        adopted = Adopted(saved_plans.name_of(draft), read_plan(draft, solved), tally)
        check_no_test(self._house.database, self._player)
        put_in_force(self._house, self._player, adopted)

    async def as_file(self) -> str:
        """Return the set-up as the text of a plan file."""
        self._check_sense()
        draft = self.draft
        return write_plan_file(draft, await self._solve(draft))

    async def read_file(self, data: bytes) -> Draft:
        """Return the set-up in a plan file, for `start_from`."""
        self._limit.admit()
        with blaming("Not loaded"):
            file = read_settings(parse_file(data))
            study = await self._study(file.draft)
            return file.with_indices(study.chart, study.deviations)

    def start_from(self, draft: Draft) -> None:
        """Take a set-up in hand as a new plan, not yet saved."""
        self.open(None)
        self._take(draft)

    def saved_plans(self) -> list[StoredPlan]:
        return saved_plans.saved_plans(self._database, self._player)

    @property
    def would_replace(self) -> bool:
        """Return whether saving would replace a plan other than the one that is open."""
        return not self._is_open(self.draft) and saved_plans.is_saved(self._database, self._player, self.draft)

    @property
    def would_lose_work(self) -> bool:
        """Return whether opening another plan would lose something that the player chose or typed."""
        return not self.view.saved and self.draft != self._blank().draft

    def save(self) -> None:
        """Save the set-up under its name, with the last results if they are its own."""
        self._check_sense()
        saved_plans.save(self._database, self._player, self.draft, self._fullest_result())
        self._saves += 1
        self._update(replace(self._held, origin=self.draft))

    def open(self, saved: StoredPlan | None) -> None:
        """Take a saved plan in hand, or with None a new one. A comparison and a sweep go on."""
        if saved and not (saved := saved_plans.find(self._database, self._player, saved.draft)):
            raise Refused("That plan has been deleted.")
        self.stop()
        self._runner.forget_failure()
        self._fit = Fit()
        held = replace(saved, origin=saved.draft) if saved else self._blank()
        self._update(replace(held, kept=self._held.kept, sweep=self._held.sweep))

    def delete(self, saved: StoredPlan) -> None:
        """Delete a saved plan. If it is the one in hand, it stays there, unsaved."""
        saved_plans.delete(self._database, self._player, saved.draft)
        self._saves += 1
        self._update(replace(self._held, origin=None) if self._is_open(saved.draft) else None)

    async def _solve(self, draft: Draft) -> tuple[Deviation, ...]:
        return (await self._study(draft)).deviations if draft.system() else ()

    async def _study(self, draft: Draft) -> Study:
        """Return what the solver says about a draft's count. A player may wait for only one answer at a time."""
        if self._solving.locked():
            raise Refused("The solver is still working on your last request. Try again in a moment.")
        async with self._solving:
            return await self._lab.study(read_counting(draft))

    def _start(self, draft: Draft) -> None:
        rounds = read_rounds(draft)
        self.stop()
        self._runner.start(playing(self._lab, draft, rounds))
        self._studies.retry()

    @staticmethod
    def _priced(result: RunResult | None, draft: Draft) -> RunResult | None:
        """Return a result priced for a draft, or None if it cannot be."""
        with suppress(Refused):
            priced, changes = result.priced_for(draft) if result else (None, ())
            return None if changes else priced
        return None

    def _fullest_result(self) -> RunResult | None:
        """Return the results to save. Those that are saved already never give way to a shorter, unfinished run."""
        current = self.view.current
        if current and current.complete:
            return current
        saved = saved_plans.find(self._database, self._player, self.draft)
        results = filter(None, (self._priced(saved.result if saved else None, self.draft), current))
        return max(results, key=lambda result: result.tally.rounds, default=None)

    def _take(self, draft: Draft) -> None:
        own_bets = draft.ramp_texts != self.draft.ramp_texts  # which a best ramp on its way must not replace
        self._fit = Fit() if own_bets else Fit(self._fit.waiting, replaced=self._fit.replaced)
        self._runner.forget_failure()
        self._update(replace(self._held, draft=draft))
        self._go_on_fitting()

    def _blank(self) -> StoredPlan:
        return StoredPlan(Draft(self._house.table(self._player).rules))

    def _is_watched(self) -> bool:
        return any(present() for present in self._presence)

    def _is_open(self, draft: Draft) -> bool:
        return self._held.origin is not None and saved_plans.same_name(self._held.origin, draft)

    def _check_sense(self) -> None:
        if self.view.reading.problem:
            raise Refused(self.view.reading.problem)

    def _heard(self, result: RunResult) -> None:
        self._update(replace(self._held, result=result))

    def _swept(self, sweep: Sweep) -> None:
        self._update(replace(self._held, sweep=sweep))

    def _ended(self) -> None:
        if self.view.saved and self.view.current:
            with suppress(Refused):  # the view says so when the store cannot be written
                self.save()
        self._go_on_fitting()
        self._update()

    def _go_on_fitting(self) -> None:
        """Start on the best ramp for the draft as it stands, if one is wanted and its run is over."""
        if self._fit.waiting and not self._runner.progress.running:
            self._fitting.ask(self.draft)
        else:
            self._fitting.cancel()

    async def _find_ramp(self, draft: Draft) -> tuple[RampGoal, FittedRamp]:
        if not (result := self._priced(self._held.result, draft.with_least_bets())):
            raise Refused("There are no results for this set-up, so your bets were left as they are.")
        goal = read_goal(draft)
        found = await self._lab.work_out(best_ramp, result.outlook, *goal)
        check_bankroll(found.outlook.plan)
        return goal, found

    def _fill_in(self, answer: tuple[RampGoal, FittedRamp]) -> None:
        (goal, found), replaced, current = answer, self._fit.replaced, self.view.current
        if found.obstacle and current and current.outlook.risk_of_ruin() < found.outlook.risk_of_ruin():
            self._fit = Fit(goal=goal, found=found, replaced=replaced)
        else:
            self._fit = Fit(goal=goal, found=found, filled_in=True, replaced=replaced or self.draft)
            self._held = replace(self._held, draft=self.draft.with_ramp(found.outlook.plan))
        self._update()

    def _not_fitted(self, why: str) -> None:
        self._fit = Fit(failure=why, replaced=self._fit.replaced)
        self._update()

    def _update(self, held: StoredPlan | None = None) -> None:
        """Show a change, and set the solver to work if it calls for that."""
        self._show(held)
        self._studies.work()

    def _show(self, held: StoredPlan | None = None) -> None:
        """Price the draft, store what has changed, and tell the watchers."""
        self._held = held or self._held
        self._studies.follow(self.draft)
        findings = self._studies.findings
        self._held, reading = read(self._held, findings)
        if self._held != self._stored:
            with suppress(StoreError):  # the view says so, and the next change tries again
                saved_plans.keep_in_hand(self._database, self._player, self._held)
                self._stored = self._held
        stored, plans = self._held == self._stored, saved_plans.count_saved(self._database, self._player)
        runs = self._runner.progress, self._sweeper.progress
        self.view = LabView(self._held, reading, *runs, findings, self._fit, stored, plans, self._saves)
        self.on_view.send(self.view)


class PlanEditors:
    """Holds a plan editor for each player. One stays in memory only while a page or a run holds it."""

    def __init__(self, house: House, lab: Lab) -> None:
        self._house, self._lab = house, lab
        self._editors: WeakValueDictionary[PlayerId, PlanEditor] = WeakValueDictionary()

    def of(self, player: PlayerId) -> PlanEditor:
        if editor := self._editors.get(player):
            editor.catch_up()
        else:
            editor = self._editors[player] = PlanEditor(self._house, self._lab, player)
        return editor
