"""A store as each release wrote it. These files are never made again: every later release must open them whole."""

import shutil
from pathlib import Path

import pytest

from tests.books import check_books
from tests.house.casino import Casino


@pytest.fixture
def old(request, tmp_path):
    """A casino on a copy of the store that the test's module names as `FILE`, at the time `SAVED_AT`."""
    shutil.copy(Path(__file__).with_name(request.module.FILE), tmp_path / "upcard.db")
    casino = Casino(tmp_path)
    casino.time = request.module.SAVED_AT
    yield casino
    casino.database.close()
    check_books(casino.path)
