"""The write path: nothing is shown before it is stored, and nothing stored is lost."""

import random
from functools import partial

import pytest

from engine.game import Rules
from engine.game.actions import Action
from engine.game.events import Settled
from engine.game.refusal import Refused, Stale
from engine.game.rules import PRESETS
from engine.house.counting.own_table import OwnTable
from engine.house.play.slip import Circle, Slip
from engine.house.play.visit import Visit
from engine.house.store import purses
from engine.house.store.database import StoreError
from tests.books import buy_ins, query
from tests.house.casino import act, bet

ME, YOU = 2**32 + 1, 2**32 + 2


def test_a_visitor_who_only_looks_stores_nothing_and_comes_back_to_the_shoe_that_was_promised(casino):
    here = casino()
    visit = here.visit(ME)
    first_shoe = visit.table.fingerprint
    assert (visit.phase, visit.balance) == ("betting", 1000_00)
    visit.close()
    assert [here.rows(table) for table in ("tables", "events", "purses", "shoes", "players")] == [0] * 5
    here.restart()
    assert here.visit(ME).table.fingerprint == first_shoe != here.visit(YOU).table.fingerprint
    assert casino().visit(ME).table.fingerprint != first_shoe


def test_the_shoe_whose_fingerprint_was_shown_is_the_one_dealt_and_stored(casino):
    here = casino()
    visit = here.visit(ME)
    shown = visit.table.fingerprint
    bet(visit)
    assert query(here.path, "SELECT fingerprint FROM shoes") == [(shown,)]


def test_work_can_start_before_the_commit_but_nothing_is_shown_until_after_it(casino):
    here = casino("8s 9d 8h Tc")
    visit, early = here.visit(ME), []
    visit.on_early.subscribe(lambda steps: early.append((steps[-1].table, visit.table.round, here.rows("events"))))
    bet(visit)
    assert early == [(visit.table, 0, 0)]
    assert visit.table.spots[0].hands[0].cards == ("8s", "8h")


def test_a_restart_finds_the_same_cards_stake_and_shoe(casino):
    here = casino("8s 9d 8h Tc 3c 2d Kh")
    visit = here.visit(ME)
    bet(visit, "25")
    act(visit, "split")
    here.restart()
    again = here.visit(ME)
    assert (again.table, again.balance) == (visit.table, 950_00)
    act(again, "double stand")
    assert again.balance == 1025_00


def test_a_restart_just_after_a_shuffle_still_shows_the_last_round(casino):
    here = casino("As 9d Kh 7c", penetration=0)
    bet(here.visit(ME))
    here.restart()
    table = here.visit(ME).table
    assert (table.spots[0].hands[0].cards, table.dealt) == (("As", "Kh"), 0)


@pytest.mark.parametrize("preset", PRESETS)
def test_random_play_resumes_to_the_same_table_at_every_step(casino, preset):
    here, rng = casino(bankroll=100_00), random.Random(preset)
    visit = here.visit(ME)
    visit.change_rules(PRESETS[preset])
    visit.seat_companions(rng.randint(0, 4))
    for move in range(120):
        if visit.prompt:
            act(visit, rng.choice(sorted(visit.offered)))
        elif visit.broke:
            visit.rebuy()
        else:
            visit.change_slip(Slip.clear)
            for spot in rng.sample(range(3), rng.randint(1, min(3, visit.balance // 5_00))):
                visit.change_slip(partial(Slip.select, circle=Circle(spot)))
                visit.change_slip(partial(Slip.add, chip=rng.randint(5, max(5, visit.balance // 3_00)) * 100))
            visit.bet(visit.offer.round, visit.slip.total)
        if move % 7 == 0:
            table, balance = visit.table, visit.balance
            visit.close()
            visit = here.visit(ME)
            assert (visit.table, visit.balance) == (table, balance)


def test_watchers_hear_only_what_is_committed_and_one_failure_does_not_stop_the_rest(casino, caplog):
    here, stored = casino("10 7 9 10"), []
    here.house.subscribe(ME, lambda _: 1 / 0)
    here.house.subscribe(ME, lambda steps: stored.append((steps[-1].table.seq, here.rows("events"))))
    bet(here.visit(ME))
    assert stored == [(9, 9)]
    assert "ZeroDivisionError" in caplog.text


def test_the_balance_waits_for_the_cards_that_decide_it(casino):
    visit = Visit(house := casino("A 9 K 7").house, ME, ME, OwnTable(house, ME))
    bet(visit)
    balances = {}
    while visit.pending:
        assert visit.phase == "dealing"
        shown = visit.advance().event
        balances[type(shown)] = visit.balance
    kinds = list(balances)
    assert {balances[kind] for kind in kinds[: kinds.index(Settled)]} == {990_00}
    assert visit.balance == 1015_00


def test_two_tabs_share_one_game_and_two_browsers_do_not(casino):
    here = casino("2 7 3 10 4 5")
    one, two, other = here.visit(ME), here.visit(ME), here.visit(YOU)
    bet(one)
    prompt = two.prompt.id
    one.act(prompt, Action.HIT)
    with pytest.raises(Stale):
        two.act(prompt, Action.HIT)
    assert (two.table, two.balance, other.balance, other.table.spots) == (one.table, 990_00, 1000_00, ())


def test_the_last_bet_is_offered_again_never_the_doubled_one_and_never_more_than_the_balance(casino):
    here = casino("6 10 5 10 2  10 10 9 10", bankroll=130_00)
    visit = here.visit(ME)
    bet(visit, "$40.00")
    act(visit, "double")
    assert (visit.slip.total, here.visit(ME).slip.total) == (40_00, 40_00)
    bet(visit, "40")
    act(visit, "stand")
    assert (visit.slip.total, here.visit(ME).slip.total) == (10_00, 10_00)


def test_a_new_bankroll_is_a_buy_in_given_once_and_only_when_broke(casino):
    here = casino("10 10 9 10", bankroll=12_00)
    visit = here.visit(ME)
    bet(visit)
    with pytest.raises(Stale):
        visit.rebuy()
    act(visit, "stand")
    visit.rebuy()
    with pytest.raises(Stale):
        visit.rebuy()
    assert (visit.balance, buy_ins(here.database, ME, purses.PRIVATE)) == (14_00, [12_00, 12_00])


def test_a_new_bankroll_covers_a_minimum_above_the_usual_one(casino):
    visit = casino().visit(ME)
    visit.change_rules(Rules(min_bet=5000, max_bet=9000))
    visit.rebuy()
    assert not visit.broke


def test_a_full_disk_changes_nothing_and_play_goes_on_when_there_is_room(casino):
    here = casino(bankroll=10**8)
    visit = here.visit(ME)
    bet(visit)
    here.database.run(f"PRAGMA max_page_count = {here.database.value('PRAGMA page_count')}")
    with pytest.raises(StoreError, match="nothing has changed: the disk is full"):
        for _ in range(500):
            here.time += 1
            before = visit.table, visit.balance
            act(visit, max(visit.offered & {Action.STAND, Action.DECLINE})) if visit.prompt else bet(visit)
    assert (visit.table, visit.balance) == before
    here.restart()
    visit = here.visit(ME)
    assert (visit.table, visit.balance) == before


def test_actions_are_limited_in_rate(casino):
    here = casino()
    visit = here.visit(ME)
    with pytest.raises(Refused, match="60 actions a second"):
        for decks in [1, 2] * 31:
            visit.change_rules(Rules(decks=decks))
    here.time += 1
    visit.change_rules(Rules(decks=8))
    assert visit.table.rules.decks == 8


@pytest.mark.parametrize(
    "damage",
    [
        "DELETE FROM events WHERE seq = 6",
        "UPDATE events SET body = '{' WHERE seq = 6",
        "UPDATE events SET version = 2 WHERE seq = 6",
        "UPDATE shoes SET secret = x'00'",
        "DELETE FROM shoes",
    ],
)
def test_a_damaged_record_is_reported_and_not_replaced(casino, damage):
    here = casino("10 7 9 10")
    bet(here.visit(ME))
    here.restart()
    here.database.run("BEGIN")
    here.database.run(damage)
    with pytest.raises(StoreError, match="damaged"):
        here.visit(ME)
    here.database.run("ROLLBACK")
