"""The hand calculator's setups: what is left in the shoe, and what is refused."""

import pytest

from engine.analysis.strategy.calculator import CalculatorSetup, parse_cards_out
from engine.game import Rules
from engine.game.payouts import Finish
from engine.game.refusal import Refused

EIGHTS = CalculatorSetup(Rules(decks=1), ("8s", "8h"), "Kd")


def test_the_other_split_hands_hold_cards_too():
    assert EIGHTS.split_into(3).take_out(5, 3).unseen == (4, 4, 4, 4, 1, 4, 4, 0, 4, 15)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda setup: setup.draw("6c"), "would bust the hand, at 22"),
        (lambda setup: setup.split_into(4), "takes 5 eights, and a 1-deck shoe has only 4"),
        (lambda setup: setup.take_out(10, 16), "takes 17 ten-values"),
        (lambda setup: setup.take_out(2, 4).draw("2c"), "takes 5 twos"),
        (lambda setup: setup.under(Rules(max_hands=1)).split_into(2), "allow no splitting"),
        (lambda _: CalculatorSetup(Rules(charlie=5), ("2s",) * 5, "Kd").draw("2c"), "5 cards has won"),
    ],
)
def test_an_impossible_change_is_refused_with_its_cause(change, cause):
    with pytest.raises(Refused, match=cause):
        change(EIGHTS)


def test_a_smaller_shoe_keeps_what_it_can_hold():
    six = EIGHTS.under(Rules())
    assert six.take_out(5, 4).under(EIGHTS.rules) == EIGHTS.take_out(5, 4)
    assert six.take_out(5, 5).under(EIGHTS.rules) == EIGHTS
    assert CalculatorSetup(Rules(), ("As",) * 5, "Kd").under(EIGHTS.rules).cards == ()


@pytest.mark.parametrize("typed", ["-1", "2.5", "1,000", "1.000", "ten", "9" * 200])
def test_only_a_whole_number_of_cards_can_be_taken_out(typed):
    with pytest.raises(Refused, match="not a number of cards"):
        parse_cards_out(typed)


def test_a_charlie_beats_every_finish_but_a_blackjack():
    finishes, small = (
        ("17", "21", "blackjack", "bust"),
        CalculatorSetup(Rules(), ("2s", "2h", "2d", "5s", "6s", "As"), "Kd"),
    )
    assert [small.if_standing(Finish(finish)) for finish in finishes] == ["win", "lose", "lose", "win"]
    charlie = small.under(Rules(charlie=5))
    assert charlie.cards == small.cards[:5]
    assert [charlie.if_standing(Finish(finish)) for finish in finishes] == ["win", "win", "lose", "win"]
