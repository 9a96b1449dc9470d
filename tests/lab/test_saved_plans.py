"""Saving, opening and deleting plans."""

import pytest

from engine.game.refusal import Refused
from engine.house.counting.in_force import plan_in_force
from engine.house.history.erasing import erase
from engine.house.history.historian import Historian
from engine.house.lab.saved_plans import MAX_PLANS, name_of
from tests.lab.counter import ANN, LONG, SHORT, run, type_in, until


def test_a_stopped_run_never_takes_the_place_of_a_saved_plans_fuller_results(play):
    async def test(casino, jobs, editors):
        editor = editors().of(ANN)
        type_in(editor, name="Mine")
        await run(editor, str(2 * 10**7))
        editor.save()
        editor.run()
        await until(lambda: not editor.view.current.complete)
        editor.stop()
        editor.save()
        assert (editor.view.state, editor.saved_plans()[0].result.tally.rounds) == ("stopped", 2 * 10**7)
        await editor.take_to_table()
        assert plan_in_force(casino.database, ANN).tally is None, "a report is not held to so rough a win rate"

    play(test)


def test_a_plan_that_has_been_deleted_cannot_be_opened_as_saved(play):
    async def test(casino, jobs, editors):
        editor = editors().of(ANN)
        type_in(editor, name="Mine")
        editor.save()
        [listed] = editor.saved_plans()
        editor.delete(listed)
        with pytest.raises(Refused, match="has been deleted"):
            editor.open(listed)
        assert not editor.view.saved

    play(test)


def test_plans_are_saved_by_name_with_their_last_results_up_to_the_limit(play):
    async def test(casino, jobs, editors):
        editor = editors().of(ANN)
        for name, reason in (("  ", "Give the plan a name"), ("x" * 41, "at most 40 characters")):
            type_in(editor, name=name)
            with pytest.raises(Refused, match=reason):
                editor.save()
        type_in(editor, name=" Réno  trip", bet_5="75", rounds="1000")
        editor.save()
        assert (editor.saved_plans()[0].result, editor.would_lose_work, editor.would_replace) == (None, False, False)
        await run(editor, "1000")
        editor.open(None)
        type_in(editor, name="RÉNO TRIP")
        assert (editor.view.state, editor.would_replace, editor.would_lose_work) == ("empty", True, True)

        editor.open(editors().of(ANN).saved_plans()[0])
        assert (editor.draft["bet-5"], editor.view.state, editor.view.saved) == ("75", "done", True)
        for number in range(MAX_PLANS - 1):
            type_in(editor, name=f"Plan {number}")
            editor.save()
        editor.save()  # which replaces itself
        type_in(editor, name="One more")
        with pytest.raises(Refused, match="You have 30 saved plans"):
            editor.save()
        editor.delete(editor.saved_plans()[0])
        editor.save()
        assert (editor.view.plans, editors().of(ANN + 1).saved_plans()) == (MAX_PLANS, [])

    play(test)


def test_plans_stay_on_starting_afresh_and_go_with_all_of_a_players_data_even_during_a_run(play):
    async def test(casino, jobs, editors):
        editor, historian = editors().of(ANN), Historian(casino.database, jobs)
        type_in(editor, name="Mine", rounds=SHORT)
        editor.save()
        await editor.take_to_table()
        tables = ("plans_in_hand", "saved_plans", "plans_in_force")
        await erase(casino.house, historian, ANN, everything=False)
        assert [casino.rows(table) for table in tables] == [1, 1, 1]
        type_in(editor, rounds=LONG)
        editor.save()
        editor.run()
        await erase(casino.house, historian, ANN, everything=True)
        last = editor.view.held.result
        await until(lambda: editor.view.held.result is not last)
        editor.stop()
        assert [casino.rows(table) for table in tables] == [0, 0, 0]

    play(test)


def test_a_name_keeps_its_joiners_and_is_stored_under_the_key_that_it_always_had(play):
    async def test(casino, jobs, editors):
        editor, family = editors().of(ANN), "Us 👨\u200d👩\u200d👧"
        type_in(editor, name=family)
        editor.save()
        assert name_of(editor.saved_plans()[0].draft) == family
        assert casino.database.value("SELECT key FROM saved_plans") == "us 👨👩👧"

    play(test)
