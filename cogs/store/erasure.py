"""Deleting servers and unplayed games, and the confirmations that guard an erasure.

Each function does little enough that no move waits long behind it.
"""

import secrets

from ..core.db.sql import Connection, query, value
from . import members, notes

_CHUNK = 200


async def open_confirmation(conn: Connection, deadline: float) -> int:
    """Return a new token that `use_confirmation` accepts once, until ``deadline``."""
    token = secrets.randbits(62)
    await query(
        conn, "INSERT INTO confirmations (token, deadline) VALUES (?, ?)", (token, int(deadline))
    )
    return token


async def use_confirmation(conn: Connection, token: int, now: float) -> bool:
    """Spend ``token``, and return whether it was still good."""
    await forget_confirmations(conn, now)
    return bool(
        await query(conn, "DELETE FROM confirmations WHERE token = ? RETURNING 1", (token,))
    )


async def forget_confirmations(conn: Connection, now: float) -> None:
    """Delete the confirmations that have lapsed."""
    await query(conn, "DELETE FROM confirmations WHERE deadline <= ?", (now,))


async def pop_erased_flag(conn: Connection) -> bool:
    """Return whether anyone has been erased since the last call."""
    erased = await notes.read(conn, notes.Note.ERASED)
    if erased:
        await notes.write(conn, notes.Note.ERASED, None)
    return bool(erased)


async def delete_unplayed(conn: Connection, created_before: int) -> int:
    """Delete a few games that ended unstarted, with anyone on record only for them.

    Returns how many. A game whose board has yet to be put right stays until it has been.
    """
    found = await query(
        conn,
        f"""SELECT id FROM games INDEXED BY games_never_started
            WHERE started_at ISNULL AND created_at <= ? AND ending NOTNULL AND repaint_at ISNULL
            LIMIT {_CHUNK}""",
        (created_before,),
    )
    if found:
        among = f"({', '.join(str(game_id) for (game_id,) in found)})"
        players = await query(conn, f"SELECT member FROM players WHERE game_id IN {among}")
        await query(conn, f"DELETE FROM games WHERE id IN {among}")
        await members.erase_unused(conn, (key for (key,) in players))
    return len(found)


async def begin_purge(conn: Connection, guild_id: int) -> None:
    """Empty a server's live games, and mark all the rest of its records for `continue_purge`."""
    await query(
        conn,
        """REPLACE INTO purges (guild_id, last_game, last_member) VALUES (
               ?, coalesce((SELECT max(id) FROM games), 0),
               coalesce((SELECT max(position) FROM members), 0))""",
        (guild_id,),
    )
    # What stays of each is where its boards are. `delete_unplayed` takes it once they say so.
    emptied = await query(
        conn,
        """UPDATE games SET ending = 'erased', created_at = 0, started_at = NULL, ended_at = 0,
               moves = '', acted_at = '[]', command_id = NULL, deadline = NULL, remind_at = NULL,
               paused_at = NULL, ping = NULL, version = version + 1, repaint_at = 0, failures = 0
           WHERE id IN (
               SELECT id FROM games WHERE guild_id = ?1 AND ended_at ISNULL
               UNION ALL
               SELECT id FROM games INDEXED BY games_to_repaint
               WHERE repaint_at NOTNULL AND guild_id = ?1
           ) RETURNING id""",
        (guild_id,),
    )
    for table in ("players", "seats"):
        await conn.executemany(f"DELETE FROM {table} WHERE game_id = ?", emptied)
    await query(conn, "DELETE FROM channels WHERE guild_id = ?", (guild_id,))


async def continue_purge(conn: Connection, guild_id: int | None = None) -> bool:
    """Delete a little more of one purged server, or of any. Returns False if nothing was left."""
    purges = await query(
        conn,
        "SELECT guild_id, last_game, last_member FROM purges WHERE ?1 ISNULL OR guild_id = ?1",
        (guild_id,),
    )
    if not purges:
        return False
    guild_id, last_game, last_member = purges[0]
    people = await query(
        conn,
        f"""SELECT key FROM members INDEXED BY members_by_server
            WHERE guild_id = ? AND key <= ? LIMIT {_CHUNK}""",
        (guild_id, last_member),
    )
    if people:
        await members.erase(conn, (key for (key,) in people))
        return True
    for table, key, condition in (
        ("results", "guild_id, started_at, game_id, seat", "game_id <= ?"),
        ("games", "id", "+id <= ? AND ending IS NOT 'erased'"),
    ):
        await query(
            conn,
            f"""DELETE FROM {table} WHERE ({key}) IN (
                    SELECT {key} FROM {table} WHERE guild_id = ? AND {condition} LIMIT {_CHUNK})""",
            (guild_id, last_game),
        )
        if await value(conn, "SELECT changes()") == _CHUNK:
            return True
    await query(conn, "DELETE FROM purges WHERE guild_id = ?", (guild_id,))
    return True
