"""A counter's bets and plays, as the coach and the history grade them."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

import engine.house.store
from engine.analysis.counting.method import CountingMethod
from engine.analysis.counting.systems import SYSTEMS, own_system
from engine.analysis.simulator.plan import RampStep
from engine.analysis.strategy.chart import Square
from engine.game import Rules
from engine.game.actions import Action
from engine.game.refusal import Refused
from engine.house.counting.methods import method_at
from engine.house.history.review import review
from engine.house.store.database import Database
from engine.house.training.study import in_play
from engine.house.training.trainer import Trainer
from tests.counting.counter import INSURE_AT_3, STAND_16_AT_0, in_a_loop
from tests.history.casino import ANN
from ui.words.coaching import departure, lesson_hand, lesson_words, said

# Standing on 9,9 against 8 is anyone's mistake. Then 16 against a king at a true count of 0, where the chart hits.
SIXTEEN = "9 8 9 6 7 10 K 6 7"
TWO_DECKS = Rules(decks=2, penetration=0.9, surrender="none")
# One round of six low cards and a nine: +6 with 97 cards left, which is a true count of +3.
TO_PLUS_3 = "5 6 4 5 3 6 9 "


@pytest.mark.parametrize("counting", [{}, {"show_count": True}, {"count_checks": True}, "plan"])
@pytest.mark.parametrize("standard", ["basic", "perfect"])
@in_a_loop
async def test_a_play_that_is_right_by_the_count_is_no_mistake_anywhere(counter, counting, standard):
    here = counter(SIXTEEN, standard=standard, **({} if counting == "plan" else counting))
    if counting == "plan":
        here.adopt()
    here.deal(10, then="stand")
    here.deal(100, then="stand")
    missed = [Square("pairs", 9, 8)] if counting else [Square("hard", 16, 10), Square("pairs", 9, 8)]
    assert (here.coach.tally.mistakes, here.coach.remarks.mistake) == (len(missed), not counting)
    assert ("Right by your count" in said(here.coach.remarks)) == bool(counting)

    here.seat.end_plan()
    here.prefer(show_count=not counting, count_checks=False)  # how they play now is not how they played then
    totals = await here.on_record(standard=standard)
    assert (totals.decisions, totals.mistakes, totals.cost) == here.coach.tally
    assert sorted(await here.historian.missed_squares(ANN)) == missed
    replay = await here.record().replay(ANN, here.rounds()[-1].seq)
    (choice,) = (await review(here.workers, replay)).values()
    assert choice.grade(standard).better is (None if counting else Action.HIT)


@in_a_loop
async def test_a_move_is_judged_by_the_setting_at_that_move_even_after_starting_afresh(counter):
    here = counter(SIXTEEN)
    here.deal(10, then="stand")
    here.deal(100)
    here.prefer(show_count=True)
    here.act("stand")
    assert (here.coach.tally.mistakes, (await here.on_record()).mistakes) == (1, 1)
    assert method_at(here.database, ANN, 1) is None
    await here.record().erase(everything=False)
    assert method_at(here.database, ANN, 1) == CountingMethod(SYSTEMS["hi-lo"])


def test_a_true_count_may_be_judged_to_the_nearest_half_deck():
    def fair(running, left):
        lows, neutral = 120 - running, 312 - running - left  # only low cards and sevens to nines have gone
        unseen = (24, *(lows // 5 + (rank < lows % 5) for rank in range(5)), 24, 24, 24 - neutral, 96)
        return list(CountingMethod(SYSTEMS["hi-lo"]).count(6, unseen).fair)

    assert fair(17, 293) == [3]  # 17 ÷ 5.63 and 17 ÷ 5½
    assert fair(22, 290) == [3, 4]  # 22 ÷ 5.58 is 3.9, and 22 ÷ 5½ is 4
    assert list(CountingMethod(SYSTEMS["ko"]).count(1, (4, 2, 4, 4, 4, 4, 4, 4, 4, 16)).fair) == [2]


@in_a_loop
async def test_a_bet_off_the_ramp_is_named_until_the_next_bet(counter):
    here = counter(TO_PLUS_3 + "A 9 K 8  10 9 10 8", TWO_DECKS)
    here.adopt()
    here.deal(10, then="hit hit stand")
    assert departure(here.coach.remarks) == ""
    here.deal(10)
    assert here.visit.phase == "betting", "a blackjack ends the hand at once"
    assert departure(here.coach.remarks) == "At +3 your plan bets $40. You bet $10."
    here.deal(10, 10)
    assert departure(here.coach.remarks) == "At +2 your plan bets $10. You bet 2 × $10."
    here.seat.end_plan()
    assert departure(here.coach.remarks) == ""


@pytest.mark.parametrize(
    ("bankroll", "bets", "named"), [(1000_00, (25, 25), False), (1000_00, (50,), True), (40_00, (10,), True)]
)
@in_a_loop
async def test_a_plans_spots_are_expected_whatever_the_balance(counter, bankroll, bets, named):
    here = counter(TO_PLUS_3, TWO_DECKS, bankroll)
    here.adopt(ramp=(RampStep(3, 25_00, 2),))
    here.deal(10, then="hit hit stand")
    here.deal(*bets)
    assert ("your plan bets 2 × $25" in departure(here.coach.remarks)) == named


@pytest.mark.parametrize(("action", "mistakes"), [("insure", 0), ("decline", 1)])
@in_a_loop
async def test_insurance_is_graded_by_the_plan(counter, action, mistakes):
    """With 94 cards unseen and all 32 tens among them, insuring $40 for $20 is worth 20 × (3 × 32 ÷ 94 − 1) = 43¢."""
    here = counter(TO_PLUS_3 + "5 A 4 7", TWO_DECKS)
    here.adopt()
    here.deal(10, then="hit hit stand")
    before = here.coach.tally
    here.deal(40, then=action)
    assert (here.coach.tally.mistakes - before.mistakes, here.coach.tally.cost - before.cost) == (
        mistakes,
        43 * mistakes,
    )
    assert ("at +3 your plan calls for insuring" in said(here.coach.remarks)) == bool(mistakes)


@in_a_loop
async def test_a_missed_deviation_is_a_mistake_but_no_gap_in_knowing_the_chart(counter):
    here = counter("5 4 5 4 4 5 5  10 10 6 7 10", TWO_DECKS, hide_totals=True)
    here.adopt()
    here.deal(10, then="double")
    here.deal(40, then="hit")
    assert lesson_hand(here.coach.remarks.lesson) == "10, 6 against 10"
    assert "your plan calls for standing" in said(here.coach.remarks)
    assert (await here.on_record()).mistakes == here.coach.tally.mistakes == 1
    assert await here.historian.missed_squares(ANN) == {}


# A round of seven low cards and a nine in one deck is +7. Then 10,10 against 6 is +6 with 41 cards left: a true +7.
TENS = "5 6 4 5 3 2 6 9  10 6 10 9 10 10"
ONE_DECK = Rules(decks=1, penetration=0.9, surrender="none")


@pytest.mark.parametrize("standard", ["basic", "perfect"])
@in_a_loop
async def test_the_words_and_the_marked_button_give_one_recommendation(counter, standard):
    here = counter(TENS, ONE_DECK, show_count=True, coach="values", standard=standard)
    here.deal(10, then="hit hit hit stand")
    here.deal(10)
    assert here.coach.remarks.best is Action.SPLIT
    assert said(here.coach.remarks) == "Though the chart says standing, your count of +7 calls for splitting."
    here.act("stand")
    assert here.coach.remarks.mistake == (standard == "perfect"), "the chart's play is no mistake by the chart"


@pytest.mark.parametrize("planned", [False, True])
@pytest.mark.parametrize("hiding", ["covered", "checked"])
@in_a_loop
async def test_nothing_names_a_count_that_is_hidden(counter, hiding, planned):
    here = counter(TENS, ONE_DECK, show_count=True, coach="values")
    if planned:
        here.adopt()
    here.deal(10, then="hit hit hit stand")
    here.deal(10)
    heard = [said(here.coach.remarks)]
    here.count.toggle() if hiding == "covered" else here.prefer(count_checks=True)
    heard += [said(here.coach.remarks), departure(here.coach.remarks)]
    here.act("hit")
    heard += [said(here.coach.remarks), lesson_words(await here.coach.last_lesson())]
    assert ["+" in words for words in heard] == [True, False, False, False, False]
    assert ("your plan" if planned else "your count") in heard[1]
    await here.on_record()
    replay = await here.record().replay(ANN, here.rounds()[-1].seq)
    assert here.record().hides_count(replay)
    here.seat.leave_shoe()
    assert not here.record().hides_count(replay)


@in_a_loop
async def test_nothing_names_a_total_that_is_hidden(counter):
    here = counter("9 7 7 10  9 7 7 10", hide_totals=True, coach="values")
    here.deal(10)
    assert (said(here.coach.remarks), in_play(here.house, ANN)) == ("Hitting is best.", None)
    here.act("stand")
    lesson = await here.coach.last_lesson()
    assert lesson_hand(lesson) == lesson_hand(here.coach.remarks.lesson) == "9, 7 against 7"
    assert lesson_words(lesson).endswith("; hitting was better.")
    here.prefer(hide_totals=False)
    here.adopt()
    here.tests.start(1)
    while not here.visit.prompt:
        here.deal(10)
    assert in_play(here.house, ANN) is None
    here.tests.stop()
    assert in_play(here.house, ANN)


@in_a_loop
async def test_a_plan_can_sit_out_and_leave_and_is_held_to_both(counter):
    here = counter("10 K 10 Q J 10  10 K 10 Q J 10", TWO_DECKS)
    here.adopt(others=1, sit_out_below=0, leave_below=-3)
    here.seat.watch_round(1)
    assert (here.visit.table.dealt, here.visit.balance, here.visit.phase) == (4, 10_000_00, "betting")
    assert departure(here.coach.remarks) == "At 0 your plan bets $10. You sat out."
    here.seat.watch_round(2)
    assert departure(here.coach.remarks) == ""
    here.seat.watch_round(3)
    assert departure(here.coach.remarks) == "At −5 your plan leaves for a fresh shoe. You sat out."
    here.seat.leave_shoe()
    assert (departure(here.coach.remarks), here.visit.table.dealt) == ("", 0)
    assert (await here.on_record()).rounds == 0
    here.seat.seat_companions(0)
    with pytest.raises(Refused, match="no round to watch"):
        here.seat.watch_round(4)


@in_a_loop
async def test_other_rules_end_the_plan_and_the_same_rules_do_not(counter):
    here = counter(SIXTEEN)
    here.adopt()
    here.deal(10)
    with pytest.raises(Refused, match="between rounds"):
        here.seat.change_rules(TWO_DECKS)
    here.act("stand")
    here.seat.change_rules(Rules())
    assert here.seat.state.adopted.name == "Vegas"
    here.seat.change_rules(TWO_DECKS)
    assert (here.seat.state.adopted, departure(here.coach.remarks)) == (None, "")


@in_a_loop
async def test_the_ladder_drills_the_plans_own_tags_and_indices(counter):
    here = counter(rules=TWO_DECKS, system="zen")
    trainer, system = (
        Trainer(here.house, here.workers, here.historian, ANN),
        own_system((-1, 0, 0, 0, 1, 0, 0, 0, 0, 0)),
    )
    assert trainer.counting()[1] == "zen"
    here.adopt(system=system)
    syllabus, scored_as = trainer.counting()
    assert syllabus.system == system and scored_as not in SYSTEMS
    assert list((await trainer.with_deviations(syllabus)).taught) == [INSURE_AT_3, STAND_16_AT_0]
    here.adopt(deviations=())
    with pytest.raises(Refused, match="no deviations"):
        await trainer.with_deviations(trainer.counting()[0])


def test_a_player_who_counted_before_the_upgrade_counts_from_then_on():
    with closing(sqlite3.connect(":memory:")) as connection:
        first, *later = sorted(Path(engine.house.store.__file__).parent.glob("formats/*.sql"))
        connection.executescript(first.read_text())
        rows = [
            (1, '{"show_count": true, "system": "ko"}'),
            (2, '{"count_checks": true}'),
            (3, '{"show_count": false}'),
        ]
        connection.executemany("INSERT INTO players VALUES (?, ?)", rows)
        connection.execute("INSERT INTO events VALUES (1, 40, 0, 'end', 1, '{}')")
        connection.executescript("".join(path.read_text() for path in later))
        found = [method_at(Database(connection), player, seq) for player, seq in ((1, 40), (1, 41), (2, 1), (3, 1))]
    assert found == [None, CountingMethod(SYSTEMS["ko"]), CountingMethod(SYSTEMS["hi-lo"]), None]
