"""What History books as the house edge, so that what is left is luck."""

from itertools import permutations

import pytest

from engine.analysis import chart, simulate
from engine.analysis.solver.edge import shoe_edge
from engine.game import Rules
from engine.game.actions import Action
from engine.game.rules import PRESETS
from engine.game.wager import Wager
from tests.history.casino import ANN

SINGLE = PRESETS["single-deck"]


def test_a_chart_player_at_a_single_deck_is_charged_what_they_lose_cut_card_and_all(casino):
    """Perfect play from a fresh shoe loses 0.15%. The simulator finds the real loss by playing rounds out."""

    def by_chart(table, prompt, offered):
        return Action.DECLINE if prompt.insurance else strategy.play(table.decision(prompt.spot, prompt.hand), offered)

    played, strategy = casino(rules=SINGLE), chart(SINGLE)
    played.wander(5000, choose=by_chart, most_spots=1)
    totals, lost = played.graded().totals(), -simulate(SINGLE, rounds=40_000_000, seed=1).mean
    assert totals.cost == 0
    assert lost == pytest.approx(0.0030, abs=0.0005)
    assert -totals.house / totals.bet == pytest.approx(lost, abs=0.0007)


def test_a_big_bet_on_a_rich_shoe_is_not_called_luck(casino):
    """The effects of removal are held to the solver's exact sum for the same cards."""
    rules = PRESETS["shoe"]
    played = casino("2s 5c 3s 6c 4s 4h 6s " * 2 + "Ts 9c Kh 9d", rules)
    played.play("hit stand", "hit stand", stake=5_00)
    left = played.house.table(ANN).unseen
    played.play("stand", stake=500_00)
    worth = -500_00 * shoe_edge(rules, left, chart(rules))
    assert played.graded().rounds()[2].expected == pytest.approx(worth, rel=0.05)
    assert played.totals().house > 0


def test_a_choice_that_beats_the_chart_is_not_called_luck(casino):
    """With seven cards in view and no ten among them, 16 of the 45 unseen cards pay the insurance."""

    def house(answer):
        played = casino("2s 3s 4s Ac 5s 6s 7s 9d", Rules(decks=1))
        played.bet(100_00, spots=3)
        played.act(f"{answer} decline decline stand stand stand")
        return played.graded().totals().house

    assert house("insure") - house("decline") == pytest.approx(50_00 * (3 * 16 / 45 - 1), abs=1)


def test_luck_is_the_same_by_either_standard(casino):
    played = casino(rules=SINGLE)
    played.wander(60)
    basic, perfect = (played.graded().totals(standard=standard) for standard in ("basic", "perfect"))
    assert basic.luck == perfect.luck
    assert perfect.cost > basic.cost and perfect.house > basic.house


def test_match_the_dealer_is_priced_for_the_cards_left(casino):
    rules = Rules.preset("spanish-21", decks=1, match_the_dealer=True)
    played = casino("Ks Kh Kd Kc " + "9s 8h Qd Jc", rules)
    played.play("stand")
    played.place(Wager(10_00, match=10_00))
    played.act("stand")
    left = [card[0] for card in rules.pack if card[0] != "K"]  # one deck has no suited match, and a match pays 4
    results = [4 * (first == up) + 4 * (second == up) or -1 for first, second, up in permutations(left, 3)]
    assert played.graded(ANN).rounds()[1].side_expected == pytest.approx(10_00 * sum(results) / len(results))
