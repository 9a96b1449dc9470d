"""The final table: who sits at it, betting in turn, and how it is scored."""

from dataclasses import replace

import pytest

from engine.game.commands import Bet, SitOut
from engine.game.refusal import Refused
from engine.game.stack import parse_stack
from engine.house.floor.gate import ClosedReason
from engine.house.floor.night_stages import BREAK_SECONDS
from engine.house.room.guests import Notice
from tests.house.casino import PLAYERS, act, bet

ANN, BOB, CAT, DEE = PLAYERS[:4]
OPENING_BET, TURN = 60, 20 + 6  # the clock, and the longest that the cards before it take to show
WINS, PUSHES = "10 " * 7 + "9 ", "10 " * 8  # for three guests who stand


def qualified(casino, cards, hands="2"):
    """Cat, Bob and Ann qualify in that order at table 2. Dee, who never bets, is at table 1, which deals `cards`."""
    here = casino(cards)
    here.seated(1, first=3)
    here.house.defaults = replace(here.defaults, stack=parse_stack(WINS, here.defaults.rules))
    here.start_night(final_seats=3, final_hands=hands)
    _, visits = here.seated(3, here.floor.open_table())
    here.host.call_last_hand()
    for visit, stake in zip(visits, ("10", "20", "30"), strict=True):
        bet(visit, stake)
    stand(visits)
    here.wait(TURN)
    return here


def begun(here):
    """Returns the tabs of Cat, Bob and Ann."""
    here.wait(BREAK_SECONDS)
    return tabs(here)


def tabs(here):
    return [here.visit(player, here.floor.first_table()) for player in (CAT, BOB, ANN)]


def stand(visits):
    while visits[0].table.in_round:
        act(next(visit for visit in visits if visit.prompt), "stand")


def podium(here):
    assert here.floor.night.stage == "podium"
    return [(row.rank, row.player, row.score, row.final_score) for row in here.floor.standings()]


def test_the_top_guests_are_seated_with_equal_stacks_after_a_break_and_nobody_else_can_sit(casino):
    here = qualified(casino, PUSHES)
    first, second = here.floor.tables.values()
    assert (here.floor.night.finalists, here.floor.gate.shut(first)) == ((CAT, BOB, ANN), ClosedReason.BEFORE_FINAL)
    here.restart()
    first, second = here.floor.tables.values()
    finalists = begun(here)
    assert [(visit.seat.spots, visit.balance) for visit in finalists] == [((spot,), 100_00) for spot in (2, 3, 4)]
    assert (here.notice(CAT), here.notice(DEE)) == (Notice.FINALIST, Notice.MADE_WAY)
    assert (here.floor.gate.shut(first), here.floor.gate.shut(second)) == (None, ClosedReason.FINAL)
    with pytest.raises(Refused, match="final table is being played"):
        here.join(first, DEE)
    with pytest.raises(Refused, match="fixed"):
        here.host.grant_rebuy(CAT)


def test_bets_go_in_turn_from_a_first_bettor_who_rotates_and_the_final_decides_the_podium(casino):
    here = qualified(casino, WINS + PUSHES)
    cat, bob, ann = begun(here)
    with pytest.raises(Refused, match="not your turn"):
        here.house.play(1, Bet(BOB, 1, 10_00))
    with pytest.raises(Refused, match="nobody sits out"):
        here.house.play(1, SitOut(CAT, 1))
    bet(cat, "5")
    for change in (Bet(CAT, 1, 50_00), SitOut(CAT, 1)):
        with pytest.raises(Refused, match="a bet stands"):
            here.house.play(1, change)
    bet(bob, "5")
    bet(ann, "50")
    assert here.floor.final.hand(1, ann.table) == (1, 2)
    stand([cat, bob, ann])
    here.restart()
    cat, bob, ann = tabs(here)
    assert here.floor.final.hand(1, ann.table) == (2, 2)
    for visit in (bob, ann, cat):
        assert here.floor.final.bettor(1, visit.table) == visit.player
        bet(visit)
    stand([cat, bob, ann])
    assert podium(here) == [
        (1, ANN, 110_00, 150_00),
        (2, CAT, 130_00, 105_00),  # level with Bob, and ahead of him on the night
        (3, BOB, 120_00, 105_00),
        (None, DEE, 100_00, None),
    ]
    here.host.close_night()
    assert (ann.balance, ann.phase) == (1000_00, "betting")


def test_a_missed_hand_costs_the_minimum_bet_and_one_who_plays_none_comes_last(casino):
    here = qualified(casino, "10 10 10 9 9 10  10 10 10 10")
    cat, bob, ann = begun(here)
    here.wait(OPENING_BET - 1)
    assert here.floor.final.bettor(1, cat.table) == CAT
    here.wait(1)
    assert here.notice(CAT) is Notice.PASSED_OVER
    bet(bob, "50")
    bet(ann, "50")
    stand([bob, ann])
    bet(bob)
    here.wait(TURN)
    here.wait(TURN)
    stand([bob])
    assert podium(here)[:3] == [(1, BOB, 120_00, 50_00), (2, ANN, 110_00, 45_00), (3, CAT, 130_00, 90_00)]


def test_a_finalist_cannot_bet_last_by_leaving_and_coming_back(casino):
    here = qualified(casino, PUSHES)
    cat, bob, ann = begun(here)
    here.reception.leave(CAT)
    bet(bob)
    here.join(None, CAT)
    assert (cat.seat.spots, here.floor.final.bettor(1, cat.table)) == ((2,), ANN)
    bet(ann)
    assert [spot.player for spot in cat.table.spots] == [BOB, ANN]


def test_the_final_ends_early_when_only_one_finalist_has_chips(casino):
    here = qualified(casino, "10 10 10 10 9 9 9 10", hands="9")
    finalists = begun(here)
    for visit, stake in zip(finalists, ("100", "5", "100"), strict=True):
        bet(visit, stake)
    stand(finalists)
    assert podium(here)[:3] == [(1, BOB, 120_00, 95_00), (2, CAT, 130_00, 0), (3, ANN, 110_00, 0)]


@pytest.mark.parametrize("by_the_host", [True, False])
def test_a_final_that_nobody_plays_leaves_the_nights_order(casino, by_the_host):
    here = qualified(casino, PUSHES)
    begun(here)
    if by_the_host:
        here.host.end_now("final")
    else:
        for _ in range(3):
            here.wait(OPENING_BET)
    assert [row[:2] for row in podium(here)[:3]] == [(1, CAT), (2, BOB), (3, ANN)]


def test_there_is_no_final_unless_two_guests_have_a_place(casino):
    here = casino("10 10 10 9")
    here.start_night(final_seats=7)
    _, [ann] = here.seated(1)
    here.host.call_last_hand()
    bet(ann)
    act(ann, "stand")
    assert podium(here) == [(1, ANN, 110_00, None)]
