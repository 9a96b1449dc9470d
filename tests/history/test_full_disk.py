"""The history can be read whole while the store takes no writes."""

import pytest

from engine.house.history.historian import Historian
from engine.house.history.selection import Selection
from engine.house.store.database import StoreError
from tests.history.casino import ANN


def writable(played, allowed):
    played.database.run(f"PRAGMA query_only = {not allowed}")


def everything(played):
    async def read():
        record = played.record()
        text = "".join([piece async for piece in await record.csv()])
        await record.catch_up()
        listing = await record.listing(Selection())
        replay = await record.replay(ANN, listing.rows[1].seq)
        return text.count("\n") - 1, listing, await record.overview(Selection()), (replay.before, replay.after)

    return played.run(read())


@pytest.mark.parametrize("stored", ["some rounds", "an index of another version"])
def test_every_round_is_listed_graded_and_exported(casino, stored):
    played = casino()
    played.wander(20)
    played.graded().wander(600)
    if stored == "an index of another version":
        played.database.run("ALTER TABLE history_rounds ADD COLUMN other")
    writable(played, False)
    with pytest.raises(StoreError):
        played.bet()
    played.historian = Historian(played.database, played.workers)
    found = lines, listing, overview, beside = everything(played)
    assert (lines, listing.count, overview.totals.graded, overview.totals.net) == (620, 620, 620, played.winnings())
    assert None not in beside and played.totals().rounds == 20
    writable(played, True)
    assert everything(played.rebuild()) == found


def test_play_and_erasing_go_on_once_there_is_room(casino):
    played = casino()
    played.wander(3)
    writable(played, False)
    assert everything(played)[0] == 3
    writable(played, True)
    played.wander(2)
    assert everything(played)[0] == 5
    played.run(played.record().erase(everything=False))
    played.wander(2)
    assert everything(played)[0] == played.totals().rounds == 2
