"""The tables of servers, of places without the bot, and of channels."""

from collections.abc import Iterable
from datetime import date
from typing import NamedTuple
from zoneinfo import ZoneInfo

from ..dates import Calendar
from ..model.request import Channel
from .sql import Connection, query, value


class Server(NamedTuple):
    """A row of `servers`."""

    guild_id: int
    language: str | None = None
    """As set by `/dicemod language`."""
    has_bot: bool = False
    """Whether it was last seen with the bot as a member."""
    removed_at: float | None = None
    """When the bot learnt that it had been removed."""
    timezone: str | None = None
    earliest_day: str | None = None
    earliest_end: int = 0

    @property
    def calendar(self) -> Calendar:
        """The server's days, which are UTC's until it chooses a zone."""
        if self.timezone is None:
            return Calendar()
        earliest_day = date.fromisoformat(self.earliest_day) if self.earliest_day else date.min
        return Calendar(ZoneInfo(self.timezone), earliest_day, self.earliest_end)

    def in_zone(self, zone: ZoneInfo, now: float) -> "Server":
        """Return the server as it is after choosing ``zone`` at the time ``now``."""
        today = self.calendar.day_at(now)
        end = self.calendar.end_of(today)
        return self._replace(timezone=zone.key, earliest_day=today.isoformat(), earliest_end=end)


_COLUMNS = ", ".join(Server._fields)
_CHANNEL_COLUMNS = ", ".join(Channel._fields)


async def load(conn: Connection, now: float) -> list[Server]:
    """Return every server on record.

    Format 3 went by the host's clock, so it may hold a day that has not begun in any zone yet.
    That is dropped, or the server's day would stand still until then.
    """
    await query(
        conn,
        """UPDATE servers SET earliest_day = NULL
           WHERE earliest_day > date(?, 'unixepoch', '+14 hours') AND earliest_end = 0""",
        (int(now),),
    )
    return [Server(*row) for row in await query(conn, f"SELECT {_COLUMNS} FROM servers")]


async def save(conn: Connection, servers: Iterable[Server]) -> None:
    """Store ``servers`` as they are."""
    placeholders = ", ".join("?" for _ in Server._fields)
    await conn.executemany(f"REPLACE INTO servers ({_COLUMNS}) VALUES ({placeholders})", servers)


async def calendar_of(conn: Connection, guild_id: int) -> Calendar:
    """Return a server's days as they are stored, so no change of zone can come in between."""
    found = await query(conn, f"SELECT {_COLUMNS} FROM servers WHERE guild_id = ?", (guild_id,))
    return Server(*found[0]).calendar if found else Calendar()


async def follow_new_zone(conn: Connection, guild_id: int, calendar: Calendar) -> None:
    """Move the end of today's puzzles, and have the daily post's time worked out again."""
    today = calendar.earliest_day
    await query(
        conn,
        "UPDATE puzzle_sets SET ends_at = ? WHERE guild_id = ? AND day = ?",
        (calendar.end_of(today), guild_id, today.isoformat()),
    )
    sql = "UPDATE daily_posts SET due_at = 0 WHERE guild_id = ? AND due_at NOTNULL"
    await query(conn, sql, (guild_id,))


async def note_use(conn: Connection, guild_id: int, locale: str, now: float) -> str:
    """Record that a place without the bot is in use. Returns the locale of its first use."""
    first: str = await value(
        conn,
        """INSERT INTO places_without_bot (guild_id, locale, used_at) VALUES (?, ?, ?)
           ON CONFLICT DO UPDATE SET used_at = excluded.used_at,
               locale = coalesce(locale, excluded.locale)
           RETURNING locale""",
        (guild_id, locale, int(now)),
    )
    return first


async def unused_since(conn: Connection, then: float, now: float) -> list[int]:
    """Return some places without the bot that nobody has used since ``then``.

    Those that an upgrade has added count as used ``now``, and those that have the bot are dropped.
    """
    await query(conn, "UPDATE places_without_bot SET used_at = ? WHERE used_at ISNULL", (int(now),))
    await query(
        conn,
        """DELETE FROM places_without_bot AS place WHERE used_at < ?
           AND EXISTS (SELECT 1 FROM servers WHERE guild_id = place.guild_id AND has_bot)""",
        (then,),
    )
    sql = "SELECT guild_id FROM places_without_bot WHERE used_at < ? LIMIT 100"
    return [guild_id for (guild_id,) in await query(conn, sql, (then,))]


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
