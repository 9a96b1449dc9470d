-- A buy-in that the host gave is a gift, and does not count against a guest's own rebuys.
ALTER TABLE ledger ADD COLUMN gift INTEGER NOT NULL DEFAULT 0;

-- The ids of players who deleted their data. A cookie or a link that holds one is never that player again.
CREATE TABLE retired_players (id INTEGER PRIMARY KEY);

-- The lab's plans. Each body is JSON.

-- The set-up that a player has in hand, with its results and the one kept to compare.
CREATE TABLE plans_in_hand (player INTEGER PRIMARY KEY, body TEXT NOT NULL);

-- key is the plan's name in lower case, so that two plans never differ by case alone.
CREATE TABLE saved_plans (
    player INTEGER NOT NULL,
    key TEXT NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (player, key)
);

-- From the event with this seq at their own table on, the player follows this plan, or with no body none.
CREATE TABLE plans_in_force (
    player INTEGER NOT NULL,
    seq INTEGER NOT NULL,
    body TEXT,
    PRIMARY KEY (player, seq)
);

-- The room's title, the code that seats a guest at any table, and the address of the room's own display.
CREATE TABLE room (id INTEGER PRIMARY KEY CHECK (id = 1), settings TEXT NOT NULL);
WITH RECURSIVE drawn (letters) AS (
    SELECT '' UNION ALL
    SELECT letters || substr('BCDFGHJKMNPQRSTVWXZ', 1 + abs(random() % 19), 1) FROM drawn WHERE length(letters) < 14
)
INSERT INTO room
SELECT 1, json_object('code', substr(letters, 1, 6), 'display', substr(letters, 7)) FROM drawn WHERE length(letters) = 14;

-- code is the one that a guest came in by, replaced_name the name that the host changed, moving_to the table that the
-- host is sending them to, and notice what their phone must tell them. A queue of 0 is the room's.
ALTER TABLE guests ADD COLUMN code TEXT;
ALTER TABLE guests ADD COLUMN replaced_name TEXT;
ALTER TABLE guests ADD COLUMN moving_to INTEGER;
ALTER TABLE guests ADD COLUMN notice TEXT;

-- A night's standings, frozen when its play ends. A player who deletes their data leaves a line with no player.
CREATE TABLE results (
    night INTEGER NOT NULL,
    line INTEGER NOT NULL,
    rank INTEGER,
    player INTEGER,
    name TEXT NOT NULL,
    score INTEGER NOT NULL,
    net INTEGER NOT NULL,
    rebuys INTEGER NOT NULL,
    rounds INTEGER NOT NULL,
    final_score INTEGER,
    tickets INTEGER,
    prize INTEGER,
    PRIMARY KEY (night, line)
) WITHOUT ROWID;

-- Nights that are over keep the places that they showed, where equal scores shared one.
INSERT INTO results (night, line, rank, player, name, score, net, rebuys, rounds)
SELECT night, row_number() OVER (PARTITION BY night ORDER BY net DESC, name),
       rank() OVER (PARTITION BY night ORDER BY net DESC), player, name, stack + net, net, rebuys, rounds
FROM (
    SELECT nights.id AS night, guests.player, coalesce(name, 'Former guest') AS name,
           json_extract(nights.settings, '$.stack') AS stack,
           balance - sum(cents) FILTER (WHERE ledger.table_id IS NULL) AS net,
           count(*) FILTER (WHERE ledger.table_id IS NULL) - 1 AS rebuys,
           count(*) FILTER (WHERE kind = 'bet') - count(*) FILTER (WHERE kind = 'returned') AS rounds
    FROM nights JOIN purses ON scope = nights.id JOIN ledger ON purse = purses.id
    LEFT JOIN events USING (table_id, seq) LEFT JOIN guests ON guests.player = purses.player
    WHERE json_extract(nights.settings, '$.stage') IN ('podium', 'closed') AND name IS NOT ''
    GROUP BY purses.id
);

-- A night had a time of day to end at, and now has running time left: what it had when chips last moved, whatever the
-- clock says today, and at least five minutes. One with no play yet goes by today's clock if that is believable.
UPDATE nights SET settings = (
    SELECT json_remove(json_set(settings, '$.date', coalesce(last_play, ends_at), '$.seconds_left', CASE
        WHEN last_play IS NOT NULL THEN max(300, min(86400, ends_at - last_play))
        WHEN ends_at - today BETWEEN 300 AND 86400 THEN ends_at - today
        ELSE 7200 END), '$.ends_at')
    FROM (
        SELECT json_extract(settings, '$.ends_at') AS ends_at, CAST(strftime('%s', 'now') AS INTEGER) AS today,
               (SELECT max(at) FROM purses JOIN ledger ON purse = purses.id WHERE scope = nights.id) AS last_play
    )
);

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
