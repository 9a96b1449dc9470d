"""The house edge, against published figures."""

import json
from dataclasses import fields, replace
from pathlib import Path

import pytest

from engine.analysis import house_edge
from engine.analysis.solver.edge import essentials, shoe_edge
from engine.game import Rules
from engine.game.rules import PRESETS

CASES = json.loads((Path(__file__).parents[1] / "reference/house_edge.json").read_text())["cases"]
MATTER = {
    "decks": 2,
    "dealer_hits_soft_17": True,
    "hole_card": "none",
    "blackjack_pays": "6:5",
    "double_on": "10-11",
    "double_after_split": False,
    "max_hands": 3,
    "resplit_aces": False,
    "hit_split_aces": False,
    "surrender": "late",
}
DO_NOT = {"penetration": 0.5, "insurance": False, "min_bet": 25, "max_bet": 1000}


@pytest.mark.parametrize("case", CASES)
def test_the_edge_matches_an_independent_analyser(case):
    assert house_edge(Rules(**case["rules"])) == pytest.approx(case["edge"], abs=1e-9)


def test_the_edge_with_no_hole_card_matches_hhoppe_blackjack():
    assert house_edge(replace(PRESETS["shoe"], hole_card="none")) == pytest.approx(0.00514, abs=1e-5)


@pytest.mark.parametrize("field", [field.name for field in fields(Rules)])
def test_each_rule_moves_the_edge_or_shares_a_stored_answer(field):
    changed = Rules(**{field: (MATTER | DO_NOT)[field]})
    if field in MATTER:
        assert abs(house_edge(changed) - house_edge(Rules())) > 1e-5
    else:
        assert essentials(changed) == essentials(Rules())


def test_a_shoe_of_tens_is_all_pushes():
    assert shoe_edge(Rules(), (0,) * 9 + (20,)) == pytest.approx(0)


def test_the_last_four_cards_have_an_edge():
    # Whoever holds the ace has blackjack: the player half of the time, at 3:2, and otherwise the dealer.
    assert shoe_edge(Rules(), (1,) + (0,) * 8 + (3,)) == pytest.approx(-(1.5 - 1) / 2)


def test_bad_input_is_refused():
    with pytest.raises(ValueError, match="must be a Rules"):
        house_edge({"decks": 6})
    with pytest.raises(ValueError, match="four cards or more"):
        shoe_edge(Rules(), (1, 1, 1, 0, 0, 0, 0, 0, 0, 0))
