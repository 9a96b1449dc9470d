"""Links to a player, and the host's list of players."""

import asyncio
import shutil
from contextlib import closing

import pytest

from engine.game import Rules
from engine.game.refusal import Refused
from engine.house.history.historian import Historian
from engine.house.lab import saved_plans
from engine.house.lab.draft import Draft
from engine.house.players import directory
from engine.house.players.hand_overs import HandOvers
from engine.house.store import purses
from engine.house.store.database import Database
from engine.house.store.retired import retire
from tests.history.casino import Workers
from tests.serving import ROOT

ANN, BOB, CAT, DEE = (2**32 + number for number in (1, 2, 3, 4))


@pytest.fixture
def database(tmp_path):
    """tests/archive/test_format_1.py says who is in it."""
    shutil.copy(ROOT / "tests/archive/format-1.db", tmp_path / "upcard.db")
    with closing(Database.open(tmp_path)) as opened:
        yield opened


@pytest.fixture
def clock():
    return [0.0]


@pytest.fixture
def links(database, clock):
    return HandOvers(database, lambda: clock[0])


def listed(database, search="", page=1):
    return asyncio.run(directory.listing(Historian(database, Workers()), search, page))


def test_looking_spends_nothing_and_only_the_same_press_can_spend_twice(links):
    token = links.offer(ANN)
    assert [links.player_of(token), links.player_of(f" {token.upper()} "), links.ending(token)] == [ANN, ANN, None]
    assert [links.spend(token, "a tap"), links.spend(token, "a tap")] == [ANN, ANN]
    for again in (lambda: links.spend(token, "another"), lambda: links.player_of(token)):
        with pytest.raises(Refused, match="already been used"):
            again()


def test_a_link_lasts_ten_minutes(links, clock):
    token = links.offer(ANN)
    clock[0] = 599.9
    assert links.player_of(token) == ANN
    clock[0] = 600
    with pytest.raises(Refused, match="expired"):
        links.spend(token, "a tap")
    assert "run out" in links.ending(token)


def test_a_deleted_player_has_no_links_and_is_not_listed(links, database):
    token = links.offer(ANN)
    retire(database, ANN)
    for request in (lambda: links.spend(token, "a tap"), lambda: links.offer(ANN)):
        with pytest.raises(Refused, match="deleted"):
            request()
    assert {profile.player for profile in listed(database).profiles} == {BOB, CAT, DEE}


def test_links_are_limited_for_one_player_and_in_all(links, clock):
    for player in range(200):
        for _ in range(10):
            links.offer(player)
        with pytest.raises(Refused, match="10 links for one player" if player < 199 else "2,000 links"):
            links.offer(player)
    clock[0] = 600
    assert links.player_of(links.offer(0)) == 0


def test_the_list_tells_players_apart(database):
    [ann] = listed(database, "player 0001").profiles
    assert (ann.player, ann.name, ann.own_balance, ann.shared_balance, ann.rounds) == (ANN, None, 920_00, None, 3)
    assert 1_798_000_000 <= ann.last_played <= 1_798_000_360
    assert [[profile.player for profile in listed(database, typed).profiles] for typed in (" bOB ", "雷", "%")] == [
        [BOB],
        [CAT],
        [],
    ]


def test_the_list_is_paged_with_the_last_to_play_first_and_no_walk_up_guests(database):
    newcomers = [2**33 + number for number in range(12)]
    for seq, player in enumerate(newcomers):
        purses.buy_in(database, player, purses.PRIVATE, 5_00, 0)
        purses.post(database, player, purses.PRIVATE, -1_00, 1000 - seq, (player, 1))  # on a clock that runs back
    database.run("INSERT INTO guests (player, name, display) VALUES (?, ?, ?)", (newcomers.pop(), "Guest 1", "1/1"))
    first, last = listed(database), listed(database, page=99)
    assert (first.matches, first.pages, last.page, len(last.profiles)) == (15, 2, 2, 5)
    assert [profile.player for profile in first.profiles] == newcomers[:0:-1]


def test_a_player_who_has_only_a_saved_plan_can_be_found_again(database):
    planner = 2**32 + 0xBEEF
    assert not asyncio.run(directory.profile(Historian(database, Workers()), planner)).is_stored
    saved_plans.save(database, planner, Draft(Rules(), {"name": "Weekend"}), None)
    assert [(each.player, each.is_stored) for each in listed(database, "beef").profiles] == [(planner, True)]
