"""The `kernel` decorator: compiled code that calls the table's own rule functions, cached between runs."""

import inspect
from collections.abc import Callable
from typing import Any, TypeVar, overload

import numba
from numba.extending import register_jitable

from engine.analysis.compiled.cache import CACHE
from engine.game import rules

_Function = TypeVar("_Function", bound=Callable[..., Any])

for _, _rule in inspect.getmembers(rules, inspect.isfunction):
    if _rule.__module__ == rules.__name__:
        register_jitable(_rule)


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
