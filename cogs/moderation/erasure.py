"""Erasing a member or a server, once whoever asked has confirmed."""

import secrets

from ..core.dates import MINUTE, Now
from ..core.db import erasure, members
from ..core.db.database import Database
from ..core.db.games import GameStore
from ..core.db.sql import Connection, query
from ..core.errors import RefusedError
from ..core.games.player import Player
from ..core.request import Request

_CONFIRM_SECONDS = 5 * MINUTE


async def ask(db: Database, request: Request) -> int:
    """Return a token that confirms one erasure, within a few minutes."""
    token, deadline = secrets.randbits(62), int(request.now.steady + _CONFIRM_SECONDS)
    async with db.transaction() as conn:
        await query(conn, "DELETE FROM confirmations WHERE deadline <= ?", (request.now.steady,))
        await query(conn, "INSERT INTO confirmations VALUES (?, ?)", (token, deadline))
    return token


async def cancel(db: Database, request: Request, token: int) -> None:
    """Make ``token`` useless."""
    async with db.transaction() as conn:
        await _spend(conn, request, token)


async def on_record(db: Database, request: Request, user_id: int) -> tuple[str, int]:
    """Return a user's name and number of games in this server. Raises `RefusedError` if none."""
    async with db.transaction() as conn:
        player = await _find(conn, request, user_id)
        return player.name or "", await members.count_games(conn, player.key)


async def forget(games: GameStore, request: Request, token: int, user_id: int) -> tuple[str, int]:
    """Erase a user from this server. Returns what `on_record` would have."""
    async with games.db.transaction() as conn:
        await _spend(conn, request, token)
        player = await _find(conn, request, user_id)
        await _erase(games, conn, request.guild_id, player, request.now)
        return player.name or "", await members.count_games(conn, player.key)


async def forget_me(games: GameStore, request: Request, token: int) -> set[int]:
    """Erase the member everywhere. Returns the servers that had them."""
    async with games.db.transaction() as conn:
        await _spend(conn, request, token)
        found = await members.keys_by_server(conn, request.user_id)
        for guild_id, key in found:
            await _erase(games, conn, guild_id, Player(key), request.now)
        return {guild_id for guild_id, _ in found}


async def reset(db: Database, request: Request, token: int) -> None:
    """Begin erasing this server. `erasure.finish_purge` does the rest."""
    async with db.transaction() as conn:
        await _spend(conn, request, token)
        await erasure.begin_purge(conn, request.guild_id)


async def _spend(conn: Connection, request: Request, token: int) -> None:
    sql = "DELETE FROM confirmations WHERE token = ? AND deadline > ? RETURNING 1"
    if not await query(conn, sql, (token, request.now.steady)):
        raise RefusedError(
            "That question has lapsed or was already answered, so this press changed nothing. "
            "Run the command again if you need it."
        )


async def _find(conn: Connection, request: Request, user_id: int) -> Player:
    player = await members.find(conn, request.guild_id, user_id)
    if player is None:
        raise RefusedError(
            "That member is not on record in this server, so there is nothing to erase."
        )
    return player


async def _erase(
    games: GameStore, conn: Connection, guild_id: int, player: Player, now: Now
) -> None:
    for game in await games.involving(conn, guild_id, player):
        seat = [one.key for one in game.players].index(player.key) + 1
        await games.save(conn, game, game.left_by(seat, now).redrawn())
    await members.erase(conn, [player.key])
