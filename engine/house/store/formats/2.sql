-- A buy-in that the host gave is a gift, and does not count against a guest's own rebuys.
ALTER TABLE ledger ADD COLUMN gift INTEGER NOT NULL DEFAULT 0;

-- The ids of players who deleted their data. A cookie or a link that holds one is never that player again.
CREATE TABLE retired_players (id INTEGER PRIMARY KEY);
