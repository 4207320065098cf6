"""The games that Discord does not yet show as they are."""

import json
from collections.abc import Collection, Mapping
from typing import NamedTuple

from .sql import Connection, bulk, query

_MOST_AT_ONCE = 500


class Behind(NamedTuple):
    """A game whose board or ping is due."""

    game_id: int
    channel_id: int
    is_live: bool


async def behind(conn: Connection, now: float, busy_channels: Collection[int]) -> list[Behind]:
    """Return what is due outside ``busy_channels``, live games first."""
    found = await bulk(
        conn,
        len(Behind._fields),
        f"""SELECT id, channel_id, ending ISNULL AS is_live FROM games INDEXED BY games_to_repaint
            WHERE repaint_at <= ? AND channel_id NOT IN (SELECT value FROM json_each(?))
            ORDER BY is_live DESC, id DESC LIMIT {_MOST_AT_ONCE}""",
        (now, json.dumps(list(busy_channels))),
    )
    return [Behind(*row) for row in found]


async def note_shown(conn: Connection, versions: Mapping[int, int]) -> None:
    """Record that each game's live board shows a version, unless the game has changed again."""
    if versions:
        await query(
            conn,
            """UPDATE games SET shown = version,
                   repaint_at = iif(ping ISNULL AND old_boards = '', NULL, repaint_at)
               FROM json_each(?) AS painted
               WHERE games.id = CAST(painted.key AS INTEGER) AND version = painted.value""",
            (json.dumps(versions),),
        )


async def retry_now(conn: Connection) -> None:
    """Make every retry due. Those that an earlier run planned were timed by its own clock."""
    await query(conn, "UPDATE games SET repaint_at = 0 WHERE repaint_at > 0")
