"""Large databases, made by copying a few thousand games that were really played."""

import contextlib
import sqlite3
import time
from pathlib import Path

from cogs.model.act import DAY
from cogs.store.database import Database
from demo import history

from .payloads import CHANNEL_ID, FIRST_USER_ID, GUILD_ID

OWN_GAMES = 100_000
LIVE_GAMES = 10_000

_BATCH = 2000
_PLAYERS = 100
_GROUPS = 20  # A server has this many groups of `_PLAYERS`, each with a channel of its own.
_ONLY = 10**6  # Copies are told apart by multiples of this.


async def build(path: Path, other_games: int) -> None:
    """Write a year in which one server played `OWN_GAMES`, and others ``other_games``."""
    now = int(time.time())
    players = {FIRST_USER_ID + at: f"player{at}" for at in range(_PLAYERS)}
    db = await Database.open(path)
    try:
        server = history.Server(GUILD_ID, [CHANNEL_ID], players)
        await history.play(db, server, _BATCH, now - 365 * DAY, now)
    finally:
        await db.close()
    with contextlib.closing(sqlite3.connect(path)) as conn, conn:
        conn.execute("PRAGMA synchronous = OFF")
        conn.execute("PRAGMA cache_size = -500000")
        _multiply(conn, (OWN_GAMES + other_games) // _BATCH)
        _add_live_games(conn, now)


def _multiply(conn: sqlite3.Connection, batches: int) -> None:
    """Copy the games in the order of time, so that servers interleave as they would in life."""
    own = OWN_GAMES // _BATCH
    conn.execute("CREATE TEMP TABLE copies (copy, server, crowd)")
    conn.executemany(
        "INSERT INTO copies VALUES (?, ?, ?)",
        [(at, at // own, at // own * _GROUPS + at % _GROUPS) for at in range(1, batches)],
    )
    place = {"guild_id": "guild_id + server", "channel_id": "channel_id + crowd"}
    people = {
        column: f"iif({column} = 0, 0, {column} + crowd * {_ONLY})"
        for column in ("key", "player1", "player2", "member", "opponent")
    }
    changes = place | people | {"user_id": f"user_id + crowd * {_PLAYERS}"}
    # Ids are a thousand apart for each second, which leaves room for the copies between them.
    changes |= {"id": "id + 2 * copy", "game_id": "game_id + 2 * copy"}
    for table in ("members", "games", "results"):
        columns = [row[1] for row in conn.execute(f"PRAGMA table_info({table})")]
        values = ", ".join(changes.get(column, column) for column in columns)
        conn.execute(f"CREATE TEMP TABLE played AS SELECT * FROM {table}")
        conn.execute(f"INSERT OR IGNORE INTO {table} SELECT {values} FROM played CROSS JOIN copies")
        conn.execute("DROP TABLE played")


def _add_live_games(conn: sqlite3.Connection, now: int) -> None:
    conn.executemany(
        """INSERT INTO games (kind, guild_id, channel_id, seed, goal, host, created_at, player1,
                              started_at, record, repaints, moves, moved_at, deadline, boards)
           VALUES ('pig', ?1, ?2, randomblob(32), 20, 1, ?3, 1, ?3, '', 0, 'r', ?3, ?4, '')""",
        [(GUILD_ID + at % 10, CHANNEL_ID + _ONLY + at, now, now + DAY) for at in range(LIVE_GAMES)],
    )
    conn.execute(
        "INSERT INTO seats SELECT channel_id, kind, player1, id FROM games WHERE ended_at IS NULL"
    )
