"""A casino for each test, with the same shoes in every run. Its books must add up afterwards."""

import random

import pytest

from tests.books import check_books
from tests.counting.counter import Counter


@pytest.fixture
def counter(tmp_path, monkeypatch):
    monkeypatch.setattr("secrets.token_bytes", random.Random(1).randbytes)
    opened = []

    def open_(*arguments, **options):
        opened.append(Counter(tmp_path / str(len(opened)), *arguments, **options))
        return opened[-1]

    yield open_
    for each in opened:
        each.house.settle_in(each.visit.player)
        each.database.close()
        check_books(each.database.path)
