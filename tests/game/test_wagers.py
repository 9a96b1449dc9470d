"""A bet of its own on each spot, side bets, and the rules that change what a hand is paid."""

import json
from pathlib import Path

import pytest

from engine.game import Rules
from engine.game.commands import Shuffle, SitOut
from engine.game.events import Asked, BetPlaced, Seat, Seated, SideBetSettled
from engine.game.refusal import Refused
from engine.game.rules import PRESETS
from engine.game.side_bets import SideBet, best_line
from engine.game.table import Table, fold
from engine.game.wager import Wager
from engine.house.store.codec import decode, encode
from tests.game.script import ScriptedTable

CASES = json.loads((Path(__file__).parents[1] / "reference/more_rules.json").read_text())["rounds"]
CASINO, THREE = PRESETS["casino"], {1: (2, 3, 4)}
ORIGINAL = Rules(hole_card="none", original_bets_only=True)


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["what"])
def test_reference_round(case):
    game, side = ScriptedTable(Rules(**case["rules"]), case["cards"]), case["side"]
    game.place(Wager(case["bet"] * 100, side.get("pairs", 0) * 100, side.get("21+3", 0) * 100))
    game.act(case["actions"])
    assert (game.table.in_round, game.table.dealt) == (False, len(case["cards"].split()))
    assert game.funds[1] - 1000_00 == game.table.spots[0].net == case["net_cents"]


@pytest.mark.parametrize(
    ("rules", "cards", "actions", "outcomes", "net"),
    [
        (ORIGINAL, "10 K 6 K", "hit", "bust", -10_00),
        (ORIGINAL, "10 K 6 K A", "double", "bust", -10_00),
        (ORIGINAL, "10 K 6 K 5", "double", "bust", -20_00),
        (ORIGINAL, "8 K 8 10 10 K K A", "split hit hit", "bust returned", -10_00),
        (ORIGINAL, "8 A 8 3 3 9 9 K", "insure split double double", "lose returned", 0),
        (ORIGINAL, "A K K A", "", "push", 0),
        (Rules(hole_card="none", surrender="early"), "10 A 6 K", "insure surrender", "surrender", 5_00),
        (Rules(hole_card="none", charlie=5), "2 K 3 2 4 3 A", "hit hit hit", "lose", -10_00),
        (Rules(hole_card="none", charlie=5), "2 K 3 2 4 3 2", "hit hit hit", "charlie", 10_00),
        (Rules(hole_card="none", charlie=5), "2 9 3 2 4 3", "hit hit hit", "charlie", 10_00),
        (Rules(charlie=5), "2 10 2 10 3 10 2 3 4", "split hit hit hit stand", "charlie lose", 0),
        (Rules(charlie=5), "2 10 3 6 6 10 5", "hit hit", "push", 0),
        (Rules(charlie=6), "2 10 3 10 2 4 3", "hit hit hit stand", "lose", -10_00),
    ],
)
def test_the_dealer_takes_only_the_cards_and_the_stakes_that_the_rules_give(rules, cards, actions, outcomes, net):
    game = ScriptedTable(rules, cards)
    game.bet()
    game.act(actions)
    assert (game.table.in_round, game.table.dealt, game.funds[1] - 1000_00) == (False, len(cards.split()), net)
    assert [hand.outcome for hand in game.table.spots[0].hands] == outcomes.split()


def test_early_surrender_can_leave_out_the_ace():
    game = ScriptedTable(PRESETS["macau"], "10 A 6")
    game.bet()
    game.act("decline")
    assert game.offered() == {"hit", "stand", "double"}


@pytest.mark.parametrize(
    ("cards", "pairs", "poker"),
    [
        ("8h 8h 8h", "perfect-pair", "suited-trips"),
        ("8s 8c 8c", "coloured-pair", "three-of-a-kind"),
        ("8h 8s 2d", "mixed-pair", None),
        ("8d 8d 2d", "perfect-pair", "flush"),
        ("Kh Qh Ah", None, "straight-flush"),
        ("3s Ah 2h", None, "straight"),
        ("Ks Ah 2h", None, None),
        ("Ts Jh Kh", None, None),
    ],
)
def test_the_best_line_counts(cards, pairs, poker):
    assert [best_line(bet, *cards.split()) for bet in (SideBet.PAIRS, SideBet.PLUS_THREE)] == [pairs, poker]


def test_each_spot_has_its_own_bet_and_any_may_be_left_empty():
    game = ScriptedTable(cards="10 10 10 10 7 9", seats=THREE)
    game.place(Wager(25_00), Wager(), Wager(5_00))
    assert [(spot.number, spot.bet) for spot in game.table.spots] == [(2, 25_00), (4, 5_00)]
    game.act("stand stand")
    assert game.funds[1] == 1020_00
    game.place(Wager(), Wager(10_00), Wager())
    assert [(spot.number, spot.bet) for spot in game.table.spots] == [(3, 10_00)]


def test_side_bets_are_paid_before_insurance_and_can_pay_for_it():
    game = ScriptedTable(CASINO, "Kh Ah Kd Qs", bankroll=20_00)
    *_, pairs, poker, asked = game.place(Wager(10_00, 5_00, 5_00))
    assert pairs == SideBetSettled(1, 0, "pairs", "coloured-pair", 65_00)
    assert (poker, asked) == (SideBetSettled(1, 0, "21+3", None, 0), Asked(0, insurance=True))
    game.act("insure")
    (spot,) = game.table.spots
    assert (spot.staked, spot.main_net, spot.side_staked, spot.side_net) == (15_00, 0, 10_00, 55_00)
    assert [decode(*encode(event)) for event in game.events] == game.events


def test_side_bets_come_back_with_the_main_bet_and_are_remembered():
    game, wagers = ScriptedTable(CASINO, seats=THREE | {2: (6,)}), (Wager(), Wager(10_00, 2_00, 3_00))
    game.place(*wagers)
    assert (game.funds[1], game.place(*wagers, Wager())) == (985_00, ())
    game.submit(SitOut(1, 1))
    assert (game.funds[1], game.table.seat(1).wagers) == (1000_00, ())
    *_, opened = game.submit(Shuffle(CASINO, "another"))
    assert decode(*encode(opened)).seats[0].last_wagers == wagers


@pytest.mark.parametrize(
    ("rules", "wagers", "reason"),
    [
        (Rules(), [Wager(10_00, pairs=5_00)], "does not take Perfect Pairs"),
        (Rules(perfect_pairs=True), [Wager(10_00, plus_three=5_00)], r"does not take 21\+3"),
        (CASINO, [Wager(10_00, pairs=11_00)], r"no more than the spot’s main bet, \$10"),
        (CASINO, [Wager(10_00), Wager(pairs=5_00)], "needs a main bet"),
        (CASINO, [Wager(10_00, pairs=-5_00)], r"minimum on Perfect Pairs is \$1"),
        (CASINO, [Wager(10_00, pairs=1_50)], "whole dollars"),
        (CASINO, [Wager(10_00), Wager(4_00)], "minimum bet"),
        (CASINO, [Wager(), Wager()], "minimum bet"),
        (CASINO, [Wager(500_00), Wager(500_00, pairs=1_00)], r"that takes \$1,001"),
        (CASINO, [Wager(10_00)] * 4, "at most 3"),
    ],
)
def test_a_wager_that_is_not_allowed_is_refused_with_its_reason(rules, wagers, reason):
    with pytest.raises(Refused, match=reason):
        ScriptedTable(rules, seats=THREE).place(*wagers)


def test_a_bet_stored_with_stakes_alone_lies_on_the_first_spots():
    stored = decode("bet", 1, '{"player":1,"stakes":[500,500]}')
    assert stored == BetPlaced(1, (5_00, 5_00))
    table = fold([Seated(1, (2, 3, 4)), stored, decode("start", 1, '{"round":1}')], Table())
    assert [(spot.number, spot.bet, spot.sides) for spot in table.spots] == [(2, 5_00, ()), (3, 5_00, ())]
    assert table.seats == (Seat(1, (2, 3, 4), last_stakes=(5_00, 5_00)),)
