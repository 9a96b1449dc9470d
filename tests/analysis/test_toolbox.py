"""The public functions together: cards as text, charts as data, and a `Game`'s hands."""

import json
import random
from pathlib import Path

import pytest

from engine.analysis import action_values, chart, insurance_value
from engine.analysis.strategy.chart import squares_of
from engine.game import Game, Rules

GAMES = [Rules.preset(name) for name in ("strip", "spanish-21", "free-bet", "double-exposure")]
PUBLISHED = json.loads((Path(__file__).parents[1] / "reference/basic_strategy.json").read_text())["charts"][0]


@pytest.mark.parametrize(("player", "upcard"), [(["A", "7h"], "K"), ("a, 7♥", "10s"), ([1, "7"], ["T"]), ("1 7", 10)])
def test_cards_as_text_are_the_same_as_numbers(player, upcard):
    rules = Rules()
    assert action_values(rules, player, upcard) == action_values(rules, [1, 7], 10)
    assert insurance_value(rules, player) == insurance_value(rules, [1, 7])
    assert chart(rules)(player, upcard, ["hit", "stand"]) == "hit"


def test_suits_count_in_spanish_21():
    """Of 285 unseen cards, six are eights of spades, which make 6-7-8 pay 3 to 1 in place of 3 to 2."""
    rules = Rules.preset("spanish-21")
    spades, mixed = (action_values(rules, hand, 5)["hit"] for hand in ("6s 7s", "6s 7h"))
    assert spades - mixed == pytest.approx(6 / 285 * 1.5)
    assert [chart(rules)(hand, 6, ["hit", "stand"]) for hand in ("6s 8s", "6s 8h")] == ["hit", "stand"]


def test_a_chart_is_plain_data_and_prints_as_a_table():
    basic = chart(Rules(**PUBLISHED["rules"]))
    data = json.loads(json.dumps(basic.to_dict()))
    assert list(data["hard"]["12"]) == ["2", "3", "4", "5", "6", "7", "8", "9", "10", "A"]
    assert list(data["hard"]["12"].values()) == PUBLISHED["hard"]["12"].split()
    assert ["A,A", *PUBLISHED["pairs"]["1"].split()] in [line.split() for line in str(basic).splitlines()]


@pytest.mark.parametrize("rules", GAMES)
def test_a_chart_prints_every_square(rules):
    rows = [row for section in chart(rules).to_dict().values() for row in section.values()]
    assert sum(map(len, rows)) == len(squares_of(rules))


@pytest.mark.parametrize("rules", GAMES)
def test_a_games_hands_are_valued_and_charted_as_they_are_offered(rules):
    game, choices, strategy = Game(rules, seed=1, bankroll=10**6), random.Random(1), chart(rules)
    for _ in range(300):
        game.deal(10)
        while offered := game.offered:
            assert strategy(game.hand, game.upcard, offered) in offered
            if "decline" not in offered:
                assert action_values(rules, game.hand, game.upcard, game.unseen).keys() == offered
            game.act("split" if "split" in offered else choices.choice(offered))
