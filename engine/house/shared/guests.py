"""Guests of the shared tables: their names, what they must be told, and who plays at a display."""

import unicodedata
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from engine.game.events import PlayerId
from engine.game.refusal import Refused
from engine.house.store.database import Database
from engine.house.store.tables import TableId

Screen = str  # one browser showing one table

_GUESTS_KEPT = 2048
MAX_NAME = 20
_JOINERS = "\u200c\u200d"  # invisible, but some scripts and emoji need them
_BLANKS = "\u115f\u1160\u2800\u3164\uffa0"  # letters and symbols that draw nothing


class Notice(StrEnum):
    """Something that was done to a guest's seat, bet or name without their asking. The values are stored."""

    REMOVED = "removed"
    TIMED_OUT = "timed-out"
    IDLE = "idle"
    OUT_OF_CHIPS = "out-of-chips"
    CLOSED = "closed"
    MOVED = "moved"
    NEW_RULES = "new-rules"
    NEW_CHIPS = "new-chips"
    NO_DEAL = "no-deal"
    RENAMED = "renamed"
    FINALIST = "finalist"
    MADE_WAY = "made-way"
    PASSED_OVER = "passed-over"
    GIFT = "gift"


class Guest(NamedTuple):
    name: str | None = None  # None for a stranger, and empty for a walk-up guest who has gone
    replaced_name: str | None = None  # the one that the host last changed
    code: str | None = None  # the one that they last came in by
    notice: Notice | None = None


class Guests:
    """Reads and writes what is known of each guest. Every screen asks for names, so they are cached."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self.get = lru_cache(_GUESTS_KEPT)(self._read)
        self.walk_ups: dict[Screen, PlayerId] = dict(
            database.run("SELECT display, player FROM guests WHERE display IS NOT NULL").fetchall()
        )

    def name(self, player: PlayerId) -> str | None:
        return self.get(player).name

    def is_walk_up(self, player: PlayerId) -> bool:
        """Return whether this guest plays on a display's own screen."""
        return player in self.walk_ups.values()

    def admit(self, player: PlayerId, name: str, code: str) -> None:
        """Record the name that a guest gave and the code that they came in by, and drop their old notice."""
        with self._database.transaction():
            register(self._database, player, name)
            self._write("code = ?, notice = NULL", player, code)

    def admit_walk_up(self, player: PlayerId, name: str, display: Screen) -> None:
        with self._database.transaction():
            register(self._database, player, name)
            self._write("display = ?", player, display)
        self.walk_ups[display] = player

    def forget_walk_up(self, display: Screen) -> None:
        """Blank the name of the guest who played at this display, which also takes them out of the standings."""
        self._write("name = '', replaced_name = NULL, display = NULL, notice = NULL", self.walk_ups[display])
        del self.walk_ups[display]

    def rename(self, player: PlayerId, name: str) -> None:
        self._write("replaced_name = name, name = ?, notice = ?", player, name, Notice.RENAMED)

    def tell(self, player: PlayerId, notice: Notice | None) -> None:
        """Leave a notice for a guest's phone to show or, with None, take it down."""
        if notice != self.get(player).notice:
            self._write("notice = ?", player, notice)

    def clear_notices(self) -> None:
        with self._database.transaction():
            self._database.run("UPDATE guests SET notice = NULL WHERE notice IS NOT NULL")
        self.reread()

    def reread(self) -> None:
        """Forget what is cached, because the store has changed."""
        self.get.cache_clear()

    def _write(self, assignments: str, player: PlayerId, *values: object) -> None:
        with self._database.transaction():
            self._database.run(f"UPDATE guests SET {assignments} WHERE player = ?", (*values, player))
        self.reread()

    def _read(self, player: PlayerId) -> Guest:
        query = "SELECT name, replaced_name, code, notice FROM guests WHERE player = ?"
        if not (row := self._database.run(query, (player,)).fetchone()):
            return Guest()
        return Guest(row[0], row[1], row[2], Notice(row[3]) if row[3] else None)


def clean_text(typed: str) -> str:
    """Return text in any script without extra spaces or the marks that reorder or hide it; empty if nothing shows.

    >>> clean_text("  Zoe\\u0308 \\t 李\\u202e ")
    'Zoë 李'
    """
    spaced = " ".join(unicodedata.normalize("NFC", typed).split())
    hidden = ("Cc", "Cf", "Cs")
    shown = (c for c in spaced if c in _JOINERS or (unicodedata.category(c) not in hidden and c not in _BLANKS))
    text = " ".join("".join(shown).split())
    blank = all(unicodedata.category(character)[0] in "MZ" or character in _JOINERS for character in text)
    return "" if blank else text


def clean_name(typed: str) -> str:
    """Return a typed name as it will be shown, or refuse one that is blank or too long."""
    if not (name := clean_text(typed)):
        raise Refused("Enter a name, so that the table knows which seat is yours.")
    if len(name) > MAX_NAME:
        raise Refused(f"A name can have at most {MAX_NAME} characters.")
    return name


def name(database: Database, player: PlayerId) -> str | None:
    found: str | None = database.value("SELECT name FROM guests WHERE player = ?", (player,))
    return found


def register(database: Database, player: PlayerId, name: str) -> None:
    upsert = "INSERT INTO guests (player, name) VALUES (?, ?) ON CONFLICT (player) DO UPDATE SET name = excluded.name"
    database.run(upsert, (player, name))


def screen(browser: PlayerId, table_id: TableId) -> Screen:
    return f"{browser}/{table_id}"


def set_queue(database: Database, player: PlayerId, queue: TableId | None) -> None:
    """Put a guest at the back of a queue or, with None, take them out of theirs."""
    ticket = "(SELECT coalesce(max(ticket), 0) + 1 FROM guests)"
    database.run(f"UPDATE guests SET queue = ?, ticket = {ticket} WHERE player = ?", (queue, player))
