"""Side bets' edges: for a fresh shoe against reference figures, and for a few cards against the table itself."""

import json
from collections import Counter
from fractions import Fraction
from itertools import permutations
from pathlib import Path

import pytest

from engine.analysis import side_bet_edge
from engine.analysis.solver.side_bets import side_edge
from engine.game import Rules
from engine.game.shoe import Shoe
from engine.game.side_bets import SideBet
from engine.game.wager import Wager
from tests.game.script import ScriptedTable

CASES = json.loads((Path(__file__).parents[1] / "reference/more_rules.json").read_text())["side_bet_edges"]


@pytest.mark.parametrize("case", CASES)
def test_the_edge_from_a_fresh_shoe(case):
    assert side_bet_edge(Rules(**case["rules"]), case["bet"]) == pytest.approx(case["house_edge"], abs=1e-9)


@pytest.mark.parametrize("kind", ["flat", "tiered"])
def test_the_edge_of_the_cards_left_is_what_the_table_keeps(kind):
    rules, cards = (
        Rules(game="spanish-21", perfect_pairs=True, twenty_one_plus_three=kind, match_the_dealer=True),
        ["2h", "2h", "2h", "2d", "2s", "3h", "Ah", "Kc"],
    )
    deals, won = list(permutations(cards, 3)), Counter()
    for deal in deals:
        game = ScriptedTable(rules, shoe=Shoe(b"s", (*deal, *["7c"] * 9)))
        game.place(Wager(10_00, 1_00, 1_00, 1_00))
        won.update({side.bet: side.net for side in game.table.spots[0].sides})
    for bet in SideBet:
        assert side_edge(rules, bet, Counter(cards)) == pytest.approx(-Fraction(won[bet], 1_00 * len(deals)), abs=1e-12)


@pytest.mark.parametrize(
    ("rules", "bet", "cause"),
    [
        (Rules(), "pairs", "do not offer Perfect Pairs"),
        (Rules(perfect_pairs=True), "21+3", r"do not offer 21\+3"),
        (Rules(perfect_pairs=True), "pair", "must be"),
        (Rules(perfect_pairs=True), ["pairs"], "must be"),
        ("casino", "pairs", "must be a Rules"),
    ],
)
def test_a_bet_that_is_not_offered_is_refused(rules, bet, cause):
    with pytest.raises(ValueError, match=cause):
        side_bet_edge(rules, bet)
