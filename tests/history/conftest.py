"""A casino for each test."""

import pytest

from tests.history.casino import Casino


@pytest.fixture
def casino(opener, same_shoes):
    return opener(Casino)
