"""A casino night: its time, its standings, the podium, the raffle, and nights that the first release stored."""

import json
import shutil
import sqlite3
from collections import Counter
from contextlib import closing
from pathlib import Path

import pytest

from engine.game import Rules
from engine.game.refusal import Refused, Stale
from engine.house.floor.gate import ClosedReason
from engine.house.floor.table_state import TableWait
from engine.house.night import raffle, results
from engine.house.room.guests import Notice
from engine.house.store import purses
from tests.house.casino import PLAYERS, Casino, act, bet

ANN, BOB, CAT = PLAYERS[:3]
TURN = 20 + 6  # the clock, and the longest that the cards before it take to show
HEADER = "rank,name,score,net,rebuys,rounds,final_score,tickets,raffle_prize"
WIN, PUSH, LOSE = "10 10 10 9  ", "K Q K Q  ", "10 10 9 10  "  # for one guest who stands


def lines(here, ranked=None):
    return results.as_csv(here.floor.standings() if ranked is None else ranked).decode("utf-8-sig").splitlines()


def play(here, player, *stakes):
    """The guest sits down alone at the first table, stands on each of these bets, and leaves."""
    shared = here.floor.first_table()
    here.join(shared, player)
    visit = here.visit(player, shared)
    for stake in stakes:
        if visit.balance == 0:
            here.reception.rebuy(shared, player)
        bet(visit, str(stake))
        act(visit, "stand")
    here.reception.leave(player)


def test_a_night_starts_between_rounds_with_equal_stacks(casino):
    here = casino("10 7 10 10")
    _, [ann] = here.seated(1)
    bet(ann, "50")
    here.start_night("$2,000", 0, "60")
    act(ann, "stand")
    assert (ann.balance, purses.balance(here.database, ANN, purses.SHARED)) == (2000_00, 1050_00)


def test_a_night_across_two_tables_from_start_to_podium(casino):
    here = casino("10 10 9 10  A 9 K 7  10 10 9 10")
    first, second = here.floor.first_table(), here.floor.open_table()
    here.start_night("100", 1, "30")
    (_, [ann]), (_, [bob]) = here.seated(1, first), here.seated(1, second, first=1)
    here.host.rename(BOB, "=SUM(A1)")
    bet(ann, "100")
    assert [row.score for row in here.floor.standings()] == [100_00, 100_00]
    act(ann, "stand")
    here.reception.rebuy(first, ANN)
    bet(ann, "100")
    bet(bob, "10")
    act(bob, "stand")
    assert (ann.balance, here.floor.purses.rebuy_for(first, ANN)) == (250_00, 0)

    here.time += 30 * 60 - 1
    here.floor.nights.keep_time()
    here.restart()
    first, second = here.floor.tables.values()
    ann, bob = here.visit(ANN, first), here.visit(BOB, second)
    here.wait(1)
    assert here.floor.nights.is_last_round(first.id, ann.table)
    bet(ann, "20")
    act(ann, "stand")
    with pytest.raises(Refused, match="last hand"):
        bet(ann)
    assert here.floor.night.stage == "last-hand"
    here.wait(TURN)
    assert here.floor.night.stage == "podium"
    with pytest.raises(Refused, match="over"):
        bet(bob)

    assert lines(here) == [
        HEADER,
        "1,Player 0,130.00,30.00,1,3,,,",
        "2,'=SUM(A1),90.00,-10.00,0,1,,,",
    ]
    here.host.close_night()
    assert (ann.balance, ann.phase) == (1000_00, "betting")


def test_a_guest_with_no_chips_or_rebuys_holds_nobody_up_until_the_host_grants_one(casino):
    here = casino("10 10 9 10  10 7 9 10")
    shared = here.floor.first_table()
    here.start_night("50", 0, "30")
    _, [ann] = here.seated(1)
    bet(ann, "50")
    act(ann, "stand")
    with pytest.raises(Refused, match="no rebuys"):
        here.reception.rebuy(shared, ANN)
    _, [bob] = here.seated(1, first=1)
    bet(bob)
    assert (bob.phase, ann.seat) == ("deciding", None)
    with pytest.raises(Refused, match="out of chips"):
        here.join(shared, ANN, "Ann")
    here.host.grant_rebuy(ANN)
    here.join(shared, ANN, "Ann")
    assert (ann.balance, here.floor.standings.of(ANN).score) == (50_00, 0)


@pytest.mark.parametrize(
    ("stack", "minutes", "cause"),
    [("4", "60", "minimum bet"), ("ten", "60", "not a number"), ("100", "0", "minutes"), ("100", "1441", "minutes")],
)
def test_a_bad_night_is_refused(casino, stack, minutes, cause):
    here = casino()
    here.floor.first_table()
    with pytest.raises(Refused, match=cause):
        here.start_night(stack, 0, minutes)
    assert here.floor.night is None


@pytest.mark.parametrize(
    ("terms", "cause"),
    [
        ({"least_rounds": "0"}, "Rounds to place must be"),
        ({"least_rounds": "1.000"}, "Rounds to place must be"),
        ({"final_seats": 1}, "from 2 to 7"),
        ({"final_seats": 3, "final_hands": "51"}, "Hands in the final must be"),
        ({"raffle": True, "chips_a_ticket": "0"}, "Chips for a ticket: "),
        ({"raffle": True, "most_tickets": "many"}, "Most tickets must be"),
        ({"title": "x" * 41}, "at most 40"),
    ],
)
def test_a_bad_term_is_refused_by_name(casino, terms, cause):
    here = casino()
    with pytest.raises(Refused, match=cause):
        here.start_night(**terms)
    assert (here.floor.night, here.floor.room.title) == (None, "")


def test_terms_are_read_as_people_type_them(casino):
    here = casino()
    typed = {"least_rounds": "3 Rounds", "final_hands": " 7.0", "chips_a_ticket": "$1,000", "most_tickets": "1,000"}
    here.start_night("$2,000", 1, "90m", title="\ufeff Spring  Gala\r\n", final_seats=4, raffle=True, **typed)
    here.restart()
    night = here.floor.night
    assert (night.title, night.stack, night.seconds_left, night.least_rounds) == ("Spring Gala", 2000_00, 5400, 3)
    assert (night.final.hands, night.raffle.chips_a_ticket, night.raffle.most_tickets) == (7, 1000_00, 1000)
    with pytest.raises(Refused, match="more than tonight’s stack"):
        here.host.set_rules([here.floor.first_table()], Rules(min_bet=2001, max_bet=5000))


def test_a_gift_counts_against_the_score_but_not_against_a_guests_own_rebuys(casino):
    here = casino(LOSE * 3)
    here.start_night(rebuys=1)
    play(here, ANN, 100)
    here.host.grant_rebuy(ANN)
    assert here.notice(ANN) is Notice.GIFT
    play(here, ANN, 100, 100)
    assert here.floor.purses.rebuy_for(here.floor.first_table(), ANN) == 0
    assert lines(here)[1] == "1,Player 0,-200.00,-300.00,2,3,,,"


def test_only_those_who_played_enough_place_and_ties_are_broken(casino):
    here = casino(WIN + LOSE + WIN + PUSH * 7)
    here.start_night(rebuys=1, least_rounds="2")
    play(here, PLAYERS[0], 100)
    play(here, PLAYERS[1])
    play(here, PLAYERS[2], 100, 100)
    play(here, PLAYERS[4], 5, 5)
    play(here, PLAYERS[3], 5, 5)
    play(here, PLAYERS[5], 5, 5, 5)
    here.host.call_last_hand()
    assert lines(here)[1:] == [
        "1,Player 5,100.00,0.00,0,3,,,",  # most rounds
        "2,Player 4,100.00,0.00,0,2,,,",  # sat down first
        "3,Player 3,100.00,0.00,0,2,,,",
        "4,Player 2,100.00,0.00,1,2,,,",  # took a rebuy
        ",Player 0,200.00,100.00,0,1,,,",
        ",Player 1,100.00,0.00,0,0,,,",
    ]


def test_a_bet_that_was_taken_back_or_is_still_in_play_is_not_a_round_played(casino):
    here = casino("10 10 10 10 10 9")
    here.start_night()
    _, [ann, bob] = here.seated(2)
    bet(ann, "10")
    bet(ann, "20")
    for _ in range(2):
        here.restart()
        assert [(row.rank, row.score, row.rounds) for row in here.floor.standings()] == [(None, 100_00, 0)] * 2
        ann, bob = (here.visit(player, here.floor.first_table()) for player in (ANN, BOB))
        if not ann.table.in_round:
            bet(bob, "30")
    act(bob, "stand")
    act(ann, "stand")
    assert [(row.rank, row.score, row.rounds) for row in here.floor.standings()] == [(1, 130_00, 1), (2, 120_00, 1)]


def test_nothing_changes_the_result_after_the_podium_and_past_nights_are_kept(casino):
    here = casino("10 10 10 9")
    here.start_night(title="Gala")
    shared, visits = here.seated(8)
    here.host.call_last_hand()
    bet(visits[0], "50")
    here.wait(TURN)
    act(visits[0], "stand")
    expected = [HEADER, "1,Player 0,150.00,50.00,0,1,,,", *(f",Player {n},100.00,0.00,0,0,,," for n in range(1, 7))]
    assert (here.floor.night.stage, lines(here)) == ("podium", expected)

    here.reception.leave(BOB)
    here.host.set_title("Another night")
    here.wait(TURN)
    assert (visits[7].seat, here.floor.queues.of(shared.id)) == (None, [PLAYERS[7]])
    for refused in (lambda: here.host.grant_rebuy(CAT), lambda: here.join(None, BOB), lambda: here.host.extend(5)):
        with pytest.raises(Refused, match=r"over|too late"):
            refused()
    here.restart()
    assert lines(here) == expected
    here.host.close_night()
    assert PLAYERS[7] in here.floor.seating.seats
    here.start_night()
    here.host.rename(ANN, "Somebody else")
    [past] = here.floor.nights.finished()
    assert (past.title, lines(here, results.frozen(here.database, past.scope))) == ("Gala", expected)

    with here.database.transaction():
        results.anonymise(here.database, ANN)
    assert results.frozen(here.database, past.scope)[0][:4] == (1, None, "Former guest", 150_00)


def test_extending_adds_time_and_takes_back_the_last_hand(casino):
    here = casino()
    here.start_night(minutes="2")
    here.seated(1)
    here.wait(60)
    here.host.extend(10)
    here.restart()
    assert here.floor.nights.minutes_left == 11
    here.host.call_last_hand()
    here.host.extend(5)
    assert (here.floor.night.stage, here.floor.nights.minutes_left) == ("playing", 16)
    with pytest.raises(Refused, match="24 hours"):
        here.host.extend(24 * 60)


def test_the_host_is_told_what_holds_up_the_podium_and_can_end_it(casino):
    here = casino(WIN)
    here.start_night()
    first, [ann] = here.seated(1)
    second, [bob, _] = here.seated(2, here.floor.open_table(), first=1)
    here.floor.open_table()
    here.host.call_last_hand()
    bet(ann, "40")
    bet(bob, "30")
    here.floor.change([first], paused=True)
    holdups = {shared: (state.shut, state.waiting) for shared, state in here.host.holdups().items()}
    assert holdups == {
        first: (ClosedReason.PAUSED, TableWait("move", (ANN,))),
        second: (None, TableWait("bets", (CAT,))),
    }
    here.host.end_now("last-hand")
    assert (here.floor.night.stage, ann.balance, bob.balance) == ("podium", 140_00, 100_00)
    assert (bob.table.round, here.notice(BOB)) == (0, Notice.NO_DEAL)
    with pytest.raises(Stale):
        here.host.end_now("last-hand")


def raffled(casino):
    """Ann has 4 tickets by the cap, Bob 2, Cat 1, and a fourth guest, who never bet, none."""
    here = casino(WIN + WIN + PUSH + LOSE)
    here.start_night(raffle=True, chips_a_ticket="100", most_tickets="4")
    for player, stakes in zip(PLAYERS, [(100, 200), (5,), (5,), ()], strict=False):
        play(here, player, *stakes)
    return here


def test_a_raffle_is_drawn_at_the_podium_once_for_each_prize_and_stored_before_it_is_told(casino):
    here = raffled(casino)
    with pytest.raises(Refused, match="when the podium is up"):
        here.host.draw_raffle(1)
    here.host.call_last_hand()
    assert [row.tickets for row in here.floor.standings()] == [4, 2, 1, 0]
    committed = []
    with closing(sqlite3.connect(here.path)) as outside:
        here.house.subscribe(
            1, lambda _: committed.append(outside.execute("SELECT max(prize) FROM results").fetchone())
        )
        here.host.draw_raffle(1)
    assert set(committed) == {(1,)}
    with pytest.raises(Stale):
        here.host.draw_raffle(1)
    [winner] = raffle.winners(here.floor.standings())
    here.restart()
    here.host.draw_raffle(2)
    here.host.draw_raffle(3)
    with pytest.raises(Refused, match="No tickets are left"):
        here.host.draw_raffle(4)
    assert raffle.winners(here.floor.standings())[0] == winner
    assert sorted(line.rpartition(",")[2] for line in lines(here)[1:]) == ["", "1", "2", "3"]


def test_every_ticket_has_the_same_chance(casino):
    here, drawn = raffled(casino), Counter()
    here.host.call_last_hand()
    scope = here.floor.night.scope
    for ticket in range(7):
        raffle.draw(here.database, scope, 1, lambda count, ticket=ticket: ticket if count == 7 else None)
        drawn.update(row.player for row in raffle.winners(results.frozen(here.database, scope)))
        here.database.run("UPDATE results SET prize = NULL")
    assert drawn == {ANN: 4, BOB: 2, CAT: 1}


def from_the_first_release(folder, **changes):
    """Its night was stored with 90 minutes left, and Bob and 李雷 in mid-hand with $180 and $150 in their purses."""
    shutil.copy(Path(__file__).parents[1] / "archive" / "format-1.db", folder / "upcard.db")
    with closing(sqlite3.connect(folder / "upcard.db")) as connection, connection:
        night = json.loads(connection.execute("SELECT settings FROM nights").fetchone()[0])
        connection.execute("UPDATE nights SET settings = ?", (json.dumps(night | changes),))
    return Casino(folder)


@pytest.mark.parametrize(("changes", "minutes"), [({}, 90), ({"ends_at": 0.0}, 5), ({"ends_at": 4e9}, 24 * 60)])
def test_an_old_night_goes_on_with_the_time_that_it_had_whatever_the_clock_says(tmp_path, changes, minutes):
    here = from_the_first_release(tmp_path, **changes)
    for here.clock_error in (0, 4 * 10**9):
        here.floor.tick()
        assert (here.floor.night.stage, here.floor.nights.minutes_left) == ("playing", minutes)
    here.database.close()


@pytest.mark.parametrize("stage", ["podium", "closed"])
def test_an_old_night_that_was_over_keeps_its_result(tmp_path, stage):
    here = from_the_first_release(tmp_path, stage=stage)
    assert [night.number for night in here.floor.nights.finished()] == [1]
    assert lines(here)[1:] == ["1,Bob,180.00,-20.00,0,1,,,", "2,李雷,150.00,-50.00,0,1,,,"]
    here.database.close()
