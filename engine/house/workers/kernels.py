"""Getting a module's kernels into the cache. Compiling holds the GIL for seconds, so a child process does it."""

import asyncio
import sys
from pathlib import Path

from engine.analysis.compiled import cache

COMPILE_SECONDS = 300.0  # after which the child is taken to have hung


class CompileFailed(Exception):
    """The child process could not compile a module's kernels."""


async def fill_cache(module: str) -> None:
    """Make sure that `module`'s kernels can be loaded from the cache, rebuilding it if they cannot."""
    if not cache.CACHE or await asyncio.to_thread(cache.is_vouched_for, cache.CACHE, module):
        return
    try:
        await _run_child(module)
    except CompileFailed:
        cache.empty(cache.CACHE)
        await _run_child(module)
    await asyncio.to_thread(cache.vouch_for, cache.CACHE, module)


async def _run_child(module: str) -> None:
    child = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "engine.house.workers.compiling", module),
        stdin=asyncio.subprocess.DEVNULL,
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.PIPE,
        cwd=Path(__file__).parents[3],
    )
    try:
        _, complaint = await asyncio.wait_for(child.communicate(), COMPILE_SECONDS)
    finally:
        if child.returncode is None:
            child.kill()
            await child.wait()
    if child.returncode:
        raise CompileFailed(complaint.decode(errors="replace").strip()[-300:] or f"exit status {child.returncode}")
