"""Where compiled kernels are kept between runs. Finding out does not load numba."""

import hashlib
import inspect
import os
import pickletools
import re
import shutil
import sys
import tempfile
from collections import deque
from contextlib import suppress
from functools import cache
from importlib.metadata import version
from pathlib import Path

from platformdirs import user_cache_path

from engine.game import cards, payouts, rules

FOLDERS_KEPT = 8


@cache
def _sources() -> list[Path]:
    """Return every file that ends up compiled, or that lays out a record or a constant for a kernel."""
    package = sorted(Path(__file__).parents[1].rglob("*.py"))
    kernels = [path for path in package if re.search(rb"@kernel|from numba|np\.dtype", path.read_bytes())]
    return kernels + [Path(inspect.getfile(module)) for module in (cards, payouts, rules)]


def _fingerprint() -> str:
    """Return a hash of all the sources, since numba notices an edit only in a kernel's own file.

    Their paths count too, since numba compiles afresh for a copy in another place.
    """
    sources = [(str(path), path.read_bytes()) for path in _sources()]
    compiler = sys.version, version("numba"), os.environ.get("NUMBA_BOUNDSCHECK")
    return hashlib.sha256(repr((sources, compiler)).encode()).hexdigest()[:16]


def _compiled_files(folder: Path) -> list[Path]:
    return sorted(folder.rglob("*.nb[ic]"))


def _is_whole(path: Path) -> bool:
    """Return whether a file is one or more complete pickles, as numba writes them. Nothing in it is run."""
    try:
        with path.open("rb") as file:
            while True:
                deque(pickletools.genops(file), maxlen=0)
                if not file.peek(1):
                    return True
    except FileNotFoundError:  # another copy is replacing it
        return True
    except (OSError, ValueError):
        return False


def empty(folder: Path) -> None:
    """Delete the compiled code in a folder, so that it is compiled afresh."""
    for path in _compiled_files(folder):
        with suppress(OSError):
            path.unlink()


def _contents(folder: Path) -> bytes:
    """Return a hash of the compiled code, and of the sources' dates, by which some releases of numba judge it stale."""
    dates = repr([path.stat().st_mtime for path in _sources()]).encode()
    return hashlib.sha256(dates + b"".join(path.read_bytes() for path in _compiled_files(folder))).digest()


def vouch_for(folder: Path, module: str) -> None:
    """Note that a module's kernels have been loaded from the folder as it is now."""
    with suppress(OSError):  # then the next start checks again
        (folder / f"{module}.done").write_bytes(_contents(folder))


def is_vouched_for(folder: Path, module: str) -> bool:
    """Return whether the folder is, byte for byte, what it was when a module's kernels were last loaded from it."""
    try:
        return (folder / f"{module}.done").read_bytes() == _contents(folder)
    except OSError:
        return False


def _open_cache() -> Path | None:
    """Return the folder for this source's compiled code, or None where nothing can be written."""
    root = Path(os.environ.get("NUMBA_CACHE_DIR") or user_cache_path("upcard", appauthor=False))
    folder = root / f"upcard-kernels-{_fingerprint()}"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
        os.utime(folder)
    except OSError:
        return None
    vouched_for = any(is_vouched_for(folder, note.stem) for note in folder.glob("*.done"))  # much the quicker check
    if not vouched_for and not all(map(_is_whole, _compiled_files(folder))):
        empty(folder)
    # A running copy that loses its folder keeps what it has loaded, and numba makes the folder again for the rest.
    with suppress(FileNotFoundError):  # another copy is pruning too
        for stale in sorted(root.glob("upcard-kernels-*"), key=os.path.getmtime)[:-FOLDERS_KEPT]:
            shutil.rmtree(stale, ignore_errors=True)
    return folder


CACHE = _open_cache()
