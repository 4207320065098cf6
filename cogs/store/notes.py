"""Single numbers that the bot remembers between runs."""

import enum

from ..core.db.sql import Connection, query, value


class Note(enum.StrEnum):
    """What is remembered."""

    SWEPT_AT = "swept_at"
    DEV_GUILD = "dev_guild"
    ENDINGS = "endings"
    ERASED = "erased"


async def read(conn: Connection, note: Note) -> int | None:
    """Return a note's number, or None if it has none."""
    number: int | None = await value(conn, "SELECT value FROM notes WHERE name = ?", (note,))
    return number


async def write(conn: Connection, note: Note, number: int | None) -> None:
    """Set a note's number."""
    await query(conn, "REPLACE INTO notes (name, value) VALUES (?, ?)", (note, number))


async def count_up(conn: Connection, note: Note) -> int:
    """Add 1 to a note's number, and return it."""
    number: int = await value(
        conn,
        """INSERT INTO notes VALUES (?, 1)
           ON CONFLICT DO UPDATE SET value = value + 1 RETURNING value""",
        (note,),
    )
    return number
