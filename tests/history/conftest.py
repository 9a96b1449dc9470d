"""A casino for each test."""

import random

import pytest

from tests.history.casino import Casino


@pytest.fixture
def casino(tmp_path, monkeypatch):
    """Its shoes are the same in every run."""
    monkeypatch.setattr("secrets.token_bytes", random.Random(1).randbytes)
    opened = []

    def open_(*arguments, **options):
        opened.append(Casino(tmp_path / str(len(opened)), *arguments, **options))
        return opened[-1]

    yield open_
    for each in opened:
        each.database.close()
