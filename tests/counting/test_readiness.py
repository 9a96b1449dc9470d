"""The readiness test, from its start to its stored report."""

from dataclasses import replace

import pytest

from engine.analysis.counting.systems import SYSTEMS
from engine.analysis.simulator.plan import Plan, RampStep
from engine.analysis.strategy.basic import basic_strategy
from engine.game import Rules
from engine.game.actions import Action
from engine.game.refusal import Refused
from engine.game.rules import PRESETS
from engine.house.counting import reports
from engine.house.counting.attempts import attempt_of
from engine.house.counting.in_force import Adopted, put_in_force
from engine.house.counting.reports import CountError, Marks, Report
from engine.house.lab.editor import PlanEditors
from engine.house.workers.lab import Lab
from tests.counting.counter import hi_lo, in_a_loop, until
from tests.history.casino import ANN
from ui.words import counting as words

TWO_DECKS = Rules(decks=2, penetration=0.9, surrender="none")
ALL_RIGHT = dict.fromkeys(reports.PASS_MARKS, Marks(100, 100))
FLAWLESS = Report(0, "", "hi-lo", True, 3, 3, 100, 100, 20_00, ALL_RIGHT, ())


def play_by_the_plan(here):
    """Play one round as `Counter.adopt` has it, counting by hand."""

    def true_count():
        seen = here.visit.table.seen
        return hi_lo(seen) * 52 // (312 - len(seen))

    here.deal(40 if true_count() >= 3 else 10)
    while prompt := here.visit.prompt:
        offered, hand = here.visit.offered, here.visit.table.decision(prompt.spot, prompt.hand)
        if prompt.insurance:
            (take,) = offered - {Action.DECLINE}
            here.act(take if true_count() >= 3 else "decline")
            continue
        play = basic_strategy(here.visit.table.rules).play(hand, offered)
        sixteen = (hand.total, hand.soft, hand.upcard, play) == (16, False, 10, Action.HIT)
        here.act("stand" if sixteen and true_count() >= 0 else play)


@in_a_loop
async def test_a_flawless_test_gives_no_help_outlasts_reloads_and_is_passed(counter):
    here = counter(show_count=True, show_edge=True, coach="values")
    here.adopt()
    here.tests.start(3)
    rounds = checks = 0
    while here.seat.state.attempt:
        assert (here.count.reading, here.edge.edge, here.coach.remarks.on) == (None, None, False)
        assert (here.visit.conditions.totals, here.visit.conditions.dealer_pace) == (False, True)
        if here.count.check:
            here.reload()
            here.count.answer(here.count.check.seq, hi_lo(here.visit.table.seen))
            assert here.count.check is None
            checks += 1
        play_by_the_plan(here)
        rounds += 1
    assert here.count.reading and here.coach.remarks.on and here.visit.conditions.totals
    assert here.coach.tally.decisions == 0, "the coach starts from the record, so it grades no move twice"
    await here.tests.mark()  # as another page might, at the same moment
    await until(lambda: here.seat.ending is None or here.seat.ending.report)
    (report,) = here.tests.reports().values()
    assert (report.verdict, report.rounds, report.shoes_done, report.errors) == ("ready", rounds, 3, ())
    assert (report.marks["count"], report.marks["bets"]) == ((checks, checks, 0), (rounds, rounds, 0))
    assert (report.hourly_cost, report.win_rate, rounds > 100, checks > 15) == (0, 20_00, True, True)
    totals = await here.on_record()
    assert (totals.mistakes, totals.decisions) == (0, report.marks["plays"].asked + report.marks["deviations"].asked)


@in_a_loop
async def test_each_error_goes_to_its_skill_and_is_priced(counter):
    here = counter("5 6 6 5 4 6  5 A 4 8  10 7 10 10", TWO_DECKS)
    here.adopt()
    here.tests.start(2)
    here.deal(10, then="double")
    here.deal(10, then="decline stand")  # at +3: the bet is $30 short, insurance is due, and 9 is no hand to stand on
    here.database.run("UPDATE readiness_attempts SET check_at = 0")
    here.visit.refresh()
    here.count.answer(here.count.check.seq, 5)
    here.deal(40)  # an unfinished round is not marked
    here.tests.stop()
    await until(lambda: here.seat.ending.report)
    report = here.seat.ending.report
    assert {skill: marks[:2] for skill, marks in report.marks.items()} == {
        "count": (0, 1),
        "bets": (1, 2),
        "plays": (1, 2),
        "deviations": (0, 1),
    }
    assert report.marks["deviations"].cost == round(5_00 * (3 * 32 / 95 - 1))
    assert 30_00 * 0.012 < report.marks["bets"].cost < 30_00 * 0.022  # the edge at a true count of 3.2
    assert report.marks["plays"].cost == (await here.on_record()).cost - report.marks["deviations"].cost
    assert report.hourly_cost == 50 * sum(error.cost for error in report.errors)
    assert (report.verdict, report.weak) == ("not yet", ["count", "plays", "bets", "deviations"])
    assert [words.error(error) for error in report.errors] == [
        "The running count was +7. You said +5.",
        "At +3 your plan bets $40. You bet $10.",
        "9 against A: at +3 your plan calls for hitting, not standing.",
        "Insurance on 9: at +3 your plan calls for insuring, not declining.",
    ]


@in_a_loop
async def test_a_side_count_is_checked_and_the_bets_are_marked_by_it(counter):
    here = counter("4 5 4 6 4 6  10 10 10 9", TWO_DECKS)
    here.adopt(system=SYSTEMS["hi-opt-1"], ace_side_count=True, deviations=(), ramp=(RampStep(4, 40_00),))
    here.tests.start(2)
    here.deal(10, then="hit stand")  # +6 with 98 cards left, which is +3; all 8 aces make it 6.5, which is +3 still
    here.deal(10, then="stand")  # +3 with 94 left is +1, and with the aces (3 + 8 − 94/13) × 52/94 is +2
    for said in (3, 1):
        here.database.run("UPDATE readiness_attempts SET check_at = 0")
        here.visit.refresh()
        here.count.answer(here.count.check.seq, said)
    here.deal(40)
    here.stand_all()
    here.tests.stop()
    await until(lambda: here.seat.ending.report)
    errors = [words.error(error) for error in here.seat.ending.report.errors]
    assert errors[:2] == ["You had seen 0 aces. You said 1.", "At +2 your plan bets $10. You bet $40."]


@in_a_loop
async def test_another_game_has_no_test(counter):
    with pytest.raises(Refused, match="Counting is for blackjack"):
        await counter(rules=Rules.preset("spanish-21")).tests.take_starter_plan()


@in_a_loop
async def test_a_bet_that_the_balance_cannot_cover_is_marked_and_the_plans_bankroll_is_on_offer(counter):
    here = counter("5 6 6 5 4 6  10 10 10 9", TWO_DECKS, 100_00)
    here.adopt(ramp=(RampStep(3, 400_00),), bankroll=20_000_00)
    assert here.seat.state.buy_in == 20_000_00
    here.tests.start(2)
    here.deal(10, then="double")
    here.deal(10, then="stand")
    assert here.seat.state.buy_in == 0
    here.tests.stop()
    await until(lambda: here.seat.ending.report)
    assert (here.seat.ending.report.marks["bets"][:2], here.seat.ending.report.verdict) == ((1, 2), "not yet")
    here.seat.leave_shoe()
    assert here.seat.state.buy_in == 20_000_00, "the top bet is still out of reach"
    here.seat.start_bankroll("400")
    assert here.seat.state.buy_in == 0
    here.tests.buy_in()
    assert here.visit.balance == 20_000_00


@in_a_loop
async def test_every_new_shoe_is_marked_and_no_skills_errors_crowd_out_anothers(counter):
    here = counter()
    here.adopt()
    here.tests.start(1)
    while here.seat.state.attempt:
        here.deal(77)
        here.stand_all()
        if here.count.check:
            here.count.answer(here.count.check.seq, None)
        here.seat.leave_shoe()
    await until(lambda: here.seat.ending.report)
    report = here.seat.ending.report
    assert (report.rounds, report.marks["bets"][:2]) == (30, (0, 60))
    assert sum(isinstance(error, CountError) for error in report.errors) == 5


@in_a_loop
async def test_the_shortest_test_at_a_full_table_goes_on_until_it_can_be_passed(counter):
    here, said = counter(), set()
    here.adopt(others=4)
    here.tests.start(1)
    while here.seat.state.attempt:
        said.add(words.plan_or_test(here.seat.state))
        if here.count.check:
            here.count.answer(here.count.check.seq, hi_lo(here.visit.table.seen))
        play_by_the_plan(here)
    await until(lambda: here.seat.ending.report)
    report = here.seat.ending.report
    assert (report.verdict, report.shoes_done, 30 <= report.rounds < 47) == ("ready", report.shoes, True)
    assert {"Test: shoe 1 of 1", "Test: round 30 of 30"} <= said


@in_a_loop
async def test_a_table_that_shuffles_before_any_check_can_be_asked_has_no_test(counter):
    here = counter(rules=Rules(decks=1, penetration=0.3))
    here.adopt(others=4)
    with pytest.raises(Refused, match="no count to keep"):
        here.tests.start(13)


@in_a_loop
async def test_a_test_needs_a_counting_plan_and_keeps_its_table(counter):
    here = counter("10 7 10 10")
    with pytest.raises(Refused, match="none in force"):
        here.tests.start(3)
    here.adopt(system=None, ramp=(), deviations=())
    with pytest.raises(Refused, match="bets flat"):
        here.tests.start(3)
    here.adopt()
    with pytest.raises(Refused, match="length"):
        here.tests.start(1000)
    here.tests.start(1)
    with pytest.raises(Refused, match="under way"):
        here.tests.start(1)
    with pytest.raises(Refused, match="until your test is over"):
        here.seat.change_rules(TWO_DECKS)
    with pytest.raises(Refused, match="until your test is over"):
        here.seat.seat_companions(2)
    here.deal(10, then="stand")
    with pytest.raises(Refused, match="under way"):
        await here.tests.take_starter_plan()
    here.tests.stop()
    await until(lambda: here.seat.ending.report)
    assert (here.seat.ending.report.verdict, here.seat.ending.report.marks["bets"]) == ("too short", (1, 1, 0))

    here.tests.start(1)
    here.seat.end_plan()
    await until(lambda: here.seat.ending is None)
    assert (attempt_of(here.database, ANN), len(here.tests.reports())) == (None, 1)


@in_a_loop
async def test_the_starter_plan_is_for_the_table_as_it_stands(counter):
    here = counter(rules=Rules(min_bet=10, max_bet=100))
    await here.tests.take_starter_plan()
    plan = here.seat.state.adopted.plan
    assert [plan.bet_at(count) // 100 for count in range(1, 6)] == [10, 20, 40, 80, 100]
    assert len(plan.deviations) == 18 and "Insurance" in [each.name for each in plan.deviations]


@in_a_loop
async def test_a_plan_that_was_never_run_is_priced_for_the_report(counter, monkeypatch):
    """At $10 and 100 rounds an hour, the published edge of 0.43% is $4.30 an hour, give or take 50¢ in this run."""
    monkeypatch.setattr("engine.house.readiness.readiness.PRICING_ROUNDS", 5_000_000)
    here = counter("10 7 10 10", PRESETS["shoe"])
    put_in_force(here.house, ANN, Adopted("", Plan(rules=PRESETS["shoe"], bet=10_00, system=SYSTEMS["hi-lo"])))
    here.tests.start(1)
    here.deal(10, then="stand")
    here.visit.close()
    here.tests.stop()
    assert (await here.tests.mark()).win_rate == pytest.approx(-4_30, abs=1_60)


def test_the_verdict():
    def marked(**marks):
        return replace(FLAWLESS, marks=ALL_RIGHT | marks)

    assert marked(count=Marks(9, 10), deviations=Marks(0, 0), bets=Marks(95, 100, 5_00)).verdict == "ready"
    assert marked(count=Marks(89, 100)).weak == ["count"]
    assert marked(plays=Marks(99, 100, 5_01)).weak == ["plays"], "one costly error is over a quarter of $20"
    assert replace(FLAWLESS, shoes_done=2).verdict == marked(count=Marks()).verdict == "too short"
    assert replace(FLAWLESS, win_rate=-1_00).verdict == "losing plan"


@in_a_loop
async def test_reports_are_bounded_and_go_with_the_player(counter):
    here = counter()
    for at in range(53):
        reports.keep(here.database, ANN, replace(FLAWLESS, at=at))
    assert here.tests.reports() == {at + 1: replace(FLAWLESS, at=at) for at in range(3, 53)}
    here.adopt()
    here.tests.start(1)
    await here.record().erase(everything=False)
    assert (attempt_of(here.database, ANN), len(here.tests.reports())) == (None, 50)
    here.prefer(show_count=True)
    await here.record().erase(everything=True)
    assert (here.tests.reports(), here.database.value("SELECT count(*) FROM counting_spells")) == ({}, 0)


@in_a_loop
async def test_a_plan_from_the_lab_does_not_cut_a_test_short(counter):
    here = counter(rules=TWO_DECKS)
    here.adopt()
    here.tests.start(2)
    with pytest.raises(Refused, match="readiness test is under way"):
        await PlanEditors(here.house, Lab(here.workers)).of(ANN).take_to_table()
    assert attempt_of(here.database, ANN).shoes == 2
