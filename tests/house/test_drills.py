"""Drills in progress: what counts as an answer, how a run is scored, and what is kept of it."""

import asyncio
from random import Random

import pytest

from engine.analysis.counting import ladder
from engine.analysis.counting.deviations import Deviation
from engine.analysis.counting.systems import SYSTEMS, Rounding, System
from engine.analysis.strategy.basic import basic_strategy
from engine.analysis.strategy.chart import Square, rows_of, square
from engine.game import Rules
from engine.game.actions import Action
from engine.game.refusal import Refused, Stale
from engine.game.rules import PRESETS
from engine.house.play.house import Defaults, House
from engine.house.store.database import Database
from engine.house.training.repetition import Repetition
from engine.house.training.rung import RungDrill
from engine.house.training.scores import Score
from engine.house.training.strategy import StrategyDrill, best_streak

PLAYER, NOW = 7, 1_800_000_000
HI_LO = ladder.Syllabus(Rules(), SYSTEMS["hi-lo"], Rounding.FLOOR)


class Clock:
    seconds = 0

    def __call__(self):
        return self.seconds


class Inline:
    async def run_short(self, function, *arguments):
        return function(*arguments)


@pytest.fixture
def house():
    house = House(Database.in_memory(), Defaults(), lambda: NOW, uptime=Clock())
    yield house
    house.database.close()


def strategy_drill(house, slips, rules=HI_LO.rules):
    repetition = Repetition(house.database, PLAYER, rules, basic_strategy(rules), dict.fromkeys(slips, NOW - 1))
    return StrategyDrill(house, Inline(), PLAYER, repetition, None, Random(1))


def deal(drill):
    return asyncio.run(drill.deal())


def run_values(drill, house, wrong):
    """Give each card its Hi-Lo value in two seconds, but miss the first few and think about each miss for a minute."""
    drill.start(drill.turn)
    for number in range(26):
        rank = drill.question.tables[0].spots[0].hands[0].cards[0][0]
        value = "+1" if rank in "23456" else "0" if rank in "789" else "−1"
        house.uptime.seconds += 2
        assert drill.answer(drill.turn, "+9" if number < wrong else value) == (number >= wrong)
        if number < wrong:
            house.uptime.seconds += 60
            drill.go_on(drill.turn)
    return drill.result


def test_only_the_first_answer_to_a_hand_is_marked(house):
    drill = strategy_drill(house, [Square("hard", 13, 9), Square("hard", 19, 6), Square("hard", 16, 7)])
    plays = {13: Action.HIT, 19: Action.STAND, 16: Action.HIT}
    for _ in range(2):
        play = plays.pop(deal(drill).lesson.square.row)
        assert drill.answer(drill.turn, play).better is None
        with pytest.raises(Stale):
            drill.answer(drill.turn, play)
    play = plays.pop(deal(drill).lesson.square.row)
    assert drill.answer(drill.turn, Action.STAND if play is Action.HIT else Action.HIT).better is play
    assert drill.offered == {play}
    drill.answer(drill.turn, play)
    assert (drill.streak, drill.right, drill.answers, best_streak(house, PLAYER)) == (0, 2, 3, 2)


def test_an_answer_that_cannot_be_saved_can_be_given_again(house):
    drill = strategy_drill(house, [Square("hard", 19, 6)])
    deal(drill)
    turn = drill.turn
    house.database.run("PRAGMA query_only = ON")
    with pytest.raises(Refused, match="could not be saved"):
        drill.answer(turn, Action.STAND)
    house.database.run("PRAGMA query_only = OFF")
    drill.answer(turn, Action.STAND)
    assert (drill.streak, drill.answers) == (1, 1)


def test_a_run_is_timed_without_its_corrections_and_only_a_better_one_is_kept(house):
    drill = RungDrill(house, PLAYER, "values", HI_LO, "hi-lo", Random(1))
    results = [run_values(drill, house, wrong) for wrong in (2, 1, 3)]
    assert [result.score for result in results] == [Score(24, 0, 52), Score(25, 0, 52), Score(23, 0, 52)]
    assert [(result.passed, result.new_best) for result in results] == [(False, False), (True, True), (False, False)]
    assert drill.best == Score(25, 0, 52)
    house.database.run("PRAGMA query_only = ON")
    unsaved = run_values(drill, house, 0)
    assert unsaved.passed and "could not be saved" in unsaved.problem


def test_a_press_counts_once_and_not_while_cards_are_dealt(house):
    drill = RungDrill(house, PLAYER, "running", HI_LO, "hi-lo", Random(1))
    drill.start(0, pace=120)
    for too_soon in (
        lambda: drill.start(0, 40),
        lambda: drill.answer(drill.turn, "0"),
        lambda: drill.go_on(drill.turn),
    ):
        with pytest.raises(Stale):
            too_soon()
    drill.dealt(drill.turn)
    turn = drill.turn
    drill.answer(turn, "+99")
    with pytest.raises(Stale):
        drill.go_on(turn)
    assert (drill.stage, drill.answered, drill.pace) == ("corrected", 1, 120)


def test_a_drill_teaches_the_system_and_indices_that_it_is_given(house):
    fives = System("own", (0, 0, 0, 0, 4, 0, 0, 0, 0, -1))
    own = Deviation(Square("hard", 13, 9), 7, Action.STAND, Action.HIT)
    syllabus = ladder.teaching(ladder.Syllabus(Rules(), fives, Rounding.FLOOR, basic_strategy(Rules())), [own])
    values, plays = (RungDrill(house, PLAYER, key, syllabus, "mine", Random(1)) for key in ("values", "deviations"))
    values.start(0)
    assert values.question.options == ("−1", "0", "+4")
    plays.start(0)
    while not plays.result:
        assert plays.answer(plays.turn, "stand" if plays.question.about.at >= 7 else "hit")
    assert plays.result.score.correct == 20


@pytest.mark.parametrize("rules", [PRESETS["macau"], Rules(charlie=5)], ids=["macau", "charlie"])
def test_every_square_of_other_rules_can_be_drilled(house, rules):
    drill, asked = strategy_drill(house, [], rules), set()
    while (posed := deal(drill)).lesson.cause == "new":
        asked.add(posed.lesson.square)
        assert drill.answer(drill.turn, posed.advice.basic).better is None
    assert len(asked) >= 340


@pytest.mark.parametrize("game", ["spanish-21", "free-bet", "double-exposure"])
def test_each_section_of_another_games_chart_is_drilled_on_hands_of_that_section(house, game):
    rules = PRESETS[game]
    for section in rows_of(rules):
        repetition = Repetition(house.database, PLAYER, rules, basic_strategy(rules), {})
        drill = StrategyDrill(house, Inline(), PLAYER, repetition, section, Random(1))
        for _ in range(10):
            posed = deal(drill)
            shown = posed.table.decision(posed.table.spots[0].number, 0)
            assert posed.lesson.square.section == section
            assert (
                square(shown._replace(free=posed.advice.position.decision.free), drill.offered) == posed.lesson.square
            )
            assert drill.answer(drill.turn, posed.advice.basic).better is None
