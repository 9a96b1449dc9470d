"""Scripted rounds, to the card and the cent."""

import json
from pathlib import Path

import pytest

from engine.game import Rules
from engine.game.actions import Action
from engine.game.commands import Act, Bet, Leave, Shuffle, Sit, SitOut, Timeout
from engine.game.events import Refilled, ShoeRetired
from engine.game.refusal import Refused, Stale
from engine.game.shoe import Shoe
from tests.game.script import ScriptedTable

CASES = json.loads((Path(__file__).parents[1] / "reference/rounds.json").read_text())["cases"]
TWO = {1: (0,), 2: (3,)}


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["why"])
def test_reference_round(case):
    game = ScriptedTable(Rules(**case["rules"]), case["cards"], bankroll=case["bankroll"] * 100)
    game.bet(case["bet"] * 100)
    for action, offered in zip(case["actions"].split(), case["offered"], strict=True):
        assert sorted(game.offered()) == offered
        game.act(action)
    assert not game.table.in_round
    assert game.funds[1] == case["final_cents"]
    assert game.table.dealt == len(case["cards"].split())


@pytest.mark.parametrize(
    ("cards", "actions", "final"),
    [
        ("A 6 K", "", 1015_00),
        ("A 10 K 5", "", 1015_00),
        ("A 10 K A", "", 1000_00),
        ("A A K", "even-money", 1010_00),
        ("10 10 6 K", "hit", 990_00),
        ("10 A 6 K 4", "insure hit", 985_00),
        ("8 10 8 3 10 K A", "split double stand", 970_00),
    ],
)
def test_with_no_hole_card_the_dealer_draws_only_what_a_bet_depends_on(cards, actions, final):
    game = ScriptedTable(Rules(hole_card="none"), cards)
    game.bet()
    game.act(actions)
    assert (game.table.in_round, game.table.dealt, game.funds[1]) == (False, len(cards.split()), final)


def test_three_spots_are_dealt_in_turn_and_insured_while_the_money_lasts():
    game = ScriptedTable(cards="2s 3s 4s As 5s 6s 7s Ks", seats={1: (0, 1, 2)}, bankroll=40_00)
    game.bet(spots=3)
    assert [spot.hands[0].cards for spot in game.table.spots] == [("2s", "5s"), ("3s", "6s"), ("4s", "7s")]
    game.act("insure insure")
    assert (game.table.in_round, game.funds[1]) == (False, 30_00)


def test_cards_come_when_everyone_is_ready_and_insurance_is_asked_of_all_at_once():
    game = ScriptedTable(cards="10 9 A 10 9 7", seats=TWO)
    game.bet(player=2)
    assert not game.table.in_round
    game.bet(player=1)
    assert game.table.awaited == (1, 2)
    game.act("insure", player=2)
    game.act("decline", player=1)
    assert game.table.awaited == (1,)
    game.act("stand", player=1)
    game.act("stand", player=2)
    assert game.funds == {1: 1010_00, 2: 995_00}


def test_nobody_acts_for_another_or_twice():
    game = ScriptedTable(cards="2 9 7 3 9 10 2", seats=TWO)
    game.bet(player=1)
    game.bet(player=2)
    prompt = game.table.prompt_for(1).id
    with pytest.raises(Stale):
        game.submit(Act(2, prompt, Action.HIT))
    game.submit(Act(1, prompt, Action.HIT))
    with pytest.raises(Stale):
        game.submit(Act(1, prompt, Action.HIT))


def test_a_repeated_bet_is_harmless_and_a_changed_one_replaces_it():
    game = ScriptedTable(cards="10 7 10 10", seats=TWO)
    game.bet(10_00)
    assert game.bet(10_00) == ()
    game.bet(25_00)
    assert game.funds[1] == 975_00
    game.submit(SitOut(2, 1))
    game.act("stand")
    with pytest.raises(Stale):
        game.submit(Bet(1, 1, 25_00))


@pytest.mark.parametrize(
    ("stake", "reason"),
    [
        (0, "minimum bet is \\$5"),
        (-10_00, "minimum"),
        (7_30, "whole dollars"),
        (float("nan"), "whole dollars"),
        ("10", "whole dollars"),
        (501_00, "maximum bet is \\$500"),
        (101_00, "balance is \\$100"),
    ],
)
def test_a_bad_bet_is_refused_with_its_reason(stake, reason):
    with pytest.raises(Refused, match=reason):
        ScriptedTable(bankroll=100_00).bet(stake)


def test_timeouts_never_spend_and_three_in_a_row_free_the_seat():
    game = ScriptedTable(cards="5 A 6 6  10 9 10 9", seats=TWO)
    game.bet(player=1)
    game.submit(Timeout())
    game.submit(Timeout())
    game.submit(Timeout())
    assert (game.table.in_round, game.funds) == (False, {1: 990_00, 2: 1000_00})
    assert [seat.misses for seat in game.table.seats] == [2, 1]
    game.bet(player=2)
    game.submit(Timeout())
    assert [seat.player for seat in game.table.seats] == [2]


def test_leaving_stands_the_hand_and_it_is_still_paid():
    game = ScriptedTable(cards="10 10 7 10 9 10", seats=TWO)
    game.bet(player=1)
    game.bet(player=2)
    game.submit(Leave(2))
    with pytest.raises(Refused, match="taken"):
        game.submit(Sit(3, (3,)))
    game.submit(Leave(1))
    assert (game.table.in_round, game.funds) == (False, {1: 1010_00, 2: 1010_00})


def test_new_rules_return_a_waiting_bet_and_must_wait_for_the_round():
    game = ScriptedTable(cards="10 7 9 10", seats=TWO)
    game.bet(player=1)
    game.submit(Shuffle(Rules(min_bet=25), "another"))
    assert (game.funds[1], game.table.awaited) == (1000_00, (1, 2))
    game.bet(25_00)
    game.submit(SitOut(2, 1))
    with pytest.raises(Refused, match="between rounds"):
        game.submit(Shuffle(Rules(), "a third"))


def test_a_dry_shoe_goes_on_with_the_discards_and_then_a_fresh_pack():
    first_round = ("2s", "Ts", "2h", "7s")
    game = ScriptedTable(Rules(decks=1), shoe=Shoe(b"s", (*first_round, "2d", "9s", "2c")))
    game.bet()
    game.act("stand")
    game.bet()
    assert [event for event in game.events if isinstance(event, Refilled)] == [
        Refilled((0, 2, 0, 0, 0, 0, 1, 0, 0, 1), fresh_pack=False)
    ]
    assert sorted(game.shoe.card(position, 4) for position in range(7, 11)) == sorted(first_round)
    assert len({game.shoe.card(position, 4) for position in range(11, 63)}) == 52


@pytest.mark.parametrize(("penetration", "retired"), [(0, True), (4 / 52, True), (5 / 52, False)])
def test_the_cut_card_ends_the_shoe_after_the_round(penetration, retired):
    game = ScriptedTable(Rules(decks=1, penetration=penetration), "A 9 K 7")
    assert (game.bet()[-1] == ShoeRetired(b"secret".hex())) is retired
