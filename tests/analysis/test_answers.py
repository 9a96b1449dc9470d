"""The hand calculator's answers."""

import pytest

from engine.analysis.strategy.answers import CalculatorQuestion, illustrate, work_out
from engine.analysis.strategy.basic import basic_strategy
from engine.analysis.strategy.calculator import CalculatorSetup
from engine.analysis.strategy.chart import Square, square
from engine.game import Rules
from engine.game.rules import PRESETS


@pytest.mark.parametrize("preset", ["classic", "strip", "single-deck", "european", "macau"])
def test_the_hand_for_each_square_is_on_it_and_is_played_as_it_says(preset):
    rules = PRESETS[preset]
    chart = basic_strategy(rules)
    for place, cell in chart.cells.items():
        if place.row < 21:
            advice = work_out(illustrate(rules, chart, place)).advice
            assert square(advice.position.decision, advice.position.offered) == place
            assert advice.perfect is cell.printed[0], place


def test_twelve_against_four_is_not_shown_as_ten_and_two():
    assert work_out(CalculatorQuestion(CalculatorSetup(Rules(), ("Ts", "2h"), "4d"))).advice.perfect == "hit"
    shown = work_out(illustrate(Rules(), basic_strategy(Rules()), Square("hard", 12, 4)))
    assert (shown.advice.position.decision.total, shown.advice.perfect) == (12, "stand")


def test_standing_is_compared_with_each_finish_that_the_dealer_can_make():
    peeked, unpeeked = (
        work_out(CalculatorQuestion(CalculatorSetup(Rules(hole_card=hole), ("Ts", "8h"), "Ad")))
        for hole in ("peek", "none")
    )
    finishes = {"17": "win", "18": "push", "19": "lose", "20": "lose", "21": "lose", "bust": "win"}
    assert (peeked.peeked, peeked.if_standing) == (True, finishes)
    assert (unpeeked.peeked, unpeeked.if_standing) == (False, finishes | {"blackjack": "lose"})
    assert peeked.insurance == pytest.approx((3 * 95 / 309 - 1) / 2)
