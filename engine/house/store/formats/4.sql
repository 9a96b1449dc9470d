-- A player's answer to one of a day's hands, which count from 1. day is the server's date, as 2027-03-01.
-- The cards and the cost are kept as they were, whatever a later release would deal for that date.
CREATE TABLE daily_answers (
    player INTEGER,
    day TEXT,
    number INTEGER,
    cards TEXT NOT NULL,
    upcard TEXT NOT NULL,
    action TEXT NOT NULL,
    cost INTEGER NOT NULL,
    at INTEGER NOT NULL,
    PRIMARY KEY (player, day, number)
) WITHOUT ROWID;

-- The chapters of the course that a player has finished, or should practise again.
CREATE TABLE chapters (
    player INTEGER NOT NULL,
    chapter TEXT NOT NULL,
    standing TEXT NOT NULL CHECK (standing IN ('done', 'practise')),
    PRIMARY KEY (player, chapter)
) WITHOUT ROWID;
