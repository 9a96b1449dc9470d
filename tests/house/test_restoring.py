"""A restored store deals no new round from a shoe whose cards may have been seen since the backup."""

import shutil

import pytest

from engine.house.floor.restoring import retire_copied_shoes
from engine.house.room.guests import Notice
from engine.house.store.backups import back_up, restore
from tests.house.casino import PLAYERS, act, bet

ANN, BOB = PLAYERS[:2]


@pytest.fixture
def backup(tmp_path_factory):
    return tmp_path_factory.mktemp("backups") / "backup.db"


def go_back(here, backup, by_hand=False):
    here.database.close()
    if by_hand:
        shutil.copy(backup, here.path)
    else:
        restore(here.folder, backup)
    here.open()
    retire_copied_shoes(here.floor)


def finish(visit):
    while visit.prompt:
        act(visit, "decline" if visit.prompt.insurance else "stand")


@pytest.mark.parametrize("by_hand", [False, True])
def test_a_table_between_rounds_and_a_newcomer_get_new_shoes_once(casino, backup, by_hand):
    def shoes():
        return {here.house.table(player).fingerprint for player in (ANN, BOB)}

    here = casino()
    ann = here.visit(ANN)
    bet(ann)
    finish(ann)
    back_up(here.folder, backup)
    seen, balance = shoes(), ann.balance
    here.restart()
    retire_copied_shoes(here.floor)
    assert shoes() == seen  # making a backup changes nothing
    go_back(here, backup, by_hand)
    fresh = shoes()
    assert (fresh & seen, here.visit(ANN).balance) == (set(), balance)
    here.restart()
    retire_copied_shoes(here.floor)
    assert shoes() == fresh


def test_a_round_in_play_is_finished_on_its_own_shoe_and_is_the_last(casino, backup):
    here = casino(decks=8)
    ann = here.visit(ANN)
    while not ann.prompt:  # a blackjack needs no decision
        bet(ann)
    back_up(here.folder, backup)
    dealt = ann.table
    finish(ann)
    ended, balance = ann.table, ann.balance
    go_back(here, backup)
    ann = here.visit(ANN)
    assert ann.table == dealt
    finish(ann)
    assert (ann.table.spots, ann.table.dealer, ann.balance) == (ended.spots, ended.dealer, balance)
    assert (ann.table.dealt, ended.fingerprint) == (0, dealt.fingerprint) and ann.table.fingerprint != dealt.fingerprint


def test_a_guest_is_told_why_a_waiting_bet_came_back(casino, backup):
    here = casino()
    shared, [ann, _] = here.seated(2)
    bet(ann)
    back_up(here.folder, backup)
    go_back(here, backup)
    assert (here.floor.purses.chips(ANN), here.notice(ANN), here.notice(BOB)) == (1000_00, Notice.NO_DEAL, None)
    assert here.house.table(shared.id).fingerprint != ann.table.fingerprint


def test_a_set_deal_goes_on(casino, backup):
    here = casino("10 10 10 9   A 5 K 5")
    ann = here.visit(ANN)
    bet(ann)
    finish(ann)
    back_up(here.folder, backup)
    go_back(here, backup)
    ann = here.visit(ANN)
    bet(ann)
    assert ann.balance == 1025_00
