"""Rules, amounts, set deals and the shuffle."""

import dataclasses
from collections import Counter

import numpy as np
import pytest

from engine.game import Rules
from engine.game.adjusting import adjust
from engine.game.cards import PACK
from engine.game.money import parse_dollars
from engine.game.refusal import Refused
from engine.game.shoe import Shoe, shuffled
from engine.game.stack import parse_stack
from tests.game.any_rules import FIELDS


def test_the_properties_vary_every_rule():
    assert set(FIELDS) == {field.name for field in dataclasses.fields(Rules)}


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"decks": 0}, "decks"),
        ({"decks": 9}, "decks"),
        ({"decks": True}, "decks"),
        ({"penetration": float("nan")}, "penetration"),
        ({"penetration": 0.91}, "penetration"),
        ({"blackjack_pays": "7:5"}, "blackjack_pays"),
        ({"insurance": "no"}, "insurance"),
        ({"max_bet": 1_000_001}, "max_bet"),
        ({"deck": 6}, "deck"),
        ({"min_bet": 600}, "above the maximum"),
        ({"hole_card": "none", "surrender": "late"}, "peeks"),
        ({"surrender": "early"}, "no hole card"),
        ({"surrender": "early-ten"}, "no hole card"),
        ({"original_bets_only": True}, "no hole card"),
        ({"charlie": 4}, "charlie"),
        ({"charlie": True}, "charlie"),
        ({"charlie": False}, "charlie"),
        ({"charlie": 5.0}, "charlie"),
        ({"twenty_one_plus_three": True}, "twenty_one_plus_three"),
        ({"decks": np.True_}, "decks"),
        ({"decks": np.array([6])}, "decks"),
        ({"insurance": np.int64(1)}, "insurance"),
    ],
)
def test_bad_rules_name_the_cause(fields, cause):
    with pytest.raises(ValueError, match=cause):
        Rules(**fields)


def test_numpy_values_become_plain_ones():
    rules = Rules(decks=np.uint8(2), charlie=np.int64(5), insurance=np.False_, penetration=np.float32(0.5))
    assert repr(rules) == repr(Rules(decks=2, charlie=5, insurance=False, penetration=0.5))


MACAU = {"hole_card": "none", "original_bets_only": True, "surrender": "early-ten"}


@pytest.mark.parametrize(
    ("before", "change", "gives_way"),
    [
        ({}, {"decks": 2}, {}),
        ({}, {"surrender": "early"}, {"hole_card": "none"}),
        ({"surrender": "late"}, {"hole_card": "none"}, {"surrender": "none"}),
        ({"surrender": "late"}, {"original_bets_only": True}, {"hole_card": "none", "surrender": "none"}),
        (MACAU, {"hole_card": "peek"}, {"original_bets_only": False, "surrender": "none"}),
        (MACAU, {"surrender": "late"}, {"hole_card": "peek", "original_bets_only": False}),
    ],
)
def test_a_rule_that_conflicts_with_the_one_chosen_gives_way(before, change, gives_way):
    rules, reasons = adjust(Rules(**before), change)
    assert (rules, set(reasons)) == (Rules(**before | change | gives_way), set(gives_way))


def test_changes_that_conflict_with_each_other_are_refused():
    with pytest.raises(ValueError, match="peeks"):
        adjust(Rules(), {"hole_card": "none", "surrender": "late"})


@pytest.mark.parametrize(
    "typed", ["1000", "$1,000", " $ 1,000.00 ", "1 000", "1\u00a0000", "1000.", "+1000", "\uff11\uff10\uff10\uff10"]
)
def test_an_amount_is_read_as_people_type_it(typed):
    assert parse_dollars(typed) == 1000_00


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("", "Enter"),
        ("0", "more than"),
        ("-10", "negative"),
        ("-$10", "negative"),
        ("7.3", "cents"),
        (".5", "cents"),
        ("NaN", "not a number"),
        ("1e3", "not a number"),
        ("$", "not a number"),
        ("1.000", "two amounts"),
        ("25,00", "two amounts"),
        ("9" * 5000, "too long"),
    ],
)
def test_a_bad_amount_names_the_cause(typed, cause):
    with pytest.raises(Refused, match=cause):
        parse_dollars(typed)


def test_a_stack_comes_out_of_the_shoe_and_unsuited_cards_leave_room_for_suited_ones():
    stack = parse_stack("A A A As", Rules(decks=1))
    order = Shoe.shuffle(b"secret", Rules(decks=1), stack).order
    assert (sorted(order[:3]), order[3], sorted(order)) == (["Ac", "Ad", "Ah"], "As", sorted(PACK))


@pytest.mark.parametrize(
    ("text", "cause"), [("A 11", "“11” is not a card"), ("Kh kh", "King of hearts 2 times"), ("A " * 5, "rank Ace")]
)
def test_a_bad_stack_names_the_cause(text, cause):
    with pytest.raises(Refused, match=cause):
        parse_stack(text, Rules(decks=1))


def chi_square(tally, cells):
    expected = sum(tally.values()) / cells
    assert len(tally) == cells
    return sum((seen - expected) ** 2 / expected for seen in tally.values())


def test_every_order_of_five_cards_is_equally_likely():
    tally = Counter(shuffled(PACK[:5], seed.to_bytes(4), "shoe") for seed in range(36_000))
    assert chi_square(tally, 120) < 172.4  # the 99.9th percentile for 119 degrees of freedom


def test_every_card_is_equally_likely_in_every_place():
    tally = Counter(
        pair for seed in range(3000) for pair in enumerate(Shoe.shuffle(seed.to_bytes(4), Rules(decks=1)).order)
    )
    assert chi_square(tally, 52 * 52) * 51 / 52 < 2830  # the 99.9th percentile for 51 × 51 degrees of freedom
