"""Deleting people and servers, and the confirmations that guard it."""

import secrets

from .sql import Connection, query, value

_CHUNK = 500  # Rows to delete in one job: moves wait behind it.


async def open_confirmation(conn: Connection, deadline: int) -> int:
    """Return a new token that `use_confirmation` accepts once, until ``deadline``."""
    token = secrets.randbits(62)
    await query(
        conn, "INSERT INTO confirmations (token, deadline) VALUES (?, ?)", (token, deadline)
    )
    return token


async def use_confirmation(conn: Connection, token: int, now: int) -> bool:
    """Spend ``token``, and return whether it was still good."""
    await forget_confirmations(conn, now)
    return bool(
        await query(conn, "DELETE FROM confirmations WHERE token = ? RETURNING 1", (token,))
    )


async def forget_confirmations(conn: Connection, now: int) -> None:
    """Delete the confirmations that have lapsed."""
    await query(conn, "DELETE FROM confirmations WHERE deadline <= ?", (now,))


async def erase_members(conn: Connection, keys: list[int]) -> None:
    """Delete the ids and names behind ``keys``."""
    await conn.executemany("DELETE FROM members WHERE key = ?", [(key,) for key in keys])
    await _clear_traces(conn)


async def begin_purge(conn: Connection, guild_id: int) -> None:
    """Delete a server's people and live games, and mark the rest for `continue_purge`."""
    await query(
        conn,
        "REPLACE INTO purges (guild_id, last_game) SELECT ?, coalesce(max(id), 0) FROM games",
        (guild_id,),
    )
    await query(conn, "DELETE FROM games WHERE guild_id = ? AND ended_at IS NULL", (guild_id,))
    await query(conn, "DELETE FROM members WHERE guild_id = ?", (guild_id,))
    await _clear_traces(conn)


async def continue_purge(conn: Connection) -> bool:
    """Delete the next few games of a purged server. Returns False if there was nothing to do."""
    purges = await query(conn, "SELECT guild_id, last_game FROM purges LIMIT 1")
    if not purges:
        return False
    for table, key, game in (
        ("results", "guild_id, started_at, game_id, seat", "game_id"),
        ("games", "id", "id"),
    ):
        await query(
            conn,
            f"""DELETE FROM {table} WHERE ({key}) IN (
                    SELECT {key} FROM {table} WHERE guild_id = ? AND {game} <= ? LIMIT {_CHUNK})""",
            purges[0],
        )
        if await value(conn, "SELECT changes()") == _CHUNK:
            return True
    await query(conn, "DELETE FROM purges WHERE guild_id = ?", (purges[0][0],))
    return True


async def _clear_traces(conn: Connection) -> None:
    """Drop deleted members' pings, and write `members` afresh so that its pages keep no trace.

    `secure_delete` zeroes a deleted row, but not the stale copies that earlier page splits left
    in the unused part of other pages. Emptying the table zeroes those pages whole.
    """
    await query(
        conn,
        "DELETE FROM pings WHERE (SELECT count(*) FROM members WHERE key IN (sender, target)) < 2",
    )
    await query(conn, "CREATE TEMP TABLE remaining AS SELECT * FROM members")
    await query(conn, "DELETE FROM members")
    await query(conn, "INSERT INTO members SELECT * FROM remaining")
    await query(conn, "DROP TABLE remaining")
