"""Starting afresh and deleting: all of one player's goes, and nothing of anyone else's."""

import asyncio
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from engine.analysis.simulator.plan import Plan
from engine.game import Rules
from engine.game.actions import Action
from engine.game.commands import Leave, Sit
from engine.game.refusal import Refused
from engine.house.counting.in_force import Adopted, plan_at, put_in_force
from engine.house.floor.floor import Floor
from engine.house.history import erasing
from engine.house.history.digest import Batch
from engine.house.history.erasing import erase
from engine.house.history.replay import find
from engine.house.night.terms import Night
from engine.house.play.companions import seating
from engine.house.play.house import NewShoe
from engine.house.room import guests
from engine.house.store import files, purses
from engine.house.store.players import change_preferences, preferences
from engine.house.store.retired import is_retired
from tests.books import FAULTS, check_books, query
from tests.history.casino import ANN, BOB, NIGHT, TABLE, Casino
from tests.serving import ROOT


def erased(played, *, everything):
    played.run(erase(played.house, played.historian, ANN, everything=everything))
    assert not played.database.run(FAULTS["a balance is not its ledger's sum"]).fetchall()


@pytest.fixture
def evening(casino):
    """Ann and Bob have played alone, together, and at a casino night."""
    played = casino()
    played.share()
    played.wander(5, TABLE, (ANN, BOB))
    played.house.submit(TABLE, NewShoe(Rules(), NIGHT))
    for player, name in ((ANN, "Annabel"), (BOB, "Bob")):
        guests.register(played.database, player, name)
        change_preferences(played.database, player, face="jumbo")
        played.house.buy_in(TABLE, player, 5000_00)
        played.wander(5, player, (player,))
    played.wander(5, TABLE, (ANN, BOB))
    played.house.submit(TABLE, Leave(ANN))
    return played.graded(None)


@pytest.mark.parametrize("everything", [False, True])
def test_others_keep_their_record_and_a_rebuild_brings_nothing_back(evening, everything):
    def bobs():
        rows = evening.rounds(BOB)
        return rows, [find(evening.database, BOB, row.table_id, row.seq).moments for row in rows]

    def standings():
        floor = Floor(evening.house)
        floor.nights.save(Night(scope=NIGHT, stack=5000_00, rebuys=0, seconds_left=60))
        return [(row.rank, row.score) for row in floor.standings()]

    anns, before = evening.rounds(), (bobs(), standings())
    assert len(anns) == 15 and len(before[1]) == 2
    erased(evening, everything=everything)
    assert evening.rounds() == evening.rebuild().rounds() == []
    assert not any(find(evening.database, ANN, row.table_id, row.seq) for row in anns)
    assert (bobs(), standings()) == before
    names = find(evening.database, BOB, TABLE, anns[0].seq).names
    assert names == ({BOB: "Bob"} if everything else {ANN: "Annabel", BOB: "Bob"})
    assert evening.house.balance(ANN, purses.PRIVATE) == evening.house.defaults.bankroll


def test_play_goes_on_after_a_fresh_start_with_the_same_rules_and_settings(evening):
    evening.house.submit(ANN, NewShoe(Rules(decks=2)), *seating(evening.house.table(ANN), 3))
    erased(evening, everything=False)
    assert len(evening.house.table(ANN).seats) == 1 + 3 and not is_retired(evening.database, ANN)
    evening.house.submit(ANN, *seating(evening.house.table(ANN), 0))
    assert (evening.house.table(ANN).rules.decks, preferences(evening.database, ANN).face) == (2, "jumbo")
    evening.house.submit(TABLE, Sit(ANN, (0,)))
    evening.wander(2, TABLE, (ANN, BOB))
    evening.wander(3)
    assert [row.scope for row in evening.rebuild().rounds()] == [NIGHT] * 2 + [purses.PRIVATE] * 3
    assert evening.totals(scope=purses.PRIVATE).net == evening.winnings()


def test_the_plan_in_force_outlasts_a_fresh_start_from_its_first_round(evening):
    adopted = Adopted("Mine", Plan(rules=Rules(), bet=10_00))
    put_in_force(evening.house, ANN, adopted)
    erased(evening, everything=False)
    evening.wander(1)
    assert plan_at(evening.database, ANN, evening.graded().rounds()[0].seq) == adopted


def test_deleting_leaves_only_what_a_night_needs(evening):
    database = evening.database
    database.run("CREATE TABLE added_later (player INTEGER)")
    database.run("INSERT INTO added_later VALUES (?), (?)", (ANN, BOB))
    secret = database.value("SELECT secret FROM shoes WHERE table_id = ?", (ANN,))
    database.run("INSERT INTO results VALUES (?, 1, 1, ?, 'Annabel', 0, 0, 0, 5, NULL, NULL, NULL)", (NIGHT, ANN))
    erased(evening, everything=True)
    assert database.run("SELECT rank, name FROM results").fetchall() == [(1, "Former guest")]
    tables = [name for (name,) in database.run("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()]
    left = {name for name in tables if any(ANN in row for row in database.run(f"SELECT * FROM {name}"))}
    assert left == {"purses", "fresh_starts", "retired_players"}
    assert database.run("SELECT scope FROM purses WHERE player = ?", (ANN,)).fetchall() == [(NIGHT,)]
    assert database.value("SELECT player FROM added_later") == BOB
    on_disk = b"".join(path.read_bytes() for path in database.path.parent.iterdir())
    assert b"Bob" in on_disk and b"Annabel" not in on_disk and secret not in on_disk


def holding(folder, trace):
    return sorted(path.name for path in folder.iterdir() if trace in path.read_bytes())


def test_deleting_reaches_every_copy_that_was_made_unasked_and_spares_the_others_in_it(evening):
    path = evening.database.path
    for name in ("upcard-rescued.db", "upcard-before-restore.2.db", "mine.db"):
        files.copy(evening.database.connection, path.with_name(name))
    path.with_name("upcard-before-restore.db").write_bytes(b"damaged, with Annabel in it" * 99)
    path.with_name("upcard-rescued.log").write_bytes(b"a log with Annabel in it")
    path.with_name("upcard-rescued.2.log").write_bytes(b"a log with Bob in it")
    bobs = f"SELECT * FROM events WHERE table_id IN ({BOB}, {TABLE})"
    before = query(path.with_name("mine.db"), bobs)
    erased(evening, everything=True)
    assert holding(path.parent, b"Annabel") == ["mine.db"]
    assert path.with_name("upcard-rescued.2.log").exists()
    for name in ("upcard-rescued.db", "upcard-before-restore.2.db"):
        assert query(path.with_name(name), bobs) == before
        assert query(path.with_name(name), f"SELECT * FROM events WHERE table_id = {ANN}") == []
        check_books(path.with_name(name))


def test_deleting_reaches_the_copy_made_by_an_upgrade(tmp_path):
    path = Path(shutil.copy(ROOT / "tests" / "archive" / "format-1.db", tmp_path / "upcard.db"))
    with closing(sqlite3.connect(path)) as old, old:
        old.execute("REPLACE INTO guests (player, name) VALUES (?, 'Annabel')", (2**40,))
    with closing(Casino(tmp_path)) as played:
        assert holding(tmp_path, b"Annabel") == ["upcard-format-1.db", "upcard.db"]
        played.run(erase(played.house, played.historian, 2**40, everything=True))
        assert holding(tmp_path, b"Annabel") == []
    check_books(tmp_path / "upcard-format-1.db")


@pytest.mark.parametrize("lets_go", [True, False])
def test_deleting_is_not_done_until_a_read_under_way_lets_the_file_be_wiped(evening, lets_go, monkeypatch):
    async def scenario():
        task = asyncio.create_task(erase(evening.house, evening.historian, ANN, everything=True))
        while not is_retired(evening.database, ANN):
            await asyncio.sleep(0.001)
        assert not task.done()
        if lets_go:
            reader.close()
        await task

    monkeypatch.setattr(erasing, "_WIPE_TRIES", 3)
    reader = evening.database.reader()
    reader.run("BEGIN")
    reader.value("SELECT * FROM guests")
    if lets_go:
        evening.run(scenario())
    else:
        with pytest.raises(Refused, match="cannot be wiped"):
            evening.run(scenario())
        reader.close()
        evening.database.maintain()
    assert holding(evening.database.path.parent, b"Annabel") == []


def test_rounds_that_are_being_erased_are_not_indexed_meanwhile(casino, monkeypatch):
    async def both():
        grading = asyncio.create_task(played.historian.grade_rounds(ANN))
        while not played.historian.writing.locked():
            await asyncio.sleep(0)
        await erase(played.house, played.historian, ANN, everything=False)
        await grading

    played, saved, save = casino(rules=Rules(decks=1)), [], Batch.save
    played.wander(400)
    monkeypatch.setattr("engine.house.history.digest._BATCH_SECONDS", 0)
    monkeypatch.setattr(Batch, "save", lambda batch, database: saved.append(save(batch, database)))
    played.run(both())
    assert len(saved) == 1


def test_a_hand_in_play_at_ones_own_table_goes_too(casino):
    played = casino("Tc Kd 6s 9h")
    played.house.subscribe(ANN, lambda _: None)
    played.bet()
    erased(played, everything=False)
    assert not played.house.table(ANN).in_round
    played.play("stand")
    assert played.winnings() == played.graded().totals().net == -10_00


def test_a_player_must_be_away_from_the_shared_tables(casino):
    def refusal():
        with pytest.raises(Refused) as refused:
            erased(played, everything=True)
        return str(refused.value)

    played = casino()
    played.share("Ts 9s Kd Th 9h 7d")
    assert "Leave it first" in refusal()
    played.bet(player=ANN, table=TABLE)
    played.bet(player=BOB, table=TABLE)
    played.house.submit(TABLE, Leave(ANN))
    assert "hand in play" in refusal()
    played.act(Action.STAND, BOB, TABLE)
    guests.register(played.database, ANN, "Ann")
    guests.set_queue(played.database, ANN, TABLE)
    assert "Leave the queue" in refusal()
    assert played.graded().totals().net == played.winnings(scope=purses.SHARED) == 10_00


def test_an_erasure_that_is_cut_short_leaves_a_whole_history(casino):
    played = casino(rules=Rules(decks=1))
    played.wander(400)
    balance = played.graded().house.balance(ANN, purses.PRIVATE)

    async def interrupted():
        task = asyncio.create_task(erase(played.house, played.historian, ANN, everything=False))
        await asyncio.sleep(0)
        task.cancel()

    played.run(interrupted())
    left = played.rounds()
    assert 0 < len(left) < 400
    assert played.house.balance(ANN, purses.PRIVATE) == balance
    assert played.totals().net == played.winnings()
    assert played.rebuild().rounds() == left
    erased(played, everything=False)
    assert played.database.run("SELECT kind FROM events ORDER BY seq").fetchall() == [("shoe",), ("seated",)]


def test_a_fresh_start_never_deals_a_shoe_again(casino):
    played, shoes = casino(), set()
    for _ in range(3):
        shoes.add(played.house.table(ANN).fingerprint)
        erased(played, everything=False)
    assert len(shoes) == 3


def test_grading_that_is_under_way_cannot_outlive_an_erasure(casino):
    played = casino()
    played.wander(300)

    async def both():
        grading = asyncio.create_task(played.historian.grade_rounds(ANN))
        while not played.historian.writing.locked():
            await asyncio.sleep(0)
        await erase(played.house, played.historian, ANN, everything=True)
        await grading

    played.run(both())
    assert played.rounds() == []
    assert played.database.value("SELECT count(*) FROM history_marks") == 0
