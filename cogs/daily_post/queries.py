"""The `daily_posts` table, and what the post reads of the puzzles' results."""

from datetime import date

from ..core.dates import DAY
from ..core.db import metadata, servers
from ..core.db.sql import Connection, query, value
from ..core.model.player import Player
from ..puzzles.daily import GRACE_SECONDS
from ..puzzles.queries import absent_days
from .schedule import DailyPost, ServerDay, due_time

_COLUMNS = ", ".join(DailyPost._fields)


async def find(conn: Connection, guild_id: int) -> DailyPost:
    """Return a server's daily post, which is off if the server has never asked for it."""
    found = await query(conn, f"SELECT {_COLUMNS} FROM daily_posts WHERE guild_id = ?", (guild_id,))
    if not found:
        return DailyPost(guild_id)
    return DailyPost._make(
        date.fromisoformat(one) if isinstance(one, str) else one for one in found[0]
    )


async def load(conn: Connection, guild_id: int, now: float) -> tuple[DailyPost, ServerDay]:
    """Return a server's daily post, brought up to date, and the day on which it stands."""
    post, server = await find(conn, guild_id), await _server_day(conn, guild_id, now)
    # Format 3 went by the host's clock, so it may hold days that have not come yet.
    post = DailyPost._make(min(one, server.today) if isinstance(one, date) else one for one in post)
    if post.channel_id:
        last_played = await _last_played(conn, guild_id, before=server.today)
        post = post._replace(active_day=max(post.active_day, last_played))
    return post, server


async def save(conn: Connection, post: DailyPost, now: float) -> None:
    """Store ``post``, with the time at which to look at it next."""
    if post == DailyPost(post.guild_id):
        await query(conn, "DELETE FROM daily_posts WHERE guild_id = ?", (post.guild_id,))
        return
    due_at = None
    if post.channel_id:
        due_at = due_time(post, await _server_day(conn, post.guild_id, now), now)
    row = [one.isoformat() if isinstance(one, date) else one for one in (*post, due_at)]
    placeholders = ", ".join("?" for _ in row)
    await query(conn, f"REPLACE INTO daily_posts ({_COLUMNS}, due_at) VALUES ({placeholders})", row)


async def due(conn: Connection, now: float) -> set[int]:
    """Return the servers whose time has come.

    After an absence none has, until the timers have recorded it, or its days would count as quiet.
    """
    if now - (await metadata.read(conn, metadata.Key.SWEPT_AT) or now) > DAY:
        return set()
    found = await query(conn, "SELECT guild_id FROM daily_posts WHERE due_at <= ?", (now,))
    return {guild_id for (guild_id,) in found}


async def skip_after_restore(conn: Connection, now: float) -> None:
    """Skip today's posts in a restored copy, since the lost database may have sent them."""
    for (guild_id,) in await query(conn, "SELECT guild_id FROM daily_posts WHERE due_at NOTNULL"):
        today = (await servers.calendar_of(conn, guild_id)).day_at(now)
        await query(
            conn,
            "UPDATE daily_posts SET tried_day = ?, tried_at = 0 WHERE guild_id = ?",
            (today.isoformat(), guild_id),
        )


async def best_results(
    conn: Connection, guild_id: int, day: date, most: int
) -> tuple[list[tuple[int, Player]], int]:
    """Return up to ``most`` of a day's players with their right answers, and how many it had.

    The best come first, and among equals, whoever finished first.
    """
    found = await query(
        conn,
        """SELECT count(*) OVER (), right_answers, key, user_id, name
           FROM puzzle_results AS result CROSS JOIN members ON key = member
           WHERE result.guild_id = ? AND day = ? AND finished_at NOTNULL
           ORDER BY right_answers DESC, finished_at, key LIMIT ?""",
        (guild_id, day.isoformat(), most),
    )
    return [(right, Player(*player)) for _, right, *player in found], found[0][0] if found else 0


async def _server_day(conn: Connection, guild_id: int, now: float) -> ServerDay:
    calendar = await servers.calendar_of(conn, guild_id)
    today = calendar.day_at(now)
    ended_at = await value(
        conn,
        """SELECT max(ends_at) FROM puzzle_sets AS earlier
           WHERE guild_id = ?1 AND day < ?2 AND is_open AND EXISTS (
               SELECT 1 FROM puzzle_results
               WHERE guild_id = ?1 AND day = earlier.day AND finished_at ISNULL
           )""",
        (guild_id, today.isoformat()),
    )
    closes_at = ended_at + GRACE_SECONDS if ended_at else 0
    return ServerDay(calendar, today, await absent_days(conn, guild_id), closes_at)


async def _last_played(conn: Connection, guild_id: int, before: date) -> date:
    """Return the latest earlier day with a finished set, or `date.min` if there is none."""
    day = await value(
        conn,
        """SELECT max(day) FROM puzzle_results
           WHERE guild_id = ? AND day < ? AND finished_at NOTNULL""",
        (guild_id, before.isoformat()),
    )
    return date.fromisoformat(day) if day else date.min
