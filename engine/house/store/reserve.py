"""Room that is held on the disk, so that erasing and a clean stop still work once the rest is full."""

import os
import shutil
from contextlib import suppress
from pathlib import Path

RESERVE_BYTES = 4 * 2**20  # as much as the log grows to
_STEP_BYTES = 2**20


def top_up(path: Path) -> None:
    """Add a step to the reserve beside a store, until it is whole or holds half of the room that there is."""
    reserve = _reserve_of(path)
    with suppress(OSError):
        held = reserve.stat().st_size if reserve.exists() else 0
        wanted = min(RESERVE_BYTES, (held + shutil.disk_usage(path.parent).free) // 2)
        if wanted > held:
            with reserve.open("ab") as file:
                file.write(os.urandom(min(_STEP_BYTES, wanted - held)))  # some disks compress zeros away


def release(path: Path) -> None:
    """Give the reserve beside a store back to the disk."""
    with suppress(OSError):
        _reserve_of(path).unlink()


def _reserve_of(path: Path) -> Path:
    return path.with_suffix(".reserve")
