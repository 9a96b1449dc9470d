"""The counting systems, and the running and true counts."""

import math
from fractions import Fraction

import pytest

from engine.analysis.counting.method import CountingMethod, DeckEstimate
from engine.analysis.counting.systems import SYSTEMS, Rounding, own_system, running_count, true_count
from engine.game import Rules
from engine.game.refusal import Refused
from tests.game.script import ScriptedTable


def test_only_ko_is_unbalanced():
    assert [key for key, system in SYSTEMS.items() if not system.balanced] == ["ko"]


@pytest.mark.parametrize("decks", range(1, 9))
def test_a_whole_shoe_counts_to_zero_or_with_ko_to_four(decks):
    ends = {key: running_count(system, decks, (0,) * 10) for key, system in SYSTEMS.items()}
    assert ends == {"hi-lo": 0, "ko": 4, "hi-opt-1": 0, "hi-opt-2": 0, "omega-2": 0, "zen": 0, "halves": 0}


def test_the_hole_card_counts_once_it_is_turned_and_a_shuffle_resets_the_count():
    game = ScriptedTable(Rules(), "5 6 4 K 7")

    def count():
        return running_count(SYSTEMS["hi-lo"], 6, game.table.unseen)

    game.bet()
    assert count() == 3
    game.act("stand")
    assert count() == 2
    game.reshuffle(b"another")
    assert count() == 0


def test_true_counts_match_exact_fractions():
    for left in (1, 13, 26, 51, 52, 104, 208, 311, 416):
        for running in (halves / 2 for halves in range(-60, 61)):
            exact = Fraction(running) * 52 / left
            nearest = int(math.copysign(math.floor(abs(exact) + Fraction(1, 2)), exact))
            assert [true_count(running, left, way) for way in Rounding] == [math.floor(exact), int(exact), nearest]


def test_ko_is_played_by_its_running_count():
    assert CountingMethod(SYSTEMS["ko"]).convert(-6, 156) == -6
    assert CountingMethod(SYSTEMS["hi-lo"]).convert(-6, 156) == -2


def test_halves_are_counted_as_halves():
    game = ScriptedTable(Rules(), "5 2 9 K")
    game.bet()
    assert running_count(SYSTEMS["halves"], 6, game.table.unseen) == 1.5 + 0.5 - 0.5


@pytest.mark.parametrize(
    ("tags", "reason"),
    [
        ((0,) * 10, "the same tag"),
        ((1, -1, -1, -1, -1, -1, 0, 0, 0, 1), "2 to 6 must count more than aces and tens"),
        ((-1, 1, 1, 1, 6, 1, 0, 0, 0, -1), r"from −5 to \+5"),
        ((-1, 1, 1, 1, 1.25, 1, 0, 0, 0, -1), "whole numbers or halves"),
        ((0, 1, 1, 1, 1, 1, 0, 0, 0, 0), r"adds up to \+20"),
    ],
)
def test_tags_that_make_no_sense_are_refused_with_the_reason(tags, reason):
    with pytest.raises(Refused, match=reason):
        own_system(tags)


# Two decks less 2 aces, 8 fours, 8 fives, 8 eights and 8 tens: Hi-Opt II's +16, with 6 aces among 70 cards.
RICH = (6, 8, 8, 0, 0, 8, 8, 0, 8, 24)


@pytest.mark.parametrize(
    ("estimate", "plays", "bets"),
    [
        ("exact", 11, 12),  # 16 × 52/70 is 11.9, and (16 + 2 × (6 − 70/13)) × 52/70 is 12.8
        ("quarter", 12, 14),  # 16 ÷ 1¼, and (16 + 2 × (6 − 5)) ÷ 1¼
        ("half", 10, 10),  # 16 ÷ 1½, and (16 + 2 × (6 − 6)) ÷ 1½
        ("whole", 16, 20),  # 16 ÷ 1, and (16 + 2 × (6 − 4)) ÷ 1
    ],
)
def test_a_side_count_moves_the_bets_alone_and_the_decks_are_judged_by_eye(estimate, plays, bets):
    method = CountingMethod(SYSTEMS["hi-opt-2"], ace_side_count=True, deck_estimate=DeckEstimate(estimate))
    assert (method.count(2, RICH).exact, method.betting_count(2, RICH).exact) == (plays, bets)
    assert 12 in method.betting_count(2, RICH).fair
