"""Shared tables: seats, the queue, clocks and the host. Time is moved by hand."""

import pytest

from engine.game import Rules
from engine.game.commands import Timeout
from engine.game.refusal import Refused
from engine.house.play.clock import Uptime
from engine.house.play.house import NewShoe
from engine.house.room.guests import Notice, clean_name
from tests.house.casino import A_SLEEP, PLAYERS, act, bet

ANN, BOB, CAT = PLAYERS[:3]
DISPLAY = 2**33
TURN = 20 + 6  # the clock, and the longest that the cards before it take to show


def test_the_clocks_are_looked_at_often_only_while_somebody_is_seated_or_a_night_runs(casino):
    here = casino()
    here.floor.first_table()
    assert here.floor.tick_seconds == 1
    here.seated(1)
    assert here.floor.tick_seconds == 0.25
    here.reception.leave(ANN)
    assert here.floor.tick_seconds == 1
    here.start_night("500", 0, "60")
    assert here.floor.tick_seconds == 0.25


def test_money_at_a_shared_table_is_apart_from_the_private_bankroll(casino):
    here = casino("A 9 K 7")
    _, [ann] = here.seated(1)
    bet(ann, "100")
    assert (ann.balance, here.visit(ANN).balance) == (1150_00, 1000_00)


def test_no_clock_runs_for_someone_alone_but_an_untouched_table_is_cleared(casino):
    here = casino("10 7 10 10")
    shared, [ann] = here.seated(1)
    bet(ann)
    here.wait(290)
    assert (ann.phase, here.floor.clocks.seconds_left(shared)) == ("deciding", None)
    here.wait(20)
    assert (ann.seat, ann.balance) == (None, 1010_00)
    assert here.notice(ANN) is Notice.IDLE


def test_the_clock_starts_with_the_first_bet_and_changing_it_buys_no_time(casino):
    here = casino("10 7 9 10")
    shared, [ann, bob] = here.seated(2)
    here.wait(100)
    bet(ann)
    here.wait(15)
    bet(ann, "25")
    assert here.floor.clocks.seconds_left(shared) == 5
    here.wait(5)
    assert (ann.phase, bob.phase, bob.balance) == ("deciding", "waiting", 1000_00)


def test_a_timeout_declines_then_stands_and_three_free_the_seat_for_the_queue(casino):
    here = casino("5 " * 7 + "A " + "6 " * 7 + "7")
    shared, visits = here.seated(8)
    assert (here.floor.queues.of(shared.id), visits[7].seat) == ([PLAYERS[7]], None)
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
    assert (sleeper.seat, here.floor.queues.of(shared.id), visits[7].balance) == (None, [], 1000_00)
    assert visits[7].seat
    assert here.notice(ANN) is Notice.TIMED_OUT


def test_seats_queue_and_hand_survive_a_restart(casino):
    here = casino("10 7 9 10")
    shared, visits = here.seated(9)
    bet(visits[0])
    here.wait(TURN)
    here.restart()
    again = here.floor.first_table()
    assert (here.floor.queues.of(again.id), again.settings) == (PLAYERS[7:9], shared.settings)
    assert here.visit(ANN, again).prompt == visits[0].prompt


def test_pausing_stops_moves_and_the_clock(casino):
    here = casino("10 7 9 10")
    shared, [ann, bob] = here.seated(2)
    bet(ann)
    here.floor.change([shared], paused=True)
    here.wait(1000)
    with pytest.raises(Refused, match="paused"):
        bet(bob)
    here.floor.change([shared], paused=False)
    assert (here.floor.clocks.seconds_left(shared), ann.table.in_round) == (20, False)


def test_new_rules_wait_for_the_round_to_end(casino):
    here = casino("10 7 9 10")
    shared, [ann] = here.seated(1)
    bet(ann)
    here.floor.change([shared], rules=Rules(min_bet=50))
    assert ann.table.rules.min_bet == 5
    act(ann, "stand")
    assert (ann.table.rules.min_bet, ann.table.dealt, ann.slip.total) == (50, 0, 50_00)


def test_closing_a_table_stands_its_hands_and_moving_table_keeps_the_chips(casino):
    here = casino("10 7 10 10")
    here.floor.first_table()
    second, [ann] = here.seated(1, here.floor.open_table())
    bet(ann)
    here.host.close_table(second)
    _, [moved] = here.seated(1)
    assert moved.balance == 1010_00
    here.restart()
    assert list(here.floor.tables) == [1]


def test_a_walk_up_guest_has_a_fresh_stack_and_is_forgotten_when_idle(casino):
    here = casino("10 10 9 10")
    shared = here.floor.first_table()
    here.reception.walk_up(shared, DISPLAY)
    first = here.visit(here.floor.guests.walk_ups[f"{DISPLAY}/1"], shared)
    bet(first, "500")
    act(first, "stand")
    here.wait(66)
    assert (here.floor.guests.walk_ups, here.floor.guests.name(first.player), first.seat) == ({}, "", None)
    here.reception.walk_up(shared, DISPLAY)
    assert here.visit(here.floor.guests.walk_ups[f"{DISPLAY}/1"], shared).balance == 1000_00
    here.floor.change([shared], walk_up=False)
    with pytest.raises(Refused, match="turned off"):
        here.reception.walk_up(shared, DISPLAY)


def test_a_walk_up_guest_goes_after_a_minute_and_takes_nobody_else_or_a_place_in_the_standings(casino):
    here = casino()
    first, second = here.floor.first_table(), here.floor.open_table()
    here.start_night("100", 0, "60")
    _, [ann] = here.seated(1)
    for shared in (first, second):  # one browser drives both screens
        here.reception.walk_up(shared, DISPLAY)
    assert ([row.name for row in here.floor.standings()], len(here.floor.seating.seats)) == (["Player 0"], 3)
    here.wait(61)
    assert (list(here.floor.seating.seats), ann.phase) == ([ANN], "betting")


def test_sitting_down_restarts_the_idle_clock(casino):
    here = casino()
    here.seated(1)
    here.wait(295)
    _, [bob] = here.seated(1, first=1)
    here.wait(290)
    assert bob.seat


@pytest.mark.parametrize("bettor", [0, 1])
@pytest.mark.parametrize("closing", [True, False])
def test_emptying_a_closing_or_paused_table_deals_nothing_and_returns_the_bets(casino, closing, bettor):
    here = casino("10 A 9 K")
    here.floor.first_table()
    shared, visits = here.seated(2, here.floor.open_table())
    bet(visits[bettor], "500")
    if closing:
        here.host.close_table(shared)
        with pytest.raises(Refused, match="already closed"):
            here.host.close_table(shared)
    else:
        here.floor.change([shared], paused=True)
        here.host.remove(visits[1 - bettor].player)
    assert (visits[bettor].table.round, visits[bettor].balance) == (0, 1000_00)
    assert here.notice(visits[bettor].player) is (Notice.CLOSED if closing else Notice.NO_DEAL)


def test_a_guest_who_is_all_in_can_return_to_the_hand_but_not_rebuy_or_play_the_last_hand_twice(casino):
    here = casino("10 10 7 10 10 10")
    first, second = here.floor.first_table(), here.floor.open_table()
    here.start_night("100", 1, "60")
    _, [ann, bob] = here.seated(2)
    bet(ann, "100")
    bet(bob)
    here.join(second, ANN, "Ann")
    with pytest.raises(Refused, match="hand in play"):
        here.reception.rebuy(second, ANN)
    here.seated(1, second, first=2)
    here.host.call_last_hand()
    here.join(first, ANN, "Ann")
    act(bob, "stand")
    assert ann.phase == "deciding"
    with pytest.raises(Refused, match="last hand has been called"):
        here.join(second, BOB, "Bob")


def test_wrong_keys_and_codes_are_rate_limited_for_each_caller(casino):
    here = casino()
    shared = here.floor.first_table()
    for check, right in (
        (here.reception.check_key, here.reception.host_key),
        (here.reception.by_code, shared.settings.code),
    ):
        for _ in range(10):
            with pytest.raises(Refused, match=r"not the host|No table"):
                check("é", "guesser")
        with pytest.raises(Refused, match="Too many"):
            check(right, "guesser")
        check(f" {right.swapcase().replace('-', ' ')} ", "someone else")
    here.time += 60
    assert here.reception.by_code(shared.settings.code, "guesser").table is shared


def test_tables_and_queues_have_limits(casino):
    here = casino()
    with pytest.raises(Refused, match="queue for this table is full"):
        here.seated(58)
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
    shared, _ = here.seated(2)
    with pytest.raises(Refused, match="already called"):
        here.join(shared, CAT, "PLAYER  0")
    with pytest.raises(Refused, match="already called"):
        here.host.rename(BOB, "player 0")


def test_uptime_leaves_out_a_suspension_and_counts_it():
    readings = iter([50.0, 51.0, 52.5, 4000.0, 4001.0])
    uptime = Uptime(lambda: next(readings))
    assert ([uptime() for _ in range(4)], uptime.suspensions) == ([1, 2.5, 2.5, 3.5], 1)


@pytest.mark.parametrize("error", [-3600, 10**9])
def test_no_clock_or_limit_follows_the_wall_clock(casino, error):
    here = casino("10 7 9 10")
    shared, [ann, _] = here.seated(2)
    here.start_night()
    bet(ann)
    for _ in range(10):
        with pytest.raises(Refused, match="not the host"):
            here.reception.check_key("wrong", "guesser")
    here.clock_error = error
    here.wait(15)
    assert (here.floor.clocks.seconds_left(shared), here.floor.nights.seconds_left) == (5, 3600 - 15)
    with pytest.raises(Refused, match="Too many"):
        here.reception.check_key(here.reception.host_key, "guesser")
    here.wait(5)
    assert ann.phase == "deciding"
    here.wait(40)
    here.reception.check_key(here.reception.host_key, "guesser")


@pytest.mark.parametrize("restarts", [True, False])
def test_after_a_suspension_or_a_restart_everyone_has_a_full_turn_and_the_night_its_time(casino, restarts):
    here = casino("10 7 9 10")
    _, [ann, _] = here.seated(2)
    here.start_night()
    bet(ann)
    here.wait(19)
    here.time += A_SLEEP
    if restarts:
        here.restart()
    here.floor.tick()
    shared = here.floor.first_table()
    assert (here.floor.clocks.seconds_left(shared), here.floor.nights.seconds_left) == (20, 3600 - 19)
    here.wait(19)
    assert not here.house.table(shared.id).in_round
    here.wait(1)
    assert here.house.table(shared.id).in_round


@pytest.mark.parametrize("command", [Timeout(), NewShoe(Rules(decks=1))])
def test_a_player_cannot_give_the_houses_commands_at_a_shared_table(casino, command):
    here = casino()
    shared, _ = here.seated(1)
    with pytest.raises(Refused, match="Only the host"):
        here.house.play(shared.id, command)


def test_a_change_of_rules_says_why_a_bet_came_back_until_the_next_one(casino):
    here = casino()
    shared, [ann, _] = here.seated(2)
    bet(ann, "50")
    here.host.set_rules([shared], Rules(decks=2))
    here.restart()
    ann = here.visit(ANN, here.floor.first_table())
    assert (ann.balance, here.notice(ANN), here.notice(BOB)) == (1000_00, Notice.NEW_RULES, None)
    bet(ann)
    assert here.notice(ANN) is None
    here.start_night()
    assert here.notice(ANN) is Notice.NEW_CHIPS


def test_the_hosts_renaming_stands_when_the_guest_sits_again(casino):
    here = casino()
    shared = here.floor.first_table()
    here.join(shared, ANN, "Rude")
    here.host.rename(ANN, "Ann")
    here.host.remove(ANN)
    assert here.notice(ANN) is Notice.REMOVED
    here.join(shared, ANN, " RUDE")
    assert (here.floor.guests.name(ANN), here.notice(ANN)) == ("Ann", Notice.RENAMED)
    here.reception.leave(ANN)
    here.join(shared, ANN, "Annie")
    assert (here.floor.guests.name(ANN), here.notice(ANN)) == ("Annie", None)


def test_a_rebuy_is_on_offer_only_for_a_guest_who_has_had_a_stack(casino):
    here = casino()
    here.seated(8)
    assert (here.host.may_give(ANN), here.host.may_give(PLAYERS[7])) == (True, False)
    with pytest.raises(Refused, match="first stack"):
        here.host.grant_rebuy(PLAYERS[7])
