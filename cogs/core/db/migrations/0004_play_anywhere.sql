-- All times are now Unix seconds on Discord's clock. The `guild_id` of a DM is minus its channel's id.

ALTER TABLE games DROP COLUMN command_id;
ALTER TABLE games DROP COLUMN follows;
ALTER TABLE games RENAME COLUMN round_ended_by TO round_began_at;
ALTER TABLE games ADD COLUMN challenger_absent INTEGER NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN board_deleted INTEGER NOT NULL DEFAULT 0;
UPDATE games SET round_began_at = NULL WHERE round_began_at NOTNULL;
UPDATE games SET marks = 0 WHERE kind = 'poker' AND marks ISNULL;

-- A challenge at the pace 'live' now waits a day, where it waited five minutes.
UPDATE games SET deadline = deadline + 86400 - 300
    WHERE ending ISNULL AND started_at ISNULL AND challenger_seat NOTNULL AND pace = 'live';

-- Every live board and challenge is drawn again, so that none depends on an old button.
UPDATE games SET version = version + 1, sync_at = 0, failures = 0 WHERE ending ISNULL;
DELETE FROM metadata WHERE name = 'restored';

-- Who has a live game or a challenge out. In a channel, the key allows one of a kind against each
-- opponent. That is -1 in solo Pig, at a table, and in a challenge that anyone may accept.
ALTER TABLE seats RENAME TO old_seats;
CREATE TABLE seats (
    channel_id INTEGER NOT NULL,
    kind       TEXT    NOT NULL,
    member     INTEGER NOT NULL,
    opponent   INTEGER NOT NULL,
    game_id    INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    PRIMARY KEY (channel_id, kind, member, opponent)
) WITHOUT ROWID;
INSERT INTO seats
    SELECT channel_id, kind, member, coalesce((
        SELECT member FROM players
        WHERE game_id = old_seats.game_id AND member <> old_seats.member AND kind <> 'table'
    ), -1), game_id FROM old_seats;
DROP TABLE old_seats;
CREATE INDEX seats_by_game ON seats (game_id);
CREATE INDEX seats_by_member ON seats (member);

-- DMs, and servers in which the bot is no member. Discord does not say when one is gone.
CREATE TABLE places_without_bot (
    guild_id INTEGER PRIMARY KEY,
    locale   TEXT,    -- that of its first use
    used_at  INTEGER  -- NULL until the bot has run with this format
);
CREATE INDEX places_by_last_use ON places_without_bot (used_at);
INSERT INTO places_without_bot (guild_id)
    SELECT guild_id FROM members WHERE guild_id NOTNULL
    UNION SELECT guild_id FROM games
    UNION SELECT guild_id FROM servers
    EXCEPT SELECT guild_id FROM servers WHERE has_bot;

-- Each stretch of over 24 hours for which the bot was away. Nobody misses a day that touches one.
CREATE TABLE absences (
    started_at INTEGER PRIMARY KEY,
    ended_at   INTEGER NOT NULL
);

-- When `earliest_day` would have ended in the zone before. A new zone never cuts a day short.
ALTER TABLE servers ADD COLUMN earliest_end INTEGER NOT NULL DEFAULT 0;

-- A set that somebody finished now stays once it has closed, so that Answers can show it.
ALTER TABLE puzzle_sets ADD COLUMN is_open INTEGER NOT NULL DEFAULT 1;
CREATE INDEX puzzle_sets_open ON puzzle_sets (ends_at) WHERE is_open;

-- The tries at open sets that members used before they were erased. See `members.has_used_try`.
CREATE TABLE used_tries (
    guild_id INTEGER NOT NULL,
    day      TEXT    NOT NULL,
    checksum INTEGER NOT NULL,
    PRIMARY KEY (guild_id, day, checksum),
    FOREIGN KEY (guild_id, day) REFERENCES puzzle_sets ON DELETE CASCADE
) WITHOUT ROWID;

ALTER TABLE daily_posts ADD COLUMN channel_deleted INTEGER NOT NULL DEFAULT 0;
-- Due times were on the host's clock, which may have been wrong, so each is worked out again.
UPDATE daily_posts SET due_at = 0 WHERE due_at NOTNULL;

-- Format 2 did not note which threads were private. Each counts as one until it is seen again.
UPDATE channels SET is_private_thread = 1 WHERE parent_id NOTNULL;
