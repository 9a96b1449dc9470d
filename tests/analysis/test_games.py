"""The solver on Spanish 21, Free Bet and Double Exposure, and on fixed strategies, against the reference figures."""

import json
import random
from collections import Counter
from itertools import product
from pathlib import Path

import pytest

from engine.analysis import action_values, chart, house_edge, side_bet_edge, simulate
from engine.analysis.solver.values import solve
from engine.analysis.strategy.answers import illustrate
from engine.analysis.strategy.chart import square, squares_of
from engine.analysis.strategy.examples import MIDDLE, hands_on, laid_out, off_the_top
from engine.game import Rules
from engine.game.actions import Decision
from engine.game.cards import RANKS, counts, points

REFERENCE = json.loads((Path(__file__).parents[1] / "reference/games.json").read_text())


def test_hands():
    for case in REFERENCE["hands"]:
        values = action_values(Rules(**case["rules"]), case["player"], case["upcard"], case["unseen"])
        assert values == pytest.approx(case["values"], abs=1e-9), case


@pytest.mark.parametrize("case", REFERENCE["edges"])
def test_edges(case):
    assert house_edge(Rules(**case["rules"])) == pytest.approx(case["house_edge"], abs=case["within"])


@pytest.mark.parametrize("case", REFERENCE["side_bet_edges"])
def test_match_the_dealer(case):
    assert side_bet_edge(Rules(**case["rules"]), case["bet"]) == pytest.approx(case["house_edge"], abs=1e-12)


@pytest.mark.parametrize("case", REFERENCE["fixed_play"])
def test_a_player_who_hits_below_a_total(case):
    def strategy(hand, upcard, offered):
        total = sum(hand) + (10 if 1 in hand and sum(hand) <= 11 else 0)
        return "hit" if total < case["stand_on"] else "stand"

    assert house_edge(Rules(**case["rules"]), strategy=strategy) == pytest.approx(case["house_edge"], abs=1e-9)


@pytest.mark.parametrize("preset", ["single-deck", "macau", "spanish-21", "free-bet", "double-exposure"])
def test_a_chart_is_nearly_perfect_and_the_simulator_loses_what_it_costs(preset):
    rules = Rules.preset(preset, penetration=0)
    edge, result = house_edge(rules, strategy=chart(rules)), simulate(rules, rounds=6 * 10**6)
    assert 0 < edge - house_edge(rules) < 0.0005
    assert result.mean == pytest.approx(-edge, abs=4 * result.std_error)


def test_the_edge_is_the_sum_of_its_hands_in_every_suit():
    rules, value = Rules.preset("spanish-21", decks=2), 0
    shoe = Counter(rules.pack * 2)
    kinds = Counter(card if card[0] in "678" else RANKS[points(card) - 1] + "s" for card in shoe.elements())
    for first, second, up in product(kinds, repeat=3):
        chance, left = 1, Counter(kinds)
        for card in first, second, up:
            chance *= max(left[card], 0) / left.total()
            left[card] -= 1
        if chance:
            suits = first[1] + second[1] if first[0] in "678" and second[0] in "678" else ""
            hand, unseen = Decision((points(first), points(second)), points(up), suits=suits), counts(left.elements())
            ended = {1: unseen[9], 10: unseen[0]}.get(hand.upcard, 0) / sum(unseen)
            best = max(solve(rules, hand, unseen, list(left.elements())).values())
            value += chance * ((1 - ended) * best + ended * (1.5 if hand.total == 21 else -1))
    assert house_edge(rules) == pytest.approx(-value, abs=1e-12)


@pytest.mark.parametrize("preset", ["spanish-21", "free-bet", "double-exposure"])
def test_blackjacks_chart_is_dear_in_the_other_games(preset):
    rules = Rules.preset(preset)
    assert house_edge(rules, strategy=chart(Rules.preset("shoe"))) > house_edge(rules) + 0.005


def test_a_chart_takes_plain_lists_and_strings():
    spanish, exposed = chart(Rules.preset("spanish-21")), chart(Rules.preset("double-exposure"))
    assert spanish([6, 5, 2], 10, ["stand", "surrender"]) == "surrender"
    assert exposed([10, 9], [10, 9], ["hit", "stand"]) == "hit"
    assert spanish([10, 9], 1, ["insure", "decline"]) == "decline"


@pytest.mark.parametrize("preset", ["spanish-21", "free-bet", "double-exposure"])
def test_every_square_has_a_hand_that_lands_on_it(preset):
    rules = Rules.preset(preset)
    for place in random.Random(1).sample(squares_of(rules), 150):
        position = illustrate(rules, chart(rules), place).position
        assert square(position.decision, position.offered) == place
        for hand in hands_on(rules, place)[-2:]:
            table = laid_out(off_the_top(rules, hand), random.Random(1))
            shown = table.decision(MIDDLE, 0)
            assert square(shown, ()) == square(hand, ())
            assert shown.draws_to == hand.draws_to or not hand.suits
            assert set(table.spots[0].hands[0].cards) <= set(rules.pack)


@pytest.mark.parametrize(
    ("preset", "arguments", "cause"),
    [
        ("double-exposure", {"upcard": 10}, "must be both of the dealer's cards"),
        ("double-exposure", {"upcard": [1, 10]}, "dealer has blackjack"),
        ("classic", {"upcard": [10, 6]}, "upcard must be one card"),
        ("classic", {"doubles": 1}, "a doubled hand has no choice"),
        ("spanish-21", {"doubles": 2}, "doubles must be from 0 to 1"),
        ("spanish-21", {"player": [5, 6], "doubles": 1}, "at least 3"),
        ("spanish-21", {"unseen": [20] * 9 + [73]}, "Too many ten-values"),
        ("spanish-21", {"free": True}, "Spanish 21 has no free hands"),
        ("free-bet", {"free": True}, "comes of splitting"),
    ],
)
def test_a_position_that_a_game_does_not_have_is_refused(preset, arguments, cause):
    with pytest.raises(ValueError, match=cause):
        action_values(Rules.preset(preset), **{"player": [5, 6, 2], "upcard": 9} | arguments)


@pytest.mark.parametrize(("strategy", "cause"), [(lambda *_: "split", "returned 'split' for"), ("hit", "a function")])
def test_a_strategy_that_is_none_is_refused(strategy, cause):
    with pytest.raises(ValueError, match=cause):
        house_edge(Rules(), strategy=strategy)
