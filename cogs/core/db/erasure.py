"""Deleting servers and whatever is no longer needed, and clearing the files of their traces.

The work goes in small transactions, so that no move waits long behind it.
"""

import json

from . import challenges, members, metadata
from .database import Database
from .sql import Connection, query, value

_CHUNK = 200
_PRIMARY_KEYS = {
    "games": "id",
    "results": "guild_id, started_at, game_id, seat",
    "puzzle_results": "guild_id, day, member",
}
_KEEP_UNPLAYED_SECONDS = 2 * challenges.UNPLAYED_SECONDS  # The limit on challenges counts them.


async def tidy_up(db: Database, now: float) -> None:
    """Delete whatever has lapsed or was left half erased, and `scrub` the files."""
    async with db.transaction() as conn:
        await challenges.forget_old_pings(conn, now)
    has_more = True
    while has_more:
        async with db.transaction() as conn:
            has_more = await _delete_unplayed(conn, now - _KEEP_UNPLAYED_SECONDS)
    await finish_purge(db)
    await scrub(db)


async def scrub(db: Database) -> bool:
    """Clear the files of everyone who has been erased. Returns False if they are too busy."""
    async with db.transaction() as conn:
        erased = await metadata.pop(conn, metadata.Key.ERASED)
    return await db.scrub(erased=bool(erased))


async def remove_place(conn: Connection, guild_id: int) -> None:
    """Like `begin_purge`, for a place that no longer uses the bot: its settings go too."""
    await begin_purge(conn, guild_id)
    for table in ("servers", "places_without_bot", "daily_posts"):
        await query(conn, f"DELETE FROM {table} WHERE guild_id = ?", (guild_id,))


async def begin_purge(conn: Connection, guild_id: int) -> None:
    """Empty a server's live games, and mark all the rest of its records for `finish_purge`."""
    await query(
        conn,
        """REPLACE INTO purges (guild_id, last_game, last_member) VALUES (
               ?, coalesce((SELECT max(id) FROM games), 0),
               coalesce((SELECT max(position) FROM members), 0))""",
        (guild_id,),
    )
    # These rows keep the ids of their boards, which must yet be edited to say that the game is
    # gone. They then look like challenges that came to nothing, and are deleted with those.
    # A board that already shows its game's ending is left alone.
    emptied = await query(
        conn,
        """UPDATE games SET ending = 'erased', created_at = 0, started_at = NULL, ended_at = 0,
               moves = '', acted_at = '[]', deadline = NULL, remind_at = NULL,
               paused_at = NULL, waits_for_board = 0, ping = NULL, failures = 0,
               version = version + (ended_at ISNULL),
               sync_at = iif(
                   ended_at ISNULL OR shown_version <> version OR old_boards <> '', 0, NULL)
           WHERE id IN (
               SELECT id FROM games WHERE guild_id = ?1 AND ended_at ISNULL
               UNION ALL
               SELECT id FROM games INDEXED BY games_to_sync WHERE sync_at NOTNULL AND guild_id = ?1
           ) RETURNING id""",
        (guild_id,),
    )
    for table in ("players", "seats"):
        await conn.executemany(f"DELETE FROM {table} WHERE game_id = ?", emptied)
    for table in ("channels", "puzzle_sets"):
        await query(conn, f"DELETE FROM {table} WHERE guild_id = ?", (guild_id,))


async def finish_purge(db: Database, guild_id: int | None = None) -> None:
    """Delete what is left of one erased server, or of all."""
    has_more = True
    while has_more:
        async with db.transaction() as conn:
            has_more = await _continue_purge(conn, guild_id)


async def _continue_purge(conn: Connection, only: int | None) -> bool:
    """Delete a little more of one purged server, or of any. Returns False if nothing was left."""
    purges = await query(
        conn,
        "SELECT guild_id, last_game, last_member FROM purges WHERE ?1 ISNULL OR guild_id = ?1",
        (only,),
    )
    if not purges:
        return False
    guild_id, last_game, last_member = purges[0]
    # Puzzles go before their members, who may each have years of them.
    if await _delete_some(conn, "puzzle_results", "member <= ?", guild_id, last_member):
        return True
    people = await query(
        conn,
        f"""SELECT key FROM members INDEXED BY members_by_server
            WHERE guild_id = ? AND key <= ? LIMIT {_CHUNK}""",
        (guild_id, last_member),
    )
    if people:
        await members.erase(conn, (key for (key,) in people))
        return True
    if await _delete_some(conn, "results", "game_id <= ?", guild_id, last_game):
        return True
    if await _delete_some(
        conn, "games", "+id <= ? AND ending IS NOT 'erased'", guild_id, last_game
    ):
        return True
    await query(conn, "DELETE FROM purges WHERE guild_id = ?", (guild_id,))
    return True


async def _delete_some(
    conn: Connection, table: str, condition: str, guild_id: int, parameter: int
) -> bool:
    """Delete a few of a server's rows that meet ``condition``. Returns whether more may be left."""
    key = _PRIMARY_KEYS[table]
    await query(
        conn,
        f"""DELETE FROM {table} WHERE ({key}) IN (
                SELECT {key} FROM {table} WHERE guild_id = ? AND {condition} LIMIT {_CHUNK})""",
        (guild_id, parameter),
    )
    deleted: int = await value(conn, "SELECT changes()")
    return deleted == _CHUNK


async def _delete_unplayed(conn: Connection, created_before: float) -> bool:
    """Delete a few games that ended unstarted, with anyone on record only for them.

    Returns whether there were any. A game whose board has yet to be put right stays until it is.
    """
    found = await query(
        conn,
        f"""SELECT id FROM games INDEXED BY games_never_started
            WHERE started_at ISNULL AND created_at <= ? AND ending NOTNULL AND sync_at ISNULL
            LIMIT {_CHUNK}""",
        (created_before,),
    )
    if found:
        among, ids = "IN (SELECT value FROM json_each(?))", (json.dumps([one for (one,) in found]),)
        players = await query(conn, f"SELECT member FROM players WHERE game_id {among}", ids)
        await query(conn, f"DELETE FROM games WHERE id {among}", ids)
        await members.erase_unused(conn, (key for (key,) in players))
    return bool(found)
