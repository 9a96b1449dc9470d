"""Settings for the whole suite."""

import os
import random
from functools import partial

import pytest
from hypothesis import settings

import tests.serving  # noqa: F401 (it sets the path of child processes)

os.environ["NUMBA_BOUNDSCHECK"] = "1"
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture
def same_shoes(monkeypatch):
    """The shoes of a house in this process are the same in every run."""
    monkeypatch.setattr("secrets.token_bytes", random.Random(1).randbytes)


@pytest.fixture
def opener(tmp_path):
    """Given a kind of casino, returns the way to open one in a new folder. Each is closed after the test."""
    opened = []

    def open_(kind, *arguments, **options):
        opened.append(kind(tmp_path / str(len(opened)), *arguments, **options))
        return opened[-1]

    yield lambda kind: partial(open_, kind)
    for each in opened:
        each.close()
