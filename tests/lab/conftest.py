"""A casino and a lab for each test."""

import asyncio

import pytest

from engine.house.lab.editor import PlanEditors
from engine.house.workers.lab import Lab
from tests.house.casino import Casino
from tests.lab.counter import Warm


@pytest.fixture
def casino(opener):
    return opener(Casino)


@pytest.fixture
def play(casino):
    """Run a test's coroutine with a casino, its workers, and a way to get a player's editor as a new server would."""

    def run_test(test, **rules):
        async def main():
            here, jobs = casino(hit_split_aces=False, resplit_aces=False, **rules), Warm()
            try:
                await test(here, jobs, lambda: PlanEditors(here.house, Lab(jobs)))
            finally:
                jobs.stop()

        asyncio.run(main())

    return run_test
