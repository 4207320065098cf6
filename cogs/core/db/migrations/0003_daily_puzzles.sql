-- Dates are Unix seconds on the host's clock, and days are a server's own, such as '2030-01-31'.

ALTER TABLE notes RENAME TO metadata;

-- Each column of `games` is the field of that name in a `Game`, its `Timer` or its `Display`.
ALTER TABLE games RENAME COLUMN shown TO shown_version;
ALTER TABLE games RENAME COLUMN repaint_at TO sync_at;
ALTER TABLE games ADD COLUMN pace TEXT NOT NULL DEFAULT 'live';
ALTER TABLE games ADD COLUMN round_ended_by INTEGER;
ALTER TABLE games ADD COLUMN waits_for_board INTEGER NOT NULL DEFAULT 0;
DROP INDEX games_to_repaint;
CREATE INDEX games_to_sync ON games (sync_at) WHERE sync_at NOTNULL;
CREATE INDEX seats_by_member ON seats (member);

-- Format 2 wrote no results for a duel that the computer won on its opening turn. Working them out
-- takes the rules, so the bot does it as it starts.
INSERT INTO metadata SELECT 'duels_to_mend', 1 WHERE EXISTS (SELECT 1 FROM games WHERE kind = 'duel');

-- This is what Discord calls a channel that the bot may not view.
UPDATE channels SET name = NULL WHERE name = '___hidden___';
-- Discord tells the bot nothing more of a thread that is archived, or that it was not added to.
ALTER TABLE channels ADD COLUMN is_private_thread INTEGER NOT NULL DEFAULT 0;

-- As set by /dicemod timezone, with the day that it was then: a server's day never goes back.
ALTER TABLE servers ADD COLUMN timezone TEXT;
ALTER TABLE servers ADD COLUMN earliest_day TEXT;

-- The five puzzles of a server's day. They are stored, so that the way of making them can change.
CREATE TABLE puzzle_sets (
    guild_id INTEGER NOT NULL,
    day      TEXT    NOT NULL,
    puzzles  TEXT    NOT NULL,  -- five positions, with spaces between
    ends_at  INTEGER NOT NULL,  -- the end of that day, in the server's zone when the set was made
    PRIMARY KEY (guild_id, day)
) WITHOUT ROWID;

-- One member's answers to one of those sets, from their first answer on.
CREATE TABLE puzzle_results (
    guild_id      INTEGER NOT NULL,
    day           TEXT    NOT NULL,
    member        INTEGER NOT NULL,
    answers       TEXT    NOT NULL,  -- JSON: for each puzzle so far, the move and whether it was right
    right_answers INTEGER NOT NULL,
    finished_at   INTEGER,
    shared        INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (guild_id, day, member)
) WITHOUT ROWID;
CREATE INDEX puzzle_results_by_member ON puzzle_results (member, day);
-- Leaderboards and statistics read this alone, and find each member's sets side by side.
CREATE INDEX puzzle_results_by_server ON puzzle_results (
    guild_id, member, day, finished_at, right_answers
);

-- The servers that asked for the daily post. Each column but the last is a field of `DailyPost`.
CREATE TABLE daily_posts (
    guild_id    INTEGER PRIMARY KEY,
    channel_id  INTEGER,  -- NULL while it is turned off
    hour        INTEGER NOT NULL,
    active_day  TEXT    NOT NULL DEFAULT '0001-01-01',  -- that day stands for "never"
    sent_day    TEXT    NOT NULL DEFAULT '0001-01-01',
    refused_day TEXT    NOT NULL DEFAULT '0001-01-01',
    tried_day   TEXT    NOT NULL DEFAULT '0001-01-01',
    tried_at    INTEGER NOT NULL DEFAULT 0,
    due_at      INTEGER   -- when to look at the row next; NULL while it is turned off
);
CREATE INDEX daily_posts_by_due_time ON daily_posts (due_at) WHERE due_at NOTNULL;
