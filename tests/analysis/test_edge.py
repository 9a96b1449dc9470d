"""The house edge, against published figures."""

import json
import random
from dataclasses import fields, replace
from itertools import combinations_with_replacement, product
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.analysis import action_values, house_edge
from engine.analysis.solver.edge import essentials, shoe_edge
from engine.game import Rules
from engine.game.cards import counts
from engine.game.rules import PRESETS
from tests.game.any_rules import any_rules

CASES = json.loads((Path(__file__).parents[1] / "reference/house_edge.json").read_text())["cases"]
MORE = json.loads((Path(__file__).parents[1] / "reference/more_rules.json").read_text())["edges"]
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
    "original_bets_only": True,
    "charlie": 7,
    "game": "free-bet",
    "redouble": True,
}
DO_NOT = {
    "penetration": 0.5,
    "insurance": False,
    "min_bet": 25,
    "max_bet": 1000,
    "perfect_pairs": True,
    "twenty_one_plus_three": "flat",
    "match_the_dealer": True,
}


@pytest.mark.parametrize("case", CASES)
def test_the_edge_matches_an_independent_analyser(case):
    assert house_edge(Rules(**case["rules"])) == pytest.approx(case["edge"], abs=1e-9)


@pytest.mark.parametrize("case", MORE)
def test_the_edge_with_early_surrender_original_bets_only_or_charlie(case):
    assert house_edge(Rules(**case["rules"])) == pytest.approx(case["house_edge"], abs=1e-9)


def sets(size):
    return list(combinations_with_replacement(range(1, 11), size))


@settings(max_examples=12)
@given(any_rules().filter(lambda rules: rules.game != "spanish-21"), st.integers(0, 10**6))
def test_the_edge_of_a_part_dealt_shoe_is_the_sum_of_its_hands_solved_one_by_one(rules, seed):
    """The edge takes a short cut past splits that cannot be best, which `solve` does not.

    Cards given as numbers are of mixed suits, so Spanish 21 has a test of its own.
    """
    dice = random.Random(seed)
    shoe = counts(dice.sample(rules.pack * rules.decks, dice.randint(26, 52 * rules.decks)))
    value, exposed = 0, rules.game == "double-exposure"
    for cards, dealer in product(sets(2), sets(2 if exposed else 1)):
        chance, unseen = len(set(cards)) * len(set(dealer)), list(shoe)
        for card in *cards, *dealer:
            chance *= max(unseen[card - 1], 0) / sum(unseen)
            unseen[card - 1] -= 1
        if chance and dealer == (1, 10):
            value += chance * (
                {"3:2": 1.5, "6:5": 1.2, "1:1": 1, "2:1": 2}[rules.blackjack_pays] if cards == dealer else -1
            )
        elif chance:
            blackjacks = {(1,): unseen[9], (10,): unseen[0]}.get(dealer, 0) if rules.hole_card == "peek" else 0
            ended, best = (
                blackjacks / sum(unseen),
                action_values(rules, cards, dealer if exposed else dealer[0], unseen),
            )
            value += chance * ((1 - ended) * max(best.values()) - (0 if cards == (1, 10) else ended))
    assert shoe_edge(rules, shoe) == pytest.approx(-value, abs=1e-12)


def test_the_edge_with_no_hole_card_matches_hhoppe_blackjack():
    assert house_edge(replace(PRESETS["shoe"], hole_card="none")) == pytest.approx(0.00514, abs=1e-5)


@pytest.mark.parametrize("field", [field.name for field in fields(Rules)])
def test_each_rule_moves_the_edge_or_shares_a_stored_answer(field):
    before = Rules(hole_card="none") if field == "original_bets_only" else Rules()
    if field in ("redouble", "match_the_dealer"):
        before = Rules(game="spanish-21")
    changed = replace(before, **{field: (MATTER | DO_NOT)[field]})
    if field in MATTER:
        assert abs(house_edge(changed) - house_edge(before)) > 1e-5
    else:
        assert essentials(changed) == essentials(before)
        assert shoe_edge(changed, changed.full_shoe) == house_edge(before)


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
