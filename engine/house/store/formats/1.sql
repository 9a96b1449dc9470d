-- The first format. A released file in this folder is never edited: a change is the next number.

-- The cookie secret and the host's key.
CREATE TABLE secrets (name TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;

CREATE TABLE players (id INTEGER PRIMARY KEY, preferences TEXT NOT NULL DEFAULT '{}');

-- Scope 0 is a player's private money, 1 the shared tables', and any other that of the night with this id.
CREATE TABLE purses (
    id INTEGER PRIMARY KEY,
    player INTEGER NOT NULL,
    scope INTEGER NOT NULL,
    balance INTEGER NOT NULL CHECK (balance >= 0),
    UNIQUE (player, scope)
);
CREATE INDEX purses_by_scope ON purses (scope);

-- A row names the event that moved the money. One that names none is a buy-in. Times are Unix seconds.
CREATE TABLE ledger (
    purse INTEGER NOT NULL,
    cents INTEGER NOT NULL,
    at INTEGER NOT NULL,
    table_id INTEGER,
    seq INTEGER
);
CREATE INDEX ledger_by_purse ON ledger (purse, table_id, seq);

-- A private table has its player's id and no settings.
CREATE TABLE tables (id INTEGER PRIMARY KEY, scope INTEGER NOT NULL, settings TEXT);

CREATE TABLE events (
    table_id INTEGER NOT NULL,
    seq INTEGER NOT NULL,
    at INTEGER NOT NULL,
    kind TEXT NOT NULL,
    version INTEGER NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (table_id, seq)
) WITHOUT ROWID;

-- seq is that of the shoe's opening event. Only dealing reads a secret here: a retired shoe's is in its events.
CREATE TABLE shoes (
    table_id INTEGER NOT NULL,
    seq INTEGER NOT NULL,
    fingerprint TEXT NOT NULL UNIQUE,
    secret BLOB NOT NULL,
    stack TEXT NOT NULL,
    PRIMARY KEY (table_id, seq)
) WITHOUT ROWID;

-- A player has erased their history. Their rounds at this shared table, up to seq, are no longer part of it.
CREATE TABLE fresh_starts (player INTEGER, table_id INTEGER, seq INTEGER NOT NULL, PRIMARY KEY (player, table_id));

-- Those who have a name at the shared tables. A walk-up guest belongs to display, a browser's id and a table's,
-- and is left with an empty name when they go. queue is the table whose seat they wait for, in order of ticket.
CREATE TABLE guests (
    player INTEGER PRIMARY KEY,
    name TEXT NOT NULL,
    display TEXT UNIQUE,
    queue INTEGER,
    ticket INTEGER
);

CREATE TABLE nights (id INTEGER PRIMARY KEY, settings TEXT NOT NULL);

-- How well a player knows a square of the chart: an FSRS card. play is the square's code, so what was learnt carries
-- over to any rules with the same play. cards is the size of the hand last asked, and missed whether it was got wrong.
CREATE TABLE memories (
    player INTEGER NOT NULL,
    section TEXT NOT NULL,
    row INTEGER NOT NULL,
    upcard INTEGER NOT NULL,
    play TEXT NOT NULL,
    cards INTEGER NOT NULL,
    missed INTEGER NOT NULL,
    state INTEGER NOT NULL,
    step INTEGER,
    stability REAL NOT NULL,
    difficulty REAL NOT NULL,
    reviewed REAL NOT NULL,
    due REAL NOT NULL,
    PRIMARY KEY (player, section, row, upcard, play)
) WITHOUT ROWID;

-- The best run of a drill with a counting system. pace is in cards a minute, or 0 where the player sets it.
CREATE TABLE best_scores (
    player INTEGER NOT NULL,
    drill TEXT NOT NULL,
    system TEXT NOT NULL,
    correct INTEGER NOT NULL,
    pace INTEGER NOT NULL,
    seconds REAL NOT NULL,
    PRIMARY KEY (player, drill, system)
) WITHOUT ROWID;
