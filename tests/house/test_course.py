"""The course: its set hands, its sets and test, and a player's progress."""

import asyncio
from functools import partial
from random import Random

import pytest

from engine.analysis import chart
from engine.analysis.strategy.basic import rules_of_thumb
from engine.analysis.strategy.examples import off_the_top
from engine.game import Rules
from engine.game.actions import Action, Decision
from engine.game.asked import Ranks
from engine.game.refusal import Refused, Stale
from engine.game.rules import PRESETS
from engine.house.play.house import Defaults, House, NewShoe
from engine.house.play.recent import MOST_KEPT, RecentValues
from engine.house.store.database import Database
from engine.house.store.players import tables_of_players
from engine.house.training.course.bookmarks import Bookmarks
from engine.house.training.course.evening import evening
from engine.house.training.course.hands import last_test, rule_set
from engine.house.training.course.learner import Learner
from engine.house.training.course.outline import BASICS, CASINO, OTHER_GAMES, Outline
from engine.house.training.course.walkthrough import Walkthrough
from engine.house.workers.consulting import consult
from ui.pages.strategy.picture import picture
from ui.words import course, reasons

PLAYER = 2**32
WON = {
    "aim": [10, 10, -10, 10],
    "dealer": [10, 0, 15],
    "choices": [20, 20, 10],
    "spanish-21": [15, -10],
    "free-bet": [20, 0],
    "double-exposure": [10, 10],
}


class Inline:
    async def run_short(self, function, *arguments):
        return function(*arguments)

    async def chart(self, rules):
        return chart(rules)


@pytest.fixture
def house():
    house = House(Database.in_memory(), Defaults())
    yield house
    house.database.close()


@pytest.fixture
def learner(house):
    return Learner(house, Inline(), Bookmarks(), PLAYER)


def shown(visit):
    while visit.pending:
        visit.advance()
    return visit


def coming(learner):
    chapter = asyncio.run(learner.outline(learner.table)).next
    return chapter and chapter.name


def sit(learner, name, wrong_on=()):
    """Play a quiz to its end, and get wrong each hand whose right move is one of these."""
    quiz = asyncio.run(learner.quiz(name))
    while not quiz.finished:
        right = quiz.exercise.thumb.action
        if right in wrong_on:
            quiz = quiz.answer(quiz.turn, min(quiz.exercise.offered - {right}))
        quiz = quiz.answer(quiz.turn, right)
    learner.keep(quiz)
    return quiz


@pytest.mark.parametrize("chapter", [*BASICS, *OTHER_GAMES], ids=lambda chapter: chapter.name)
def test_set_hands_are_played_by_the_chart_and_end_as_the_words_say(chapter):
    walk, won = Walkthrough(chapter, PLAYER), []
    while not walk.finished:
        before = walk.balance
        walk.deal(walk.table.round + 1)
        while wanted := shown(walk).wanted:
            decision = walk.table.decision(walk.prompt.spot, walk.prompt.hand)
            assert wanted == chart(walk.table.rules)(Ranks(decision), decision.dealer, walk.offered)
            with pytest.raises(Stale):
                walk.act(walk.prompt.id, min(walk.offered - {wanted}))
            walk.act(walk.prompt.id, wanted)
        won.append((walk.balance - before) / 100)
        assert walk.table.dealt == sum(len(hand.cards.split()) for hand in walk.hands[: len(won)])
    assert won == WON[chapter.name]
    walk.close()


@pytest.mark.parametrize("name", ["classic", "strip", "single-deck", "european", "macau"])
def test_a_set_has_three_hands_for_its_rule_and_two_against_and_the_test_has_every_rule(name):
    rules, chance = PRESETS[name], Random(1)
    thumbs, basic = rules_of_thumb(rules), chart(rules)
    asked = list(last_test(rules, basic, thumbs, chance))
    assert len(asked) == 20 and set(thumbs.learned) <= {each.thumb for each in asked}
    for count, thumb in enumerate(thumbs.learned, 1):
        exercises = rule_set(rules, basic, thumbs.first(count), chance)
        assert [each.thumb == thumb for each in exercises].count(True) == 3 and exercises[0].thumb == thumb
        assert len(exercises) == 5
        asked += exercises
    for hand, offered, thumb, _ in asked:
        assert basic(hand.cards, hand.upcard, offered) == thumb.action


def test_the_course_goes_on_from_the_furthest_chapter_and_a_failed_test_says_what_to_practise(learner):
    assert coming(learner) == "aim"
    learner.finish(asyncio.run(learner.quiz("rule-1")).chapter)
    assert coming(learner) == "rule-2"
    failed = sit(learner, "test", {Action.DOUBLE})
    assert len(failed.marks) == 20 and {thumb.action for thumb in failed.broken} == {Action.DOUBLE}
    assert coming(learner) == "rule-2" and "test" not in learner.standings
    assert [thumb.action for thumb in asyncio.run(learner.outline(learner.table)).learned.learned] == [Action.STAND]
    assert sum(sit(learner, "test", {Action.DECLINE}).marks) == 19
    assert coming(learner) == "casino"
    learner.finish(CASINO)
    assert coming(learner) is None
    with pytest.raises(Refused, match="needs only 10 rules"):
        asyncio.run(learner.quiz("rule-12"))


def test_a_quiz_carries_on_where_it_was_left_and_starts_again_once_it_has_ended(learner):
    quiz = asyncio.run(learner.quiz("rule-1")).begin()
    learner.keep(quiz.answer(0, Action.HIT))
    again = asyncio.run(learner.quiz("rule-1"))
    assert (again.table(), again.slip, again.marks) == (quiz.table(), Action.HIT, [False])
    assert course.answer(again).startswith("Stand on 13 to 16 against 2 to 6. Hitting here gives away $")
    with pytest.raises(Stale):
        again.answer(0, Action.STAND)
    assert sit(learner, "rule-1").marks == [False, True, True, True, True]
    assert asyncio.run(learner.quiz("rule-1", as_ended=True)).finished
    assert not asyncio.run(learner.quiz("rule-1")).begun


def test_a_quiz_is_dealt_anew_for_another_table(learner, house):
    learner.keep(asyncio.run(learner.quiz("test")).begin())
    house.play(PLAYER, NewShoe(PRESETS["strip"]))
    quiz = asyncio.run(learner.quiz("test"))
    assert (quiz.rules, quiz.begun) == (PRESETS["strip"], False)


def test_set_hands_carry_on_after_a_reload_at_every_step(learner):
    walk, wanted = learner.walkthrough(BASICS[2]), []
    while not walk.finished:
        wanted.append(walk.wanted)
        step = (
            partial(walk.act, walk.prompt.id, walk.wanted) if walk.wanted else partial(walk.deal, walk.table.round + 1)
        )
        walk.attempt(step)
        before, walk = shown(walk), learner.walkthrough(BASICS[2], as_ended=True)
        assert (walk.table.spots, walk.table.dealer) == (before.table.spots, before.table.dealer)
        before.close()
    assert wanted == [None, "double", None, "split", "stand", "stand", None, "decline", "stand"]
    walk.close()
    walk = learner.walkthrough(BASICS[2])
    assert walk.table.round == 0
    walk.close()


def test_the_bookmark_that_was_moved_longest_ago_is_the_one_forgotten():
    places = RecentValues()
    for player in (*range(MOST_KEPT), 0, MOST_KEPT):
        places.keep((player, "aim"), 3)
    assert [places.find((player, "aim")) for player in (0, 1, 2, MOST_KEPT)] == [3, None, 3, 3]


def test_a_rule_that_widens_an_earlier_one_says_what_is_new():
    thumbs = rules_of_thumb(Rules())
    assert course.why(thumbs.learned[6], thumbs).endswith("What is new is 11 against 10.")
    assert "new" not in course.why(thumbs.learned[1], thumbs)


def test_the_picture_of_the_chart_has_the_rules_of_thumb():
    drawn = picture(Rules(), chart(Rules()), rules_of_thumb(Rules()))
    assert ">Stand on 13 to 16 against 2 to 6<" in drawn and "the order is split, double, stand, hit." in drawn


def test_progress_is_among_what_is_erased_with_a_player():
    database = Database.in_memory()
    assert "chapters" in tables_of_players(database)
    database.close()


@pytest.mark.parametrize(
    ("rules", "hand", "action", "cited"),
    [
        (Rules(), Decision((10, 5), 4), Action.HIT, "stand on 13 to 16 against 2 to 6."),
        (Rules(), Decision((8, 8), 6), Action.STAND, "always split aces and 8s."),
        (Rules(), Decision((10, 10), 6), Action.SPLIT, "stand on 17 or more, unless another rule applies."),
        (Rules(), Decision((4, 4), 5), Action.HIT, None),  # the chart splits, and no rule of thumb says so
        (PRESETS["free-bet"], Decision((10, 5), 5), Action.HIT, None),
    ],
)
def test_the_coach_cites_the_rule_that_a_mistake_broke(rules, hand, action, cited):
    advice, odds = consult(off_the_top(rules, hand))
    verdict = reasons.verdict(advice, odds, advice.grade(action, "basic"))
    assert "was better" in verdict and (verdict.partition("Rule of thumb: ")[2] or None) == cited
    assert "Rule" not in reasons.verdict(advice.hiding(total=True, count=False), odds, advice.grade(action, "basic"))


def test_money_for_an_evening_in_a_fair_game():
    """By reflection, the risk is twice the chance of ending 1.96 deviations down: 1.96 × 1.15 × √200 is 31.9 bets."""
    assert evening(10_00, 0) == (350_00, 0, pytest.approx(0.5, abs=0.001))


def test_a_graduate_who_changes_table_is_led_to_the_first_rule_that_differs():
    classic, strip = rules_of_thumb(PRESETS["classic"]), rules_of_thumb(PRESETS["strip"])
    done = {chapter.key: "done" for chapter in Outline(classic, {}).chapters}
    assert Outline(classic, done).next is None
    assert Outline(strip, done).next.thumb == next(thumb for thumb in strip.learned if thumb not in classic.learned)
