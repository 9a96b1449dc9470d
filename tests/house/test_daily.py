"""The daily hands: the same everywhere, scored exactly, and kept."""

import time
from datetime import date, timedelta

import pytest

from engine.analysis import action_values, chart
from engine.game import Rules
from engine.game.actions import Action
from engine.game.refusal import Stale
from engine.house.history.erasing import erase
from engine.house.training.daily import Daily
from engine.house.training.daily_hands import candidates, puzzles_of
from tests.history.casino import ANN, BOB, Casino
from ui.words.daily import at_a_glance, to_share

DAY = date(2026, 12, 29)


def values_of(puzzle):
    decision = puzzle.hand.position.decision
    return action_values(Rules(), decision.cards, decision.upcard)


@pytest.fixture
def casino(opener):
    """Its own rules are not those of the daily hands."""
    played = opener(Casino)(rules=Rules.preset("european"))
    played.now = time.mktime((*DAY.timetuple()[:3], 12, 0, 0, 0, 0, -1))
    return played


def daily(casino, player=ANN):
    return Daily(casino.house, casino.workers, player)


def play(casino, hands=20, choose=lambda puzzle: puzzle.advice.perfect):
    mine = daily(casino)
    day = mine.today
    done = len(mine.try_of(day).answers)
    for number, puzzle in list(enumerate(puzzles_of(day), 1))[done : done + hands]:
        mine.answer(day, number, puzzle, choose(puzzle))
    return mine.try_of(day)


def test_the_hands_are_news_to_a_player_who_is_back_until_they_deal_or_finish_them(casino):
    assert not daily(casino).is_news
    casino.wander(1)
    assert not daily(casino).is_news
    casino.now += 24 * 3600
    play(casino, 19)
    assert daily(casino).is_news and not daily(casino, BOB).is_news
    play(casino)
    assert not daily(casino).is_news
    casino.now += 24 * 3600
    assert daily(casino).is_news and at_a_glance(daily(casino).record(), 0) == "Keep your 1-day streak"
    assert at_a_glance(daily(casino).record(), 2) == "2 of 20 played: carry on"
    casino.wander(1)
    assert not daily(casino).is_news


def test_a_date_keeps_the_hands_that_it_was_released_with():
    hands = [(" ".join(puzzle.hand.cards), puzzle.hand.upcard) for puzzle in puzzles_of(DAY)]
    assert hands[::5] == [("Ac 4c 5h", "8c"), ("2c 3c", "6c"), ("2s 2d", "3c"), ("Ah 4h", "5c")]


def test_no_cost_is_near_enough_to_half_a_cent_for_a_platform_to_round_it_otherwise():
    for each in (each for found in candidates().values() for each in found):
        values = action_values(Rules(), each.decision.cards, each.decision.upcard).values()
        assert all(abs((max(values) - value) * 100_00 % 1 - 0.5) > 1e-6 for value in values), each


def test_every_day_has_twenty_different_hands_from_plain_to_close_that_the_chart_gets_right():
    strategy, days = chart(Rules()), set()
    for day in (DAY + timedelta(later) for later in range(0, 400, 8)):
        puzzles, margins = puzzles_of(day), []
        for puzzle in puzzles:
            values, decision = values_of(puzzle), puzzle.hand.position.decision
            best, second, *_ = sorted(values, key=values.get, reverse=True)
            assert strategy(decision.cards, decision.upcard, values) == best
            margins.append(round(values[best] - values[second], 4))
        assert margins == sorted(margins, reverse=True) and margins[4] >= 0.18 and 0 < margins[15] < 0.04
        assert len({puzzle.hand.position.decision for puzzle in puzzles}) == 20
        days.add(tuple(puzzle.hand.position.decision for puzzle in puzzles))
    assert len(days) == 50


def test_the_score_is_what_the_choices_cost_on_a_hundred_dollars(casino):
    tried = play(casino, choose=lambda _: Action.STAND)
    costs = [round(100_00 * (max(values.values()) - values["stand"])) for values in map(values_of, puzzles_of(DAY))]
    assert tried.score == (sum(costs), costs.count(0)) == daily(casino).record().scores[DAY]
    lines = to_share(tried, daily(casino).record()).splitlines()
    assert lines[0] == "Upcard daily hands, 29 Dec 2026"
    assert [mark == "❌" for mark in "".join(lines[2:])] == [cost > 0 for cost in costs]


def test_only_the_first_answer_to_the_hand_in_turn_counts(casino):
    before, puzzles = play(casino, 2, lambda _: Action.HIT), puzzles_of(DAY)
    for day, number, action in ((DAY, 2, "stand"), (DAY, 4, "hit"), (DAY, 3, "insure"), (DAY + timedelta(1), 1, "hit")):
        with pytest.raises(Stale):
            daily(casino).answer(day, number, puzzles[number - 1], Action(action))
    assert daily(casino).try_of(DAY) == before
    assert (daily(casino).record().scores, daily(casino, BOB).try_of(DAY).answers) == ({}, ())


def test_a_streak_stands_until_a_day_is_missed(casino):
    streaks = []
    for hands in (20, 20, 20, 19, 20):
        before = daily(casino).record().streak
        play(casino, hands)
        streaks.append((before, daily(casino).record().streak))
        casino.now += 24 * 3600
    assert streaks == [(0, 1), (1, 2), (2, 3), (3, 3), (0, 1)]
    assert daily(casino).record().longest_streak == 3


def test_a_try_under_way_at_midnight_can_be_finished(casino):
    casino.now += 12 * 3600 - 60
    assert daily(casino).minutes_to_tomorrow == 1
    play(casino, 10)
    casino.now += 120
    assert (daily(casino).today, daily(casino, BOB).today) == (DAY, DAY + timedelta(1))
    assert play(casino).finished
    assert (daily(casino).today, daily(casino).record().streak) == (DAY + timedelta(1), 1)


@pytest.mark.parametrize(("everything", "left"), [(False, 20), (True, 0)])
def test_the_answers_go_with_the_player_and_stay_through_a_fresh_start(casino, everything, left):
    play(casino)
    casino.run(erase(casino.house, casino.historian, ANN, everything=everything))
    assert casino.database.value("SELECT count(*) FROM daily_answers") == left
