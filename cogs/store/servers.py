"""Servers: their language, whether they have the bot, and their channels."""

from collections.abc import Iterable
from typing import NamedTuple

from ..core.db.sql import Connection, query
from ..model.act import Channel


class Server(NamedTuple):
    """What is known of a server. The `servers` table describes the fields."""

    guild_id: int
    language: str | None = None
    has_bot: bool = False
    removed_at: float | None = None


async def load(conn: Connection) -> list[Server]:
    """Return every server on record."""
    found = await query(conn, f"SELECT {', '.join(Server._fields)} FROM servers")
    return [Server(*row) for row in found]


async def save(conn: Connection, servers: Iterable[Server]) -> None:
    """Store ``servers`` as they are."""
    await conn.executemany(
        f"REPLACE INTO servers ({', '.join(Server._fields)}) VALUES (?, ?, ?, ?)", list(servers)
    )


async def delete(conn: Connection, guild_id: int) -> None:
    """Take a server off the record."""
    await query(conn, "DELETE FROM servers WHERE guild_id = ?", (guild_id,))


async def find_channel(conn: Connection, guild_id: int, channel_id: int) -> Channel:
    """Return a channel, with its name and parent if they are on record."""
    sql = "SELECT id, name, parent_id FROM channels WHERE guild_id = ? AND id = ?"
    found = await query(conn, sql, (guild_id, channel_id))
    return Channel(*found[0]) if found else Channel(channel_id)


async def note_channels(conn: Connection, guild_id: int, channels: Iterable[Channel]) -> None:
    """Record the names and parents of ``channels``."""
    await conn.executemany(
        """INSERT INTO channels (guild_id, id, name, parent_id) VALUES (?, ?, ?, ?)
           ON CONFLICT DO UPDATE SET name = excluded.name, parent_id = excluded.parent_id
           WHERE name IS NOT excluded.name""",
        [(guild_id, *channel) for channel in channels],
    )
