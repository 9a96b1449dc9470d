"""Spaced repetition on the chart, and best scores."""

from random import Random

import pytest

from engine.analysis.strategy.basic import basic_strategy
from engine.analysis.strategy.chart import Square
from engine.game import Rules
from engine.house.store.database import Database
from engine.house.training.repetition import Repetition
from engine.house.training.scores import Score, best_score, keep_if_best
from engine.house.training.strategy import pose

NOW, DAY = 1_800_000_000, 24 * 3600
SIXTEEN, ELEVEN, SOFT_18 = Square("hard", 16, 10), Square("hard", 11, 1), Square("soft", 18, 4)
CLASSIC = Rules()


@pytest.fixture
def database():
    database = Database.in_memory()
    yield database
    database.close()


def repetition(database, slips=None, rules=CLASSIC, player=7):
    return Repetition(database, player, rules, basic_strategy(rules), slips or {})


def levels(repetition):
    return {place: memory.level for place, memory in repetition.memories().items()}


def asked(repetition, now, **options):
    lesson = repetition.next(now, Random(1), **options)
    return lesson.square, lesson.cause


def test_a_miss_comes_back_soon_and_a_quick_answer_in_days(database):
    mine = repetition(database)
    mine.record(SIXTEEN, 2, right=False, seconds=1, now=NOW)
    mine.record(ELEVEN, 2, right=True, seconds=1, now=NOW)
    mine.record(SOFT_18, 2, right=True, seconds=9, now=NOW)
    assert levels(repetition(database)) == {SIXTEEN: "missed", ELEVEN: "known", SOFT_18: "learning"}
    assert asked(mine, NOW + 5)[1] == "new"
    assert asked(mine, NOW + 30) == asked(mine, NOW + DAY) == (SIXTEEN, "missed")
    assert asked(mine, NOW + DAY, last=SIXTEEN) == (SOFT_18, "due")
    assert asked(mine, NOW + DAY, section="hard", last=SIXTEEN)[1] == "new"
    assert asked(mine, NOW + 30 * DAY, section="hard", last=SIXTEEN) == (ELEVEN, "due")
    assert levels(repetition(database, player=8)) == {}


def test_a_missed_square_is_known_only_after_reviews_on_later_days(database):
    mine = repetition(database)
    mine.record(SIXTEEN, 2, right=False, seconds=1, now=NOW)
    for later in 30, 300:
        mine.record(SIXTEEN, 2, right=True, seconds=1, now=NOW + later)
        assert levels(mine) == {SIXTEEN: "learning"}
    for days in 2, 6, 15:
        mine.record(SIXTEEN, 2, right=True, seconds=1, now=NOW + days * DAY)
    assert levels(mine) == {SIXTEEN: "known"}


def test_a_slip_at_the_table_is_asked_first_and_counts_once(database):
    repetition(database).record(SIXTEEN, 2, right=True, seconds=1, now=NOW - DAY)
    stored = database.run("SELECT * FROM memories").fetchall()
    mine = repetition(database, {SIXTEEN: NOW})
    assert asked(mine, NOW) == (SIXTEEN, "table")
    assert database.run("SELECT * FROM memories").fetchall() == stored
    mine.record(SIXTEEN, 2, right=True, seconds=1, now=NOW + 1)
    assert levels(repetition(database, {SIXTEEN: NOW})) == {SIXTEEN: "learning"}


def test_knowledge_carries_over_only_to_rules_with_the_same_play(database):
    for place in SIXTEEN, ELEVEN:
        repetition(database).record(place, 2, right=True, seconds=1, now=NOW)
    assert levels(repetition(database, rules=Rules(dealer_hits_soft_17=True))) == {SIXTEEN: "known"}  # 11 now doubles


def test_a_miss_on_three_cards_is_asked_again_on_three(database):
    mine = repetition(database)
    mine.record(SOFT_18, 3, right=False, seconds=1, now=NOW)
    assert {len(hand.cards) for hand in mine.next(NOW + 60, Random(1)).hands} == {3}


def test_every_square_is_asked_once_and_on_a_hand_that_the_chart_plays_best(database):
    mine, chance, causes = repetition(database), Random(2), {}
    for _ in range((16 + 8 + 10) * 10):  # hard 5 to 20, soft 13 to 20, and the pairs
        lesson = mine.next(NOW, chance)
        advice, _ = pose(CLASSIC, lesson)
        assert advice.perfect is advice.basic, lesson.square
        causes[lesson.square] = lesson.cause
        mine.record(lesson.square, 2, right=True, seconds=1, now=NOW)
    assert list(causes.values()) == ["new"] * 340
    assert mine.next(NOW, chance).cause == "early"


def test_the_best_score_goes_by_answers_then_pace_then_time(database):
    runs = [Score(5, 60, 30), Score(4, 200, 1), Score(5, 40, 1), Score(5, 60, 31), Score(5, 60, 29), Score(6, 40, 99)]
    kept = [keep_if_best(database, 7, "running", "hi-lo", run) for run in runs]
    assert kept == [True, False, False, False, True, True]
    assert best_score(database, 7, "running", "hi-lo") == Score(6, 40, 99)
    assert best_score(database, 7, "running", "zen") is None


def test_under_a_charlie_rule_a_square_is_also_asked_on_the_hand_that_hits_for_it(database):
    rules, place = Rules(charlie=5), Square("hard", 14, 5)
    mine, chance = repetition(database, rules=rules), Random(1)
    mine.record(place, 2, right=True, seconds=9, now=NOW)
    posed = [pose(rules, mine.next(NOW + DAY, chance))[0] for _ in range(20)]
    assert {(2, "stand"), (4, "hit")} <= {(len(advice.position.decision.cards), advice.basic) for advice in posed}
