"""Grades and reasons."""

import json
import random
import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.analysis.coach.advice import Position
from engine.analysis.coach.advising import advise, odds
from engine.analysis.strategy.chart import Square
from engine.analysis.strategy.examples import hands_on, off_the_top
from engine.game import Rules
from engine.game.actions import Action, Decision
from engine.game.cards import PACK
from engine.game.shoe import Shoe
from tests.game.any_rules import any_rules
from tests.game.script import ScriptedTable
from ui.words.reasons import doing, hand_name, hint, verdict

HANDS = json.loads((Path(__file__).parents[1] / "reference/hand_ev.json").read_text())["cases"]
CHARTS = json.loads((Path(__file__).parents[1] / "reference/basic_strategy.json").read_text())["charts"]
LETTERS = {"H": Action.HIT, "S": Action.STAND, "D": Action.DOUBLE, "P": Action.SPLIT, "R": Action.SURRENDER}
HIT_OR_STAND = frozenset({Action.HIT, Action.STAND})


def position(game):
    prompt = game.table.prompt_for(1)
    return Position.at(game.table, prompt.spot, prompt.hand, game.offered())


def dealt(cards, **options):
    game = ScriptedTable(cards=cards, **options)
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
    assert "chart" not in words
    assert "Against a 7 the dealer busts only 26% of the time. Rule of thumb: hit on 16 or less" in words


def test_where_the_shoe_parts_from_the_chart_neither_move_is_wrong_by_default():
    only_high_cards = (0, 0, 0, 0, 0, 4, 4, 4, 4, 30)
    at = Position(Rules(), Decision((10, 6), 10), HIT_OR_STAND, only_high_cards, 10_00)
    advice = advise(at)
    assert (advice.basic, advice.perfect) == (Action.HIT, Action.STAND)
    assert [advice.grade(action, "basic").better for action in (Action.HIT, Action.STAND)] == [None, None]
    assert advice.grade(Action.HIT, "perfect").better is Action.STAND
    assert "You made the chart’s move" in verdict(advice, odds(at), advice.grade(Action.HIT, "perfect"))
    assert "this shoe favours standing" in hint(advice, odds(at), "basic")


def test_advice_names_only_what_the_player_can_pay_for():
    at = dealt("6 6 5 10", bankroll=30_00)
    advice = advise(at)
    assert (set(advice.values), advice.basic) == (HIT_OR_STAND, Action.HIT)


def test_insurance_costs_what_the_tens_say():
    at = dealt("9 A 8 7")
    tens = 96 / 309
    assert advise(at).grade(Action.INSURE, "basic").cost == round(12_50 * (1 - 3 * tens))


@pytest.mark.parametrize("expected", CHARTS[::3])
def test_the_published_charts_move_is_never_a_mistake_and_any_worse_move_is_set_against_it(expected):
    rules, mistakes = Rules(**expected["rules"]), 0
    for section in ("hard", "soft", "pairs"):
        for row, codes in expected[section].items():
            for upcard, code in zip((*range(2, 11), 1), codes.split(), strict=True):
                for hand in hands_on(rules, Square(section, int(row), upcard))[:1]:
                    if len(hand.cards) == 2:
                        advice, published = advise(off_the_top(rules, hand)), LETTERS[code[0]]
                        better = {action: advice.grade(action, "basic").better for action in advice.values}
                        assert better[published] is None
                        assert set(better.values()) <= {None, published}
                        mistakes += sum(each is published for each in better.values())
    assert mistakes > 600


@pytest.mark.parametrize(("upcard", "holes"), [("9h", "2c 7d Kd As"), ("Kh", "2c 7d Kd"), ("Ah", "2c 9d As")])
def test_the_hole_card_and_the_order_make_no_difference_to_advice(upcard, holes):
    def heard(hole):
        top = ["8s", upcard, "8d", hole]
        rest = [card for card in PACK if card not in top]
        game = ScriptedTable(Rules(decks=1), shoe=Shoe(b"s", (*top, *random.Random(hole).sample(rest, len(rest)))))
        game.bet()
        before_the_peek = [advise(position(game))]
        if Action.DECLINE in game.offered():
            game.act("decline")
        return before_the_peek, advise(position(game)), odds(position(game))

    first, *others = map(heard, holes.split())
    assert others == [first] * len(others)


@pytest.mark.parametrize(
    ("tens", "others", "action", "words"),
    [
        (33, 67, Action.INSURE, "33 of the 100 unseen cards are worth ten: fewer than the one in three"),
        (67, 133, Action.DECLINE, "67 of the 200 unseen cards are worth ten: more than the one in three"),
    ],
)
def test_the_reason_about_insurance_tells_a_third_from_nearly_a_third(tens, others, action, words):
    unseen = (others - 8 * (others // 9), *[others // 9] * 8, tens)
    at = Position(Rules(), Decision((10, 9), 1), frozenset({Action.INSURE, Action.DECLINE}), unseen, 100_00)
    assert words in verdict(advise(at), odds(at), advise(at).grade(action, "perfect"))


@pytest.mark.parametrize(
    ("rules", "cards", "upcard", "action", "words"),
    [
        (Rules(charlie=5), (2, 3, 4, 5), 6, Action.STAND, "makes a 5-card Charlie 53% of the time"),  # 163 of 307
        (Rules(charlie=5), (1, 2, 3, 4), 6, Action.STAND, "No card can bust soft 20, and one more makes a 5-card"),
        (Rules(charlie=5), (2, 3, 4, 10), 6, Action.HIT, "Charlie just 15% of the time"),  # 47 of 307
        (Rules(hole_card="none"), (6, 5), 10, Action.DOUBLE, "blackjack 8% of the time, taking both stakes"),
        (Rules(), (5, 4), 7, Action.DOUBLE, "46% of the time that leaves you short of 17"),  # 141 of 309
    ],
)
def test_a_reason_names_what_decides(rules, cards, upcard, action, words):
    at = off_the_top(rules, Decision(cards, upcard))
    assert words in verdict(advise(at), odds(at), advise(at).grade(action, "basic"))


REDOUBLING, FREE_BET = Rules.preset("spanish-21", redouble=True), Rules.preset("free-bet")
EXPOSED = Rules.preset("double-exposure", double_on="any")


@pytest.mark.parametrize(
    ("rules", "hand", "action", "words"),
    [
        (REDOUBLING, Decision((2, 3), 6), Action.HIT, "You may redouble after a good card"),
        (REDOUBLING, Decision((2, 2, 2), 7, doubles=1), Action.DOUBLE, "Against a 7, standing loses $"),
        (REDOUBLING, Decision((1, 5), 7), Action.DOUBLE, "hitting wins $"),
        (EXPOSED, Decision((2, 3), 10, hole=4), Action.HIT, "better. Against 14 the dealer busts"),
        (EXPOSED, Decision((4, 5), 10, hole=10), Action.DOUBLE, "none can beat the dealer’s 20"),
        (FREE_BET, Decision((7, 1), 6, hands=2, free=True), Action.HIT, "worth a stake of your own"),
    ],
)
def test_a_reason_is_true_of_the_game_in_hand(rules, hand, action, words):
    at = off_the_top(rules, hand)
    assert words in verdict(advise(at), odds(at), advise(at).grade(action, "perfect"))


def test_a_verdict_can_name_its_hand():
    names = [hand_name(dealt(cards)) for cards in ("10 7 6 2", "8 6 8 2", "A 9 7 2", "10 A 9 2", "A A K 2")]
    assert names == ["16 against 7", "8,8 against 6", "Soft 18 against 9", "Insurance on 19", "Blackjack against A"]


@settings(max_examples=16)
@given(any_rules(), st.integers(0, 10**6))
def test_in_any_play_every_mistake_is_explained(rules, seed):
    rng = random.Random(seed)
    game = ScriptedTable(rules, seats={1: (0, 1, 2)}, bankroll=10**9, secret=rng.randbytes(8))
    for _ in range(150):
        if not game.table.fingerprint:
            game.reshuffle(rng.randbytes(8))
        if not game.table.in_round:
            game.bet(10_00, spots=3)
            continue
        at = position(game)
        advice, chances = advise(at), odds(at)
        named = doing(doubled=at.decision.doubles > 0)
        said = [hint(advice, chances, standard) for standard in ("basic", "perfect")]
        for action in at.offered:
            grade = advice.grade(action, "perfect")
            said.append(verdict(advice, chances, grade))
            assert not grade.better or said[-1].startswith(f"{named[action].capitalize()} cost")
        assert not [action for action in set(Action) - at.offered if named[action] in " ".join(said).lower()]
        assert not re.search(r"\d,? \$?\d", " ".join(said)), "two numbers run together when read aloud"
        game.act(rng.choice(sorted(at.offered)))
