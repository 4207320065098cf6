"""The tables of daily sets, and of members' answers to them."""

import json
from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from dicecore.puzzles import Puzzle

from ..core.db import members, servers
from ..core.db.results import BY_MEMBER
from ..core.db.sql import Connection, query, value
from . import streaks
from .question import SET_SIZE, Move, read_position, write_position

_RESULT = "guild_id = ? AND day = ? AND member = ?"


class StoredSet(NamedTuple):
    """A row of `puzzle_sets`."""

    puzzles: tuple[Puzzle, ...]
    ends_at: int
    """The end of its day, by the zone that the server had when the set was made."""


class Answer(NamedTuple):
    """A member's first answer to one puzzle. The mark is stored too, since it outlasts the set."""

    move: Move
    right: bool


async def find_set(conn: Connection, guild_id: int, day: date) -> StoredSet | None:
    """Return a day's set, or None if it has not been made or has been deleted."""
    sql = "SELECT puzzles, ends_at FROM puzzle_sets WHERE guild_id = ? AND day = ?"
    for puzzles, ends_at in await query(conn, sql, (guild_id, day.isoformat())):
        return StoredSet(tuple(map(read_position, puzzles.split())), ends_at)
    return None


async def add_set(conn: Connection, guild_id: int, day: date, new: StoredSet) -> None:
    """Store a day's set, unless another member was quicker."""
    await query(
        conn,
        "INSERT OR IGNORE INTO puzzle_sets (guild_id, day, puzzles, ends_at) VALUES (?, ?, ?, ?)",
        (guild_id, day.isoformat(), " ".join(map(write_position, new.puzzles)), new.ends_at),
    )


async def all_sets(conn: Connection) -> list[tuple[int, date, int]]:
    """Return the server, day and ``ends_at`` of every set. A server has two at most."""
    rows = await query(conn, "SELECT guild_id, day, ends_at FROM puzzle_sets")
    return [(guild_id, date.fromisoformat(day), ends_at) for guild_id, day, ends_at in rows]


async def delete_set(conn: Connection, guild_id: int, day: date) -> None:
    """Delete a set, the unfinished results of it, and anyone who was on record only for those."""
    key = guild_id, day.isoformat()
    await query(conn, "DELETE FROM puzzle_sets WHERE guild_id = ? AND day = ?", key)
    unfinished = await query(
        conn,
        """DELETE FROM puzzle_results WHERE guild_id = ? AND day = ? AND finished_at ISNULL
           RETURNING member""",
        key,
    )
    await members.erase_unused(conn, (member for (member,) in unfinished))


async def answers(conn: Connection, guild_id: int, day: date, member: int) -> list[Answer]:
    """Return a member's answers to a day's set so far."""
    sql = f"SELECT answers FROM puzzle_results WHERE {_RESULT}"
    stored = await value(conn, sql, (guild_id, day.isoformat(), member))
    return [
        Answer(move if isinstance(move, str) else tuple(move), right)
        for move, right in json.loads(stored or "[]")
    ]


async def save_answers(
    conn: Connection, guild_id: int, day: date, member: int, given: Sequence[Answer], now: int
) -> None:
    """Store all of a member's answers to a day's set. The last one finishes it."""
    right_answers = sum(answer.right for answer in given)
    finished_at = now if len(given) == SET_SIZE else None
    await query(
        conn,
        """REPLACE INTO puzzle_results (guild_id, day, member, answers, right_answers, finished_at)
           VALUES (?, ?, ?, ?, ?, ?)""",
        (guild_id, day.isoformat(), member, json.dumps(given), right_answers, finished_at),
    )


async def set_shared(
    conn: Connection, guild_id: int, day: date, member: int, *, shared: bool
) -> bool:
    """Note whether a result has been posted to a channel. Returns whether that is a change."""
    sql = f"UPDATE puzzle_results SET shared = ? WHERE {_RESULT} AND shared <> ? RETURNING 1"
    return bool(await query(conn, sql, (shared, guild_id, day.isoformat(), member, shared)))


async def server_figures(conn: Connection, guild_id: int, day: date) -> tuple[int, float]:
    """Return how many members have finished a day's set, and their mean of right answers."""
    ((players, average),) = await query(
        conn,
        """SELECT count(*), avg(right_answers) FROM puzzle_results
           WHERE guild_id = ? AND day = ? AND finished_at NOTNULL""",
        (guild_id, day.isoformat()),
    )
    return players, average


async def latest_matches(conn: Connection, guild_id: int, member: int, most: int) -> list[int]:
    """Return the ids of a member's latest duels and poker games. Only ended games have results."""
    rows = await query(
        conn,
        f"""SELECT game_id FROM {BY_MEMBER}
            WHERE guild_id = ? AND kind IN ('duel', 'poker') AND member = ?
            ORDER BY ended_at DESC, game_id DESC LIMIT ?""",
        (guild_id, member, most),
    )
    return [game_id for (game_id,) in rows]


async def streak(conn: Connection, guild_id: int, today: date, member: int | None = None) -> int:
    """Return the streak on a day. ``member`` is a member's key, or None for the whole server."""
    played = await _days_played(conn, guild_id, member)
    return streaks.current(played, today, await absent_days(conn, guild_id))


async def best_streak(conn: Connection, guild_id: int, member_key: int) -> int:
    """Return a member's longest streak, which may be the one that they are on."""
    played = await _days_played(conn, guild_id, member_key)
    return streaks.best(played, await absent_days(conn, guild_id))


async def absent_days(conn: Connection, guild_id: int) -> set[date]:
    """Return the server's days of which any part fell in over 24 hours without the bot."""
    calendar, days = await servers.calendar_of(conn, guild_id), set()
    for absence in await query(conn, "SELECT started_at, ended_at FROM absences"):
        first, last = map(calendar.date_in_zone, absence)
        days |= {first, *streaks.days_between(first, last), last}
    return days


async def _days_played(conn: Connection, guild_id: int, member: int | None) -> list[date]:
    """Return the days on which a member, or else anyone here, finished a set, oldest first."""
    finished = "FROM puzzle_results WHERE guild_id = :guild_id AND finished_at NOTNULL"
    if member is not None:
        sql = f"SELECT day {finished} AND member = :member ORDER BY day"
    else:
        # Each step looks up one later day, so the cost does not grow with the number of members.
        sql = f"""WITH RECURSIVE played (one) AS (
                      SELECT (SELECT min(day) {finished} AND day > '')
                      UNION ALL
                      SELECT (SELECT min(day) {finished} AND day > one)
                      FROM played WHERE one NOTNULL
                  ) SELECT one FROM played WHERE one NOTNULL ORDER BY one"""
    found = await query(conn, sql, {"guild_id": guild_id, "member": member})
    return [date.fromisoformat(day) for (day,) in found]
