"""Grades and reasons."""

import json
import random
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.analysis.coach.advice import Position
from engine.analysis.coach.reasons import DOING, hint, verdict
from engine.analysis.coach.sums import advise, odds
from engine.game import Rules
from engine.game.actions import Action, Decision
from engine.game.cards import PACK
from engine.game.shoe import Shoe
from tests.game.any_rules import any_rules
from tests.game.script import Game

HANDS = json.loads((Path(__file__).parents[1] / "reference/hand_ev.json").read_text())["cases"]
HIT_OR_STAND = frozenset({Action.HIT, Action.STAND})


def position(game):
    prompt = game.table.prompt_for(1)
    return Position.at(game.table, prompt.spot, prompt.hand, game.offered())


def dealt(cards, **options):
    game = Game(cards=cards, **options)
    game.bet(25_00)
    return position(game)


def test_a_mistake_costs_the_gap_between_the_published_values():
    cases = [case for case in HANDS if "hit" in case["values"] and Decision(tuple(case["player"]), 1).total < 21]
    assert len(cases) > 20
    for case in cases:
        decision = Decision(tuple(case["player"]), case["upcard"])
        advice = advise(Position(Rules(**case["rules"]), decision, HIT_OR_STAND, tuple(case["unseen"]), 100_00))
        gap = case["values"]["hit"] - case["values"]["stand"]
        assert advice.grade(Action.STAND, "perfect").cost == round(max(gap, 0) * 100_00)
        assert advice.grade(Action.HIT, "perfect").cost == round(max(-gap, 0) * 100_00)


def test_standing_on_sixteen_against_a_seven_gets_its_cost_and_reason():
    at = dealt("10 7 6 2")
    words = verdict(advise(at), odds(at), advise(at).grade(Action.STAND, "basic"))
    assert words.startswith("Standing cost $1.")
    assert words.endswith("Against a 7 the dealer busts only 26% of the time.")


def test_where_the_shoe_parts_from_the_chart_neither_move_is_wrong_by_default():
    only_high_cards = (0, 0, 0, 0, 0, 4, 4, 4, 4, 30)
    at = Position(Rules(), Decision((10, 6), 10), HIT_OR_STAND, only_high_cards, 10_00)
    advice = advise(at)
    assert (advice.basic, advice.perfect) == (Action.HIT, Action.STAND)
    assert [advice.grade(action, "basic").better for action in (Action.HIT, Action.STAND)] == [None, None]
    assert advice.grade(Action.HIT, "perfect").better is Action.STAND
    assert "this shoe favours standing" in hint(advice, odds(at), "basic")


def test_advice_names_only_what_the_player_can_pay_for():
    at = dealt("6 6 5 10", bankroll=30_00)
    advice = advise(at)
    assert (set(advice.values), advice.basic) == (HIT_OR_STAND, Action.HIT)


def test_insurance_costs_what_the_tens_say():
    at = dealt("9 A 8 7")
    tens = 96 / 309
    assert advise(at).grade(Action.INSURE, "basic").cost == round(12_50 * (1 - 3 * tens))


@pytest.mark.parametrize("seed", range(5))
def test_the_hole_card_and_the_order_make_no_difference_to_advice(seed):
    top = ["8s", "9h", "8d"]
    rest = [card for card in PACK if card not in top]
    shoes = [Shoe(b"s", (*top, *random.Random(seed + twin).sample(rest, 49))) for twin in (0, 100)]
    one, two = (advise(dealt("", rules=Rules(decks=1), shoe=shoe)) for shoe in shoes)
    assert one == two


@settings(max_examples=12)
@given(any_rules(), st.integers(0, 10**6))
def test_in_any_play_the_chart_is_never_wrong_and_every_mistake_is_explained(rules, seed):
    rng = random.Random(seed)
    game = Game(rules, seats={1: (0, 1, 2)}, bankroll=10**9, secret=rng.randbytes(8))
    for _ in range(150):
        if not game.table.fingerprint:
            game.reshuffle(rng.randbytes(8))
        if not game.table.in_round:
            game.bet(10_00, spots=3)
            continue
        at = position(game)
        advice, chances = advise(at), odds(at)
        assert advice.grade(advice.basic, "basic").better is None
        said = [hint(advice, chances, standard) for standard in ("basic", "perfect")]
        for action in at.offered:
            grade = advice.grade(action, "perfect")
            said.append(verdict(advice, chances, grade))
            assert not grade.better or said[-1].startswith(f"{DOING[action].capitalize()} cost")
        assert not [action for action in set(Action) - at.offered if DOING[action] in " ".join(said).lower()]
        game.act(rng.choice(sorted(at.offered)))
