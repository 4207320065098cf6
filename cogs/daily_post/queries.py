"""The `daily_posts` table, and what the post reads of the puzzles' results."""

from datetime import date

from ..core.dates import DAY
from ..core.db import servers
from ..core.db.sql import Connection, query, value
from ..core.model.player import Player
from .schedule import DailyPost

LONGEST_WAIT = 2 * DAY
"""No `due_at` is saved further ahead. One that is comes from a clock that has since been reset."""

_COLUMNS = ", ".join(DailyPost._fields)


async def load(conn: Connection, guild_id: int) -> DailyPost:
    """Return a server's daily post, which is off if the server has never asked for it."""
    found = await query(conn, f"SELECT {_COLUMNS} FROM daily_posts WHERE guild_id = ?", (guild_id,))
    if not found:
        return DailyPost(guild_id)
    return DailyPost._make(
        date.fromisoformat(one) if isinstance(one, str) else one for one in found[0]
    )


async def save(conn: Connection, post: DailyPost, due_at: int | None) -> None:
    """Store ``post``, with the time at which to look at it next."""
    if post == DailyPost(post.guild_id):
        await query(conn, "DELETE FROM daily_posts WHERE guild_id = ?", (post.guild_id,))
        return
    row = [one.isoformat() if isinstance(one, date) else one for one in (*post, due_at)]
    placeholders = ", ".join("?" for _ in row)
    await query(conn, f"REPLACE INTO daily_posts ({_COLUMNS}, due_at) VALUES ({placeholders})", row)


async def turned_on(conn: Connection) -> set[int]:
    """Return the servers that have the daily post."""
    found = await query(conn, "SELECT guild_id FROM daily_posts WHERE due_at NOTNULL")
    return {guild_id for (guild_id,) in found}


async def due(conn: Connection, now: int) -> set[int]:
    """Return the servers whose time has come."""
    found = await query(
        conn,
        """SELECT guild_id FROM daily_posts WHERE due_at <= ?
           UNION ALL SELECT guild_id FROM daily_posts WHERE due_at > ?""",
        (now, now + LONGEST_WAIT),
    )
    return {guild_id for (guild_id,) in found}


async def refused_channel(conn: Connection, guild_id: int) -> int | None:
    """Return the channel that refused a server's latest post, or None if there is none."""
    post = await load(conn, guild_id)
    return post.channel_id if post.refused_day > date.min else None


async def is_channel_deleted(conn: Connection, guild_id: int) -> bool:
    """Return whether a server's post has stopped because its channel was deleted."""
    return bool((await load(conn, guild_id)).channel_deleted)


async def skip_after_restore(conn: Connection, now: float) -> None:
    """Skip today's posts in a restored copy, since the lost database may have sent them."""
    for (guild_id,) in await query(conn, "SELECT guild_id FROM daily_posts WHERE due_at NOTNULL"):
        today = (await servers.calendar_of(conn, guild_id)).day_at(now)
        await query(
            conn,
            "UPDATE daily_posts SET tried_day = ?, tried_at = 0 WHERE guild_id = ?",
            (today.isoformat(), guild_id),
        )


async def last_played(conn: Connection, guild_id: int, before: date) -> date:
    """Return the latest earlier day with a finished set, or `date.min` if there is none."""
    day = await value(
        conn,
        """SELECT max(day) FROM puzzle_results
           WHERE guild_id = ? AND day < ? AND finished_at NOTNULL""",
        (guild_id, before.isoformat()),
    )
    return date.fromisoformat(day) if day else date.min


async def top_result(conn: Connection, guild_id: int, day: date) -> tuple[int, list[Player]]:
    """Return a day's most right answers, and who had them, in the order that they finished."""
    found = await query(
        conn,
        """WITH finished AS (
               SELECT member, right_answers, finished_at FROM puzzle_results
               WHERE guild_id = ? AND day = ? AND finished_at NOTNULL
           )
           SELECT right_answers, key, user_id, name FROM finished CROSS JOIN members ON key = member
           WHERE right_answers = (SELECT max(right_answers) FROM finished)
           ORDER BY finished_at, key""",
        (guild_id, day.isoformat()),
    )
    return (found[0][0] if found else 0), [Player(*row[1:]) for row in found]
