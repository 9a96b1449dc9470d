"""Comparing two runs, and sweeping over depths and spreads."""

from dataclasses import replace

import numpy as np
import pytest

from engine.analysis.counting.systems import SYSTEMS
from engine.analysis.simulator.simulation import Simulation
from engine.game.rules import PRESETS
from engine.house.lab.reading import read_setup
from engine.house.lab.result import RunResult
from tests.lab.counter import ANN, LONG, SHORT, draft, run, type_in, until
from ui.words.lab.results import status, sweep_status, verdict


def test_with_a_side_count_hi_opt_2_is_told_from_hi_lo_in_two_decks(play):
    async def test(casino, jobs, editors):
        editor = editors().of(ANN)
        editor.edit(draft(PRESETS["double-deck"]))
        await run(editor, str(10**8))
        editor.compare(editor.view.current)
        type_in(editor, system="hi-opt-2")
        await run(editor, str(10**8))
        assert "the same risk, B wins" in verdict(editor.view)
        plain, with_aces = editor.view.study.correlations[SYSTEMS["hi-opt-2"]]
        assert (plain, with_aces) == pytest.approx((0.93, 0.98), abs=0.006)  # as a separate program has them

    play(test)


def test_a_sweep_finds_deeper_and_wider_games_better_can_be_stopped_and_outlasts_a_restart(play):
    async def test(casino, jobs, editors):
        editor = editors().of(ANN)
        editor.edit(draft(PRESETS["double-deck"], rounds=SHORT, others="0", spread="10", bet_2="oops"))
        editor.sweep()
        await until(lambda: not editor.view.sweeping.running)
        sweep = editor.view.held.sweep
        assert (sweep.cuts, sweep.spreads, sweep.share_done) == ((52, 65, 68, 78, 91), (2, 4, 6, 8, 10, 12), 1)
        shallow, *_, deep = ([each.score for each in row] for row in sweep.scores)
        assert deep == sorted(set(deep)) and deep[-1] > 2 * shallow[-1] > 0
        assert editors().of(ANN).view.held.sweep == sweep

        type_in(editor, bet_2="20")
        editor.edit(replace(editor.draft, rules=editor.draft.rules.with_cut(78)))
        await until(lambda: editor.view.reading.card)
        assert not editor.view.sweep_is_stale
        two_decks = editor.draft
        type_in(editor, **{editor.draft.index_field(editor.view.study.deviations[0]): "9"})
        assert editor.view.sweep_is_stale
        editor.open(None)
        assert editor.view.held.sweep == sweep, "it stays when another plan is opened"
        editor.edit(replace(two_decks, rules=PRESETS["single-deck"]))
        await until(lambda: editor.view.sweep_is_stale)
        editor.edit(two_decks)
        await until(lambda: editor.view.reading.card)
        type_in(editor, others="1", rounds=LONG)
        assert editor.view.sweep_is_stale
        editor.sweep()
        await until(lambda: editor.view.held.sweep.played)
        editor.stop_sweep()
        assert editor.view.held.sweep.rounds == 10**8
        assert sweep_status(editor.view).startswith("Stopped after 0 of 4 depths")

    play(test)


def test_runs_of_unequal_length_say_so_and_a_longer_run_of_the_same_bets_is_no_better(play):
    async def test(casino, jobs, editors):
        editor = editors().of(ANN)
        await run(editor, "1000000")
        editor.compare(editor.view.current)
        type_in(editor, bankroll="20000")
        assert verdict(editor.view) == "Their hourly results are the same."
        await run(editor, "4000000")
        unequal = "4,000,000 rounds played for B, but 1,000,000 for A, so A’s figures are less sure."
        assert status(editor.view) == unequal
        assert verdict(editor.view) == "Their hourly results are too close to call."

    play(test)


@pytest.mark.parametrize("rounds", [20_000, 80_000])
def test_the_margins_of_a_comparison_are_the_scatter_over_many_seeds(rounds):
    steep, gentle = (read_setup(draft(PRESETS["single-deck"], others="0", bet_5=top), ()) for top in ("90", "40"))
    runs = [(setup, Simulation(setup.plan, length, 0)) for setup, length in ((steep, 20_000), (gentle, rounds))]
    found = []
    for seed in range(300):
        for _, simulation in runs:
            simulation.seed = seed
        one, other = (RunResult(setup, each.play(0), each.rounds, (), 0) for setup, each in runs)
        found.append((one.hourly_gain_over(other), one.merit_gain_over(other)))
    gains, margins = np.transpose(found)
    assert margins.mean(axis=1) == pytest.approx(1.96 * gains.std(axis=1), rel=0.12)
