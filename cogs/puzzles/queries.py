"""The tables of daily sets, and of members' answers to them."""

from datetime import date

from ..core.db.sql import Connection, value


async def streak(conn: Connection, guild_id: int, today: date, member: int | None = None) -> int:
    """Return the days with a finished set since the last two days running without one.

    ``member`` is a member's key, or None for anyone in the server. Today is not missed yet.
    """
    whose = "" if member is None else "AND member = :member"
    finished = f"""SELECT max(day) FROM puzzle_results
                   WHERE guild_id = :guild_id {whose} AND finished_at NOTNULL AND day BETWEEN"""
    # Each step looks up one earlier day, so the cost does not grow with the number of members.
    days: int = await value(
        conn,
        f"""WITH RECURSIVE streak (latest) AS (
                SELECT ({finished} date(:today, '-2 days') AND :today)
                UNION ALL
                SELECT ({finished} date(latest, '-2 days') AND date(latest, '-1 day'))
                FROM streak WHERE latest NOTNULL
            ) SELECT count(latest) FROM streak""",
        {"guild_id": guild_id, "member": member, "today": today.isoformat()},
    )
    return days
