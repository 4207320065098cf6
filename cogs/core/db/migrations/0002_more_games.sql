-- Dates are Unix seconds on the host's clock. REAL times are on the bot's steady clock.
-- `seats`, `pings`, `confirmations` and `notes` stay as the first script made them.

-- The only place that holds a person's Discord id or name. Everything else holds their `key`,
-- with no foreign key: a key with no row is "a former player". Key 0 is the computer.
--
-- Rows are only ever appended or blanked, never deleted or lengthened, and no index holds an id or
-- a name. So SQLite never moves one to another page, where it could leave a copy behind.
ALTER TABLE members RENAME TO old_members;
CREATE TABLE members (
    position INTEGER PRIMARY KEY,
    key      INTEGER,  -- the position of this person's first row; a new name is a new row
    guild_id INTEGER,
    user_id  INTEGER,
    name     TEXT
);
INSERT INTO members SELECT key, key, guild_id, user_id, name FROM old_members ORDER BY key;
-- A former player's key must never be given out again.
INSERT OR IGNORE INTO members (position)
    SELECT seq FROM sqlite_sequence WHERE name = 'old_members' AND seq > 0;
DROP TABLE old_members;
CREATE UNIQUE INDEX members_by_key ON members (key) WHERE key NOTNULL;
CREATE INDEX members_by_remainder ON members (user_id % 4093) WHERE user_id NOTNULL;
CREATE INDEX members_by_server ON members (guild_id) WHERE guild_id NOTNULL;

CREATE TABLE players (
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    seat    INTEGER NOT NULL,
    member  INTEGER NOT NULL,
    PRIMARY KEY (game_id, seat)
) WITHOUT ROWID;
INSERT INTO players
    SELECT id, seat, iif(seat = 1, player1, player2) AS member
    FROM games CROSS JOIN (SELECT 1 AS seat UNION ALL SELECT 2) WHERE member NOTNULL;
CREATE UNIQUE INDEX players_by_member ON players (member, game_id);

-- One row for each player of each ended game, so that no report replays a game. The key stores a
-- server's rows side by side, so that other servers' games cost its reports nothing.
ALTER TABLE results RENAME TO old_results;
DROP INDEX results_by_member;
CREATE TABLE results (
    guild_id      INTEGER NOT NULL,
    started_at    INTEGER NOT NULL,
    game_id       INTEGER NOT NULL,
    seat          INTEGER NOT NULL,
    ended_at      INTEGER NOT NULL,
    ending_number INTEGER NOT NULL,  -- rises with each commit that ends games; 0 in those from format 1
    channel_id    INTEGER NOT NULL,
    kind          TEXT    NOT NULL,
    goal          INTEGER NOT NULL,
    member        INTEGER NOT NULL,
    status        TEXT    NOT NULL CHECK (status IN ('finished', 'abandoned', 'void')),
    skill         REAL,  -- the accuracy that counts on a skill board, if any does
    -- The fields of `Result`, with its dice counted by face.
    verdict       TEXT CHECK (verdict IN ('win', 'loss', 'draw')),
    opponent      INTEGER,
    score         INTEGER,
    turns         INTEGER,
    hand          TEXT,
    ones          INTEGER NOT NULL,
    twos          INTEGER NOT NULL,
    threes        INTEGER NOT NULL,
    fours         INTEGER NOT NULL,
    fives         INTEGER NOT NULL,
    sixes         INTEGER NOT NULL,
    PRIMARY KEY (guild_id, started_at, game_id, seat)
) WITHOUT ROWID;
INSERT INTO results
    SELECT r.guild_id, r.started_at, game_id, seat, coalesce(g.ended_at, r.started_at), 0,
           r.channel_id, r.kind, r.goal, member, status, NULL, verdict, opponent, score, turns,
           hand, ones, twos, threes, fours, fives, sixes
    FROM old_results r LEFT JOIN games g ON g.id = game_id;
DROP TABLE old_results;
CREATE INDEX results_by_member ON results (
    guild_id, kind, member, opponent, goal, status, verdict, turns, hand, skill, ended_at
);

-- Games, challenges and tables. Each column is the field of that name in `model`.
CREATE TABLE new_games (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    kind       TEXT    NOT NULL,
    guild_id   INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    seed       BLOB    NOT NULL CHECK (length(seed) = 32),
    goal       INTEGER NOT NULL,
    private    INTEGER NOT NULL DEFAULT 0,
    created_at INTEGER NOT NULL,
    started_at INTEGER,
    moves      TEXT    NOT NULL,
    acted_at   TEXT    NOT NULL DEFAULT '[]',
    command_id INTEGER,
    ended_at   INTEGER,
    ending     TEXT,
    forfeit    INTEGER,
    -- What only some kinds have.
    challenger_seat INTEGER,
    record     TEXT,
    marks      INTEGER,
    follows    INTEGER,
    -- `Timer`
    deadline   REAL,
    remind_at  REAL,
    warned     INTEGER NOT NULL DEFAULT 0,
    paused_at  REAL,
    -- `Display`
    board      INTEGER,
    old_boards TEXT    NOT NULL DEFAULT '',
    version    INTEGER NOT NULL DEFAULT 0,
    shown      INTEGER NOT NULL DEFAULT 0,
    ping       TEXT,
    ping_seats TEXT    NOT NULL DEFAULT '',
    repaint_at REAL,
    failures   INTEGER NOT NULL DEFAULT 0,
    CHECK ((ending IS NULL) = (ended_at IS NULL)),
    CHECK ((ending IS NULL) = (deadline IS NOT NULL))
);
INSERT INTO sqlite_sequence SELECT 'new_games', seq FROM sqlite_sequence WHERE name = 'games';
INSERT INTO new_games (
    id, kind, guild_id, channel_id, seed, goal, created_at, started_at, moves, command_id,
    ended_at, ending, forfeit, challenger_seat, record, deadline, board, old_boards, version,
    repaint_at
)
    SELECT id, kind, guild_id, channel_id, seed, goal, created_at, started_at, moves,
           iif(ending IS NULL, command_id, NULL), ended_at, ending, forfeit,
           iif(kind = 'poker', host, NULL), iif(kind = 'poker', record, NULL), deadline,
           -- The last id in `boards` is the live board, and those before it are old.
           nullif(substr(boards, length(rtrim(boards, '0123456789')) + 1), ''),
           rtrim(rtrim(boards, '0123456789')),
           repaints > 0, iif(repaints > 0 OR instr(boards, ' '), 0, NULL)
    FROM games;
DROP TABLE games;
ALTER TABLE new_games RENAME TO games;
CREATE INDEX games_by_server ON games (guild_id, ended_at);
CREATE INDEX games_by_alarm ON games (coalesce(remind_at, deadline))
    WHERE deadline NOTNULL AND paused_at ISNULL;
CREATE INDEX games_paused ON games (guild_id) WHERE paused_at NOTNULL;
CREATE INDEX games_to_repaint ON games (repaint_at) WHERE repaint_at NOTNULL;
CREATE INDEX games_never_started ON games (guild_id, created_at) WHERE started_at ISNULL;

-- A poker turn in progress keeps enough time for its last call, three minutes before the end.
UPDATE games
    SET deadline = max(deadline, 180 + coalesce((SELECT value FROM notes WHERE name = 'swept_at'), 0))
    WHERE kind = 'poker' AND started_at NOTNULL AND deadline NOTNULL;
UPDATE games SET remind_at = deadline - 180
    WHERE kind = 'poker' AND started_at NOTNULL AND deadline NOTNULL;

-- A server that is being erased also loses its members up to this key.
ALTER TABLE purges ADD COLUMN last_member INTEGER NOT NULL DEFAULT 0;

CREATE TABLE servers (
    guild_id   INTEGER PRIMARY KEY,
    language   TEXT,                        -- as set by /dicemod language
    has_bot    INTEGER NOT NULL DEFAULT 0,  -- whether it was last seen with the bot as a member
    removed_at REAL                         -- when the bot learnt that it had been removed
);

-- Where games were played.
CREATE TABLE channels (
    guild_id  INTEGER NOT NULL,
    id        INTEGER NOT NULL,
    name      TEXT,
    parent_id INTEGER,
    PRIMARY KEY (guild_id, id)
) WITHOUT ROWID;

-- Members who may not be challenged by name.
CREATE TABLE no_challenges (
    member INTEGER PRIMARY KEY
);
