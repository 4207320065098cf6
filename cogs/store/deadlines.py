"""The sweep's queries."""

from .sql import Connection, bulk, query


async def postpone(conn: Connection, seconds: int, now: int) -> None:
    """Move every deadline on by ``seconds``, but by no more than its game has been idle."""
    await query(
        conn,
        "UPDATE games SET deadline = deadline + max(0, min(?, ? - moved_at)) "
        "WHERE deadline IS NOT NULL",
        (seconds, now),
    )


async def due(conn: Connection, now: int) -> list[int]:
    """Return the ids of the games whose time has run out."""
    rows = await bulk(conn, 1, "SELECT id FROM games WHERE deadline <= ?", (now,))
    return [row[0] for row in rows]


async def to_repaint(conn: Connection, limit: int) -> list[int]:
    """Return the ids of ended games whose boards still show them as live, newest first."""
    rows = await bulk(
        conn, 1, "SELECT id FROM games WHERE repaints > 0 ORDER BY id DESC LIMIT ?", (limit,)
    )
    return [row[0] for row in rows]
