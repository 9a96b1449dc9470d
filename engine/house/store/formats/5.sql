-- Counting at a player's own table.

-- From the event with this seq on, the player had the count shown or checked, by this system. With none, neither.
CREATE TABLE counting_spells (
    player INTEGER NOT NULL,
    seq INTEGER NOT NULL,
    system TEXT,
    rounding TEXT NOT NULL,
    PRIMARY KEY (player, seq)
) WITHOUT ROWID;

-- Those who count already are taken to do so from now on: nothing says when they began.
INSERT INTO counting_spells
SELECT id,
       1 + coalesce((SELECT max(seq) FROM events WHERE table_id = players.id), 0),
       coalesce(json_extract(preferences, '$.system'), 'hi-lo'),
       coalesce(json_extract(preferences, '$.rounding'), 'floor')
FROM players WHERE json_extract(preferences, '$.show_count') OR json_extract(preferences, '$.count_checks');

-- A readiness test that has not been marked yet. It starts with the event at first_seq, and stopped_seq is its last
-- if the player stopped early. The count is next asked for after round check_at; answers is JSON.
CREATE TABLE exam_sittings (
    player INTEGER PRIMARY KEY,
    first_seq INTEGER NOT NULL,
    stopped_seq INTEGER,
    shoes INTEGER NOT NULL,
    check_at INTEGER NOT NULL,
    answers TEXT NOT NULL
);

-- The reports of a player's latest tests, as JSON. number counts all of theirs, from 1.
CREATE TABLE exam_reports (
    player INTEGER NOT NULL,
    number INTEGER NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (player, number)
);
