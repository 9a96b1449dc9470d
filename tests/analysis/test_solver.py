"""Action values: published figures, worked examples, bad input and empty shoes."""

import itertools
import json
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from engine.analysis import action_values, insurance_value
from engine.analysis.solver.values import dealer_outcomes, draw_chances, insurance_values, may_run_out, solve
from engine.game import Rules
from engine.game.actions import Action, Decision, allowed
from tests.game.any_rules import any_rules

CASES = json.loads((Path(__file__).parents[1] / "reference/hand_ev.json").read_text())["cases"]
CLASSIC, ONE_DECK, NO_HOLE = Rules(), Rules(decks=1), Rules(hole_card="none")


def shoe(*cards):
    return tuple(cards.count(card) for card in range(1, 11))


def values_of(case):
    return action_values(Rules(**case["rules"]), case["player"], case["upcard"], case["unseen"])


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_values_match_an_independent_analyser(case):
    assert values_of(case) == pytest.approx(case["values"], abs=1e-9)


def test_threads_do_not_disturb_one_another():
    with ThreadPoolExecutor(4) as pool:
        for case, values in zip(CASES * 3, pool.map(values_of, CASES * 3), strict=True):
            assert values == pytest.approx(case["values"], abs=1e-9)


def test_no_unseen_means_a_fresh_shoe_less_the_cards_on_view():
    assert action_values(ONE_DECK, [8, 8], 1) == action_values(ONE_DECK, [8, 8], 1, [3, 4, 4, 4, 4, 4, 4, 2, 4, 16])
    assert action_values(ONE_DECK, [8, 3], 1, hands=3) == action_values(
        ONE_DECK, [8, 3], 1, [3, 4, 3, 4, 4, 4, 4, 1, 4, 16], hands=3
    )


def test_numpy_goes_in_and_plain_python_comes_out():
    values = action_values(ONE_DECK, np.array([8, 8], np.uint8), np.int64(1), np.array([3, 4, 4, 4, 4, 4, 4, 2, 4, 16]))
    assert values == action_values(ONE_DECK, (8, 8), 1)
    assert {(type(action), type(value)) for action, value in values.items()} == {(str, float)}


@pytest.mark.parametrize(("pays", "value"), [("3:2", 1.5), ("6:5", 1.2), ("1:1", 1), ("2:1", 2)])
def test_a_blackjack_is_worth_its_payout(pays, value):
    for upcard in 1, 6, 10:
        rules = Rules(blackjack_pays=pays, surrender="late")
        assert action_values(rules, [1, 10], upcard) == pytest.approx({"stand": value})


def test_with_no_hole_card_a_blackjack_may_yet_push():
    assert action_values(NO_HOLE, [1, 10], 10, shoe(1, 5, 9, 9)) == pytest.approx({"stand": 1.5 * 3 / 4})


def test_twenty_one_from_a_split_is_no_blackjack():
    assert action_values(CLASSIC, [1, 10], 6, shoe(5, 10, 10), hands=2) == pytest.approx({"stand": 1 / 3})


def test_a_charlie_wins_unless_a_blackjack_is_still_to_come():
    assert action_values(Rules(charlie=5), [2, 2, 3, 3, 4], 10) == pytest.approx({"stand": 1})
    late = Rules(charlie=5, hole_card="none")
    assert action_values(late, [2, 2, 3, 3, 4], 10, shoe(1, 9, 10, 10)) == pytest.approx({"stand": 3 / 4 - 1 / 4})


def test_the_longest_hand_is_valued():
    assert action_values(CLASSIC, [1] * 21, 10, shoe(10, 10)) == {"stand": 1}


def test_insurance_breaks_even_when_a_third_of_the_cards_are_tens():
    assert insurance_values(CLASSIC, False, shoe(2, 3, 10)) == pytest.approx({Action.INSURE: 0, Action.DECLINE: 0})
    assert insurance_values(CLASSIC, True, shoe(2, 3, 10)) == pytest.approx({Action.EVEN_MONEY: 1, Action.DECLINE: 1})
    assert insurance_value(ONE_DECK, [5, 6]) == pytest.approx((16 * 1 - 33 * 0.5) / 49)


def test_dealer_outcomes_follow_the_peek():
    unseen = shoe(1, 1, 6, 7, 10, 10, 10, 10)
    none = {"17": 0, "18": 0, "19": 0, "20": 0, "21": 0, "blackjack": 0, "bust": 0}
    # After the six, two of the seven cards left make 17 and the other five bust.
    peeked = none | {"17": (1 + 2 / 7) / 6, "20": 4 / 6, "bust": 5 / 7 / 6}
    assert dealer_outcomes(CLASSIC, (10,), unseen) == pytest.approx(peeked)
    unpeeked = {outcome: chance * 6 / 8 for outcome, chance in peeked.items()} | {"blackjack": 2 / 8}
    assert dealer_outcomes(NO_HOLE, (10,), unseen) == pytest.approx(unpeeked)


def test_a_peek_makes_the_card_it_did_not_find_likelier():
    # The hole is the five or the nine, so the next card is the other of those or one of the two tens.
    assert draw_chances(CLASSIC, (1,), shoe(5, 9, 10, 10)) == pytest.approx((0, 0, 0, 0, 1 / 6, 0, 0, 0, 1 / 6, 2 / 3))
    assert draw_chances(NO_HOLE, (1,), shoe(5, 9, 10, 10)) == pytest.approx((0, 0, 0, 0, 1 / 4, 0, 0, 0, 1 / 4, 1 / 2))


def test_when_the_shoe_is_empty_the_next_cards_are_those_of_a_pack():
    # The seven is the hole. 17 beats a stand; of thirteen draws, an ace pushes and a two to a five win.
    values = solve(CLASSIC, Decision((10, 6), 10), shoe(7))
    assert (values[Action.STAND], values[Action.DOUBLE]) == pytest.approx((-1, 2 * (4 - 8) / 13))
    # The dealer holds 16 and is not let off: an ace to a five make a hand.
    assert dealer_outcomes(CLASSIC, (10,), shoe(6))["bust"] == pytest.approx(8 / 13)


def test_half_a_deck_is_sure_to_last():
    assert not may_run_out(ONE_DECK, Decision((2, 2), 2), (2, 1, 2, 2, 2, 2, 2, 2, 2, 8))


@settings(max_examples=150)
@given(any_rules(), st.integers(1, 10), st.integers(1, 10), st.integers(1, 4), st.data())
def test_the_last_cards_of_a_shoe_always_get_a_sane_answer(rules, first, upcard, hands, data):
    assume(hands <= rules.max_hands)
    cards = st.just(first) | st.integers(1, 10)
    decision = Decision((first, data.draw(cards)), upcard, hands)
    unseen = shoe(*data.draw(st.lists(cards, max_size=9)))
    values = solve(rules, decision, unseen)
    assert values.keys() == allowed(rules, decision)
    for action, value in values.items():
        assert abs(value) <= (2 * rules.max_hands if action is Action.SPLIT else 2) + 1e-9
    for chances in dealer_outcomes(rules, (upcard,), unseen).values(), draw_chances(rules, (upcard,), unseen):
        assert sum(chances) == pytest.approx(1)
        assert min(chances) >= 0


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"player": [1] * 5}, "Too many aces: 5 on view"),
        ({"player": [1] * 4, "upcard": 1}, "Too many aces: 5 on view"),
        ({"player": [8, 8], "hands": 4}, "Too many eights: 5 on view"),
        ({"unseen": Rules(decks=1).full_shoe}, "Too many sixes: 1 on view and 4 unseen"),
        ({"unseen": [10**30] * 10}, "Too many aces"),
        ({"player": [10, 6, 6]}, "bust: it totals 22"),
        ({"player": [10]}, "at least two cards"),
        ({"player": itertools.repeat(1)}, "no more than 21"),
        ({"player": [11, 2]}, "from 1 .ace. to 10"),
        ({"player": [10.0, 6]}, "whole number .* not 10.0"),
        ({"player": [True, 6]}, "whole number .* not True"),
        ({"player": "T6"}, "“T6” is not a card"),
        ({"player": {10: 1, 6: 1}}, "list of cards"),
        ({"player": 16}, "from 1 .ace. to 10, .* not 16"),
        ({"player": np.array(16)}, "list of cards"),
        ({"upcard": 0}, "upcard: a card must be a whole number from 1"),
        ({"upcard": "10 7"}, "upcard must be one card"),
        ({"player": "7h 7h"}, "Too many of the 7 of hearts: 2 on view"),
        ({"rules": Rules.preset("spanish-21"), "player": "10h 6"}, "10 of hearts: .* Spanish 21 has 0"),
        ({"unseen": [1] * 9}, "10 counts"),
        ({"unseen": [1] * 13}, "no more than 10"),
        ({"unseen": [1] * 9 + [-1]}, "ten-values is negative"),
        ({"unseen": np.ones(10)}, "whole number"),
        ({"unseen": [0] * 10}, "No cards are unseen"),
        ({"unseen": shoe(1, 1)}, "peek cannot have found nothing"),
        ({"hands": 0}, "hands must be from 1 to 4"),
        ({"rules": Rules(resplit_aces=False), "player": [1, 5], "hands": 3}, "aces be resplit"),
        ({"rules": Rules(hit_split_aces=False), "player": [1, 5, 2], "hands": 2}, "takes one card"),
        ({"rules": Rules(charlie=5), "player": [2] * 6}, "ends at 5 cards"),
        ({"rules": "classic"}, "must be a Rules"),
    ],
)
def test_an_impossible_position_is_refused_with_its_cause(change, cause):
    with pytest.raises(ValueError, match=cause):
        action_values(**{"rules": ONE_DECK, "player": [10, 6], "upcard": 10} | change)


@pytest.mark.parametrize(
    ("rules", "player", "cause"),
    [(Rules(insurance=False), [10, 6], "no insurance"), (CLASSIC, [2, 3, 4], "first two cards")],
)
def test_insurance_that_is_not_on_offer_is_refused(rules, player, cause):
    with pytest.raises(ValueError, match=cause):
        insurance_value(rules, player)
