"""The tables of servers and of their channels."""

from collections.abc import Iterable
from datetime import date
from typing import NamedTuple
from zoneinfo import ZoneInfo

from ..dates import Calendar
from ..model.request import Channel
from .sql import Connection, query


class Server(NamedTuple):
    """A row of `servers`."""

    guild_id: int
    language: str | None = None
    """As set by `/dicemod language`."""
    has_bot: bool = False
    """Whether it was last seen with the bot as a member."""
    removed_at: float | None = None
    """When the bot learnt that it had been removed, on the steady clock."""
    timezone: str | None = None
    earliest_day: str | None = None

    @property
    def calendar(self) -> Calendar:
        """The server's days, which are UTC's until it chooses a zone."""
        if self.timezone and self.earliest_day:
            return Calendar(ZoneInfo(self.timezone), date.fromisoformat(self.earliest_day))
        return Calendar()


_COLUMNS = ", ".join(Server._fields)
_CHANNEL_COLUMNS = ", ".join(Channel._fields)


async def load(conn: Connection) -> list[Server]:
    """Return every server on record."""
    return [Server(*row) for row in await query(conn, f"SELECT {_COLUMNS} FROM servers")]


async def save(conn: Connection, servers: Iterable[Server]) -> None:
    """Store ``servers`` as they are."""
    placeholders = ", ".join("?" for _ in Server._fields)
    await conn.executemany(f"REPLACE INTO servers ({_COLUMNS}) VALUES ({placeholders})", servers)


async def find_channel(conn: Connection, guild_id: int, channel_id: int) -> Channel:
    """Return a channel, with whatever is on record of it."""
    sql = f"SELECT {_CHANNEL_COLUMNS} FROM channels WHERE guild_id = ? AND id = ?"
    found = await query(conn, sql, (guild_id, channel_id))
    return Channel(*found[0]) if found else Channel(channel_id)


async def note_channels(conn: Connection, guild_id: int, channels: Iterable[Channel]) -> None:
    """Record the names and parents of ``channels``. One with no name keeps its last."""
    await conn.executemany(
        f"""INSERT INTO channels (guild_id, {_CHANNEL_COLUMNS}) VALUES (?, ?, ?, ?, ?)
            ON CONFLICT DO UPDATE SET name = excluded.name, parent_id = excluded.parent_id,
                is_private_thread = excluded.is_private_thread
            WHERE excluded.name NOTNULL
            AND (name IS NOT excluded.name OR is_private_thread <> excluded.is_private_thread)""",
        [(guild_id, *channel) for channel in channels],
    )
