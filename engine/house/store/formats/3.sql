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
