"""Guests of the shared tables: their names, the queue, and who plays at a display."""

import unicodedata

from engine.game.events import PlayerId
from engine.game.refusal import Refused
from engine.house.store.database import Database
from engine.house.store.tables import TableId

Screen = str  # one browser showing one table

MAX_NAME = 20
_JOINERS = "\u200c\u200d"  # invisible, but some scripts and emoji need them
_BLANKS = "\u115f\u1160\u2800\u3164\uffa0"  # letters and symbols that draw nothing


def clean_name(typed: str) -> str:
    """Any script will do. Marks that reorder or hide text are dropped.

    >>> clean_name("  Zoe\\u0308 \\t 李\\u202e ")
    'Zoë 李'
    """
    spaced = " ".join(unicodedata.normalize("NFC", typed).split())
    hidden = ("Cc", "Cf", "Cs")
    shown = (c for c in spaced if c in _JOINERS or (unicodedata.category(c) not in hidden and c not in _BLANKS))
    name = " ".join("".join(shown).split())
    if all(unicodedata.category(character)[0] in "MZ" or character in _JOINERS for character in name):
        raise Refused("Enter a name, so that the table knows which seat is yours.")
    if len(name) > MAX_NAME:
        raise Refused(f"A name can have at most {MAX_NAME} characters.")
    return name


def name(database: Database, player: PlayerId) -> str | None:
    found: str | None = database.value("SELECT name FROM guests WHERE player = ?", (player,))
    return found


def register(database: Database, player: PlayerId, name: str, display: Screen | None = None) -> None:
    upsert = "INSERT INTO guests (player, name, display) VALUES (?, ?, ?) ON CONFLICT (player) DO UPDATE SET name = ?"
    database.run(upsert, (player, name, display, name))


def forget(database: Database, player: PlayerId) -> None:
    """A walk-up guest who has gone. The empty name keeps them out of a night's standings."""
    database.run("UPDATE guests SET name = '', display = NULL WHERE player = ?", (player,))


def screen(browser: PlayerId, table_id: TableId) -> Screen:
    return f"{browser}/{table_id}"


def walk_ups(database: Database) -> dict[Screen, PlayerId]:
    """Each display, and the guest who is playing at it."""
    return dict(database.run("SELECT display, player FROM guests WHERE display IS NOT NULL").fetchall())


def queues(database: Database) -> dict[TableId, list[PlayerId]]:
    waiting: dict[TableId, list[PlayerId]] = {}
    for table_id, player in database.run("SELECT queue, player FROM guests WHERE queue IS NOT NULL ORDER BY ticket"):
        waiting.setdefault(table_id, []).append(player)
    return waiting


def set_queue(database: Database, player: PlayerId, table_id: TableId | None) -> None:
    """Join the back of a table's queue or, with None, step out."""
    ticket = "(SELECT coalesce(max(ticket), 0) + 1 FROM guests)"
    database.run(f"UPDATE guests SET queue = ?, ticket = {ticket} WHERE player = ?", (table_id, player))
