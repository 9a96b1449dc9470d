"""The `kernel` decorator: compiled code that calls the table's own rule functions, cached between runs."""

import hashlib
import inspect
import os
import shutil
import tempfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar, overload

import numba
from numba.extending import register_jitable
from platformdirs import user_cache_path

from engine.game import cards, rules

FOLDERS_KEPT = 8

_Function = TypeVar("_Function", bound=Callable[..., Any])

for _, _rule in inspect.getmembers(rules, inspect.isfunction):
    if _rule.__module__ == rules.__name__:
        register_jitable(_rule)


def _fingerprint() -> str:
    """Numba notices an edit only in a kernel's own file, so this covers every file that ends up compiled."""
    package = (path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py")))
    sources = [source for source in package if b"@kernel" in source or b"from numba" in source]
    sources += [Path(inspect.getfile(module)).read_bytes() for module in (cards, rules)]
    return hashlib.sha256(repr((sources, numba.__version__, bool(numba.config.BOUNDSCHECK))).encode()).hexdigest()[:16]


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


@overload
def kernel(function: _Function, /) -> _Function: ...
@overload
def kernel(**options: object) -> Callable[[_Function], _Function]: ...
def kernel(function: Any = None, /, **options: object) -> Any:
    """Compile a function on first use, to run without the GIL. Write `@kernel`, or `@kernel(...)` with njit options."""
    if function is None:
        return lambda function: kernel(function, **options)
    # Numba reads its cache setting while it decorates; other users of numba in this process keep theirs.
    theirs, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(CACHE)
    try:
        return numba.njit(nogil=True, cache=CACHE is not None, **options)(function)
    finally:
        numba.config.CACHE_DIR = theirs
