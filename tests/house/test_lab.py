"""A player's editor in the lab: what is typed, run, priced, saved and taken to the table."""

import asyncio
import threading
from dataclasses import replace

import pytest

from engine.analysis.counting.indices import deviations
from engine.analysis.counting.systems import SYSTEMS
from engine.analysis.simulator.plan import RampStep
from engine.game.refusal import Refused
from engine.game.rules import PRESETS, Rules
from engine.house.counting.in_force import Adopted, end_plan, plan_at, plan_in_force, put_in_force, restart_plans
from engine.house.history.erasing import erase
from engine.house.history.historian import Historian
from engine.house.lab import editor as editor_module
from engine.house.lab.draft import Draft
from engine.house.lab.editor import PlanEditors
from engine.house.lab.reading import read_goal, read_plan, read_rounds, read_setup
from engine.house.lab.saved_plans import MAX_PLANS
from engine.house.play.companions import companions
from engine.house.store.players import FIRST_PLAYER_ID
from engine.house.workers.jobs import Jobs, Unavailable
from engine.house.workers.lab import MAX_RUNS, Lab
from tests.analysis.published import ILLUSTRIOUS_18
from tests.house.casino import act, bet
from ui.words.lab.results import sweep_status, verdict
from ui.words.lab.setup import fit_note, usual_counts

ANN, SHOE = FIRST_PLAYER_ID, PRESETS["shoe"]
SHORT, LONG = str(4 * 10**6), str(10**9)


class Warm(Jobs):
    """Workers that compile in this process, which the other tests have mostly done already."""

    broken = False

    def compile(self, module=None):
        return asyncio.create_task(asyncio.sleep(0))

    async def load(self, module=None):
        if self.broken:
            raise Unavailable


def draft(rules=SHOE, **typed):
    made = Draft(rules)
    for name, text in typed.items():
        made = made.typing(name.replace("_", "-"), text)
    return made


def type_in(editor, **typed):
    for name, text in typed.items():
        editor.edit(editor.draft.typing(name.replace("_", "-"), text))


async def until(condition):
    async with asyncio.timeout(300):
        while not condition():
            await asyncio.sleep(0.005)


async def run(editor, rounds=SHORT):
    type_in(editor, rounds=rounds)
    editor.run()
    await until(lambda: editor.view.state != "running")


async def fit(editor):
    editor.fit_ramp()
    await until(lambda: not editor.view.fit.waiting)


@pytest.fixture
def play(casino):
    """Run a test's coroutine with a casino, its workers, and a way to get a player's editor as a new server would."""

    def run_test(test, **rules):
        async def main():
            here, jobs = casino(hit_split_aces=False, resplit_aces=False, **rules), Warm()
            try:
                await test(here, jobs, lambda: PlanEditors(here.house, Lab(jobs)))
            finally:
                jobs.stop()

        asyncio.run(main())

    return run_test


def test_nothing_typed_is_overwritten_and_all_else_follows_the_rules_and_the_system():
    mine = draft(count_1="0", sit_out="-1", bet_2="$25", bankroll="7,000")
    changed = replace(mine.typing("system", "").typing("system", "ko"), rules=Rules(min_bet=10, max_bet=5000))
    fields = ("count-1", "count-2", "sit-out", "bet-0", "bet-2", "bankroll")
    assert [changed[name] for name in fields] == ["0", "+2", "-1", "$5", "$25", "7,000"]
    assert (changed.has_foreign_counts, changed.with_usual_counts()["count-1"]) == (True, "−5")
    untouched = draft(Rules(min_bet=25), system="ko")
    assert [untouched[name] for name in fields] == ["−5", "−2", "", "$25", "$100", "$50,000"]


def test_values_as_people_type_them_give_the_same_plan():
    messy = draft(bet_1=" 10.00 ", count_1="1", bankroll="$10000", pace="100.0", risk=" 5 ", spread="12x", leave=" − 2")
    assert read_setup(messy, ()) == read_setup(draft(leave="-2"), ())
    halves = dict(zip(("tag_2", "tag_5", "tag_7", "tag_9"), ("½", "1,5", "+.5", "−1/2"), strict=True))
    assert read_plan(draft(system="own", **halves), ()).system.tags == SYSTEMS["halves"].tags


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ({"bankroll": "49"}, r"\$49 cannot cover a bet of \$60"),
        ({"bankroll": "100", "spots_5": "2"}, r"\$100 cannot cover a bet of \$120"),
        ({"bankroll": "1,000,000,001"}, r"at most \$1,000,000,000"),
        ({"pace": "0"}, "from 10 to 1,000 rounds an hour"),
        ({"rounds": str(10**9 + 1)}, "to 1,000,000,000 rounds"),
        ({"count_1": "1", "bet_6": "70"}, "Step 6, count: Enter a whole number"),
        ({"leave": "-41"}, r"Leave below: A count must be a whole number from −40 to \+40"),
        ({"system": "own", "tag_A": "x"}, "Tag of A: “x” is not a whole number or a half"),
        ({"system": "own", "tag_5": "0.25"}, "Tag of 5: “0.25” is not a whole number or a half"),
        ({"risk": "0"}, r"from 0.01% to 50%"),
        ({"trip_hours": "0"}, "from 1 to 10,000 hours"),
        ({"trip_money": "20000"}, r"cannot take \$20,000 on a trip from a bankroll of \$10,000"),
        ({"spread": "1"}, "from 2 to 100 times the smallest"),
        ({"system": ""}, "Flat bets have no ramp"),
    ],
)
def test_a_nonsensical_set_up_is_refused_with_the_reason(typed, reason):
    with pytest.raises(Refused, match=reason):
        read_setup(draft(**typed), ()), read_rounds(draft(**typed)), read_goal(draft(**typed))


def test_a_side_count_comes_on_with_its_system_but_not_in_a_plan_that_was_saved_without_one():
    def side_counts(made):
        return read_plan(made, ()).ace_side_count

    assert [key for key in SYSTEMS if side_counts(draft(system=key))] == ["hi-opt-1", "hi-opt-2", "omega-2"]
    assert not side_counts(draft(ace_side_count="off", system="omega-2"))
    assert not side_counts(Draft(SHOE, {"system": "hi-opt-2"}).typing("bankroll", "9000"))


def test_the_illustrious_18_and_fab_4_are_one_choice():
    rules = replace(SHOE, surrender="late")
    chosen = draft(rules, deviations="famous").in_use(deviations(rules, SYSTEMS["hi-lo"]))
    surrenders = {each.name for each in chosen if each.above == "surrender"}
    assert surrenders == {"14 against 10", "15 against 9", "15 against 10", "15 against A"}
    others = sorted((each.name, each.above, each.below) for each in chosen if each.above != "surrender")
    assert others == sorted((each.name, each.above, each.below) for each in ILLUSTRIOUS_18)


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
        assert (editor.view.state, editor.view.reading.changes) == ("stale", ("the other players", "your spots"))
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
        assert (editor.view.reading.card.instructions[0].words, editor.view.state) == ("Insure from +4.", "stale")

        editor.edit(editor.draft.typing(editor.draft.index_field(insurance), "99"))
        assert "Index for Insurance: A count must be" in editor.view.reading.problem
        type_in(editor, system="halves")
        await until(lambda: editor.view.reading.card)
        assert "Insure from +3." in [each.words for each in editor.view.reading.card.instructions]
        type_in(editor, system="hi-lo")
        assert editor.draft[editor.draft.index_field(insurance)] == "99"

    play(test)


def test_the_best_ramp_waits_for_a_run_can_be_undone_and_never_replaces_newer_typing(play):
    async def test(casino, jobs, editors):
        editor = editors().of(ANN)
        type_in(editor, rounds=SHORT, bet_5="65", spread="20", bankroll="7000")
        typed = editor.draft
        editor.fit_ramp()
        await until(lambda: editor.view.state == "done")
        plan = editor.view.current.setup.plan
        assert (plan.bet, plan.top_bet, editor.draft["bet-0"]) == (5_00, 100_00, "$5")
        editor.undo_fit()
        assert editor.draft == typed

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


@pytest.mark.parametrize("system", [*SYSTEMS, "own"])
@pytest.mark.parametrize("decks", [1, 8])
def test_the_usual_counts_always_leave_a_form_that_runs(system, decks):
    long = {f"{field}_{step}": str(step * size) for step in range(1, 9) for field, size in (("count", 1), ("bet", 10))}
    tags = {f"tag_{card}": "5" for card in "23456"} | {"tag_A": "-5", "tag_10": "-5"}
    mine = draft(Rules(decks=decks), **long, **tags, leave="-2").typing("system", system)
    plan = read_plan(mine.with_usual_counts(), ())
    assert [step.bet for step in plan.ramp] == [step * 10_00 for step in range(1, 9)]
    dropped = (system, decks) == ("ko", 8)
    assert (plan.leave_below, "never leave" in usual_counts(mine)) == (None if dropped else -2, dropped)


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


def test_a_higher_minimum_bet_raises_the_suggested_bets_but_not_the_bankroll():
    raised = Draft(SHOE).with_rules(replace(SHOE, min_bet=25))
    assert (raised["bankroll"], raised["bet-0"]) == ("$10,000", "$25")
