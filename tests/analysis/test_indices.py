"""Derived indices and correlations against published ones, and how a counter applies a deviation."""

from dataclasses import replace

import pytest

from engine.analysis.counting.deviations import Deviation, counter_insures, counter_plays
from engine.analysis.counting.indices import betting_correlation, deviations, effects_of_removal
from engine.analysis.counting.instructions import instruction, instructions, preferred_to
from engine.analysis.counting.systems import SYSTEMS, Rounding, own_system
from engine.analysis.simulator.plan import Plan
from engine.analysis.strategy.basic import basic_strategy
from engine.analysis.strategy.chart import Square
from engine.game.actions import Action, Decision, allowed
from engine.game.rules import PRESETS
from tests.analysis import published
from ui.words.instructions import choice, subject, what_to_do

SHOE, HI_LO = PRESETS["shoe"], SYSTEMS["hi-lo"]

ILLUSTRIOUS_18 = {(each.name, each.above): each.index for each in published.ILLUSTRIOUS_18}

# From blackjackapprenticeship.com/resources/card-counting-systems.
BETTING_CORRELATIONS = {"hi-lo": 0.97, "ko": 0.98, "hi-opt-2": 0.91, "omega-2": 0.92, "zen": 0.96}
BETTING_CORRELATIONS |= {"hi-opt-1": 0.88, "halves": 0.99}


def indices(*arguments):
    return {(each.name, each.above): each.index for each in deviations(*arguments)}


def test_hi_lo_lands_within_one_of_the_illustrious_18():
    derived = indices(SHOE, HI_LO)
    differences = {play: derived[play] - index for play, index in ILLUSTRIOUS_18.items() if derived[play] != index}
    assert differences == {("10,10 against 6", "split"): 1, ("12 against 5", "stand"): 1}  # as docs/lab.md says


def test_the_most_valuable_come_first():
    ranked = list(indices(SHOE, HI_LO))
    assert ranked[:2] == list(ILLUSTRIOUS_18)[:2]
    assert set(ILLUSTRIOUS_18) <= set(ranked[:30])


def test_indices_follow_the_rules():
    assert ("Insurance", "insure") not in indices(PRESETS["party"], HI_LO)
    assert ("15 against 10", "surrender") in indices(PRESETS["strip"], HI_LO)
    assert not any(name.startswith("Soft") and play == "double" for name, play in indices(PRESETS["european"], HI_LO))


def test_truncating_moves_a_negative_index_up_by_one():
    floored, truncated = indices(SHOE, HI_LO), indices(SHOE, HI_LO, Rounding.TRUNCATE)
    assert truncated["13 against 3", "stand"] == floored["13 against 3", "stand"] + 1
    assert truncated["12 against 3", "stand"] == floored["12 against 3", "stand"]


@pytest.mark.parametrize("system", ["hi-lo", "hi-opt-2", "omega-2", "zen"])
def test_in_one_deck_too_each_deviation_leaves_the_chart_and_insurance_leads(system):
    rules = PRESETS["single-deck"]
    insurance, *plays = deviations(rules, SYSTEMS[system])
    assert insurance.square is None
    assert len(plays) > 50
    cells = basic_strategy(rules).cells
    assert all(
        each.above != each.below and {each.above, each.below} <= set(cells[each.square].values) for each in plays
    )


@pytest.mark.parametrize("preset", ["single-deck", "double-deck", "shoe"])
def test_ko_has_indices_in_running_counts(preset):
    """At KO's pivot, a running count of +4 is a true count of +4 at any depth. So plays near +4 in Hi-Lo stay there."""
    derived = indices(PRESETS[preset], SYSTEMS["ko"])
    for play in (("15 against 10", "stand"), ("10 against 10", "double"), ("9 against 7", "double")):
        assert derived[play] == pytest.approx(4, abs=1)
    assert derived["Insurance", "insure"] == pytest.approx(3, abs=1)  # Hi-Lo's +3 is near the pivot too
    # A true count of 0 is a running count of 4 − 4 × the decks left, and about half of them are left.
    decks = PRESETS[preset].decks
    assert 4 - 4 * decks < derived["16 against 10", "stand"] <= 4 - decks


def test_doubled_tags_double_the_indices():
    doubled = indices(SHOE, own_system(tuple(2 * tag for tag in HI_LO.tags)))
    for play, index in ILLUSTRIOUS_18.items():
        assert doubled[play] == pytest.approx(2 * index, abs=2), play


def test_any_tags_that_are_accepted_get_indices_that_a_plan_may_hold():
    for tags in (
        (-5, 3, 3.5, 4, 5, 4.5, 2, 0, -1, -4),
        (0, 0, 0, 0, 0.5, 0, 0, 0, 0, 0),
        (-1, 0, 1, 1, 1, 1, 0, 0, 0, -1),
    ):
        system, rules = own_system(tags), PRESETS["single-deck"]
        assert Plan(rules=rules, bet=5_00, system=system, deviations=deviations(rules, system)).deviations


def test_betting_correlations_match_the_published_ones():
    derived = {key: betting_correlation(SHOE, system) for key, system in SYSTEMS.items()}
    assert derived == pytest.approx(BETTING_CORRELATIONS, abs=0.015)  # theirs name no rules, and have two places


def test_fives_matter_most_and_a_whole_deck_hardly_at_all():
    effects = effects_of_removal(SHOE)
    assert (effects.index(max(effects)) + 1, effects.index(min(effects)) + 1) == (5, 1)
    assert sum(effects) + 3 * effects[-1] == pytest.approx(0, abs=0.002)


SIXTEEN = Square("hard", 16, 10)
LIST = (
    Deviation(SIXTEEN, 0, Action.STAND, Action.HIT),
    Deviation(SIXTEEN, -3, Action.SURRENDER, Action.HIT),
    Deviation(Square("hard", 10, 10), 4, Action.DOUBLE, Action.HIT),
    Deviation(None, 3, Action.INSURE, Action.DECLINE),
)


@pytest.mark.parametrize(
    ("cards", "count", "play"),
    [
        ((10, 6), 5, "surrender"),
        ((10, 6), -3, "surrender"),
        ((10, 6), -4, "hit"),
        ((10, 2, 4), 0, "stand"),
        ((10, 2, 4), -1, "hit"),
        ((8, 8), 5, "split"),
        ((5, 5), 4, "double"),
        ((5, 5), 3, "hit"),
        ((2, 3, 5), 9, "hit"),
    ],
)
def test_what_a_counter_plays_against_a_ten(cards, count, play):
    rules, hand = replace(SHOE, surrender="late"), Decision(cards, 10)
    assert counter_plays(hand, allowed(rules, hand), count, basic_strategy(rules), LIST) == play


def test_a_counter_insures_from_the_index_up():
    assert [counter_insures(count, LIST) for count in (2, 3, 4)] == [False, True, True]
    assert not counter_insures(9, LIST[:3])


def test_a_hand_one_card_short_of_a_charlie_hits_whatever_the_count():
    rules = replace(SHOE, charlie=5)
    hands = Decision((10, 6), 10), Decision((10, 2, 2, 2), 10)
    plays = [counter_plays(hand, allowed(rules, hand), 5, basic_strategy(rules), LIST) for hand in hands]
    assert plays == ["stand", "hit"]


def test_each_hand_gets_one_instruction_which_puts_surrender_first():
    strip = PRESETS["strip"]
    listed = instructions(strip, basic_strategy(strip), deviations(strip, HI_LO))
    said = {subject(each): what_to_do(each) for each in listed}
    assert len(said) == len(listed)
    assert said["15 against 10"] == (
        "Surrender from 0, otherwise hit. If you can’t surrender: stand from +4, otherwise hit."
    )
    assert (said["Insurance"], said["12 against 2"]) == ("Insure from +3.", "Stand from +3, otherwise hit.")


@pytest.mark.parametrize(
    ("preset", "words"),
    [
        ("strip", "Surrender. If you can’t surrender: stand from 0, otherwise hit."),
        ("shoe", "Stand from 0, otherwise hit."),
    ],
)
def test_standing_on_16_is_never_taught_in_place_of_a_surrender(preset, words):
    assert what_to_do(instruction(PRESETS[preset], basic_strategy(PRESETS[preset]), LIST[:1], SIXTEEN)) == words


def test_an_index_that_is_edited_alone_still_says_when_it_applies():
    strip = PRESETS["strip"]
    assert [choice(each, preferred_to(strip, basic_strategy(strip), LIST, each)) for each in LIST[:2]] == [
        "If you can’t surrender: stand from the index, otherwise hit",
        "Surrender from the index, otherwise hit",
    ]
