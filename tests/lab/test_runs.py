"""Running a set-up in the lab, and pricing changes to it."""

from dataclasses import replace

import pytest

from engine.analysis.counting.systems import SYSTEMS
from engine.game.refusal import Refused
from engine.game.rules import PRESETS
from engine.house.lab.reading import read_plan
from engine.house.workers.lab import MAX_RUNS
from tests.lab.counter import ANN, LONG, SHOE, draft, run, type_in, until
from ui.words.instructions import what_to_do
from ui.words.lab.results import staleness


def test_another_game_is_played_with_flat_bets_and_the_count_waits(play):
    async def test(casino, jobs, editors):
        editor = editors().of(ANN)
        editor.edit(draft(PRESETS["free-bet"], system="zen", others="0"))
        await run(editor)
        result = editor.view.current
        assert (result.setup.plan.system, result.flat_edge) == (None, pytest.approx(-0.0104, abs=0.0005))
        assert result.outlook.advantage == pytest.approx(-0.0104, abs=0.002)
        for request in (editor.fit_ramp, editor.sweep):
            with pytest.raises(Refused, match=r"Counting is for blackjack\. Free Bet"):
                request()
        assert read_plan(replace(editor.draft, rules=SHOE), ()).system == SYSTEMS["zen"]

    play(test)


def test_changes_are_limited_in_rate(play):
    async def test(casino, jobs, editors):
        editor = editors().of(ANN)
        for bankroll in range(5001, 5061):
            type_in(editor, bankroll=str(bankroll))
        with pytest.raises(Refused, match="60 actions a second"):
            type_in(editor, bankroll="7000")
        assert editor.draft["bankroll"] == "5060"
        casino.time += 1
        type_in(editor, bankroll="7000")
        assert editor.draft["bankroll"] == "7000"

    play(test)


def test_one_run_prices_every_ramp_and_what_needs_another_says_so(play):
    async def test(casino, jobs, editors):
        editor = editors().of(ANN)
        await run(editor)
        first = editor.view.current
        assert (editor.view.state, first.flat_edge) == ("done", pytest.approx(-0.00403, abs=0.00001))

        doubled = {f"bet_{step}": str(bet) for step, bet in reversed(list(enumerate((10, 20, 40, 60, 80, 120))))}
        type_in(editor, **doubled, bankroll="20,000", pace="50")
        second = editor.view.current
        assert second.tally is first.tally
        assert second.outlook.walk == pytest.approx([2 * figure for figure in first.outlook.walk])
        assert (second.outlook.hourly, second.outlook.risk_of_ruin()) == pytest.approx(
            (first.outlook.hourly, first.outlook.risk_of_ruin())
        )

        type_in(editor, spots_5="2", others="2")
        assert (editor.view.state, editor.view.reading.changes) == ("stale", ("others", "spots"))
        assert staleness(editor.view).startswith("You changed the other players and your spots, which needs")
        type_in(editor, spots_5="1", others="1", bankroll="oops")
        assert (editor.view.state, editor.draft["bankroll"]) == ("stale", "oops")
        with pytest.raises(Refused, match="Bankroll: “oops” is not a number"):
            editor.run()
        type_in(editor, bankroll="20000")
        assert editor.view.state == "done"

    play(test)


def test_indices_are_chosen_and_edited_for_each_system(play):
    async def test(casino, jobs, editors):
        editor = editors().of(ANN)
        await run(editor, "1000")
        solved = editor.view.study.deviations
        insurance, sixteen, *_, rarest = solved
        editor.edit(editor.draft.typing(editor.draft.index_field(insurance), "+4"))
        editor.edit(editor.draft.choosing(solved, sixteen, used=False).choosing(solved, rarest, used=True))
        assert read_plan(editor.draft, solved).deviations == (replace(insurance, index=4), *solved[2:18], rarest)
        assert (what_to_do(editor.view.reading.card.instructions[0]), editor.view.state) == ("Insure from +4.", "stale")

        editor.edit(editor.draft.typing(editor.draft.index_field(insurance), "99"))
        assert "Index for Insurance: A count must be" in editor.view.reading.problem
        type_in(editor, system="halves")
        await until(lambda: editor.view.reading.card)
        assert "Insure from +3." in map(what_to_do, editor.view.reading.card.instructions)
        type_in(editor, system="hi-lo")
        assert editor.draft[editor.draft.index_field(insurance)] == "99"

    play(test)


def test_the_set_up_its_results_and_a_comparison_outlast_a_restart_and_a_cut_off_run_says_so(play):
    async def test(casino, jobs, editors):
        editor = editors().of(ANN)
        await run(editor)
        editor.compare(editor.view.current)
        type_in(editor, system="own", tag_7="1", rounds=LONG, spread="half typed")
        editor.run()
        await until(lambda: editor.view.progress.activity == "playing")
        before, after = editor.view, editors().of(ANN).view
        editor.stop()
        assert (after.draft, after.state, editor.view.state) == (before.draft, "stopped", "stopped")
        assert [each.outlook.walk for each in after.compared.values()] == [
            each.outlook.walk for each in before.compared.values()
        ]
        assert after.current.setup == before.current.setup
        assert editors().of(ANN + 1).view.state == "empty"

    play(test)


def test_a_full_lab_refuses_a_run_unless_one_is_unwatched(play):
    async def test(casino, jobs, editors):
        lab, here = editors(), dict.fromkeys(range(MAX_RUNS + 1), True)
        *busy, last = everyone = [lab.of(ANN + number) for number in here]
        for number, editor in enumerate(everyone):
            editor.attend(lambda number=number: here[number])
            type_in(editor, rounds=LONG)
        for editor in busy:
            editor.run()
        busy[0].run()  # in place of its own
        with pytest.raises(Refused, match="The lab is busy with 4 runs"):
            last.run()
        here[1] = False
        await until(lambda: busy[1].view.current)
        assert busy[1].view.state == "running"
        last.run()
        await until(lambda: busy[1].view.state == "stopped")
        assert [editor.view.state for editor in everyone].count("running") == MAX_RUNS
        for editor in everyone:
            editor.stop()

    play(test)


def test_without_the_solver_nothing_is_left_working_and_a_later_try_succeeds(play):
    async def test(casino, jobs, editors):
        jobs.broken = True
        editor = editors().of(ANN)
        type_in(editor, rounds="1000")
        editor.fit_ramp()
        await until(lambda: editor.view.state != "running" and not editor.view.findings.busy)
        assert "solver is unavailable" in editor.view.progress.failure == editor.view.findings.failure
        assert not editor.view.fit.waiting
        jobs.broken = False
        await run(editor, "1000")
        await until(lambda: editor.view.reading.card)
        assert (editor.view.state, editor.view.progress.failure) == ("done", "")

    play(test)
