"""The games whose messages Discord does not yet show as they should be."""

import json
from collections.abc import Collection, Mapping

from ..model.game import Game
from .games import GameStore
from .sql import Connection, query

_MOST_AT_ONCE = 200


async def due(
    conn: Connection,
    games: GameStore,
    now: float,
    but_versions: Collection[tuple[int, int]],
    but_boards: Collection[int],
) -> list[Game]:
    """Return some games with anything due: the servers in turn, and in each its live games first.

    Leaves out the pairs of id and version in ``but_versions``, and the boards in ``but_boards``.
    """
    return await games.select(
        conn,
        f"""id IN (
                SELECT id FROM games INDEXED BY games_to_sync WHERE sync_at <= ?
                AND id || ':' || version NOT IN (SELECT value FROM json_each(?))
                AND coalesce(board, 0) NOT IN (SELECT value FROM json_each(?))
                ORDER BY row_number() OVER (PARTITION BY guild_id ORDER BY ending NOTNULL, deadline)
                LIMIT {_MOST_AT_ONCE})""",
        (
            now,
            json.dumps([f"{game_id}:{version}" for game_id, version in but_versions]),
            json.dumps(list(but_boards)),
        ),
    )


async def in_channel(
    conn: Connection, games: GameStore, guild_id: int, channel_id: int
) -> list[Game]:
    """Return the games in a channel and its threads that have not ended."""
    return await games.select(
        conn,
        """guild_id = ?1 AND ended_at ISNULL AND (channel_id = ?2
           OR channel_id IN (SELECT id FROM channels WHERE guild_id = ?1 AND parent_id = ?2))""",
        (guild_id, channel_id),
    )


async def note_shown(conn: Connection, versions: Mapping[int, int]) -> None:
    """Record that each game's live board shows a version, unless the game has changed again."""
    await query(
        conn,
        """UPDATE games SET shown_version = version,
               sync_at = iif(ping ISNULL AND old_boards = '', NULL, sync_at)
           FROM json_each(?) AS shown
           WHERE games.id = CAST(shown.key AS INTEGER) AND version = shown.value""",
        (json.dumps(versions),),
    )


async def retry_all_now(conn: Connection) -> None:
    """Make every retry due now."""
    await query(conn, "UPDATE games SET sync_at = 0 WHERE sync_at > 0")
