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

    guild_id: int
    day: date
    puzzles: tuple[Puzzle, ...]
    ends_at: int
    """The end of its day. A change of zone during that day moves it."""


class GivenAnswer(NamedTuple):
    """A member's first answer to one puzzle, and whether it was right."""

    move: Move
    right: bool


async def find_set(conn: Connection, guild_id: int, day: date) -> StoredSet | None:
    """Return a day's set, or None if it was never made, or closed with nobody having finished."""
    found = await _select_sets(conn, "guild_id = ? AND day = ?", guild_id, day.isoformat())
    return found[0] if found else None


async def open_sets(conn: Connection, guild_id: int) -> list[StoredSet]:
    """Return a server's sets that `close_set` has not had yet, oldest first."""
    return await _select_sets(conn, "guild_id = ? AND is_open ORDER BY day", guild_id)


async def open_sets_ended_by(conn: Connection, moment: float) -> list[StoredSet]:
    """Return every server's open sets whose day was over at a Unix time."""
    return await _select_sets(conn, "is_open AND ends_at <= ?", moment)


async def add_set(conn: Connection, new: StoredSet) -> None:
    """Store a day's set, unless another member was quicker."""
    puzzles = " ".join(map(write_position, new.puzzles))
    await query(
        conn,
        "INSERT OR IGNORE INTO puzzle_sets (guild_id, day, puzzles, ends_at) VALUES (?, ?, ?, ?)",
        (new.guild_id, new.day.isoformat(), puzzles, new.ends_at),
    )


async def close_set(conn: Connection, guild_id: int, day: date) -> None:
    """Delete a set's unfinished results and used tries, and anyone on record only for those.

    The set itself stays if somebody finished it, so that they can see its answers again.
    """
    key, of_day = (guild_id, day.isoformat()), "guild_id = ?1 AND day = ?2"
    await query(conn, f"DELETE FROM used_tries WHERE {of_day}", key)
    sql = f"DELETE FROM puzzle_results WHERE {of_day} AND finished_at ISNULL RETURNING member"
    unfinished = await query(conn, sql, key)
    await members.erase_unused(conn, (member for (member,) in unfinished))
    if await query(conn, f"SELECT 1 FROM puzzle_results WHERE {of_day} LIMIT 1", key):
        await query(conn, f"UPDATE puzzle_sets SET is_open = 0 WHERE {of_day}", key)
    else:
        await query(conn, f"DELETE FROM puzzle_sets WHERE {of_day}", key)


async def answers(conn: Connection, guild_id: int, day: date, member: int) -> list[GivenAnswer]:
    """Return a member's answers to a day's set so far."""
    sql = f"SELECT answers FROM puzzle_results WHERE {_RESULT}"
    stored = await value(conn, sql, (guild_id, day.isoformat(), member))
    return [
        GivenAnswer(move if isinstance(move, str) else tuple(move), right)
        for move, right in json.loads(stored or "[]")
    ]


async def save_answers(
    conn: Connection, guild_id: int, day: date, member: int, given: Sequence[GivenAnswer], now: int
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


async def right_players(conn: Connection, guild_id: int, day: date) -> list[int]:
    """Return, for each of a day's puzzles, how many of those who finished got it right."""
    sums = ", ".join(f"sum(json_extract(answers, '$[{at}][1]'))" for at in range(SET_SIZE))
    (counts,) = await query(
        conn,
        f"SELECT {sums} FROM puzzle_results WHERE guild_id = ? AND day = ? AND finished_at NOTNULL",
        (guild_id, day.isoformat()),
    )
    return list(counts)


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


async def _select_sets(conn: Connection, condition: str, *parameters: object) -> list[StoredSet]:
    sql = f"SELECT guild_id, day, puzzles, ends_at FROM puzzle_sets WHERE {condition}"
    return [
        StoredSet(guild_id, date.fromisoformat(day), tuple(map(read_position, text.split())), end)
        for guild_id, day, text, end in await query(conn, sql, parameters)
    ]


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
