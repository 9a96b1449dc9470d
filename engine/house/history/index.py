"""The derived tables. They are no part of the stored format: if they differ from this, they are dropped and rebuilt."""

from engine.house.store.database import Database

VERSION = 1  # raise it when a round would be summed up or graded differently

_TABLES = {
    # How far each table's events have been listed, and how far graded.
    "history_marks": f"""(  -- version {VERSION}
        table_id INTEGER PRIMARY KEY, listed INTEGER NOT NULL, graded INTEGER NOT NULL
    )""",
    # One player's part in one round: see `Summary`. at and seq are those of the round's last event.
    "history_rounds": """(
        player INTEGER, at INTEGER, table_id INTEGER, seq INTEGER, scope INTEGER, shoe INTEGER, round INTEGER,
        spots INTEGER, bet INTEGER, staked INTEGER, net INTEGER, blackjacks INTEGER, splits INTEGER, doubles INTEGER,
        decisions INTEGER, edge REAL,
        basic_mistakes INTEGER, basic_cost INTEGER, perfect_mistakes INTEGER, perfect_cost INTEGER,
        cards TEXT, dealer TEXT, actions TEXT, outcomes TEXT,
        PRIMARY KEY (player, at, table_id, seq)
    ) WITHOUT ROWID""",
    # A wrong choice. at and seq are its round's, and move is its own seq. For insurance, the square is NULL.
    "history_mistakes": """(
        player INTEGER, standard TEXT, at INTEGER, table_id INTEGER, seq INTEGER, move INTEGER, scope INTEGER,
        section TEXT, row INTEGER, upcard INTEGER, cost INTEGER,
        PRIMARY KEY (player, standard, at, table_id, seq, move)
    ) WITHOUT ROWID""",
}


def prepare(database: Database) -> None:
    wanted = {name: f"CREATE TABLE {name} {columns}" for name, columns in _TABLES.items()}
    found = dict(database.run("SELECT name, sql FROM sqlite_master WHERE type = 'table' AND name GLOB 'history_*'"))
    if found != wanted:
        with database.transaction():
            for name in found:
                database.run(f'DROP TABLE "{name}"')
            for statement in wanted.values():
                database.run(statement)
