-- Plans and readiness reports hold facts, where format 2 held names and sentences.

ALTER TABLE exam_sittings RENAME TO readiness_attempts;
ALTER TABLE exam_reports RENAME TO readiness_reports;

-- The count on display at a player's own table, and its surprise checks. The columns are the fields of `CountMemory`.
CREATE TABLE count_displays (
    player INTEGER PRIMARY KEY,
    covered INTEGER NOT NULL,
    look_round INTEGER,
    check_round INTEGER,
    correct INTEGER NOT NULL,
    asked INTEGER NOT NULL,
    answered_seq INTEGER,
    said REAL
);

-- A counting system has a key in place of its name and description.
CREATE TEMP TABLE systems AS
SELECT column1 AS name, column2 AS key FROM (VALUES
    ('Hi-Lo', 'hi-lo'), ('KO', 'ko'), ('Hi-Opt I', 'hi-opt-1'), ('Hi-Opt II', 'hi-opt-2'), ('Omega II', 'omega-2'),
    ('Zen', 'zen'), ('Wong Halves', 'halves'), ('Your own count', 'own')
);

-- A square has a key, such as soft-18-1, in place of its name, such as "Soft 18 against A".
CREATE TEMP TABLE squares AS
WITH RECURSIVE numbers (number, label) AS (
    SELECT 1, 'A' UNION ALL SELECT number + 1, number + 1 FROM numbers WHERE number < 21
), hands (section, total, name) AS (
    SELECT 'hard', number, number FROM numbers
    UNION ALL SELECT 'soft', number, 'Soft ' || number FROM numbers
    UNION ALL SELECT 'pairs', number, label || ',' || label FROM numbers WHERE number <= 10
)
SELECT name || ' against ' || label AS name, section || '-' || total || '-' || number AS key,
       json_array(section, total, number) AS square
FROM hands, numbers WHERE number <= 10
UNION ALL SELECT 'Insurance', 'insurance', NULL;

-- Each plan's body, with the changes that it needs: a JSON merge patch for each draft and each system in it.
CREATE TEMP TABLE bodies AS
SELECT body FROM (SELECT body FROM saved_plans UNION SELECT body FROM plans_in_hand UNION SELECT body FROM plans_in_force)
WHERE json_valid(body);

CREATE TEMP TABLE patches AS
WITH typed AS (
    SELECT body, column1 AS draft, field.key, field.value
    FROM bodies, (VALUES ('$.draft.typed'), ('$.origin.typed')), json_each(body, column1) AS field
), prefixes AS (
    SELECT replace(name, ' ', '-') || '/' AS old, key || '/' AS new FROM squares
), changes (body, draft, key, value) AS (
    SELECT body, draft, key, NULL FROM typed WHERE key GLOB 'index *'
    UNION ALL
    SELECT body, draft, replace(key, ' ' || old, ' ' || new), value
    FROM typed JOIN prefixes ON instr(key, ' ' || old) WHERE key GLOB 'index *'
    UNION ALL
    SELECT body, draft, key, (
        SELECT coalesce(group_concat(renamed, ' '), '') FROM (
            SELECT replace(word.value, old, new) AS renamed
            FROM json_each('["' || replace(typed.value, ' ', '","') || '"]') AS word
            JOIN prefixes ON instr(word.value, old) = 1 ORDER BY renamed
        )
    ) FROM typed WHERE key GLOB 'chosen *'
), parts (body, path, patch) AS (
    SELECT body, draft, json_group_object(key, value) FROM changes GROUP BY body, draft
    UNION ALL
    SELECT body, column1, json_object('key', key, 'name', NULL, 'description', NULL)
    FROM bodies, (VALUES ('$.plan.system'), ('$.result.setup.plan.system'), ('$.kept.setup.plan.system'))
    JOIN systems ON name = json_extract(body, column1 || '.name')
)
SELECT body AS old, path, patch, row_number() OVER (PARTITION BY body) AS place FROM parts;

CREATE TEMP TABLE rewritten AS
WITH RECURSIVE applied (old, new, done) AS (
    SELECT DISTINCT old, old, 0 FROM patches
    UNION ALL
    SELECT applied.old, json_set(new, path, json_patch(json_extract(new, path), patch)), place
    FROM applied JOIN patches ON patches.old = applied.old AND place = done + 1
)
SELECT old, new, max(done) FROM applied GROUP BY old;

UPDATE saved_plans SET body = new FROM rewritten WHERE body = old;
UPDATE plans_in_hand SET body = new FROM rewritten WHERE body = old;
UPDATE plans_in_force SET body = new FROM rewritten WHERE body = old;

-- A report's errors were sentences of three kinds, each with a cost:
--   The running count was +7. You said +5.                               (or: You had lost it.)
--   At −2 your plan bets 2 × $10. You bet $25 and $5.                    (or: sits out, left the shoe, and so on)
--   Soft 18 against A: at +3 your plan calls for standing, not hitting.  (or: Insurance on 19, Blackjack against A)
CREATE TEMP TABLE errors AS
WITH sentences AS (
    SELECT player, number, key AS place, json_extract(value, '$[1]') AS cost,
           replace(rtrim(json_extract(value, '$[0]'), '.'), '−', '-') AS words
    FROM readiness_reports, json_each(iif(json_valid(body), body, '{}'), '$.errors')
), choices (player, number, place, side, words) AS (
    SELECT player, number, place, 'planned', substr(words, 1, instr(words, '. You ') - 1) FROM sentences
    UNION ALL SELECT player, number, place, 'made', substr(words, instr(words, '. You ')) FROM sentences
), bettings AS (
    SELECT player, number, place, side, json_array(json('[' || CASE
        WHEN NOT instr(words, '$') THEN ''
        WHEN instr(words, '2 × ') THEN cents || ',' || cents
        WHEN instr(words, '3 × ') THEN cents || ',' || cents || ',' || cents
        ELSE cents END || ']'), json(iif(instr(words, 'shoe'), 'true', 'false'))) AS betting
    FROM (
        SELECT *, replace(replace(substr(words, instr(words, '$') + 1), ',', ''), ' and $', '00,') || '00' AS cents
        FROM choices JOIN (SELECT player, number, place FROM sentences WHERE words GLOB 'At *') USING (player, number, place)
    )
), actions (doing, action) AS (VALUES
    ('hitting', 'hit'), ('standing', 'stand'), ('doubling', 'double'), ('splitting', 'split'),
    ('surrendering', 'surrender'), ('insuring', 'insure'), ('taking even money', 'even-money'), ('declining', 'decline')
), hands (name, square) AS (
    SELECT name, square FROM squares
    UNION ALL SELECT 'Blackjack against A', json_array('soft', 21, 1)
    UNION ALL SELECT 'Insurance on ' || lower(replace(name, ' against A', '')), square FROM squares WHERE name GLOB '* A'
)
SELECT player, number, place, json_object(
    'kind', 'count',
    'running', CAST(substr(words, length('The running count was ') + 1) AS REAL),
    'said', iif(instr(words, 'said'), CAST(substr(words, instr(words, 'said') + 5) AS REAL), NULL)
) AS error
FROM sentences WHERE words GLOB 'The running count *'
UNION ALL
SELECT sentences.player, sentences.number, sentences.place, json_object(
    'kind', 'bet', 'cost', cost, 'at', CAST(substr(words, length('At ') + 1) AS INTEGER),
    'planned', json(planned.betting), 'made', json(made.betting)
)
FROM sentences JOIN bettings AS planned USING (player, number, place) JOIN bettings AS made USING (player, number, place)
WHERE planned.side = 'planned' AND made.side = 'made'
UNION ALL
SELECT player, number, place, json_object(
    'kind', 'play', 'cost', cost, 'at', CAST(substr(words, instr(words, ': at ') + 5) AS INTEGER),
    'square', json(square), 'planned', planned.action, 'made', made.action
)
FROM sentences JOIN hands ON name = substr(words, 1, instr(words, ': at ') - 1)
JOIN actions AS planned ON instr(words, 'calls for ' || planned.doing)
JOIN actions AS made ON instr(words, ', not ' || made.doing);

UPDATE readiness_reports SET body = json_set(
    body,
    '$.system', (SELECT key FROM systems WHERE name = json_extract(body, '$.system')),
    '$.errors', json((
        SELECT json_group_array(json(error)) FROM (
            SELECT error FROM errors
            WHERE errors.player = readiness_reports.player AND errors.number = readiness_reports.number ORDER BY place
        )
    ))
) WHERE json_valid(body);

DROP TABLE systems;
DROP TABLE squares;
DROP TABLE bodies;
DROP TABLE patches;
DROP TABLE rewritten;
DROP TABLE errors;
