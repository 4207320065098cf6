"""The games whose timers need attention. Each query reads only those, through an index."""

import json
from collections.abc import Collection
from typing import NamedTuple

from ..core.db.sql import Connection, bulk, query

MOST_AT_ONCE = 200
"""How many games a query returns. The rest wait for the next pass."""

_ALARM = "coalesce(remind_at, deadline)"
_RUNNING = "deadline NOTNULL AND paused_at ISNULL"
_OUT_OF_REACH = """(
    guild_id IN (SELECT value FROM json_each(:servers))
    OR (guild_id >> 22) % :shard_count IN (SELECT value FROM json_each(:shards))
)"""


class Outage(NamedTuple):
    """The servers that cannot reach the bot: some by name, and all those on some shards."""

    servers: Collection[int] = ()
    shards: Collection[int] = ()
    shard_count: int = 1

    def as_parameters(self) -> dict[str, object]:
        """Return it as the queries here take it."""
        servers, shards = json.dumps(list(self.servers)), json.dumps(list(self.shards))
        return {"servers": servers, "shards": shards, "shard_count": self.shard_count}


EVERYWHERE = Outage(shards=(0,), shard_count=1)


async def due(conn: Connection, now: float, outage: Outage) -> list[int]:
    """Return the games, outside ``outage``, whose last call or deadline has come.

    The latest come first, so that a backlog never makes a table's few seconds late.
    """
    return await _ids(
        conn,
        f"{_RUNNING} AND {_ALARM} <= :now AND NOT {_OUT_OF_REACH} ORDER BY {_ALARM} DESC",
        outage.as_parameters() | {"now": now},
    )


async def pause(conn: Connection, outage: Outage, since: float) -> None:
    """Stop the timers within ``outage``, as they stood at ``since``."""
    await query(
        conn,
        f"""UPDATE games INDEXED BY games_by_alarm SET paused_at = :since
            WHERE {_RUNNING} AND {_OUT_OF_REACH}""",
        outage.as_parameters() | {"since": since},
    )


async def to_resume(conn: Connection, outage: Outage) -> list[int]:
    """Return the games, outside ``outage``, whose timers are stopped, the shortest first."""
    where = f"paused_at NOTNULL AND NOT {_OUT_OF_REACH} ORDER BY deadline - paused_at"
    return await _ids(conn, where, outage.as_parameters())


async def _ids(conn: Connection, where: str, parameters: dict[str, object]) -> list[int]:
    sql = f"SELECT id FROM games WHERE {where} LIMIT {MOST_AT_ONCE}"
    found = await bulk(conn, 1, sql, parameters)
    return [game_id for (game_id,) in found]
