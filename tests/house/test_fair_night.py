"""What makes a night fair: one queue, no guest skipped unawares, and no place or prize that was not earned."""

import pytest

from engine.game.refusal import Refused, Stale
from engine.house.floor.gate import ClosedReason
from engine.house.floor.night_stages import BREAK_SECONDS
from engine.house.night import raffle
from engine.house.room.guests import Notice
from engine.house.room.queues import ROOM
from engine.house.screens.best_stacks import best_stacks
from tests.house.casino import PLAYERS, act, bet
from tests.house.test_final import PUSHES, begun, qualified, stand
from tests.house.test_screens import BROWSER, Pocket, Television
from ui.words.narration import whole_state

ANN, BOB, CAT, DEE = PLAYERS[:4]
TURN = 20 + 6  # the clock, and the longest that the cards before it take to show
WIN = "10 10 10 9 "  # for one guest who stands


def places(here):
    return [(row.rank, row.player) for row in here.floor.standings()]


def phone_of(here, player):
    return Pocket(here, player, here.floor.guests.get(player).code)


def walk_up(here):
    shared = here.floor.first_table()
    here.reception.walk_up(shared, BROWSER)
    [guest] = here.floor.guests.walk_ups.values()
    return here.visit(guest, shared)


def to_the_podium(here):
    here.host.call_last_hand()
    here.host.end_now("last-hand")


@pytest.mark.parametrize("room_first", [True, False])
def test_guests_are_numbered_and_seated_in_one_order_whichever_code_they_came_by(casino, room_first):
    here = casino()
    shared, _ = here.seated(7)
    waiting = PLAYERS[7:10]
    for player, door in zip(waiting, [None, shared, None] if room_first else [shared, None, shared], strict=True):
        here.join(door, player)
    here.restart()
    assert [phone_of(here, player).after().queue_place for player in waiting] == [1, 2, 3]
    assert Television(here).after().queueing == 3
    for served, leaver in enumerate(PLAYERS[:3], 1):
        here.reception.leave(leaver)
        assert list(here.floor.queues.places) == waiting[served:]


def test_a_guest_who_will_sit_anywhere_leaves_a_seat_to_one_who_wants_only_that_table(casino):
    here = casino()
    first, _ = here.seated(7)
    second, _ = here.seated(7, here.floor.open_table(), first=7)
    here.join(None, PLAYERS[14])
    here.join(first, PLAYERS[15])
    here.start_night()
    here.host.call_last_hand()
    here.reception.leave(ANN)
    here.reception.leave(PLAYERS[7])
    here.host.extend(1)
    assert [here.floor.seating.seats[player] for player in PLAYERS[14:16]] == [second, first]
    assert here.floor.queues.of(ROOM) == []


def test_the_table_waits_for_a_guest_who_takes_back_their_bet(casino):
    here = casino()
    _, [ann, bob] = here.seated(2)
    pocket = phone_of(here, ANN)
    bet(ann, "50")
    pocket.phone.take_back(ann, pocket.after().take_back)
    bet(bob)
    here.restart()
    ann = here.visit(ANN, here.floor.first_table())
    assert (ann.table.awaited, ann.balance, ann.offer.round) == ((ANN,), 1000_00, 1)


def test_a_guest_who_sits_out_is_offered_no_bet_until_they_ask_to_be_dealt_in(casino):
    here = casino()
    _, [ann, bob] = here.seated(2)
    pocket = phone_of(here, ANN)
    ann.sit_out(1)
    view = pocket.after()
    assert (ann.offer.round, view.sitting_out, view.take_back) == (None, True, 1)
    pocket.phone.take_back(ann, 1)
    here.restart()
    ann, bob = (here.visit(player, here.floor.first_table()) for player in (ANN, BOB))
    bet(bob)
    assert (ann.offer.round, ann.table.in_round) == (1, False)


def test_a_clock_that_ends_with_no_bet_made_leaves_everyone_in_the_hand(casino):
    here = casino()
    _, visits = here.seated(8)  # the eighth queues, so the clock runs
    here.wait(TURN)
    bet(visits[0])
    assert (visits[1].seat.misses, visits[1].offer.round, set(visits[1].table.awaited)) == (1, 1, set(PLAYERS[1:7]))


def test_the_call_of_the_last_hand_deals_everyone_in_with_a_full_turn(casino):
    here = casino()
    here.start_night()
    shared, [ann, bob, _] = here.seated(3)
    ann.sit_out(1)
    bet(bob)
    here.wait(19)
    here.host.call_last_hand()
    assert (ann.offer.round, set(ann.table.awaited), here.floor.clocks.seconds_left(shared)) == (1, {ANN, CAT}, 20)


def test_bets_that_go_back_at_a_paused_table_sit_nobody_out(casino):
    here = casino()
    shared, [ann, _] = here.seated(2)
    bet(ann)
    here.floor.change([shared], paused=True)
    here.reception.leave(BOB)
    here.floor.change([shared], paused=False)
    assert (ann.table.awaited, ann.offer.round) == ((ANN,), 1)


def test_a_guest_seated_after_the_clock_began_misses_no_turn(casino):
    here = casino("10 7 9 10")
    _, [ann, bob] = here.seated(2)
    bet(ann)
    here.wait(19)
    _, [cat] = here.seated(1, first=2)
    here.wait(1)
    assert (ann.phase, bob.seat.misses, cat.seat.misses) == ("deciding", 1, 0)


def test_a_struck_guest_has_no_seat_line_or_ticket_until_they_are_let_back_in(casino):
    here = casino("10 " * 5 + "9")
    here.start_night(raffle=True)
    shared, visits = here.seated(2)
    bet(visits[0], "50")
    bet(visits[1], "10")
    stand(visits)
    pocket = phone_of(here, ANN)
    here.host.strike(ANN)
    with pytest.raises(Stale):
        here.host.strike(ANN)
    view = pocket.after()
    assert (view.seated, view.way_in, view.no_entry, places(here)) == (False, None, ClosedReason.STRUCK, [(1, BOB)])
    here.restart()
    with pytest.raises(Refused, match="struck you"):
        here.join(shared, ANN, "Another name")
    here.host.reinstate(ANN)
    assert places(here) == [(1, ANN), (2, BOB)]
    here.host.strike(ANN)
    to_the_podium(here)
    assert [row.player for row in raffle.entrants(here.floor.standings())] == [BOB]
    with pytest.raises(Refused, match="too late"):
        here.host.reinstate(ANN)


def test_the_next_guest_takes_the_seat_of_a_finalist_who_is_struck_before_the_final(casino):
    here = casino("10 " * 7 + "9")
    here.start_night(final_seats=2)
    _, visits = here.seated(3)
    for visit, stake in zip(visits, ("10", "20", "30"), strict=True):
        bet(visit, stake)
    stand(visits)
    to_the_podium(here)
    here.host.strike(CAT)
    assert (here.floor.night.finalists, places(here)) == ((BOB, ANN), [(1, BOB), (2, ANN)])
    here.host.strike(BOB)
    here.wait(BREAK_SECONDS)
    assert (here.floor.night.stage, places(here)) == ("podium", [(1, ANN)])


def test_the_final_goes_on_without_a_struck_finalist_until_one_is_left(casino):
    here = qualified(casino, PUSHES)
    begun(here)
    here.host.strike(CAT)
    assert (here.floor.night.stage, here.floor.final.bettor(1, here.house.table(1))) == ("final", BOB)
    with pytest.raises(Refused, match="struck you"):
        here.join(None, CAT)
    here.host.strike(BOB)
    assert (here.floor.night.stage, places(here)) == ("podium", [(1, ANN), (None, DEE)])


def test_at_the_podium_the_host_can_rename_anyone_and_strike_a_raffle_winner(casino):
    here = casino("10 " * 7 + "9")
    here.start_night(raffle=True)
    _, visits = here.seated(3)
    for visit in visits:
        bet(visit)
    stand(visits)
    here.host.remove(CAT)
    to_the_podium(here)
    here.host.rename(CAT, "Cat")
    assert here.floor.standings.of(CAT).name == "Cat"
    here.host.draw_raffle(1)
    here.host.draw_raffle(2)
    first, second = (row.player for row in raffle.winners(here.floor.standings()))
    here.host.strike(first)
    here.host.draw_raffle(3)
    here.restart()
    [third] = {ANN, BOB, CAT} - {first, second}
    ranked = here.floor.standings()
    assert [(row.prize, row.player) for row in raffle.winners(ranked)] == [(2, second), (3, third)]
    assert [row.rank for row in ranked] == [1, 2]


@pytest.mark.parametrize("removed", [True, False])
def test_a_merged_tables_code_lets_no_guest_back_in_who_was_removed_or_shut_out(casino, removed):
    here = casino()
    first = here.floor.first_table()
    second, _ = here.seated(2, here.floor.open_table())
    pocket = phone_of(here, ANN)
    here.host.merge(second, first)
    if removed:
        here.host.remove(ANN)
    else:
        here.reception.leave(ANN)
        here.host.new_room_code()
    assert (pocket.after().way_in, pocket.after().no_entry) == (None, ClosedReason.OLD_CODE)
    with pytest.raises(Refused, match="changed the code"):
        pocket.phone.join("Ann", anywhere=True)
    with pytest.raises(Refused, match="No table has that code"):
        Pocket(here, ANN, second.settings.code)
    assert Pocket(here, BOB, second.settings.code).after().seated


def test_play_at_the_screen_wins_no_place_and_no_ticket(casino):
    here = casino(WIN)
    here.start_night(raffle=True)
    guest = walk_up(here)
    bet(guest, "100")
    act(guest, "stand")
    assert (guest.balance, here.floor.standings()) == (200_00, [])
    to_the_podium(here)
    assert here.floor.standings() == []


def test_a_closed_door_keeps_out_new_names_only(casino):
    here = casino()
    here.start_night()
    here.seated(8)
    here.host.set_door(closed=True)
    here.restart()
    stranger = Pocket(here, PLAYERS[8], here.floor.room.code)
    assert (stranger.after().way_in, stranger.after().no_entry) == (None, ClosedReason.DOOR_CLOSED)
    with pytest.raises(Refused, match="closed the door"):
        stranger.phone.join("Ann again")
    here.reception.leave(ANN)
    here.join(None, ANN)
    assert (PLAYERS[7] in here.floor.seating.seats, list(here.floor.queues.places)) == (True, [ANN])
    here.host.set_door(closed=False)
    assert stranger.after().way_in == "queue"


def test_minutes_added_after_the_call_of_the_last_hand_come_on_top_of_those_that_were_left(casino):
    here = casino()
    here.start_night(minutes="40")
    here.seated(1)
    here.wait(60)
    here.host.call_last_hand()
    here.wait(15)
    here.restart()
    here.host.extend(10)
    assert here.floor.nights.seconds_left == 49 * 60


def test_ties_among_guests_seated_before_the_start_go_to_whoever_sat_down_first(casino):
    here = casino()
    first, second = here.floor.first_table(), here.floor.open_table()
    for player, shared in ((ANN, second), (BOB, first), (CAT, first), (DEE, second)):
        here.join(shared, player)
    here.join(first, ANN)
    here.restart()
    here.start_night()
    assert [row.player for row in here.floor.standings()] == [ANN, BOB, CAT, DEE]


def test_the_way_back_says_when_a_guests_clock_is_running(casino):
    here = casino()
    shared, [ann, _] = here.seated(2)
    assert here.reception.way_back(BOB) == (shared.settings.code, 1, False, False)
    bet(ann)
    assert [here.reception.way_back(player).awaited for player in (ANN, BOB)] == [False, True]


def test_a_guest_whose_seat_is_freed_on_a_night_is_led_back_under_the_name_that_the_host_gave(casino):
    here = casino()
    shared, _ = here.seated(2)
    here.start_night()
    here.host.rename(ANN, "Dave")
    for _ in range(40):
        here.wait(10)
    assert here.reception.way_back(ANN) == (shared.settings.code, None, False, True)
    here.join(shared, ANN, "Worse")
    assert (here.floor.guests.name(ANN), here.notice(ANN)) == ("Dave", Notice.RENAMED)


def test_a_merged_tables_display_opens_after_a_restart(casino):
    here = casino()
    first = here.floor.first_table()
    second, _ = here.seated(1, here.floor.open_table())
    here.host.merge(second, first)
    here.restart()
    view = Television(here, here.reception.by_display(second.settings.display, "tv")).after()
    assert (view.state.shut, view.invites) == (ClosedReason.CLOSED, False)


def test_a_guest_who_made_way_for_the_final_sees_the_end_even_if_their_code_was_changed(casino):
    here = qualified(casino, PUSHES)
    code = here.floor.first_table().settings.code
    here.floor.change([here.floor.first_table()], code=here.floor.unused_code())
    begun(here)
    here.host.end_now("final")
    here.restart()
    assert Pocket(here, DEE, code).after().state.shut is ClosedReason.OVER
    with pytest.raises(Refused, match="No table has that code"):
        Pocket(here, PLAYERS[9], code)


def test_a_display_reads_out_nothing_of_a_guest_who_has_left(casino):
    here = casino(WIN)
    guest, onlooker = walk_up(here), Television(here, trusted=False)
    bet(guest, "100")
    act(guest, "stand")
    assert "betting $100" in whole_state(onlooker.visit, str)
    here.reception.leave(guest.player)
    said = whole_state(Television(here).visit, str)
    assert ("betting" in said, "Dealer" in said) == (False, False)


def test_a_new_display_address_or_key_ends_the_old_one(casino):
    here = casino()
    shared, tv = here.floor.first_table(), Television(here)
    addresses, key = (shared.settings.display, here.floor.room.display), here.reception.host_key
    here.host.new_display_address(shared)
    here.host.new_display_address(None)
    here.reception.renew_key()
    new_key = here.reception.host_key
    assert not tv.after().invites
    here.restart()
    for address in addresses:
        with pytest.raises(Refused, match="No table has that display"):
            here.reception.by_display(address, "tv")
    with pytest.raises(Refused, match="not the host"):
        here.reception.check_key(key, "laptop")
    here.reception.check_key(new_key, "laptop")


def test_an_idle_display_lists_todays_winners_without_rebuys_or_yesterdays_luck(casino):
    here = casino(WIN * 2 + "10 10 9 10 " + WIN)
    tv = Television(here)
    for stakes in (["50"], ["200"], ["100", "20"]):
        guest = walk_up(here)
        for stake in stakes:
            bet(guest, stake)
            act(guest, "stand")
        here.host.grant_rebuy(guest.player)
        assert tv.after().best_stacks == ()
        here.reception.leave(guest.player)
    assert [stack.chips for stack in tv.after().best_stacks] == [1200_00, 1050_00]
    here.clock_error = 24 * 3600
    assert best_stacks(here.house) == tv.after().best_stacks == ()
