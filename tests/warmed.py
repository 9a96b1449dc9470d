"""Loads all that a server will need. `tests/run` runs it to compile the kernels once, for all of its workers."""

import asyncio
import importlib
import os

os.environ["NUMBA_BOUNDSCHECK"] = "1"  # as in conftest.py

import ui.cli
import ui.server.app  # noqa: F401
from engine.game import Rules
from engine.house.workers.jobs import SOLVER
from engine.house.workers.kernels import fill_cache
from engine.house.workers.lab import SIMULATOR

if __name__ == "__main__":
    for module in (SOLVER, SIMULATOR, SOLVER):  # the simulator's files make the solver's note out of date
        asyncio.run(fill_cache(module))
else:
    importlib.import_module(SOLVER).warm()
    importlib.import_module("engine.house.history.pricing").chart_value(Rules(), Rules(decks=5).full_shoe)
