"""Whatever a test did, the books must add up afterwards."""

import pytest

from tests.books import check_books
from tests.house.casino import Casino


@pytest.fixture
def casino(tmp_path):
    opened = []

    def open_(*arguments, **options):
        opened.append(Casino(tmp_path / str(len(opened)), *arguments, **options))
        return opened[-1]

    yield open_
    for each in opened:
        each.database.close()
        if each.rows("ledger"):
            check_books(each.path)
