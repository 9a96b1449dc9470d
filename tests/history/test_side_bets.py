"""Side bets and the less usual rules, in the history, a replay and a second try."""

import pytest

from engine.game import Rules
from engine.game.events import SideBetSettled
from engine.game.rules import PRESETS
from engine.game.wager import Wager
from tests.history.casino import ANN
from tests.history.test_index import exported
from tests.history.test_replay import again, finish, replays

PAIR_THAT_LOSES = "9h Kd 9d Tc "  # a coloured pair pays 12 to 1, 21+3 loses, and 18 loses to 20
PUSH_WITH_NO_LINE = "Th Ks 9d 9c "


@pytest.fixture
def played(casino):
    played = casino(PAIR_THAT_LOSES + PUSH_WITH_NO_LINE, PRESETS["casino"])
    for _ in range(2):
        played.place(Wager(100_00, 10_00, 20_00))
        played.act("stand")
    return played.graded()


def test_side_bets_are_kept_apart_and_the_parts_add_up(played):
    totals = played.totals()
    assert (totals.main.bet, totals.main.net, totals.side.bet, totals.side.net) == (200_00, -100_00, 60_00, 70_00)
    assert (totals.wins, totals.pushes, [row.round for row in played.rounds(kind="lost")]) == (0, 1, [1])
    # Published for a fresh shoe: 0.403% on the main bet, 6.11% on Perfect Pairs and 4.62% on 21+3.
    first, second = played.rounds()
    assert (first.expected, first.side_expected) == pytest.approx((-40.3, -(61.1 + 92.4)), abs=0.5)
    assert (totals.side.house, totals.cost) == (round(first.side_expected + second.side_expected), 0)
    assert totals.main.luck + totals.side.luck == totals.luck
    assert totals.house + totals.luck == totals.net == played.winnings() == -30_00


def test_the_file_has_the_side_bets_result(played):
    rows = exported(played)
    assert list(rows[0])[14:16] == ["shoe", "side_bets"]
    assert [(row["bet"], row["staked"], row["net"], row["side_bets"]) for row in rows] == [
        ("100.00", "100.00", "0.00", "100.00"),
        ("100.00", "100.00", "-30.00", "-30.00"),
    ]


def test_a_side_bet_widens_the_band_of_luck(casino):
    played = casino(PUSH_WITH_NO_LINE, PRESETS["casino"])
    played.place(Wager(10_00, 10_00))
    played.act("stand")
    # Of the 311 other cards, 5 pay 25, 6 pay 12, 12 pay 6 and 288 lose.
    pairs = (5 * 25**2 + 6 * 12**2 + 12 * 6**2 + 288) / 311 - (19 / 311) ** 2
    assert played.graded().totals().variance == pytest.approx((1.34 + pairs) * 10_00**2)


def test_a_replay_stops_at_each_side_bet_and_a_second_try_pays_none_again(played):
    replay = replays(played)[0]
    settled = [moment.step.event for moment in replay.moments if isinstance(moment.step.event, SideBetSettled)]
    assert [(event.bet, event.returned) for event in settled] == [("pairs", 130_00), ("21+3", 0)]
    assert finish(again(replay)).spots[0].side_net == 100_00


def test_a_charlie_and_a_returned_stake_are_recorded(casino):
    rules = Rules(charlie=5, hole_card="none", original_bets_only=True, surrender="early")
    played = casino("2s 9d 2h 3c 3d 4s " + "8s Kd 8h Tc Td Ah " + "Ts Ad 6h", rules)
    played.play("hit hit hit", "split stand stand", "decline surrender")
    assert [(row["outcomes"], row["net"]) for row in exported(played.graded())] == [
        ("charlie", "10.00"),
        ("lose | returned", "-10.00"),
        ("surrender", "-5.00"),
    ]
    assert [row.basic_mistakes for row in played.rounds()][::2] == [0, 0]


@pytest.mark.parametrize("rules", [PRESETS["macau"], Rules(charlie=5, decks=1)], ids=["macau", "charlie"])
def test_any_round_adds_up_and_can_be_tried_again(casino, rules):
    played = casino(rules=rules)
    played.wander(40)
    assert played.graded().totals().net == played.winnings()
    moves = [
        (replay, choice, move) for replay in replays(played) for choice, move in enumerate(replay.round.moves(ANN))
    ]
    assert len(moves) > 40
    for replay, choice, move in moves:
        practice = again(replay, choice)
        assert practice.house.table(ANN).unseen == move.position.unseen
        assert not finish(practice).in_round
        practice.close()
