"""Several tables as one room: its code, its queue, and the host's moves and merges."""

import pytest

from engine.game import Rules
from engine.game.refusal import Refused, Stale
from engine.house.room.guests import Notice
from engine.house.room.queues import ROOM
from tests.house.casino import PLAYERS, act, bet

ANN, BOB, CAT, DEE = PLAYERS[:4]


def room(casino, tables, cards=""):
    here = casino(cards)
    return here, [here.floor.open_table() for _ in range(tables)]


def sizes(here):
    return [len(here.house.table(table_id).seats) for table_id in here.floor.tables]


def test_the_rooms_code_fills_tables_to_five_then_evenly_and_queues_only_when_all_are_full(casino):
    here, _ = room(casino, 3)
    door, seen = here.reception.by_code(f" {here.floor.room.code.lower()}", "phone"), {}
    for number, player in enumerate(PLAYERS[:23], 1):
        here.reception.join(door, player, f"Player {number}")
        seen[number] = sizes(here)
    assert [seen[number] for number in (5, 7, 15, 17, 21)] == [[5, 0, 0], [5, 2, 0], [5, 5, 5], [6, 6, 5], [7, 7, 7]]
    here.restart()
    assert here.floor.queues.of(ROOM) == PLAYERS[21:23]
    ways_back = [here.reception.way_back(player) for player in (ANN, PLAYERS[22], PLAYERS[23])]
    assert ways_back == [
        (here.floor.first_table().settings.code, 1, False, False),
        (door.code, None, False, False),
        None,
    ]
    here.reception.leave(PLAYERS[7])
    assert (here.floor.table_of(PLAYERS[21]).id, here.floor.queues.of(ROOM)) == (2, [PLAYERS[22]])
    here.floor.open_table()
    assert (sizes(here), here.floor.queues.of(ROOM)) == ([7, 7, 7, 1], [])


def test_the_rooms_code_passes_over_a_paused_table_and_one_that_the_guest_cannot_afford(casino):
    here, [first, second, third] = room(casino, 3, "10 10 9 10")
    here.start_night("500")
    _, [ann] = here.seated(1, third)
    bet(ann)
    act(ann, "stand")
    here.reception.leave(ANN)
    here.seated(2, first, first=1)
    here.seated(1, second, first=3)
    here.floor.change([first], paused=True)
    here.host.set_rules([second], Rules(min_bet=500))
    for player in (ANN, PLAYERS[4]):
        here.join(None, player)
    assert [here.floor.table_of(player) for player in (ANN, PLAYERS[4])] == [third, second]


def test_a_guest_in_a_tables_queue_can_take_a_free_seat_elsewhere(casino):
    here, [first, second] = room(casino, 2)
    here.seated(8, first)
    assert here.floor.queues.of(first.id) == [PLAYERS[7]]
    here.reception.join(here.door(first), PLAYERS[7], "Eighth", anywhere=True)
    assert (here.floor.table_of(PLAYERS[7]), here.floor.queues.of(first.id)) == (second, [])


def test_a_new_room_code_shuts_out_newcomers_only(casino):
    here, _ = room(casino, 1)
    old = here.door()
    here.join(None, ANN)
    here.host.new_room_code()
    with pytest.raises(Refused, match="No table has that code"):
        here.reception.door_for(BOB, old.code, "phone")
    with pytest.raises(Refused, match="changed the code"):
        here.reception.join(old, BOB, "Bob")
    assert here.reception.door_for(ANN, old.code, "phone") == old


def test_a_new_table_takes_the_settings_of_the_last(casino):
    here, [_, second] = room(casino, 2)
    here.floor.change([second], rules=Rules(decks=2), clock=45, bots=0, coach=False, walk_up=False, paused=True)
    new = here.floor.open_table()
    assert new.settings.changed(code=second.settings.code, display=second.settings.display, paused=True) == (
        second.settings
    )
    assert (new.settings.paused, here.house.table(new.id).rules.decks) == (False, 2)
    assert new.settings.code != second.settings.code


def test_a_move_waits_for_the_hand_keeps_a_seat_and_survives_a_restart(casino):
    here, [first, second] = room(casino, 2, "10 10 10 9")
    _, [ann] = here.seated(1, first)
    here.seated(6, second, first=1)
    bet(ann, "50")
    here.host.move(ANN, second)
    here.join(second, PLAYERS[7])
    assert (sizes(here), here.floor.queues.of(second.id)) == ([1, 6], [PLAYERS[7]])
    here.restart()
    first, second = here.floor.tables.values()
    here.floor.tick()
    act(here.visit(ANN, first), "stand")
    moved = here.visit(ANN, second)
    assert (sizes(here), moved.phase, moved.balance, here.notice(ANN)) == ([0, 7], "betting", 1050_00, Notice.MOVED)
    here.join(first, PLAYERS[8])
    here.floor.open_table()
    with pytest.raises(Refused, match="Table 2 does not have enough free seats"):
        here.host.move(PLAYERS[8], second)


@pytest.mark.parametrize("bettor", [0, 1])
def test_merging_between_rounds_deals_nothing_and_closes_the_table(casino, bettor):
    here, [first, second] = room(casino, 2)
    _, visits = here.seated(2, second)
    bet(visits[bettor], "500")
    here.host.merge(second, first)
    assert (sizes(here), visits[0].table.round) == ([2], 0)
    assert [here.visit(player, first).balance for player in (ANN, BOB)] == [1000_00] * 2
    with pytest.raises(Stale):
        here.host.merge(second, first)


def test_a_merge_waits_for_the_round_and_takes_no_newcomers_meanwhile(casino):
    here, [first, second] = room(casino, 2, "10 10 10 9")
    _, [ann] = here.seated(1, second)
    bet(ann)
    here.host.merge(second, first)
    with pytest.raises(Refused, match="closed"):
        here.join(second, BOB)
    assert sizes(here) == [0, 1]
    act(ann, "stand")
    assert (sizes(here), here.visit(ANN, first).balance) == ([1], 1010_00)


def test_the_first_table_stays_open_when_it_is_merged_and_a_walk_up_guest_cannot_move(casino):
    here, [first, second] = room(casino, 2)
    here.seated(2, first)
    here.host.merge(first, second)
    assert sizes(here) == [0, 2]
    here.reception.walk_up(second, 2**33)
    with pytest.raises(Refused, match="Guest 1 plays at the table’s own screen"):
        here.host.merge(second, first)


def test_closing_a_table_calls_off_a_merge_into_it(casino):
    here, [_, second, third] = room(casino, 3, "10 10 10 9")
    _, [ann] = here.seated(1, second)
    bet(ann)
    here.host.merge(second, third)
    here.host.close_table(third)
    act(ann, "stand")
    here.join(second, BOB)
    assert (sizes(here), ann.phase) == ([0, 2], "betting")
