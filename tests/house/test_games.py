"""Spanish 21, Free Bet and Double Exposure in a house on a real file."""

import pytest

from engine.analysis import chart
from engine.game import Rules
from engine.game.events import Acted
from engine.house.play import bots
from tests.game.script import ScriptedTable
from tests.house.casino import PLAYERS, act, bet


@pytest.mark.parametrize(
    ("rules", "cards", "actions", "net"),
    [
        ({"game": "spanish-21", "redouble": True}, "3 9 2 K 2 2 4", "hit double double surrender", -20_00),
        ({"game": "spanish-21"}, "6s 9 7s K 8s", "hit", 30_00),
        ({"game": "free-bet"}, "8 9 8 Q 9 8 3 A K", "split stand split double stand", 10_00),
        ({"game": "double-exposure", "insurance": False}, "K 9 5 Q 4", "hit stand", -10_00),
    ],
)
def test_a_hand_survives_a_restart_at_every_choice(casino, rules, cards, actions, net):
    here, player = casino(cards, **rules), PLAYERS[0]
    bet(here.visit(player))
    for action in actions.split():
        before = here.house.table(player)
        here.restart()
        assert here.house.table(player) == before
        act(here.visit(player), action)
    finished = here.house.table(player)
    here.restart()
    assert (here.house.table(player), here.visit(player).balance) == (finished, 1000_00 + net)


@pytest.mark.parametrize(
    ("preset", "cards", "played"),
    [
        ("spanish-21", "6 8 5 K 2", ["double", "surrender"]),
        ("free-bet", "8 7 8 K 9 9 2", ["split", "stand", "hit", "stand"]),
        ("double-exposure", "K 9 9 Q A", ["hit", "stand"]),
    ],
)
def test_a_bot_plays_its_games_own_chart(preset, cards, played):
    bot = bots.bot_at(0)
    game = ScriptedTable(Rules.preset(preset), cards, seats={bot: (0,)})
    game.bet(player=bot)
    while game.table.in_round:
        game.submit(bots.next_move(game.table, chart))
    assert [event.action for event in game.events if isinstance(event, Acted)] == played
