"""Spanish 21, Free Bet and Double Exposure at the table."""

import json
from pathlib import Path

import pytest

from engine.game import Rules
from engine.game.actions import Action
from engine.game.adjusting import adjust
from engine.game.games import GAMES
from engine.game.refusal import Refused
from engine.game.rules import PRESETS
from engine.game.shoe import Shoe, fingerprint
from engine.game.stack import parse_stack
from engine.game.wager import Wager
from tests.game.script import ScriptedTable
from tests.history import verifier

CASES = json.loads((Path(__file__).parents[1] / "reference/games.json").read_text())["rounds"]
SPANISH, FREE_BET = PRESETS["spanish-21"], PRESETS["free-bet"]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["what"])
def test_reference_round(case):
    game = ScriptedTable(Rules(**case["rules"]), case["cards"])
    game.bet(case["bet"] * 100)
    for action, offered in zip(case["actions"].split(), case["offered"], strict=True):
        assert sorted(game.offered()) == offered
        game.act(action)
    assert not game.table.in_round
    assert game.funds[1] == 1000_00 + case["net_cents"]


def test_what_is_free_needs_no_balance():
    game = ScriptedTable(FREE_BET, "8 9 8 Q 9 3 K", bankroll=10_00)
    game.bet()
    game.act("split")
    assert game.offered() == {Action.HIT, Action.STAND}, "a double on 17 is paid for"
    game.act("stand double")
    assert game.funds[1] == 20_00


def test_each_redouble_costs_the_whole_stake_and_there_are_three_at_most():
    rules, cards = Rules.preset("spanish-21", redouble=True), "2 9 2 Q 2 2 2"
    rich, poor = ScriptedTable(rules, cards, bankroll=80_00), ScriptedTable(rules, cards, bankroll=79_00)
    for game in rich, poor:
        game.bet()
        game.act("double double")
    assert Action.DOUBLE not in poor.offered()
    rich.act("double")
    assert (rich.funds[1], rich.offered()) == (0, {Action.STAND, Action.SURRENDER})


@pytest.mark.parametrize(
    ("decks", "cards", "to_one"),
    [
        (6, "9h 9s 2c", 4),
        (6, "2c 9s 9s", 9),
        (6, "9h 9s 9d", 8),
        (6, "9s 9s 9d", 13),
        (6, "9s 9s 9s", 18),
        (6, "Kh Qh Jh", -1),
        (7, "9h 9s 2c", 3),
        (8, "9s 9s 9d", 15),
    ],
)
def test_match_the_dealer(decks, cards, to_one):
    game = ScriptedTable(Rules.preset("spanish-21", decks=decks, match_the_dealer=True), cards)
    game.place(Wager(10_00, match=5_00))
    assert game.table.spots[0].side_net == to_one * 5_00


def test_a_spanish_shoe_has_no_tens_even_when_it_is_refilled():
    shoe = Shoe.shuffle(b"secret", Rules.preset("spanish-21", decks=2))
    cards = [shoe.card(position, discards=0) for position in range(3 * 48)]
    assert sorted(cards) == sorted([rank + suit for rank in "A23456789JQK" for suit in "shdc"] * 3)
    assert verifier.fault(fingerprint(b"secret"), b"secret".hex(), 2, cards, pack=verifier.SPANISH_PACK) is None
    with pytest.raises(Refused, match="Spanish 21 pack has no 10s"):
        parse_stack("A 10", SPANISH)


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"game": "spanish-21", "hole_card": "none"}, "Spanish 21 needs a dealer who takes two cards"),
        ({"game": "free-bet", "charlie": 5}, "Free Bet has no Charlie"),
        ({"game": "free-bet", "double_on": "9-11"}, "Free Bet lets any total double"),
        ({"game": "double-exposure"}, "Double Exposure has no insurance"),
        ({"game": "double-exposure", "insurance": False, "surrender": "late"}, "Double Exposure has no surrender"),
        ({"redouble": True}, "Only Spanish 21 has redoubling"),
        ({"game": "free-bet", "match_the_dealer": True}, "Only Spanish 21 has Match the Dealer"),
    ],
)
def test_a_rule_that_a_game_does_not_have_is_refused(fields, reason):
    with pytest.raises(ValueError, match=reason):
        Rules(**fields)


def test_from_any_table_one_change_makes_the_other_rules_give_way():
    changes = [{"game": game} for game in GAMES] + [{"redouble": True}, {"surrender": "early"}, {"charlie": 5}]
    for rules in (*PRESETS.values(), Rules.preset("spanish-21", redouble=True, match_the_dealer=True)):
        for change in changes:
            adjusted, reasons = adjust(rules, change)
            assert {name: getattr(adjusted, name) for name in change} == change
            moved = {name for name in Rules.__annotations__ if getattr(adjusted, name) != getattr(rules, name)}
            assert moved - set(change) == set(reasons)
