"""Shared tables: seats, the queue, clocks, the host and casino nights. Time is moved by hand."""

import csv
import io

import pytest

from engine.game import Rules
from engine.game.refusal import Refused
from engine.house.shared.guests import clean_name
from engine.house.shared.night import as_csv
from engine.house.store import purses
from tests.house.casino import act, bet

PLAYERS = [2**32 + number for number in range(60)]
ANN, BOB, CAT = PLAYERS[:3]
DISPLAY = 2**33
TURN = 20 + 6  # the clock, and the longest that the cards before it take to show


def seated(here, count, shared=None, first=0):
    shared = shared or here.floor.first_table()
    for number in range(first, first + count):
        here.desk.join(shared, PLAYERS[number], f"Player {number}")
    return shared, [here.visit(player, shared) for player in PLAYERS[first : first + count]]


def test_the_clocks_are_looked_at_often_only_while_somebody_is_seated_or_a_night_runs(casino):
    here = casino()
    here.floor.first_table()
    assert here.floor.tick_seconds == 1
    seated(here, 1)
    assert here.floor.tick_seconds == 0.25
    here.floor.remove(ANN)
    assert here.floor.tick_seconds == 1
    here.desk.start_night("500", 0, "60")
    assert here.floor.tick_seconds == 0.25


def test_money_at_a_shared_table_is_apart_from_the_private_bankroll(casino):
    here = casino("A 9 K 7")
    _, [ann] = seated(here, 1)
    bet(ann, "100")
    assert (ann.balance, here.visit(ANN).balance) == (1150_00, 1000_00)


def test_no_clock_runs_for_someone_alone_but_an_untouched_table_is_cleared(casino):
    here = casino("10 7 10 10")
    shared, [ann] = seated(here, 1)
    bet(ann)
    here.wait(290)
    assert (ann.phase, shared.seconds_left(here.time)) == ("deciding", None)
    here.wait(20)
    assert (ann.seat, ann.balance) == (None, 1010_00)


def test_the_clock_starts_with_the_first_bet_and_changing_it_buys_no_time(casino):
    here = casino("10 7 9 10")
    shared, [ann, bob] = seated(here, 2)
    here.wait(100)
    bet(ann)
    here.wait(15)
    bet(ann, "25")
    assert shared.seconds_left(here.time) == 5
    here.wait(5)
    assert (ann.phase, bob.phase, bob.balance) == ("deciding", "waiting", 1000_00)


def test_a_timeout_declines_then_stands_and_three_free_the_seat_for_the_queue(casino):
    here = casino("5 " * 7 + "A " + "6 " * 7 + "7")
    shared, visits = seated(here, 8)
    assert (shared.queue, visits[7].seat) == ([PLAYERS[7]], None)
    for visit in visits[:7]:
        bet(visit)
    sleeper = visits[0]
    for visit in visits[1:7]:
        act(visit, "decline")
    here.wait(TURN)
    while sleeper.table.in_round:
        turn = next(visit for visit in visits if visit.prompt)
        here.wait(TURN) if turn is sleeper else act(turn, "stand")
    assert (sleeper.balance, sleeper.seat.misses) == (990_00, 2)
    for visit in visits[1:7]:
        bet(visit)
    here.wait(TURN)
    assert (sleeper.seat, shared.queue, visits[7].balance) == (None, [], 1000_00)
    assert visits[7].seat


def test_seats_queue_and_hand_survive_a_restart(casino):
    here = casino("10 7 9 10")
    shared, visits = seated(here, 9)
    bet(visits[0])
    here.wait(TURN)
    here.restart()
    again = here.floor.first_table()
    assert (again.queue, again.settings) == (PLAYERS[7:9], shared.settings)
    assert here.visit(ANN, again).prompt == visits[0].prompt


def test_pausing_stops_moves_and_the_clock(casino):
    here = casino("10 7 9 10")
    shared, [ann, bob] = seated(here, 2)
    bet(ann)
    here.floor.change(shared, paused=True)
    here.wait(1000)
    with pytest.raises(Refused, match="paused"):
        bet(bob)
    here.floor.change(shared, paused=False)
    assert (shared.seconds_left(here.time), ann.table.in_round) == (20, False)


def test_new_rules_wait_for_the_round_to_end(casino):
    here = casino("10 7 9 10")
    shared, [ann] = seated(here, 1)
    bet(ann)
    here.floor.change(shared, rules=Rules(min_bet=50))
    assert ann.table.rules.min_bet == 5
    act(ann, "stand")
    assert (ann.table.rules.min_bet, ann.table.dealt, ann.slip.total) == (50, 0, 50_00)


def test_closing_a_table_stands_its_hands_and_moving_table_keeps_the_chips(casino):
    here = casino("10 7 10 10")
    here.floor.first_table()
    second, [ann] = seated(here, 1, here.floor.open_table())
    bet(ann)
    here.floor.close_table(second)
    _, [moved] = seated(here, 1)
    assert moved.balance == 1010_00
    here.restart()
    assert list(here.floor.tables) == [1]


def test_a_walk_up_guest_has_a_fresh_stack_and_is_forgotten_when_idle(casino):
    here = casino("10 10 9 10")
    shared = here.floor.first_table()
    here.desk.walk_up(shared, DISPLAY)
    first = here.visit(here.floor.walk_ups[f"{DISPLAY}/1"], shared)
    bet(first, "500")
    act(first, "stand")
    here.wait(66)
    assert (here.floor.walk_ups, here.floor.name(first.player), first.seat) == ({}, "", None)
    here.desk.walk_up(shared, DISPLAY)
    assert here.visit(here.floor.walk_ups[f"{DISPLAY}/1"], shared).balance == 1000_00
    here.floor.change(shared, walk_up=False)
    with pytest.raises(Refused, match="turned off"):
        here.desk.walk_up(shared, DISPLAY)


def test_a_walk_up_guest_goes_after_a_minute_and_takes_nobody_else_or_a_place_in_the_standings(casino):
    here = casino()
    first, second = here.floor.first_table(), here.floor.open_table()
    here.desk.start_night("100", 0, "60")
    _, [ann] = seated(here, 1)
    for shared in (first, second):  # one browser drives both screens
        here.desk.walk_up(shared, DISPLAY)
    assert [row.name for row in here.floor.standings()] == ["Guest 1", "Guest 2", "Player 0"]
    here.wait(61)
    assert ([row.name for row in here.floor.standings()], ann.phase) == (["Player 0"], "betting")


def test_sitting_down_restarts_the_idle_clock(casino):
    here = casino()
    seated(here, 1)
    here.wait(295)
    _, [bob] = seated(here, 1, first=1)
    here.wait(290)
    assert bob.seat


@pytest.mark.parametrize("bettor", [0, 1])
@pytest.mark.parametrize("closing", [True, False])
def test_emptying_a_closing_or_paused_table_deals_nothing_and_returns_the_bets(casino, closing, bettor):
    here = casino("10 A 9 K")
    here.floor.first_table()
    shared, visits = seated(here, 2, here.floor.open_table())
    bet(visits[bettor], "500")
    if closing:
        here.floor.close_table(shared)
        with pytest.raises(Refused, match="already closed"):
            here.floor.close_table(shared)
    else:
        here.floor.change(shared, paused=True)
        here.floor.remove(visits[1 - bettor].player)
    assert (visits[bettor].table.round, visits[bettor].balance) == (0, 1000_00)


def test_a_guest_who_is_all_in_can_return_to_the_hand_but_not_rebuy_or_play_the_last_hand_twice(casino):
    here = casino("10 10 7 10 10 10")
    first, second = here.floor.first_table(), here.floor.open_table()
    here.desk.start_night("100", 1, "60")
    _, [ann, bob] = seated(here, 2)
    bet(ann, "100")
    bet(bob)
    here.desk.join(second, ANN, "Ann")
    with pytest.raises(Refused, match="hand in play"):
        here.desk.rebuy(second, ANN)
    seated(here, 1, second, first=2)
    here.floor.call_last_hand()
    here.desk.join(first, ANN, "Ann")
    act(bob, "stand")
    assert ann.phase == "deciding"
    with pytest.raises(Refused, match="last hand has been called"):
        here.desk.join(second, BOB, "Bob")


def test_wrong_keys_and_codes_are_rate_limited_for_each_caller(casino):
    here = casino()
    shared = here.floor.first_table()
    for check, right in ((here.desk.check_key, here.desk.host_key), (here.desk.by_code, shared.settings.code)):
        for _ in range(10):
            with pytest.raises(Refused, match=r"not the host|No table"):
                check("é", "guesser")
        with pytest.raises(Refused, match="Too many"):
            check(right, "guesser")
        check(f" {right.swapcase().replace('-', ' ')} ", "someone else")
    here.time += 60
    assert here.desk.by_code(shared.settings.code, "guesser") is shared


def test_tables_and_queues_have_limits(casino):
    here = casino()
    with pytest.raises(Refused, match="queue for this table is full"):
        seated(here, 58)
    with pytest.raises(Refused, match="40 open tables"):
        for _ in range(40):
            here.floor.open_table()


@pytest.mark.parametrize("name", ["李雷", "مريم", "Zoë O'Neil", "<b>Bo</b>", "👩‍🚀", "x" * 20])
def test_a_name_may_be_in_any_script(name):
    assert clean_name(f"\ufeff {name}\r\n") == name


@pytest.mark.parametrize(("name", "cause"), [(" ", "Enter"), ("\u200b\u3164", "Enter"), ("x" * 21, "at most 20")])
def test_a_bad_name_is_refused(name, cause):
    with pytest.raises(Refused, match=cause):
        clean_name(name)


def test_two_guests_cannot_share_a_name(casino):
    here = casino()
    shared, _ = seated(here, 2)
    with pytest.raises(Refused, match="already called"):
        here.desk.join(shared, CAT, "PLAYER  0")
    with pytest.raises(Refused, match="already called"):
        here.desk.rename(BOB, "player 0")


def test_a_night_starts_between_rounds_with_equal_stacks(casino):
    here = casino("10 7 10 10")
    _, [ann] = seated(here, 1)
    bet(ann, "50")
    here.desk.start_night("$2,000", 0, "60")
    act(ann, "stand")
    assert (ann.balance, purses.balance(here.database, ANN, purses.SHARED)) == (2000_00, 1050_00)


def test_a_night_across_two_tables_from_start_to_podium(casino):
    here = casino("10 10 9 10  A 9 K 7  10 10 9 10")
    first, second = here.floor.first_table(), here.floor.open_table()
    here.desk.start_night("100", 1, "30")
    (_, [ann]), (_, [bob]) = seated(here, 1, first), seated(here, 1, second, first=1)
    here.desk.rename(BOB, "=SUM(A1)")
    bet(ann, "100")
    assert [row.score for row in here.floor.standings()] == [100_00, 100_00]
    act(ann, "stand")
    here.desk.rebuy(first, ANN)
    bet(ann, "100")
    bet(bob, "10")
    act(bob, "stand")
    assert (ann.balance, here.floor.rebuy_for(first, ANN)) == (250_00, 0)

    here.time += 30 * 60
    here.restart()
    first, second = here.floor.tables.values()
    ann, bob = here.visit(ANN, first), here.visit(BOB, second)
    here.floor.tick()
    assert here.floor.is_last_round(first)
    bet(ann, "20")
    act(ann, "stand")
    with pytest.raises(Refused, match="last hand"):
        bet(ann)
    assert here.floor.night.stage == "last-hand"
    here.wait(TURN)
    assert here.floor.night.stage == "podium"
    with pytest.raises(Refused, match="over"):
        bet(bob)

    assert list(csv.reader(io.StringIO(as_csv(here.floor.standings()).decode("utf-8-sig")))) == [
        ["rank", "name", "score", "net", "rebuys"],
        ["1", "Player 0", "130.00", "30.00", "1"],
        ["2", "'=SUM(A1)", "90.00", "-10.00", "0"],
    ]
    here.desk.close_night()
    assert (ann.balance, ann.phase) == (1000_00, "betting")


def test_a_guest_with_no_chips_or_rebuys_holds_nobody_up_until_the_host_grants_one(casino):
    here = casino("10 10 9 10  10 7 9 10")
    shared = here.floor.first_table()
    here.desk.start_night("50", 0, "30")
    _, [ann] = seated(here, 1)
    bet(ann, "50")
    act(ann, "stand")
    with pytest.raises(Refused, match="no rebuys"):
        here.desk.rebuy(shared, ANN)
    _, [bob] = seated(here, 1, first=1)
    bet(bob)
    assert (bob.phase, ann.seat) == ("deciding", None)
    with pytest.raises(Refused, match="out of chips"):
        here.desk.join(shared, ANN, "Ann")
    here.desk.grant_rebuy(ANN)
    here.desk.join(shared, ANN, "Ann")
    assert (ann.balance, here.floor.standings()[-1].score) == (50_00, 0)


@pytest.mark.parametrize(
    ("stack", "minutes", "cause"),
    [("4", "60", "minimum bet"), ("ten", "60", "not a number"), ("100", "0", "minutes"), ("100", "1441", "minutes")],
)
def test_a_bad_night_is_refused(casino, stack, minutes, cause):
    here = casino()
    here.floor.first_table()
    with pytest.raises(Refused, match=cause):
        here.desk.start_night(stack, 0, minutes)
    assert here.floor.night is None
