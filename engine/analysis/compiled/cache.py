"""Where compiled kernels are kept between runs. Finding out does not load numba."""

import hashlib
import inspect
import os
import shutil
import sys
import tempfile
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path

from platformdirs import user_cache_path

from engine.game import cards, rules

FOLDERS_KEPT = 8


def _fingerprint() -> str:
    """Numba notices an edit only in a kernel's own file, so this covers every file that ends up compiled."""
    package = (path.read_bytes() for path in sorted(Path(__file__).parents[1].rglob("*.py")))
    sources = [source for source in package if b"@kernel" in source or b"from numba" in source]
    sources += [Path(inspect.getfile(module)).read_bytes() for module in (cards, rules)]
    compiler = sys.version, version("numba"), os.environ.get("NUMBA_BOUNDSCHECK")
    return hashlib.sha256(repr((sources, compiler)).encode()).hexdigest()[:16]


def _open_cache() -> Path | None:
    """The folder for this source's compiled code, or None where nothing can be written."""
    root = Path(os.environ.get("NUMBA_CACHE_DIR") or user_cache_path("upcard", appauthor=False))
    folder = root / f"upcard-kernels-{_fingerprint()}"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
        os.utime(folder)
    except OSError:
        return None
    # A running copy that loses its folder keeps what it has loaded, and numba makes the folder again for the rest.
    with suppress(FileNotFoundError):  # another copy is pruning too
        for stale in sorted(root.glob("upcard-kernels-*"), key=os.path.getmtime)[:-FOLDERS_KEPT]:
            shutil.rmtree(stale, ignore_errors=True)
    return folder


CACHE = _open_cache()
