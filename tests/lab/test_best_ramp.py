"""Filling in the best ramp on the lab's form."""

import asyncio
import threading

import pytest

from engine.analysis.simulator.plan import RampStep
from engine.house.lab import editor as editor_module
from tests.lab.counter import ANN, SHORT, fit, run, type_in, until
from ui.words.lab.setup import fit_note


def test_the_solver_is_left_alone_until_it_is_asked_and_the_best_ramp_is_found_off_the_loop(play, monkeypatch):
    async def test(casino, jobs, editors):
        lab, threads, best_ramp = editors(), [], editor_module.best_ramp
        editor = lab.of(ANN)
        assert (lab.of(ANN), asyncio.all_tasks(), editor.view.findings.busy) == (editor, {asyncio.current_task()}, True)
        editor.refresh()
        await until(lambda: editor.view.reading.card)
        monkeypatch.setattr(
            editor_module, "best_ramp", lambda *goal: threads.append(threading.get_ident()) or best_ramp(*goal)
        )
        await run(editor)
        editor.fit_ramp()
        type_in(editor, spread="16")
        await until(lambda: editor.view.state == "done")
        assert editor.view.fit.goal.spread == 16 and threads and threading.get_ident() not in threads

    play(test, penetration=0.85)


def test_the_best_ramp_waits_for_a_run_can_be_undone_and_never_replaces_newer_typing(play):
    async def test(casino, jobs, editors):
        editor = editors().of(ANN)
        type_in(editor, rounds=SHORT, bet_5="65", spread="20", bankroll="7000")
        typed = editor.draft
        editor.fit_ramp()
        await until(lambda: editor.view.state == "done")
        plan = editor.view.current.setup.plan
        assert (plan.bet, plan.top_bet, editor.draft["bet-0"]) == (5_00, 100_00, "$5")
        best = editor.view.current.outlook
        editor.undo_fit()
        assert editor.draft == typed
        assert best.score > editor.view.current.outlook.score and best.risk_of_ruin() <= 0.05

        type_in(editor, others="0")
        editor.fit_ramp()
        type_in(editor, bet_5="70")
        await until(lambda: editor.view.state == "done")
        assert editor.view.current.setup.plan.ramp[-1] == RampStep(5, 70_00)

    play(test, blackjack_pays="3:2", surrender="late", penetration=0.85)


@pytest.mark.parametrize("old", [{"bet_2": "lots"}, {"bet_0": "1"}, {"bet_3": "5"}, {"count_2": ""}, {"bet_5": "9000"}])
def test_the_best_ramp_replaces_bets_that_make_no_sense_and_keeps_their_spots(play, old):
    async def test(casino, jobs, editors):
        editor = editors().of(ANN)
        type_in(editor, rounds=SHORT, spots_4="2", spots_5="2", **old)
        assert editor.view.reading.problem
        editor.fit_ramp()
        await until(lambda: not editor.view.fit.waiting)
        plan = editor.view.current.setup.plan
        assert (plan.spots_at(3), plan.spots_at(4), editor.view.current.outlook.risk_of_ruin() <= 0.05) == (1, 2, True)

    play(test, blackjack_pays="3:2", surrender="late", penetration=0.85)


def test_a_ramp_that_misses_the_risk_names_why_and_never_replaces_a_safer_one(play):
    async def test(casino, jobs, editors):
        editor = editors().of(ANN)
        type_in(editor, bankroll="5000", chip="25")
        await run(editor)
        typed = editor.draft
        await fit(editor)
        assert (editor.draft, "No ramp in $25 chips keeps to 5%" in fit_note(editor.view)) == (typed, True)
        type_in(editor, bankroll="500", chip="5")
        risk = editor.view.current.outlook.risk_of_ruin()
        await fit(editor)
        assert "$5 minimum no ramp keeps to 5%: you would need" in fit_note(editor.view)
        assert editor.view.current.outlook.risk_of_ruin() < risk

    play(test, blackjack_pays="3:2", surrender="late", penetration=0.85)
