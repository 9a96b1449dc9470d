"""The list of everyone in the store, from which the host finds a player who has lost their browser."""

from contextlib import suppress
from dataclasses import dataclass

from engine.game.events import PlayerId
from engine.game.money import Cents
from engine.house.history.historian import Historian
from engine.house.room import guests
from engine.house.store import purses
from engine.house.store.database import Database, StoreError
from engine.house.store.players import tables_of_players
from engine.house.store.purses import PRIVATE, SHARED

PAGE_SIZE = 10

# Walk-up guests are left out: they play at a display, and were never any browser's player.
_EVERYONE = """
    WITH known (player) AS ({stored} EXCEPT SELECT id FROM retired_players)
    SELECT known.player, name FROM known LEFT JOIN guests USING (player)
    WHERE known.player NOT NULL AND display IS NULL AND name IS NOT ''
    ORDER BY ({last_move}) DESC, known.player"""
_LAST_MOVE = """SELECT max(ledger.rowid) FROM purses JOIN ledger ON purse = id
                WHERE purses.player = {player} AND table_id NOT NULL"""


@dataclass(frozen=True, slots=True)
class Profile:
    """What tells one player from another. A balance is None if they have never had chips there."""

    player: PlayerId
    name: str | None
    own_balance: Cents | None
    shared_balance: Cents | None
    night_balance: Cents | None  # in the last casino night that they played
    rounds: int
    last_played: int | None
    is_stored: bool


@dataclass(frozen=True, slots=True)
class PlayerList:
    """One page of the players who match a search, counted from 1."""

    profiles: list[Profile]
    page: int
    pages: int
    matches: int


def label(player: PlayerId) -> str:
    """Return what a player is called when they have given no name.

    >>> label(2**32 + 0xBEEF)
    'Player BEEF'
    """
    return f"Player {player & 0xFFFF:04X}"


async def profile(historian: Historian, player: PlayerId) -> Profile:
    """Return a player's profile. If the history cannot be brought up to date, it counts the rounds listed so far."""
    with suppress(StoreError):
        await historian.list_rounds(player)
    return await historian.read(_profile, player)


async def listing(historian: Historian, search: str, page: int) -> PlayerList:
    """Return a page of the players whose name or label holds the searched text, those who played last first."""
    players = await historian.read(_matching, search)
    pages = max(1, -(-len(players) // PAGE_SIZE))
    page = min(max(1, page), pages)
    shown = players[(page - 1) * PAGE_SIZE : page * PAGE_SIZE]
    return PlayerList([await profile(historian, player) for player in shown], page, pages, len(players))


def _matching(database: Database, search: str) -> list[PlayerId]:
    wanted = " ".join(search.casefold().split())
    query = _EVERYONE.format(stored=_stored(database), last_move=_LAST_MOVE.format(player="known.player"))
    rows = database.run(query)
    return [player for player, name in rows if wanted in f"{name or ''}\n{label(player)}".casefold()]


def _stored(database: Database) -> str:
    """Return a query for the players of whom anything is stored."""
    others = (f'SELECT player FROM "{name}"' for name in tables_of_players(database))
    return " UNION ".join(["SELECT id AS player FROM players", *others])


def _profile(database: Database, player: PlayerId) -> Profile:
    def value(query: str) -> int | None:
        found: int | None = database.value(query, (player,))
        return found

    return Profile(
        player=player,
        name=guests.name(database, player) or None,
        own_balance=purses.balance(database, player, PRIVATE),
        shared_balance=purses.balance(database, player, SHARED),
        night_balance=value(f"SELECT balance FROM purses WHERE player = ? AND scope > {SHARED} ORDER BY id DESC"),
        rounds=value("SELECT count(*) FROM history_rounds WHERE player = ?") or 0,
        last_played=value(f"SELECT at FROM ledger WHERE rowid = ({_LAST_MOVE.format(player='?')})"),
        is_stored=bool(value(f"SELECT 1 FROM ({_stored(database)}) WHERE player = ?")),
    )
