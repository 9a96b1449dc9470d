"""Derived charts, and how they are read."""

import json
from itertools import combinations_with_replacement, product
from pathlib import Path

import pytest

from engine.analysis.strategy.basic import basic_strategy
from engine.analysis.strategy.chart import ROWS, Cell, Square
from engine.game import Rules
from engine.game.actions import Action, Decision, allowed
from engine.game.rules import PRESETS

CHARTS = json.loads((Path(__file__).parents[1] / "reference/basic_strategy.json").read_text())["charts"]
UPCARDS = (*range(2, 11), 1)
UNPAID = {Action.DOUBLE, Action.SPLIT}


@pytest.mark.parametrize("expected", CHARTS)
def test_the_chart_matches_an_independent_analyser(expected):
    cells = basic_strategy(Rules(**expected["rules"])).cells
    for section in ROWS:
        for row, codes in expected[section].items():
            assert " ".join(cells[Square(section, int(row), upcard)].code for upcard in UPCARDS) == codes, row


def test_with_no_hole_card_the_chart_stakes_no_more_against_a_ten_or_an_ace():
    cells = basic_strategy(PRESETS["european"]).cells
    for upcard in 10, 1:
        assert cells[Square("hard", 11, upcard)].code == cells[Square("pairs", 8, upcard)].code == "H"
    assert [cells[Square("pairs", 1, upcard)].code for upcard in (10, 1)] == ["P", "H"]


@pytest.mark.parametrize(
    "rules", [*PRESETS.values(), Rules(max_hands=1), Rules(hit_split_aces=False, hole_card="none")]
)
def test_the_chart_has_an_offered_play_for_every_decision(rules):
    chart = basic_strategy(rules)
    assert chart.cells.keys() == {Square(name, row, up) for name in ROWS for row in ROWS[name] for up in UPCARDS}
    held = [cards for size in (2, 3) for cards in combinations_with_replacement(range(1, 11), size) if sum(cards) <= 21]
    for cards, upcard, hands in product(held, (1, 6, 10), {1, min(2, rules.max_hands), rules.max_hands}):
        decision = Decision(cards, upcard, hands)
        actions = allowed(rules, decision)
        for offered in actions, actions - UNPAID:
            assert chart.play(decision, offered) in offered


@pytest.mark.parametrize(
    ("cards", "upcard", "hands", "unpaid", "play"),
    [
        ((1, 7), 6, 1, set(), "double"),
        ((1, 7), 6, 1, UNPAID, "stand"),
        ((1, 2, 5), 6, 1, set(), "stand"),
        ((2, 4, 5), 6, 1, set(), "hit"),
        ((8, 8), 1, 1, set(), "surrender"),
        ((8, 8), 1, 2, set(), "split"),
        ((8, 8), 10, 1, UNPAID, "surrender"),
        ((8, 8), 10, 4, set(), "hit"),
        ((10, 4, 3), 1, 1, set(), "stand"),
        ((2, 2), 6, 4, set(), "hit"),
        ((1, 1), 6, 1, UNPAID, "hit"),
        ((1, 2), 10, 2, set(), "stand"),
    ],
)
def test_a_play_that_is_not_on_offer_falls_back_as_printed(cards, upcard, hands, unpaid, play):
    rules, decision = PRESETS["strip"], Decision(cards, upcard, hands)
    assert basic_strategy(rules).play(decision, allowed(rules, decision) - unpaid) == play


def test_the_printed_code_outranks_the_order_of_values():
    cell = Cell({Action.HIT: 0.1, Action.SPLIT: 0.2, Action.DOUBLE: 0.3, Action.STAND: 0.0})
    assert list(cell.values) == ["double", "split", "hit", "stand"]
    assert (cell.code, cell.best({Action.SPLIT, Action.HIT, Action.STAND})) == ("Dh", "hit")
