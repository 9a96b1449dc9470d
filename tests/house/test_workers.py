"""Work off the event loop: the newest request wins, and a solver that fails stops nothing else."""

import asyncio
import sys
import threading

import psutil
import pytest

from engine.analysis.compiled import cache
from engine.game import Rules
from engine.game.refusal import Refused
from engine.house.coaching.coach import Coaching
from engine.house.store.players import Preferences
from engine.house.workers import jobs, kernels
from engine.house.workers.jobs import Jobs, Unavailable
from engine.house.workers.latest import FAILED, Latest
from engine.house.workers.pool import Busy, Pool
from tests.house.casino import act, bet

ME = 2**32 + 1


async def until(holds):
    async with asyncio.timeout(120):
        while not holds():
            await asyncio.sleep(0.01)


def test_only_the_newest_request_is_answered_and_every_failure_is_reported():
    async def scenario():
        worked, heard = [], []

        async def work(request):
            worked.append(request)
            if request == 1:
                latest.ask(2), latest.ask(5)
            if request == "no":
                raise Refused("No.")
            return 10 // request

        latest = Latest(work, heard.append, heard.append)
        for count, request in enumerate((1, 0, "no", 10), 1):
            latest.ask(request)
            await until(lambda count=count: len(heard) == count)
        assert (worked, heard) == ([1, 5, 0, "no", 10], [2, FAILED, "No.", 1])

    asyncio.run(scenario())


def test_a_full_queue_refuses_and_a_cancelled_job_gives_up_its_place():
    pool, go = Pool("test", 1, 2), threading.Event()
    running, waiting = pool.submit(go.wait), pool.submit(int, "1")
    assert isinstance(pool.submit(int, "2").exception(), Busy)
    waiting.cancel()
    taken = pool.submit(int, "3")
    go.set()
    assert (running.result(), taken.result()) == (True, 3)


def test_work_that_is_asked_for_after_a_stop_is_cancelled_and_does_not_fail():
    async def scenario():
        workers = Jobs()
        workers.stop()
        asking = asyncio.create_task(workers.run_long(int))
        await asyncio.wait([asking])
        assert asking.cancelled()

    asyncio.run(scenario())


def test_only_the_charts_that_someone_still_waits_for_are_derived(monkeypatch):
    def derive(rules):
        derived.append(rules.min_bet)
        go.wait()
        return rules

    async def scenario():
        workers = Jobs()
        monkeypatch.setattr(workers, "load", lambda: asyncio.sleep(0))
        asking = [asyncio.create_task(workers.chart(Rules(min_bet=bet))) for bet in range(1, 18)]
        twice = asyncio.create_task(workers.chart(Rules(min_bet=5)))
        await until(lambda: derived)
        assert isinstance(asking.pop().exception(), Busy)
        assert workers.chart_if_ready(Rules(min_bet=7)) is None
        for task in asking:
            task.cancel()
        await asyncio.sleep(0.01)
        go.set()
        assert (await twice, await workers.chart(Rules(min_bet=99))) == (Rules(min_bet=5), Rules(min_bet=99))
        assert derived == [1, 5, 7, 99] and workers.chart_if_ready(Rules(min_bet=7))

    derived, go = [], threading.Event()
    monkeypatch.setattr(jobs, "_derive_chart", derive)
    asyncio.run(scenario())


@pytest.fixture
def module(tmp_path, monkeypatch):
    """Write the `warm()` of a module named `fragile`, with a kernel cache of its own."""
    monkeypatch.setattr(cache, "CACHE", tmp_path)
    monkeypatch.setattr(jobs, "RETRY_SECONDS", 0)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    monkeypatch.syspath_prepend(tmp_path)
    yield lambda body: (tmp_path / "fragile.py").write_text(
        f"import pathlib, time\nHERE = pathlib.Path(__file__).parent\ndef warm(): {body}"
    )
    sys.modules.pop("fragile", None)


def test_a_compile_that_fails_is_reported_and_tried_again(module, tmp_path):
    async def scenario():
        workers = Jobs()
        with pytest.raises(Unavailable):
            await workers.load("fragile")
        (tmp_path / "room").touch()
        await asyncio.sleep(0.01)
        await workers.load("fragile")

    module("(HERE / 'room').read_text()")
    asyncio.run(scenario())
    assert cache.is_vouched_for(tmp_path, "fragile")


def test_a_cache_that_changed_is_tried_in_a_child_and_rebuilt_if_it_crashes_that(module, tmp_path):
    module("import os; (HERE / 'k.nbc').exists() and (HERE / 'k.nbc').read_text() != 'good' and os._exit(11)")
    (tmp_path / "k.nbc").write_text("good")
    asyncio.run(Jobs().load("fragile"))
    assert (tmp_path / "k.nbc").exists()
    (tmp_path / "k.nbc").write_text("goof")
    asyncio.run(Jobs().load("fragile"))
    assert not (tmp_path / "k.nbc").exists()


def test_a_compile_that_hangs_is_given_up_and_ended(module, monkeypatch):
    def children():
        return [
            child
            for child in psutil.Process().children()
            if child.status() != "zombie" and "fragile" in child.cmdline()
        ]

    async def scenario():
        with pytest.raises(Unavailable):
            await Jobs().load("fragile")
        await until(children)
        await until(lambda: not children())

    module("time.sleep(600)")
    monkeypatch.setattr(jobs, "PATIENCE_SECONDS", 0)
    monkeypatch.setattr(kernels, "COMPILE_SECONDS", 1)
    asyncio.run(scenario())


def test_a_bot_has_the_chart_for_its_first_hand(casino):
    """It stands on 12 against a 6, where the dealer would draw."""

    async def scenario():
        here, workers, asked = casino("10 10 6 2 2 10  9 9"), Jobs(), []
        here.house.charts = lambda rules: asked.append(rules) or workers.chart_if_ready(rules)
        visit = here.visit(ME)
        visit.seat_companions(1)
        await workers.chart(asked[0])
        bet(visit)
        act(visit, "stand")
        assert [len(spot.hands[0].cards) for spot in visit.table.spots if spot.hands] == [2, 2]

    asyncio.run(scenario())


def test_play_goes_on_while_the_coach_is_unavailable_and_it_comes_back_by_itself(casino, monkeypatch):
    disk_full = [True]

    async def fill_cache(_):
        if disk_full:
            raise kernels.CompileFailed("No space left on device")

    async def scenario():
        here, workers = casino("10 7 6 10  6 6 5 10"), Jobs()
        here.house.charts = workers.chart_if_ready
        visit = here.visit(ME)
        coach = Coaching(visit, workers, None, lambda: Preferences(coach="values"))
        bet(visit)
        await until(lambda: "unavailable" in coach.remarks.trouble)
        act(visit, "stand")
        assert visit.balance == 990_00
        bet(visit)
        await until(lambda: "unavailable" in coach.remarks.trouble)
        disk_full.clear()
        await until(lambda: coach.remarks.best == "double")

    monkeypatch.setattr(jobs, "fill_cache", fill_cache)
    monkeypatch.setattr(jobs, "RETRY_SECONDS", 0.05)
    monkeypatch.setattr("engine.house.coaching.requests.RETRY_SECONDS", 0.1)
    asyncio.run(scenario())
