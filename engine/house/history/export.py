"""A player's rounds as CSV, a few hundred at a time. No cell holds anybody's own words."""

from engine.analysis.coach.advice import Standard
from engine.game.events import PlayerId
from engine.house.night.terms import FINAL_SCOPES
from engine.house.store.database import Database
from engine.house.store.purses import PRIVATE, SHARED

Cursor = tuple[int, int, int]  # the time, table and seq of the last round written

START: Cursor = (-1, 0, 0)
_ROWS = 500


def _money(cents: str) -> str:
    return f"printf('%s%d.%02d', iif({cents} < 0, '-', ''), abs({cents}) / 100, abs({cents}) % 100)"


def _if_graded(cell: str) -> str:
    return f"iif(expected IS NULL, '', {cell})"


# Each is SQL. None can hold a comma or a quote, and only a negative amount starts with a formula's sign.
_COLUMNS = {
    "time": "datetime(at, 'unixepoch', 'localtime')",
    "purse": f"""CASE scope WHEN {PRIVATE} THEN 'private' WHEN {SHARED} THEN 'shared'
        ELSE 'night ' || (scope % {FINAL_SCOPES} - {SHARED}) || iif(scope > {FINAL_SCOPES}, ' final', '') END""",
    "table": "iif(table_id = player, 'own', 'table ' || table_id)",
    "round": "round",
    "bet": _money("bet"),
    "staked": _money("staked"),
    "net": _money("net"),
    "cards": "replace(cards, 'T', '10')",
    "dealer": "replace(dealer, 'T', '10')",
    "actions": "actions",
    "outcomes": "outcomes",
    "decisions": "decisions",
    "mistakes": _if_graded("{standard}_mistakes"),
    "mistakes_cost": _if_graded(_money("{standard}_cost")),
    "shoe": "ifnull((SELECT fingerprint FROM shoes WHERE shoes.table_id = r.table_id AND shoes.seq = shoe), '')",
    "side_bets": _money("side_net"),
    "game": "game",
    "bonuses": "bonuses",
    "free_bets": _money("tokens"),
    "expected": _if_graded(_money("CAST(round(expected + side_expected) AS INTEGER)")),
}
HEADER = ",".join(_COLUMNS) + "\r\n"


def lines(database: Database, player: PlayerId, standard: Standard, after: Cursor) -> tuple[str, Cursor]:
    """Return the lines of the next rounds, oldest first, and where to go on from. The text is empty at the end."""
    line = " || ',' || ".join(_COLUMNS.values()).format(standard=standard)
    query = f"""SELECT at, table_id, seq, {line} FROM history_rounds AS r
                WHERE player = ? AND (at, table_id, seq) > (?, ?, ?) ORDER BY at, table_id, seq LIMIT {_ROWS}"""
    rows = database.run(query, (player, *after)).fetchall()
    return "".join(f"{row[3]}\r\n" for row in rows), rows[-1][:3] if rows else after
