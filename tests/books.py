"""An audit of a store, in SQL alone: it shares no code with what wrote it."""

import sqlite3
from contextlib import closing

# Each finds rows that must not exist.
FAULTS = {
    "a balance is not its ledger's sum": """
        SELECT id FROM purses WHERE balance < 0 OR balance != (SELECT total(cents) FROM ledger WHERE purse = id)""",
    "an event and the ledger disagree": """
        WITH moved AS (
            SELECT table_id, seq, json_extract(body, '$.player') AS player, CASE kind
                WHEN 'bet' THEN -(SELECT sum(value) FROM json_each(body, '$.stakes'))
                    - (SELECT coalesce(sum(atom), 0) FROM json_tree(body, '$.sides'))
                WHEN 'acted' THEN -json_extract(body, '$.cost')
                ELSE json_extract(body, '$.returned') END AS cents
            FROM events),
        owed AS (SELECT * FROM moved WHERE cents AND player > 0),
        posted AS (SELECT table_id, seq, player, cents FROM ledger JOIN purses ON id = purse WHERE seq IS NOT NULL)
        SELECT * FROM (SELECT * FROM owed EXCEPT SELECT * FROM posted)
        UNION ALL SELECT * FROM (SELECT * FROM posted EXCEPT SELECT * FROM owed)""",
    "an event was paid twice": "SELECT seq FROM ledger WHERE seq GROUP BY table_id, seq HAVING count(*) > 1",
    "an event is missing": "SELECT table_id FROM events GROUP BY table_id HAVING count(*) != max(seq)",
}


def query(path, sql, *parameters):
    with closing(sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True)) as connection:
        return connection.execute(sql, parameters).fetchall()


def check_books(path):
    assert query(path, "SELECT count(*) FROM ledger")[0][0] > 0
    assert {fault: rows for fault, sql in FAULTS.items() if (rows := query(path, sql))} == {}


def buy_ins(database, player, scope):
    """Every amount put into a purse from outside the game, gifts included, oldest first."""
    query = """SELECT cents FROM ledger JOIN purses ON purses.id = purse
        WHERE table_id IS NULL AND player = ? AND scope = ? ORDER BY ledger.rowid"""
    return [cents for (cents,) in database.run(query, (player, scope))]
