"""Guests of the shared tables: their names, what they must be told, and who plays at a display."""

import unicodedata
from collections.abc import Collection, Iterable
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from engine.game.events import PlayerId
from engine.game.refusal import Refused
from engine.house.room.table import TableTerms
from engine.house.store.database import Database
from engine.house.store.tables import TableId

Screen = str  # one browser showing one table

_GUESTS_KEPT = 2048
MAX_NAME = 20
_NEXT_TICKET = "(SELECT coalesce(max(ticket), 0) + 1 FROM guests)"  # orders the queues, and those who are seated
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
    OPEN_PLAY = "open-play"
    NO_DEAL = "no-deal"
    RENAMED = "renamed"
    FINALIST = "finalist"
    MADE_WAY = "made-way"
    PASSED_OVER = "passed-over"
    GIFT = "gift"


class Guest(NamedTuple):
    """What is known of one guest. `notices` and `earlier_terms` last until their next bet."""

    name: str | None = None  # None for a stranger, and empty for a walk-up guest who has gone
    replaced_name: str | None = None  # the one that the host last changed
    code: str | None = None  # the one that they last came in by
    notices: tuple[Notice, ...] = ()  # oldest first
    earlier_terms: TableTerms | None = None  # those that they played under, if the host has changed them since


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
        """Record the name that a guest gave and the code that they came in by, and drop their old notices."""
        with self._database.transaction():
            register(self._database, player, name)
            self._write("code = ?, notice = NULL", player, code)

    def admit_walk_up(self, player: PlayerId, name: str, display: Screen) -> None:
        with self._database.transaction():
            register(self._database, player, name)
            self._write("display = ?", player, display)
        self.walk_ups[display] = player

    def forget_walk_up(self, display: Screen) -> None:
        """Blank the name of the guest who played at this display."""
        self._write("name = '', replaced_name = NULL, display = NULL, notice = NULL", self.walk_ups[display])
        del self.walk_ups[display]

    def forget_code(self, player: PlayerId) -> None:
        """Stop the code that a guest came in by from letting them back in once it is out of use."""
        self._write("code = NULL", player)

    def forget_codes(self, but: Collection[PlayerId]) -> None:
        """Do as `forget_code` does for all but these guests."""
        with self._database.transaction():
            update = (
                f"UPDATE guests SET code = NULL WHERE code NOT NULL AND player NOT IN ({', '.join('?' * len(but))})"
            )
            self._database.run(update, tuple(but))
        self.reread()

    def note_arrival(self, player: PlayerId) -> None:
        """Record that a guest has just sat down, after everyone else."""
        self._write(f"ticket = {_NEXT_TICKET}", player)

    def by_arrival(self, players: Iterable[PlayerId]) -> list[PlayerId]:
        """Return these guests in the order in which they sat down."""
        query = "SELECT ticket FROM guests WHERE player = ?"
        return sorted(players, key=lambda player: self._database.value(query, (player,)) or 0)

    def rename(self, player: PlayerId, name: str) -> None:
        with self._database.transaction():
            self._write("replaced_name = name, name = ?", player, name)
            self.tell(player, Notice.RENAMED)

    def tell(self, player: PlayerId, notice: Notice) -> None:
        """Add a notice to those that a guest's phone shows."""
        guest = self.get(player)
        if notice not in guest.notices:
            self._write_news(player, (*guest.notices, notice), guest.earlier_terms)

    def tell_only(self, player: PlayerId, notice: Notice | None) -> None:
        """Take down all that a guest's phone tells them, and put up this notice, if any, in its place."""
        guest, notices = self.get(player), (notice,) if notice else ()
        if guest.notices != notices or guest.earlier_terms:
            self._write_news(player, notices, None)

    def note_terms(self, players: Iterable[PlayerId], before: TableTerms) -> None:
        """Record the terms that these guests are about to lose, unless they have lost others since their last bet."""
        with self._database.transaction():
            for player in players:
                if not (guest := self.get(player)).earlier_terms:
                    self._write_news(player, guest.notices, before)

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
        notices, _, terms = (row[3] or "").partition("\n")
        earlier_terms = TableTerms.model_validate_json(terms) if terms else None
        return Guest(row[0], row[1], row[2], tuple(map(Notice, notices.split())), earlier_terms)

    def _write_news(self, player: PlayerId, notices: Iterable[Notice], earlier_terms: TableTerms | None) -> None:
        """Store a line of notices with spaces between them and then, if there are earlier terms, a line of JSON."""
        stored = " ".join(notices) + (f"\n{earlier_terms.model_dump_json()}" if earlier_terms else "")
        self._write("notice = ?", player, stored or None)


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
    database.run(f"UPDATE guests SET queue = ?, ticket = {_NEXT_TICKET} WHERE player = ?", (queue, player))
