"""Who people are, and whom they pinged lately."""

from .game import Player
from .sql import Connection, query, value


async def enrol(conn: Connection, guild_id: int, user_id: int, name: str) -> Player:
    """Return a user as a player in a server, adding them or updating their name."""
    key = await value(
        conn,
        """INSERT INTO members (guild_id, user_id, name) VALUES (?, ?, ?)
           ON CONFLICT DO UPDATE SET name = excluded.name RETURNING key""",
        (guild_id, user_id, name),
    )
    return Player(key, user_id, name)


async def rename(conn: Connection, guild_id: int, user_id: int | None, name: str | None) -> None:
    """Update the name of a user who is on record. Anyone else stays off it."""
    await query(
        conn,
        "UPDATE members SET name = :name "
        "WHERE user_id = :user_id AND guild_id = :guild_id AND name <> :name",
        {"name": name, "user_id": user_id, "guild_id": guild_id},
    )


async def find(conn: Connection, guild_id: int, user_id: int) -> Player | None:
    """Return a user as a player in a server, or None if they are not on record."""
    rows = await query(
        conn,
        "SELECT key, user_id, name FROM members WHERE user_id = ? AND guild_id = ?",
        (user_id, guild_id),
    )
    return Player(*rows[0]) if rows else None


async def keys_by_server(conn: Connection, user_id: int) -> dict[int, int]:
    """Return a user's key in each server that has them on record."""
    return dict(
        await query(conn, "SELECT guild_id, key FROM members WHERE user_id = ?", (user_id,))
    )


async def claim_ping(conn: Connection, sender: int, target: int, now: int, quiet: int) -> bool:
    """Record a ping and return True, unless there was one in the last ``quiet`` seconds."""
    await forget_pings(conn, now - quiet)
    claimed = await query(
        conn,
        "INSERT OR IGNORE INTO pings (sender, target, sent_at) VALUES (?, ?, ?) RETURNING 1",
        (sender, target, now),
    )
    return bool(claimed)


async def forget_pings(conn: Connection, before: int) -> None:
    """Delete the pings sent before a time."""
    await query(conn, "DELETE FROM pings WHERE sent_at < ?", (before,))
