"""The `members` table, which alone holds people's Discord ids and names.

SQLite can leave old copies of a row behind when it moves it, where erasing would not reach them.
So this module only ever appends a row or blanks it, which moves nothing.
"""

import hashlib
import json
from collections.abc import Iterable
from datetime import date

from ..model.player import Player
from . import metadata
from .sql import Connection, query, value

# Without the +, SQLite puts :user_id in the place of user_id, and no longer sees the index's key.
_IS_USER = "user_id NOTNULL AND user_id % 4093 = :user_id % 4093 AND +user_id = :user_id"
_BLANK = "UPDATE members SET key = NULL, guild_id = NULL, user_id = NULL, name = NULL"


async def find(conn: Connection, guild_id: int, user_id: int) -> Player | None:
    """Return a user as a player in a server, or None if they are not on record there."""
    found = await query(
        conn,
        f"""SELECT key, user_id, name FROM members INDEXED BY members_by_remainder
            WHERE {_IS_USER} AND guild_id = :guild_id
            AND key > coalesce((SELECT last_member FROM purges WHERE guild_id = :guild_id), 0)""",
        {"guild_id": guild_id, "user_id": user_id},
    )
    return Player(*found[0]) if found else None


async def keys_by_server(conn: Connection, user_id: int) -> list[tuple[int, int]]:
    """Return each server that has a user on record, with their key there."""
    sql = f"SELECT guild_id, key FROM members WHERE {_IS_USER}"
    return await query(conn, sql, {"user_id": user_id})


async def enrol(conn: Connection, guild_id: int, user_id: int, name: str) -> Player:
    """Return a user as a player in a server, adding them or updating their name."""
    known = await find(conn, guild_id, user_id)
    if known is None:
        return Player(await _append(conn, None, guild_id, user_id, name), user_id, name)
    if known.name != name:
        await rename(conn, known._replace(name=name))
    return known._replace(name=name)


async def rename(conn: Connection, player: Player) -> None:
    """Store a player's name, if they are on record under another."""
    guild_id = await value(
        conn, "SELECT guild_id FROM members WHERE key = ? AND name <> ?", (player.key, player.name)
    )
    if guild_id is not None:
        await query(conn, f"{_BLANK} WHERE key = ?", (player.key,))
        await _append(conn, player.key, guild_id, player.user_id, player.name)


async def erase(conn: Connection, keys: Iterable[int]) -> None:
    """Erase the ids and names behind ``keys``, and those members' settings and puzzles."""
    listed = json.dumps(list(keys))
    among = "IN (SELECT value FROM json_each(?1))"
    tries = await query(
        conn,
        f"""SELECT result.guild_id, day, user_id FROM puzzle_results AS result
            JOIN puzzle_sets USING (guild_id, day) JOIN members ON key = member
            WHERE member {among} AND is_open""",
        (listed,),
    )
    for guild_id, day, user_id in tries:
        used = guild_id, day, _checksum(guild_id, day, user_id)
        await query(conn, "INSERT OR IGNORE INTO used_tries VALUES (?, ?, ?)", used)
    await query(conn, f"{_BLANK} WHERE key NOTNULL AND key {among}", (listed,))
    for table in ("no_challenges", "puzzle_results"):
        await query(conn, f"DELETE FROM {table} WHERE member {among}", (listed,))
    await query(conn, f"DELETE FROM pings WHERE sender {among} OR target {among}", (listed,))
    await metadata.write(conn, metadata.Key.ERASED, 1)


async def has_used_try(conn: Connection, guild_id: int, day: date, user_id: int) -> bool:
    """Return whether a user answered a day's set, which is still open, and was then erased."""
    sql = "SELECT 1 FROM used_tries WHERE guild_id = ? AND day = ? AND checksum = ?"
    checksum = _checksum(guild_id, day.isoformat(), user_id)
    return bool(await query(conn, sql, (guild_id, day.isoformat(), checksum)))


async def erase_unused(conn: Connection, keys: Iterable[int]) -> None:
    """Erase those of ``keys`` who have no game, no puzzle and no setting."""
    unused = await query(
        conn,
        """SELECT value FROM json_each(?)
           WHERE NOT EXISTS (SELECT 1 FROM players WHERE member = value)
           AND NOT EXISTS (SELECT 1 FROM puzzle_results WHERE member = value)
           AND NOT EXISTS (SELECT 1 FROM no_challenges WHERE member = value)""",
        (json.dumps(list(keys)),),
    )
    if unused:
        await erase(conn, (key for (key,) in unused))


async def count_games(conn: Connection, key: int) -> int:
    """Return how many started games a member has, live ones included."""
    games: int = await value(
        conn,
        """SELECT count(started_at) FROM players JOIN games ON id = game_id WHERE member = ?""",
        (key,),
    )
    return games


def _checksum(guild_id: int, day: str, user_id: int) -> int:
    """Return 32 bits: enough to know a user again that day, and too few to get their id from."""
    return int.from_bytes(hashlib.sha256(f"{guild_id} {day} {user_id}".encode()).digest()[:4])


async def _append(
    conn: Connection, key: int | None, guild_id: int, user_id: int | None, name: str | None
) -> int:
    stored: int = await value(
        conn,
        """INSERT INTO members (key, guild_id, user_id, name)
           VALUES (coalesce(?, (SELECT max(position) FROM members) + 1, 1), ?, ?, ?)
           RETURNING key""",
        (key, guild_id, user_id, name),
    )
    return stored
