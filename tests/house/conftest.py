"""A casino for each test."""

import pytest

from tests.house.casino import Casino


@pytest.fixture
def casino(opener):
    return opener(Casino)
