-- Times are Unix seconds. Seats are 1 and 2.

PRAGMA application_id = 0x50696750;  -- "PigP"

-- The only place that holds a person's Discord id or name. Everything else holds their `key`,
-- with no foreign key: a key whose row is gone is "a former player". Key 0 is the computer.
CREATE TABLE members (
    key      INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL,
    user_id  INTEGER NOT NULL,
    name     TEXT    NOT NULL,
    UNIQUE (user_id, guild_id)
);

-- Games, and challenges (which have no `started_at`).
CREATE TABLE games (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    kind       TEXT    NOT NULL CHECK (kind IN ('pig', 'poker')),
    guild_id   INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    seed       BLOB    NOT NULL CHECK (length(seed) = 32),
    goal       INTEGER NOT NULL,  -- 0 in poker
    host       INTEGER NOT NULL CHECK (host IN (1, 2)),  -- the seat of whoever asked for the game
    created_at INTEGER NOT NULL,
    player1    INTEGER NOT NULL,
    player2    INTEGER CHECK (player2 <> player1),  -- NULL in Pig and in an open challenge
    started_at INTEGER,
    ended_at   INTEGER,
    ending     TEXT CHECK (
        ending IN ('finished', 'quit', 'expired', 'stopped', 'declined', 'withdrawn')
    ),
    forfeit    INTEGER,           -- the seat that quit or ran out of time
    record     TEXT    NOT NULL,  -- poker, once ended: these two players' wins, wins and draws
    repaints   INTEGER NOT NULL,  -- tries left to show the ending on `boards`
    moves      TEXT    NOT NULL,  -- Pig: 'rrh'. Poker: a word a turn, '024' re-rolls and '-' keeps
    moved_at   INTEGER NOT NULL,
    deadline   INTEGER,
    boards     TEXT    NOT NULL,  -- ids of the messages that show the game as live
    command_id INTEGER,           -- the latest slash command that made a move
    CHECK ((ending IS NULL) = (ended_at IS NULL)),
    CHECK ((ending IS NULL) = (deadline IS NOT NULL))
);
CREATE INDEX games_by_server ON games (guild_id, ended_at);
CREATE INDEX games_by_deadline ON games (deadline) WHERE deadline IS NOT NULL;
CREATE INDEX games_to_repaint ON games (id) WHERE repaints > 0;

-- Who is in a live game or has a challenge out. The key keeps that to one of a kind in a channel.
CREATE TABLE seats (
    channel_id INTEGER NOT NULL,
    kind       TEXT    NOT NULL,
    member     INTEGER NOT NULL,
    game_id    INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    PRIMARY KEY (channel_id, kind, member)
) WITHOUT ROWID;
CREATE INDEX seats_by_game ON seats (game_id);

-- One row for each player of each ended game, so that no report replays a game. The key stores a
-- server's rows side by side, so that other servers' games cost its reports nothing.
CREATE TABLE results (
    guild_id   INTEGER NOT NULL,
    started_at INTEGER NOT NULL,
    game_id    INTEGER NOT NULL,
    seat       INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    kind       TEXT    NOT NULL,
    goal       INTEGER NOT NULL,
    member     INTEGER NOT NULL,
    opponent   INTEGER,
    status     TEXT    NOT NULL CHECK (status IN ('finished', 'abandoned', 'void')),
    turns      INTEGER,  -- Pig, an unfinished turn included
    score      INTEGER,  -- Pig
    verdict    TEXT CHECK (verdict IN ('win', 'loss', 'draw')),
    hand       TEXT,     -- poker: the final hand, such as '22555'
    ones       INTEGER NOT NULL,
    twos       INTEGER NOT NULL,
    threes     INTEGER NOT NULL,
    fours      INTEGER NOT NULL,
    fives      INTEGER NOT NULL,
    sixes      INTEGER NOT NULL,
    PRIMARY KEY (guild_id, started_at, game_id, seat)
) WITHOUT ROWID;
CREATE INDEX results_by_member ON results (
    guild_id, kind, goal, member, opponent, status, verdict, turns, hand
);

-- Challenge pings of the last few minutes.
CREATE TABLE pings (
    sender  INTEGER NOT NULL,
    target  INTEGER NOT NULL,
    sent_at INTEGER NOT NULL,
    PRIMARY KEY (sender, target)
) WITHOUT ROWID;

-- Confirm buttons that still work.
CREATE TABLE confirmations (
    token    INTEGER PRIMARY KEY,
    deadline INTEGER NOT NULL
);

-- Servers whose games up to `last_game` are still being erased.
CREATE TABLE purges (
    guild_id  INTEGER PRIMARY KEY,
    last_game INTEGER NOT NULL
);

-- What the bot remembers between runs.
CREATE TABLE notes (
    name  TEXT PRIMARY KEY,
    value INTEGER
) WITHOUT ROWID;
