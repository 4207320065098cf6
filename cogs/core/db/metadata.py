"""Single numbers that the bot remembers between runs. `erasure_log` keeps rows here too."""

import enum

from .sql import Connection, query, value


class Key(enum.StrEnum):
    """What is remembered."""

    SWEPT_AT = "swept_at"
    """When the bot last noted that it was running and connected."""
    DEV_GUILD = "dev_guild"
    """The one server in which the commands are registered."""
    ENDINGS = "endings"
    """How many games have ended, so that an export can stop where its report did."""
    ERASED = "erased"
    """Set while the write-ahead log may still hold someone who was erased."""
    LATEST_ERASURE = "latest_erasure"
    """The number of the latest erasure that has been done to this database."""
    ERASURE_SALT = "erasure_salt"
    """What goes into the hashes in the list of erasures, besides the ids."""
    DUELS_TO_MEND = "duels_to_mend"
    """Set by the upgrade from format 2."""


async def read(conn: Connection, key: Key) -> int | None:
    """Return a key's number, or None if it has none."""
    number: int | None = await value(conn, "SELECT value FROM metadata WHERE name = ?", (key,))
    return number


async def write(conn: Connection, key: Key, number: int | None) -> None:
    """Set a key's number."""
    await query(conn, "REPLACE INTO metadata (name, value) VALUES (?, ?)", (key, number))


async def pop(conn: Connection, key: Key) -> int | None:
    """Like `read`, and delete the key."""
    sql = "DELETE FROM metadata WHERE name = ? RETURNING value"
    number: int | None = await value(conn, sql, (key,))
    return number


async def count_up(conn: Connection, key: Key) -> int:
    """Add 1 to a key's number, and return it."""
    number: int = await value(
        conn,
        """INSERT INTO metadata VALUES (?, 1)
           ON CONFLICT DO UPDATE SET value = value + 1 RETURNING value""",
        (key,),
    )
    return number
