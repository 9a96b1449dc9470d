"""Derived charts, and how they are read."""

import json
from dataclasses import replace
from itertools import combinations_with_replacement, product
from pathlib import Path

import pytest

from engine.analysis.strategy.basic import basic_strategy
from engine.analysis.strategy.chart import Cell, Square, squares_of
from engine.game import Rules
from engine.game.actions import Action, Decision, allowed
from engine.game.rules import PRESETS

CHARTS = json.loads((Path(__file__).parents[1] / "reference/basic_strategy.json").read_text())["charts"]
UPCARDS = (*range(2, 11), 1)
UNPAID = {Action.DOUBLE, Action.SPLIT}


@pytest.mark.parametrize("expected", CHARTS)
def test_the_chart_matches_an_independent_analyser(expected):
    cells = basic_strategy(Rules(**expected["rules"])).cells
    for section in ("hard", "soft", "pairs"):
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
    assert chart.cells.keys() >= set(squares_of(rules))
    held = [cards for size in (2, 3) for cards in combinations_with_replacement(range(1, 11), size) if sum(cards) <= 21]
    dealers = [(1, 1), (2, 2), (10, 6), (9, 1)] if rules.game == "double-exposure" else [(1,), (6,), (10,)]
    stakes = {"spanish-21": {"doubles": 1}, "free-bet": {"free": True}}.get(rules.game, {})
    for cards, dealer, hands, stake in product(
        held, dealers, {1, min(2, rules.max_hands), rules.max_hands}, ({}, stakes)
    ):
        decision = Decision.against(dealer, cards, hands=hands, **stake)
        if len(cards) < 2 + decision.doubles or (decision.free and (hands == 1 or cards[0] == 10)):
            continue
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


def test_under_a_charlie_rule_the_play_depends_on_the_number_of_cards():
    """With four cards, a hit that does not bust wins. Against a 6, standing on a stiff hand loses about 0.15."""
    rules = Rules(charlie=5)
    chart = basic_strategy(rules)

    def play(*cards):
        return chart.play(Decision(cards, 6), allowed(rules, Decision(cards, 6)))

    assert [play(10, 4), play(2, 3, 4, 5)] == ["stand", "hit"]  # seven ranks of thirteen win: +0.08
    assert [play(10, 6), play(2, 3, 5, 6)] == ["stand", "stand"]  # five of thirteen: -0.23
    assert [play(1, 9), play(1, 2, 3, 4)] == ["stand", "hit"]  # a soft hand cannot bust
    assert [chart.cells[Square("hard", total, 6)].code for total in (14, 16)] == ["S4", "S"]


@pytest.mark.parametrize("charlie", [5, 6, 7])
def test_a_charlie_code_covers_every_length_at_which_hitting_is_better(charlie):
    chart = basic_strategy(Rules(charlie=charlie))
    for place, cell in chart.cells.items():
        for cards, values in cell.longer.items():
            played = cell.best({Action.HIT, Action.STAND}, cards)
            assert values[played] > max(values.values()) - 0.02, (place, cards)
    assert chart.cells[Square("soft", 20, 10)].code == f"S{charlie - 1}"


def test_the_macau_chart_is_that_of_a_peeking_dealer_but_for_giving_up_more_against_a_ten():
    macau, shoe = (basic_strategy(PRESETS[name]).cells for name in ("macau", "shoe"))
    late = basic_strategy(replace(PRESETS["shoe"], surrender="late")).cells
    assert [macau[Square("hard", total, 10)].code for total in (11, 13, 14, 16)] == ["Dh", "H", "Rh", "Rh"]
    assert all(macau[place].code == shoe[place].code for place in macau if place.upcard == 1)
    assert all(macau[place].code == late[place].code for place in macau if place.upcard not in (1, 10))
