"""Compiled code: the rules that it shares with the table, its vector arithmetic and its cache."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from engine.analysis.compiled import cache
from engine.analysis.compiled.lanes import LANES
from engine.analysis.solver.dealer import dealer_for, gather
from engine.game import Rules

ROOT = Path(__file__).parents[2]
PROBE = """
from engine.analysis.compiled.kernels import kernel
from engine.game.rules import best_total

@kernel
def probe(points):
    return best_total(points // 2, False)
"""
ASK = "from engine.analysis.solver.probe import probe; print(probe(10), len(probe.stats.cache_hits))"


@pytest.fixture
def copy(tmp_path):
    """The engine, with one more kernel."""
    shutil.copytree(Path(cache.__file__).parents[2], tmp_path / "engine", ignore=shutil.ignore_patterns("__py*"))
    (tmp_path / "engine/analysis/solver/probe.py").write_text(PROBE)
    return tmp_path


def run(folder, code, **environment):
    command = [sys.executable, "-B", "-c", code]
    environment = os.environ | {"PYTHONPATH": str(folder)} | environment
    return subprocess.run(
        command, cwd=folder, env=environment, capture_output=True, text=True, check=True
    ).stdout.split()


def test_a_kernel_is_cached_outside_the_package_until_a_rule_changes(copy):
    cache, before = str(copy / "cache"), set((copy / "engine").rglob("*"))
    assert run(copy, ASK, NUMBA_CACHE_DIR=cache) == ["5", "0"]
    assert run(copy, ASK, NUMBA_CACHE_DIR=cache) == ["5", "1"]
    rules = copy / "engine/game/rules.py"
    rules.write_text(rules.read_text().replace("else hard", "else 2"))
    assert run(copy, ASK, NUMBA_CACHE_DIR=cache) == ["2", "0"]
    assert set((copy / "engine").rglob("*")) == before


def test_a_moved_or_reinstalled_copy_is_not_taken_for_compiled(copy):
    """If it were, the server itself would compile, and play would stutter until it had finished."""
    cache = str(copy / "cache")
    ask = "from engine.analysis.compiled.cache import *; print(is_vouched_for(CACHE, 'm')); vouch_for(CACHE, 'm')"
    assert [run(copy, ask, NUMBA_CACHE_DIR=cache) for _ in range(2)] == [["False"], ["True"]]
    shutil.copytree(copy / "engine", copy / "moved/engine")
    assert run(copy / "moved", ask, NUMBA_CACHE_DIR=cache) == ["False"]
    os.utime(copy / "engine/analysis/solver/probe.py", (0, 0))
    assert run(copy, ask, NUMBA_CACHE_DIR=cache) == ["False"]


@pytest.mark.parametrize("damaged", ["*.nbi", "*.nbc"])
def test_a_cache_that_was_cut_short_is_rebuilt(copy, damaged):
    cache = str(copy / "cache")
    run(copy, ASK, NUMBA_CACHE_DIR=cache)
    [path] = copy.rglob(damaged)
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])
    assert [run(copy, ASK, NUMBA_CACHE_DIR=cache) for _ in range(2)] == [["5", "0"], ["5", "1"]]


def test_a_kernel_runs_where_no_cache_can_be_written(copy):
    (copy / "file").touch()
    assert run(copy, ASK, NUMBA_CACHE_DIR=str(copy / "file/cache")) == ["5", "0"]
    assert not list(copy.rglob("*.nbi"))


def test_bounds_checks_get_a_cache_of_their_own(monkeypatch):
    checked = cache._fingerprint()
    monkeypatch.delenv("NUMBA_BOUNDSCHECK")
    assert cache._fingerprint() != checked


def test_only_the_oldest_of_our_own_folders_are_pruned(tmp_path, monkeypatch):
    names = ["theirs", *(f"upcard-kernels-{number}" for number in range(20))]
    for age, name in enumerate(names):
        (tmp_path / name).mkdir()
        os.utime(tmp_path / name, (age, age))
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path))
    current = cache._open_cache()
    assert {path.name for path in tmp_path.iterdir()} == {"theirs", current.name, *names[-cache.FOLDERS_KEPT + 1 :]}


def test_vector_rows_are_bounds_checked_in_tests():
    with pytest.raises(IndexError):
        gather(dealer_for(Rules().terms, (10,)), np.ones((10, LANES)), np.empty((3, LANES)), np.empty((5, LANES)), 0)


def test_the_pages_are_imported_without_numba():
    """Loading it takes a second, which the first page must not wait for."""
    assert run(ROOT, "import sys, ui.server.app; print('numba' in sys.modules)") == ["False"]


def test_a_chart_can_be_read_without_numpy():
    assert run(ROOT, "import sys, engine.analysis.strategy.chart; print('numpy' in sys.modules)") == ["False"]
