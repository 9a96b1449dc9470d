"""The store in format-1.db.

Ann began with $1,000, won $15, lost $20 by standing on 16, broke even on insurance, and is in the
middle of splitting eights. Bob and 李雷 are in a casino night's first round. Dee's table has every other kind of event.
"""

import asyncio

from engine.analysis.strategy.basic import basic_strategy
from engine.analysis.strategy.chart import Square
from engine.game import Rules
from engine.house.history import report
from engine.house.history.historian import Historian
from engine.house.store import tables
from engine.house.store.players import preferences
from engine.house.training.repetition import Repetition
from engine.house.training.scores import Score, best_score
from tests.books import query
from tests.history.casino import Workers
from tests.house.casino import act

ANN, BOB, CAT, DEE = (2**32 + number for number in (1, 2, 3, 4))
FILE, SAVED_AT = "format-1.db", 1_798_000_360


def test_the_unfinished_hand_goes_on_with_the_same_shoe(old):
    ann = old.visit(ANN)
    assert [hand.points for hand in ann.table.spots[0].hands] == [(8, 3, 9), (8, 10)]
    assert (ann.table.dealer.points, ann.balance, ann.table.rules) == ((6,), 920_00, Rules())
    act(ann, "stand")
    assert (ann.table.dealer.points, ann.balance, ann.slip.total) == ((6, 10, 10), 1070_00, 25_00)


def test_the_night_goes_on(old):
    shared = old.floor.first_table()
    assert (shared.settings.clock, shared.settings.bots, old.floor.night.rebuys) == (30, 2, 1)
    act(old.visit(BOB, shared), "double")
    assert [(row.name, row.score) for row in old.floor.standings()] == [("李雷", 250_00), ("Bob", 240_00)]


def test_settings_and_training_are_kept(old):
    chosen = preferences(old.database, ANN)
    assert (chosen.face, chosen.back, chosen.speed, chosen.sound) == ("four-colour", "navy", "fast", False)
    assert (chosen.coach, chosen.standard, chosen.system, chosen.rounding) == ("values", "perfect", "zen", "round")
    memories = Repetition(old.database, ANN, Rules(), basic_strategy(Rules()), {}).memories()
    assert {square: memory.level for square, memory in memories.items()} == {Square("hard", 11, 1): "known"}
    assert best_score(old.database, ANN, "running", "hi-lo") == Score(6, 120, 41.5)


def test_every_event_reads_and_the_history_rebuilds(old):
    for table_id, count in query(old.path, "SELECT table_id, count(*) FROM events GROUP BY table_id"):
        assert len(list(tables.events(old.database, table_id, 1))) == count
    old.database.run("DROP TABLE history_rounds")
    asyncio.run(Historian(old.database, Workers()).grade_rounds(None))
    ann, dee = (report.totals(old.database, report.View(player)) for player in (ANN, DEE))
    assert (ann.rounds, ann.net, ann.blackjacks, ann.mistakes) == (3, -5_00, 1, 2)
    assert [(dee.rounds, 1000_00 + dee.net)] == query(old.path, "SELECT 8, balance FROM purses WHERE player = ?", DEE)
