"""A counter for each test."""

import pytest

from tests.counting.counter import Counter


@pytest.fixture
def counter(opener, same_shoes):
    return opener(Counter)
