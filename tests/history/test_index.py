"""The index of rounds: what is in it, what it adds up to, and that it can be rebuilt."""

import csv
import io
import re
import time
from datetime import datetime
from decimal import Decimal

import pytest

from engine.analysis import simulate
from engine.analysis.strategy.chart import Square
from engine.game import Rules
from engine.game.commands import Leave, Timeout
from engine.game.refusal import Refused
from engine.house.history import report
from engine.house.night.terms import FINAL_SCOPES
from engine.house.play.companions import seating
from engine.house.play.house import NewShoe
from engine.house.store import purses
from engine.house.store.database import StoreError
from tests.history.casino import ANN, BOB, NIGHT, TABLE
from ui.pages.history.captions import caption

# Each is the player's first card, the upcard, the player's second card, the hole, and then the draws.
BLACKJACK = "As 9c Kh 7d "
TWENTY_AGAINST_SIX = "Ts 6c Qh Td 9s "  # the 9 busts whoever takes it
SIXTEEN_AGAINST_TEN = "Tc Kd 6s 9h "
PUSH = "Th Js 9d 9c "
SPLIT_AND_DOUBLE = "8s 6d 8h Tc 3c Td Ks 2h "  # 21 doubled wins, and 18 pushes


def exported(played, player=ANN):
    async def text():
        return "".join([piece async for piece in await played.record(player).csv()])

    return list(csv.DictReader(io.StringIO(played.run(text())), strict=True))


def test_scripted_rounds_are_counted_and_filtered(casino):
    played = casino(BLACKJACK + TWENTY_AGAINST_SIX + PUSH + SPLIT_AND_DOUBLE)
    played.play("", "hit", "stand", "split double stand")
    totals = played.graded().totals()
    assert (totals.rounds, totals.wins, totals.pushes, totals.blackjacks) == (4, 2, 1, 1)
    assert (totals.bet, totals.net, totals.decisions, totals.mistakes) == (40_00, 25_00, 5, 1)
    kinds = {
        "mistakes": [2],
        "splits": [4],
        "doubles": [4],
        "blackjacks": [1],
        "won": [1, 4],
        "lost": [2],
        "pushed": [3],
    }
    assert {kind: [row.round for row in played.rounds(kind=kind)] for kind in kinds} == kinds


def test_the_result_splits_into_edge_mistakes_and_luck(casino):
    played = casino(TWENTY_AGAINST_SIX)
    played.play("hit", stake=500_00)
    totals = played.graded().totals()
    # Published: the chart's edge is 0.16%, and on 20 against a 6, standing is worth +0.703 and hitting −0.853.
    assert totals.house == pytest.approx(-80, abs=1)
    assert totals.cost == pytest.approx(778_00, abs=1_00)
    assert totals.luck == pytest.approx(278_78, abs=1_00)
    assert totals.house - totals.cost + totals.luck == totals.net == -500_00
    assert report.costly_squares(played.database, report.View(ANN)) == {Square("pairs", 10, 6): (1, totals.cost)}


def test_each_standard_has_its_own_grades(casino):
    """The chart hits 16 against a ten, but with a 4 and a 5 in the hand standing is better."""
    played = casino("7s Kd 5c 9h 4s Qs")
    played.play("hit hit")
    assert [played.graded().totals(standard=standard).mistakes for standard in ("basic", "perfect")] == [0, 1]


def test_insurance_is_a_mistake_without_a_square(casino):
    played = casino("Ts Ac Qh 7d")
    played.play("insure stand")
    # 94 of the 309 unseen cards pay: the $5 side bet is worth 5 × (3 × 94/309 − 1).
    assert report.costly_squares(played.graded().database, report.View(ANN)) == {None: (1, 44)}
    assert played.run(played.historian.missed_squares(ANN)) == {}


def test_rounds_are_listed_before_they_are_graded(casino):
    played = casino(TWENTY_AGAINST_SIX)
    played.play("hit")
    played.run(played.historian.list_rounds(ANN))
    totals = played.totals()
    assert (totals.rounds, totals.pending, totals.decisions, totals.luck) == (1, 1, 0, -10_00)
    played.workers.working = False
    assert exported(played)[0]["mistakes"] == ""
    with pytest.raises(Refused, match=r"All of your rounds are here.*not graded yet\. No solver"):
        played.run(played.record().catch_up())
    assert played.run(played.record().replay(ANN, played.rounds()[0].seq))
    played.workers.working = True
    assert (played.graded().totals().pending, exported(played)[0]["mistakes"]) == (0, "1")


def test_a_round_is_history_only_once_it_has_ended(casino):
    played = casino(SIXTEEN_AGAINST_TEN)
    played.bet()
    assert played.graded().rounds() == []
    played.act("stand")
    assert [(row.cards, row.dealer) for row in played.graded().rounds()] == [("Tc 6s", "Kd 9h")]


def test_timeouts_and_bots_are_not_graded(casino):
    played = casino("Ts 2c 6c Qh 3c Td")
    played.house.submit(ANN, *seating(played.house.table(ANN), 1))
    played.bet()
    played.house.submit(ANN, Timeout())
    (row,) = played.graded().rounds()
    assert (row.actions, row.decisions, row.basic_mistakes) == ("timeout", 0, 0)
    assert len(played.house.table(ANN).spots) == 2
    assert played.database.run("SELECT player FROM history_rounds").fetchall() == [(ANN,)]


def test_a_guest_who_leaves_did_not_time_out(casino):
    played = casino()
    played.share("Ts 9s Kd 6h 9h 7d")
    for player in (ANN, BOB):
        played.bet(player=player, table=TABLE)
    played.house.submit(TABLE, Leave(ANN), Timeout())
    rows = [played.graded(player).rounds(player)[0] for player in (ANN, BOB)]
    assert [(row.actions, row.decisions) for row in rows] == [("left", 0), ("timeout", 0)]
    replay = played.run(played.record(BOB).replay(TABLE, rows[1].seq))
    said = [caption(moment.step, BOB, lambda _: "Ann") for moment in replay.moments]
    assert [words for words in said if re.search("left|timed", words)] == [
        *("Ann left the table", "Ann had left, and so stood", "You timed out, and stood")
    ]


def test_a_natural_is_a_blackjack_beside_a_split_whatever_it_paid(casino):
    played = casino("As 8 A Kh 8 6 10 10 " + "As As Th Kh Ah 9c Kd Qd")
    played.bet(spots=2)
    played.act("even-money decline split stand stand")
    played.bet(spots=2)
    played.act("split")
    hands = [[(hand.total, hand.blackjack) for hand in row.hands] for row in played.graded().rounds()]
    assert hands == [[(21, True), (18, False), (18, False)], [(21, True), (21, False), (21, False)]]


def test_only_a_tie_is_a_push(casino):
    insured_loss, one_of_each = "Ts Ac 9h Kd ", "Ts 9s Tc Th 9h 9d "
    played = casino(insured_loss + one_of_each + PUSH)
    played.play("insure")
    played.bet(spots=2)
    played.act("stand stand")
    played.play("stand")
    assert [row.net for row in played.graded().rounds()] == [0, 0, 0]
    assert (played.totals().pushes, [row.round for row in played.rounds(kind="pushed")]) == (1, [3])


def test_missed_squares_are_those_since_a_time(casino):
    played = casino(TWENTY_AGAINST_SIX + "5s 6d 6h Td Ks")
    played.play("hit")
    first, played.now = played.now, played.now + 60
    played.play("stand")
    missed = played.historian.missed_squares
    assert played.run(missed(ANN)) == {Square("pairs", 10, 6): first, Square("hard", 11, 6): first + 60}
    assert played.run(missed(ANN, first)) == {Square("hard", 11, 6): first + 60}


def test_net_adds_up_to_each_purse_and_survives_a_rebuild(casino):
    played = casino(rules=Rules(decks=1, penetration=0.9, surrender="late"))
    played.share()
    for _ in range(3):
        played.wander(180)
        played.wander(15, TABLE, (ANN, BOB))
        played.house.buy_in(ANN, ANN, 500_00)
        played.graded()
    played.house.submit(TABLE, NewShoe(Rules(), NIGHT))
    played.house.buy_in(TABLE, ANN, 5000_00)
    played.house.buy_in(TABLE, BOB, 5000_00)
    played.wander(10, TABLE, (ANN, BOB))
    rows = exported(played.graded())
    assert len(rows) == 540 + 45 + 10
    for name, scope in {"private": purses.PRIVATE, "shared": purses.SHARED, "night 1": NIGHT}.items():
        in_file = sum(Decimal(row["net"]) for row in rows if row["purse"] == name)
        assert in_file * 100 == played.totals(scope=scope).net == played.winnings(scope=scope)
    course = report.course(played.database, report.View(ANN))
    assert len(course) <= report.POINTS
    assert course[-1].so_far == pytest.approx(played.totals())
    before = played.rounds(), played.graded(BOB).rounds(BOB), report.costly_squares(played.database, report.View(ANN))
    played.rebuild()
    assert before == (played.rounds(), played.rounds(BOB), report.costly_squares(played.database, report.View(ANN)))
    assert sum(cost for _, cost in before[2].values()) == played.totals().cost


def test_a_final_table_is_named_after_its_night(casino):
    played = casino()
    played.share(scope=FINAL_SCOPES + NIGHT)
    played.wander(1, TABLE, (ANN, BOB))
    assert [row["purse"] for row in exported(played)] == ["night 1 final"]


def test_a_csv_row_is_plain(casino):
    played = casino("Ts Ac 6h 7d", bankroll=20_00)
    played.play("insure stand", stake=5_00)
    (row,) = exported(played.graded())
    assert row.pop("time") == f"{datetime.fromtimestamp(played.now):%Y-%m-%d %H:%M:%S}"
    assert row.pop("shoe") == played.house.table(ANN).fingerprint
    assert float(row.pop("mistakes_cost")) > 0
    assert float(row.pop("expected")) < 0
    assert row == {
        **{"purse": "private", "table": "own", "round": "1", "bet": "5.00", "staked": "7.50", "net": "-7.50"},
        **{"cards": "10s 6h", "dealer": "Ac 7d", "actions": "insure stand", "outcomes": "lose"},
        **{"decisions": "2", "mistakes": "2", "side_bets": "0.00"},
        **{"game": "blackjack", "bonuses": "", "free_bets": "0.00"},
    }


def test_periods_begin_at_local_midnight(casino):
    played = casino()
    for day, hour in ((3, 23), (4, 0), (9, 23), (10, 0), (10, 9)):
        played.now = time.mktime((2027, 3, day, hour, 30, 0, 0, 0, -1))
        played.wander(1)
    played.graded()
    starts = [report.start_of(period, played.now) for period in ("today", "week", "all")]
    assert [played.totals(since=start).rounds for start in starts] == [2, 4, 5]


def test_a_damaged_table_does_not_stop_the_others(casino):
    played = casino()
    played.wander(3)
    played.wander(3, BOB, (BOB,))
    played.database.run("DELETE FROM events WHERE table_id = ? AND seq = 5", (ANN,))
    assert played.graded(None).totals(BOB).rounds == 3
    played.run(played.historian.check_whole(BOB))
    with pytest.raises(StoreError, match="part of it is missing"):
        played.run(played.historian.check_whole(ANN))


def test_the_band_of_luck_has_the_simulated_variance():
    rounds = 2_000_000
    assert simulate(Rules(), rounds=rounds).std_error ** 2 * rounds == pytest.approx(report.VARIANCE, abs=0.02)
