"""The tables that keep challenges from being a nuisance."""

from ..dates import MINUTE
from .sql import Connection, query, value

UNPLAYED_SECONDS = 10 * MINUTE
"""How long a challenge that led to no game counts against its challenger."""
_PING_QUIET_SECONDS = 5 * MINUTE


async def allow(conn: Connection, key: int, *, allowed: bool) -> None:
    """Set whether the member ``key`` may be challenged by name."""
    if allowed:
        await query(conn, "DELETE FROM no_challenges WHERE member = ?", (key,))
    else:
        await query(conn, "INSERT OR IGNORE INTO no_challenges (member) VALUES (?)", (key,))


async def is_allowed(conn: Connection, key: int) -> bool:
    """Return whether the member ``key`` may be challenged by name."""
    return not await value(conn, "SELECT 1 FROM no_challenges WHERE member = ?", (key,))


async def unplayed(conn: Connection, guild_id: int, key: int, now: float) -> list[int]:
    """Return when a member made each recent challenge that has led to no game, latest first."""
    found = await query(
        conn,
        """SELECT created_at FROM games INDEXED BY games_never_started
           JOIN players ON game_id = id AND seat = challenger_seat
           WHERE guild_id = ? AND started_at ISNULL AND created_at > ? AND created_at <= ?
           AND member = ? ORDER BY created_at DESC""",
        (guild_id, now - UNPLAYED_SECONDS, now, key),
    )
    return [created_at for (created_at,) in found]


async def claim_ping(conn: Connection, sender: int, target: int, now: float) -> bool:
    """Record a ping and return True, unless the sender has pinged that target a moment ago."""
    await forget_old_pings(conn, now)
    claimed = await query(
        conn,
        "INSERT OR IGNORE INTO pings (sender, target, sent_at) VALUES (?, ?, ?) RETURNING 1",
        (sender, target, int(now)),
    )
    return bool(claimed)


async def forget_pings_between(conn: Connection, one: int, other: int) -> None:
    """Let two members ping each other again."""
    await query(
        conn, "DELETE FROM pings WHERE sender IN (?1, ?2) AND target IN (?1, ?2)", (one, other)
    )


async def forget_old_pings(conn: Connection, now: float) -> None:
    """Delete the pings that no longer hold back another."""
    await query(conn, "DELETE FROM pings WHERE sent_at < ?", (now - _PING_QUIET_SECONDS,))
