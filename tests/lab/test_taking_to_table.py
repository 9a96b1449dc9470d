"""Putting a plan in force at the player's table."""

from dataclasses import replace

import pytest

from engine.game.refusal import Refused
from engine.game.rules import PRESETS
from engine.house.counting.in_force import Adopted, end_plan, plan_at, plan_in_force, put_in_force, restart_plans
from engine.house.lab.reading import read_plan
from engine.house.play.companions import companions
from tests.house.casino import act, bet
from tests.lab.counter import ANN, SHOE, draft, run


def test_a_plan_goes_to_the_table_between_rounds_with_its_rules_bots_and_results(play):
    async def test(casino, jobs, editors):
        visit, editor = casino.visit(ANN), editors().of(ANN)
        editor.edit(replace(draft(name="Strip", others="6", system="ko"), rules=PRESETS["strip"]))
        bet(visit)
        with pytest.raises(Refused, match="You have a hand in play"):
            await editor.take_to_table()
        assert (visit.table.rules, plan_in_force(casino.database, ANN)) == (SHOE, None)

        act(visit, "stand")
        await editor.take_to_table()
        adopted = plan_in_force(casino.database, ANN)
        assert (visit.table.rules, companions(visit.table), visit.table.dealt) == (PRESETS["strip"], 4, 0)
        assert (adopted.name, len(adopted.plan.deviations), adopted.outlook) == ("Strip", 18, None)
        assert (adopted.plan.count_at(visit.table.unseen), adopted.plan.bet_at(-5)) == (-20, 10_00)
        assert visit.balance == 1010_00

        await run(editor, "1000")
        await editor.take_to_table()
        assert plan_in_force(casino.database, ANN).outlook.hourly == editor.view.current.outlook.hourly

    play(test, cards="10 9 10 9")


def test_each_event_keeps_the_plan_that_was_in_force_for_it(casino):
    here = casino("10 9 10 9", hit_split_aces=False, resplit_aces=False)
    visit, plan, seqs = here.visit(ANN), read_plan(draft(others="0"), ()), []
    for change in (
        lambda: put_in_force(here.house, ANN, Adopted("first", plan)),
        lambda: end_plan(here.house, ANN),
        lambda: put_in_force(here.house, ANN, Adopted("second", replace(plan, bet=10_00))),
    ):
        change()
        seqs.append(visit.table.seq + 1)
        bet(visit)
        while visit.prompt:
            act(visit, "decline" if visit.prompt.insurance else "stand")
    here.restart()
    assert [plan_at(here.database, ANN, seq) for seq in (1, *seqs)] == [
        None,
        Adopted("first", plan),
        None,
        Adopted("second", replace(plan, bet=10_00)),
    ]
    restart_plans(here.database, ANN)
    assert (plan_at(here.database, ANN, 1).name, here.rows("plans_in_force")) == ("second", 1)
