"""Large databases, made by copying games that were really played."""

import contextlib
import json
import shutil
import sqlite3
import time
from collections.abc import Iterator
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from pathlib import Path

from cogs.core.dates import DAY
from cogs.core.db import servers
from cogs.core.db.database import Database
from cogs.core.model.display import NO_MESSAGES
from cogs.core.model.request import Channel, Place, Request
from cogs.games import challenges
from cogs.games.challenges import Terms
from cogs.poker.game import Poker
from demo import history

from .payloads import CHANNEL_ID, FIRST_USER_ID, GUILD_ID, OTHER_GUILD_ID
from .process import ROOT

GAMES = 1_000_000
GAMES_IN_A_SERVER = 100_000
LIVE_GAMES = 10_000
MEMBERS = 500_000
DAILY_PLAYERS = 1000
DMS = 100_000

_PLAYED = 2000
_PLAYERS = 100
_CROWDS = 20  # A server has this many crowds of `_PLAYERS`, each with a channel of its own.
_APART = 1000  # The keys of one crowd and the next.
_NEXT_SERVER = OTHER_GUILD_ID - GUILD_ID


async def build(path: Path) -> None:
    """Write a year of play in ten servers, with every kind of game, and the daily in the first."""
    now = int(time.time())
    players = {FIRST_USER_ID + at: f"player{at}" for at in range(_PLAYERS)}
    db = await Database.open(path)
    try:
        server = history.Server(GUILD_ID, [CHANNEL_ID], players)
        await history.play(db, server, _PLAYED, now - 365 * DAY, now)
    finally:
        await db.close()
    with _in_a_hurry(path) as conn:
        # Ids are a thousand apart for each second, which leaves room for the copies between them.
        _multiply(conn, ("members", "games", "players", "results"), _PLAYED, id_step=2)
        _add_daily_sets(conn, now)
        _add_live_games(conn, now)


async def build_dms(path: Path) -> None:
    """Write `DMS` DMs, in each of which two people have played one game of poker."""
    db = await Database.open(path)
    try:
        games, place = history.game_store(db), Place(-1, Channel(1))
        one, two = (Request(place, FIRST_USER_ID + at, f"player{at}", time.time()) for at in (0, 1))
        for request in (one, two):
            game = await challenges.challenge_anyone(games, request, Terms(Poker))
        async with db.transaction() as conn:
            ended = game.moved("- -", two.now)
            await games.save(conn, game, replace(ended, display=NO_MESSAGES))
            await servers.note_use(conn, place.guild_id, "en-US", two.now)
    finally:
        await db.close()
    changes = {"id": "id + copy", "game_id": "game_id + copy", "user_id": "user_id + 2 * copy"}
    changes |= {"guild_id": f"-{CHANNEL_ID} - copy", "channel_id": f"{CHANNEL_ID} + copy"}
    changes |= {key: f"{key} + 2 * copy" for key in ("position", "key", "member", "opponent")}
    with _in_a_hurry(path) as conn:
        conn.execute("CREATE TEMP TABLE copies (copy)")
        conn.executemany("INSERT INTO copies VALUES (?)", ((copy,) for copy in range(1, DMS)))
        for table in ("places_without_bot", "channels", "members", "games", "players", "results"):
            _copy_rows(conn, table, changes)


def build_format_1(path: Path) -> None:
    """Write as many games in the first release's format."""
    shutil.copy(ROOT / "tests" / "data" / "format-1.sqlite", path)
    with _in_a_hurry(path) as conn:
        (ended,) = conn.execute("SELECT count(ending) FROM games").fetchone()
        _multiply(conn, ("members", "games", "results"), ended, id_step=10)


def latest_table(path: Path) -> int:
    """Return the id of the first server's latest finished table."""
    sql = """SELECT max(game_id) FROM results
             WHERE guild_id = ? AND kind = 'table' AND status = 'finished'"""
    with contextlib.closing(sqlite3.connect(path)) as conn:
        return int(conn.execute(sql, (GUILD_ID,)).fetchone()[0])


def count(path: Path, rows: str) -> int:
    """Count the rows of a table, after which ``rows`` may have a WHERE."""
    with contextlib.closing(sqlite3.connect(path)) as conn:
        return int(conn.execute(f"SELECT count(*) FROM {rows}").fetchone()[0])


def megabytes(path: Path) -> float:
    """Return the size of a file."""
    return path.stat().st_size / 1e6


@contextlib.contextmanager
def _in_a_hurry(path: Path) -> Iterator[sqlite3.Connection]:
    with contextlib.closing(sqlite3.connect(path)) as conn, conn:
        conn.execute("PRAGMA synchronous = OFF")
        conn.execute("PRAGMA cache_size = -500000")
        yield conn


def _multiply(conn: sqlite3.Connection, tables: tuple[str, ...], ended: int, id_step: int) -> None:
    """Copy the ended games in the order of time, so that servers interleave as in life."""
    conn.execute("CREATE TEMP TABLE copies (copy, server, crowd)")
    for copy in range(1, GAMES // ended):
        server = copy * ended // GAMES_IN_A_SERVER
        crowd = server * _CROWDS + copy % _CROWDS
        conn.execute("INSERT INTO copies VALUES (?, ?, ?)", (copy, server, crowd))
    changes = {
        "id": f"id + copy * {id_step}",
        "game_id": f"game_id + copy * {id_step}",
        "guild_id": f"guild_id + server * {_NEXT_SERVER}",
        "channel_id": "channel_id + crowd",
        "user_id": f"user_id + crowd * {_PLAYERS}",
    }
    for key in ("position", "key", "player1", "player2", "member", "opponent"):
        changes[key] = f"iif({key} = 0, 0, {key} + crowd * {_APART})"  # 0 is the computer.
    for table in tables:
        _copy_rows(conn, table, changes)


def _copy_rows(conn: sqlite3.Connection, table: str, changes: dict[str, str]) -> None:
    """Add each row again for each of ``copies``, with SQL ``changes`` to some of its columns."""
    columns = [row[1] for row in conn.execute(f"PRAGMA table_info({table})")]
    values = ", ".join(changes.get(column, column) for column in columns)
    only_ended = "WHERE ending NOTNULL" if table == "games" else ""
    conn.execute(f"CREATE TEMP TABLE played AS SELECT * FROM {table} {only_ended}")
    conn.execute(f"INSERT OR IGNORE INTO {table} SELECT {values} FROM played CROSS JOIN copies")
    conn.execute("DROP TABLE played")


def _add_daily_sets(conn: sqlite3.Connection, now: int) -> None:
    """Have `DAILY_PLAYERS` members of the first server finish a set on each day of a year."""
    today = datetime.fromtimestamp(now, UTC).date()
    answers = json.dumps([("r", True)] * 2 + [((2, 2), False)] * 3)  # Only their size matters here.
    conn.executemany(
        """REPLACE INTO puzzle_results (guild_id, day, member, answers, right_answers, finished_at)
           SELECT guild_id, ?1, key, ?5, (key * key + ?2 / 86400 * key / 7) % 6, ?2
           FROM members WHERE guild_id = ?3 ORDER BY user_id LIMIT ?4""",
        (
            (str(today - timedelta(ago)), now - ago * DAY, GUILD_ID, DAILY_PLAYERS, answers)
            for ago in reversed(range(365))
        ),
    )


def _add_live_games(conn: sqlite3.Connection, now: int) -> None:
    """Add members up to `MEMBERS`, and give the first `LIVE_GAMES` of them a paused solo game."""
    known, last = conn.execute("SELECT count(*), max(position) FROM members").fetchone()
    keys = range(last + 1, last + 1 + MEMBERS - known)
    conn.executemany(
        "INSERT INTO members VALUES (?1, ?1, ?2, ?3, 'player' || ?1)",
        ((key, GUILD_ID + key % 10 * _NEXT_SERVER, FIRST_USER_ID + key) for key in keys),
    )
    for key in keys[:LIVE_GAMES]:
        game_id = conn.execute(
            """INSERT INTO games (kind, guild_id, channel_id, seed, goal, created_at, started_at,
                                  moves, deadline, paused_at, board, version, shown_version)
               SELECT 'pig', guild_id, ?1 + key, randomblob(32), 20, ?2, ?2, 'r', ?3, ?2, key, 1, 1
               FROM members WHERE position = ?4""",
            (CHANNEL_ID, now, now + DAY, key),
        ).lastrowid
        conn.execute("INSERT INTO players VALUES (?, 1, ?)", (game_id, key))
        conn.execute(
            "INSERT INTO seats VALUES (?, 'pig', ?, -1, ?)", (CHANNEL_ID + key, key, game_id)
        )
