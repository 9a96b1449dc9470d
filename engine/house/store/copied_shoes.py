"""The shoes that were live when a store was copied.

Play went on in the original, so players may have seen the rest of their cards, or even their secrets.
"""

import secrets
import sqlite3

_PREFIX = "copied shoe "  # with a fingerprint, it names a row in the table `secrets`
_SALT = "first shoes"
_LIVE_SHOES = "SELECT table_id, fingerprint, stack, max(seq) FROM shoes GROUP BY table_id"


def mark(copy: sqlite3.Connection) -> None:
    """Mark the live shoes of a new copy, but for set deals, whose cards are meant to be known. Change the salt too."""
    insert = f"REPLACE INTO secrets SELECT ? || fingerprint, '' FROM ({_LIVE_SHOES}) WHERE stack = ''"
    copy.execute(insert, (_PREFIX,))
    copy.execute("REPLACE INTO secrets VALUES (?, ?)", (_SALT, secrets.token_hex(32)))


def still_live(connection: sqlite3.Connection) -> dict[str, int]:
    """Return the fingerprint of each marked shoe that has not been retired, with the id of its table."""
    query = f"SELECT fingerprint, table_id FROM ({_LIVE_SHOES}) JOIN secrets ON name = ? || fingerprint"
    return dict(connection.execute(query, (_PREFIX,)).fetchall())


def salt(connection: sqlite3.Connection) -> str:
    """Return what makes newcomers' first shoes differ from those of the original. It is empty if this is no copy."""
    row = connection.execute("SELECT value FROM secrets WHERE name = ?", (_SALT,)).fetchone()
    return row[0] if row else ""
