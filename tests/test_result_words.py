"""A round's result in words: one reading, and a cause that is one."""

import pytest

from engine.game import Rules
from engine.game.wager import Wager
from tests.game.script import ScriptedTable
from ui.words.results import round_result

PAIRS, SPANISH, EXPOSED = Rules(perfect_pairs=True), Rules.preset("spanish-21"), Rules.preset("double-exposure")


@pytest.mark.parametrize(
    ("rules", "wagers", "cards", "actions", "words"),
    [
        (PAIRS, [Wager(35_00, 5_00)], "9h K 9s Q", "stand", "You lose $5 in all: hand −$35, side +$30"),
        (PAIRS, [Wager(5_00, 5_00)], "Kh 9 Ks Q 5", "hit", "You win $25 in all: hand −$5, side +$30"),
        (PAIRS, [Wager(10_00, 5_00)], "A 9 K Q", "", "Blackjack · You win $10 in all: hand +$15, side −$5"),
        (PAIRS, [Wager(10_00, 5_00)] * 2, "K K 9 9 9 9", "stand stand", "You win $10 in all: hands +$20, side −$10"),
        (Rules(), [Wager(25_00), Wager(10_00)], "K K 6 6 9 K Q J", "hit stand", "You lose $15"),
        (Rules(), [Wager(10_00), Wager(25_00)], "K K 6 6 9 K Q J", "hit stand", "Dealer busts · You win $15"),
        (Rules(), [Wager(10_00)], "K A 9 Q", "insure", "Insurance pays · You break even"),
        (Rules(), [Wager(10_00)] * 2, "K K A 9 9 Q", "insure decline", "Dealer has blackjack · You lose $10"),
        (EXPOSED, [Wager(10_00), Wager(25_00)], "K K K 8 9 8", "stand stand", "1 hand lost a tie · You win $15"),
        (SPANISH, [Wager(10_00)], "A K K A", "", "Your blackjack beats the dealer’s · You win $15"),
        (SPANISH, [Wager(10_00)], "2 K 2 9 3 4 K", "hit hit double", "A doubled 21 has no bonus · You win $20"),
        (SPANISH, [Wager(10_00)], "K 4 4 Q 7", "hit", "Your 21 always wins · You win $10"),
        (Rules(), [Wager(10_00)], "K 4 4 Q 7 6", "hit", "You win $10"),
    ],
)
def test_a_result_says_what_was_won_and_why(rules, wagers, cards, actions, words):
    game = ScriptedTable(rules, cards, seats={1: (0, 1)})
    game.place(*wagers)
    game.act(actions)
    assert round_result(game.table, 1) == words
