"""Starting afresh, and deleting a player. Shared tables' events and nights' purses involve others too."""

import asyncio
from functools import partial

from engine.game.events import PlayerId
from engine.game.refusal import Refused
from engine.game.rules import Rules
from engine.house.counting.in_force import restart_plans
from engine.house.counting.methods import restart_counting
from engine.house.history.historian import Historian
from engine.house.night.results import anonymise
from engine.house.play.companions import companions, seating
from engine.house.play.house import House
from engine.house.room import guests
from engine.house.store import files, kept_copies
from engine.house.store.database import Database
from engine.house.store.players import FIRST_PLAYER_ID, tables_of_players
from engine.house.store.purses import PRIVATE, SHARED, Scope
from engine.house.store.retired import retire

_EVENTS_AT_ONCE = 1000
_PAUSE_SECONDS = 0.004
_WIPE_TRIES, _WIPE_PAUSE_SECONDS = 300, 0.1
_ID_BYTES = 6  # in which SQLite writes a player's id
_NEEDED_BY_OTHERS = ("purses", "fresh_starts")  # what is left in them is a casino night's


async def erase(house: House, historian: Historian, player: PlayerId, *, everything: bool) -> None:
    """Erase a player's rounds and money. With `everything`, also erase all else of theirs, and retire their id.

    A long history goes oldest first, in small transactions that each leave the table and the ledger whole.
    """
    database = house.database

    def trim() -> bool:
        _check_away(house, player)
        with database.transaction():
            return _trim(database, player, house.now())

    _check_away(house, player)
    if everything:
        await _erase_from_copies(database, player)
    async with historian.leaving_out(player):
        while database.with_reserve(trim):
            await asyncio.sleep(_PAUSE_SECONDS)
        async with historian.writing:
            _check_away(house, player)
            _finish(house, player, everything=everything)
            historian.after_erasing(player)
            wiped = database.empty_log()
    if everything and not wiped:
        await _wipe_log(database, historian)


async def _erase_from_copies(database: Database, player: PlayerId) -> None:
    """Delete a player from the copies of the store that Upcard has made by itself, whatever their format."""

    def erase_from(copy: Database) -> None:
        if "results" in files.table_names(copy.connection):
            anonymise(copy, player)
        _delete_rows(copy, player, (PRIVATE,), everything=True)  # a hand at a shared table there may yet be paid

    assert database.path
    traces = [player.to_bytes(_ID_BYTES)]
    if name := guests.name(database, player):
        traces.append(name.encode())
    await asyncio.to_thread(kept_copies.erase_from, database.path, erase_from, traces)


async def _wipe_log(database: Database, historian: Historian) -> None:
    """Wait until the store's files hold no old copy of a deleted page, which they do while any read is under way."""
    for _ in range(_WIPE_TRIES):
        await asyncio.sleep(_WIPE_PAUSE_SECONDS)
        async with historian.writing:
            if database.empty_log():
                return
    raise Refused(
        "Your data is gone from the game, but the server’s file cannot be wiped while it is being read or the disk is "
        "full. It will be as soon as it can. Press again to check."
    )


def _check_away(house: House, player: PlayerId) -> None:
    """Raise `Refused` while a player has any part in a shared table."""
    database = house.database
    if database.value("SELECT coalesce(queue, moving_to) FROM guests WHERE player = ?", (player,)) is not None:
        raise Refused("You are waiting for a seat at a shared table. Leave the queue first.")
    if database.value("SELECT 1 FROM purses WHERE player = ? AND scope != ?", (player, PRIVATE)):
        for (table_id,) in database.run("SELECT id FROM tables WHERE id < ?", (FIRST_PLAYER_ID,)).fetchall():
            table = house.table(table_id)
            if table.seat(player):
                raise Refused("You have a seat at a shared table. Leave it first.")
            if table.in_round and table.spots_of(player):
                raise Refused("You have a hand in play at a shared table. Wait for that round to end.")


def _trim(database: Database, player: PlayerId, now: float) -> bool:
    """Drop a private table's oldest shoes if it has many, and return whether it had.

    What they won or lost is carried forward as a buy-in.
    """
    cut = database.value(
        """SELECT min(seq) FROM shoes WHERE table_id = ?1
           AND seq > (SELECT min(seq) FROM shoes WHERE table_id = ?1) + ?2
           AND seq < (SELECT max(seq) FROM shoes WHERE table_id = ?1)""",
        (player, _EVENTS_AT_ONCE),
    )
    if cut is None:
        return False
    old, bounds = "table_id = ?1 AND seq < ?2", (player, cut)
    purse = f"purse = (SELECT id FROM purses WHERE player = ?1 AND scope = {PRIVATE})"
    by_then = f"player = ?1 AND at <= (SELECT max(at) FROM events WHERE {old})"
    database.run(
        f"""INSERT INTO ledger (purse, cents, at)
            SELECT purse, sum(cents), {int(now)} FROM ledger WHERE {purse} AND {old} GROUP BY purse""",
        bounds,
    )
    for rows in (
        f"ledger WHERE {purse} AND",
        f"history_rounds WHERE {by_then} AND",
        f"history_mistakes WHERE standard IN ('basic', 'perfect') AND {by_then} AND",
        "shoes WHERE",
        "events WHERE",
    ):
        database.run(f"DELETE FROM {rows} {old}", bounds)
    return True


def _finish(house: House, player: PlayerId, *, everything: bool) -> None:
    database, (rules, bots) = house.database, _set_up(house, player)

    def write() -> None:
        with database.transaction():
            if everything:
                anonymise(database, player)
            _delete_rows(database, player, (PRIVATE, SHARED), everything=everything)
            if everything:
                retire(database, player)
            else:
                house.start_table(player, rules)
                restart_plans(database, player)
                restart_counting(database, player)

    database.with_reserve(write)
    house.forget(player)
    if bots and not everything:
        database.with_reserve(partial(house.submit, player, *seating(house.table(player), bots)))


def _delete_rows(database: Database, player: PlayerId, scopes: tuple[Scope, ...], *, everything: bool) -> None:
    """Delete a player's own table, history and these purses, from whichever of the tables this store has."""
    own = f"player = ?1 AND scope IN ({', '.join(map(str, scopes))})"
    whose = {
        "ledger": f"purse IN (SELECT id FROM purses WHERE {own})",
        "purses": own,
        "tables": "id = ?1",
        **dict.fromkeys(("events", "shoes", "history_marks"), "table_id = ?1"),
        **dict.fromkeys(("history_rounds", "history_mistakes"), "player = ?1"),
    }
    if everything:
        whose["players"] = "id = ?1"
        whose |= {name: "player = ?1" for name in tables_of_players(database) if name not in _NEEDED_BY_OTHERS}
    present = files.table_names(database.connection)
    for name, rows in whose.items():
        if name in present:
            database.run(f'DELETE FROM "{name}" WHERE {rows}', (player,))
    if "fresh_starts" in present:
        database.run(
            """REPLACE INTO fresh_starts SELECT player, table_id, max(seq) FROM purses JOIN ledger ON purse = id
               WHERE player = ? AND table_id NOT NULL GROUP BY table_id""",
            (player,),
        )


def _set_up(house: House, player: PlayerId) -> tuple[Rules, int]:
    """Return the rules of a player's table and its number of bots. A damaged table gives way to the defaults."""
    try:
        table = house.table(player)
    except Refused:
        return house.defaults.rules, 0
    return table.rules, companions(table)
