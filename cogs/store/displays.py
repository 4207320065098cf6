"""The games that Discord does not yet show as they are."""

import json
from collections.abc import Collection, Mapping
from typing import NamedTuple

from ..core.db.sql import Connection, bulk, query

_MOST_AT_ONCE = 500


class Behind(NamedTuple):
    """A game whose board or ping is due."""

    game_id: int
    is_live: bool
    queue: int
    """A live game has a queue of its own, with its id. Ended games share their channel's."""


async def behind(conn: Connection, now: float, busy_queues: Collection[int]) -> list[Behind]:
    """Return what is due outside ``busy_queues``: live games first, by their deadlines."""
    found = await bulk(
        conn,
        len(Behind._fields),
        f"""SELECT id, ending ISNULL AS is_live, iif(ending ISNULL, id, channel_id) AS queue
            FROM games INDEXED BY games_to_repaint
            WHERE repaint_at <= ? AND queue NOT IN (SELECT value FROM json_each(?))
            ORDER BY is_live DESC, deadline, id DESC LIMIT {_MOST_AT_ONCE}""",
        (now, json.dumps(list(busy_queues))),
    )
    return [Behind(*row) for row in found]


async def note_shown(conn: Connection, versions: Mapping[int, int]) -> None:
    """Record that each game's live board shows a version, unless the game has changed again."""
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
