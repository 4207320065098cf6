"""Erasing a member or a server: what it would reach, the confirmation, and then doing it.

A question's `Confirm` button carries a token. The erasure spends that token in its own
transaction, so it happens once however often the button is pressed, and also after a restart.
"""

import json
import secrets
from dataclasses import replace
from typing import NamedTuple

from ..core.dates import MINUTE
from ..core.db import members
from ..core.db.database import Database
from ..core.db.erasure import begin_purge
from ..core.db.games import GameStore
from ..core.db.sql import Connection, query
from ..core.errors import RefusedError
from ..core.model.player import Player
from ..core.model.request import Request

_CONFIRM_SECONDS = 5 * MINUTE


class ErasureSummary(NamedTuple):
    """What an erasure finds besides ids and names. Its question and its answer both tell this."""

    has_live_games: bool
    has_puzzle_answers: bool
    refuses_challenges: bool


class MemberRecord(NamedTuple):
    """What one server has on record of a member."""

    name: str
    games: int
    reach: ErasureSummary


async def new_token(db: Database, request: Request) -> int:
    """Return a token that confirms one erasure, within a few minutes."""
    token, deadline = secrets.randbits(62), int(request.now + _CONFIRM_SECONDS)
    async with db.transaction() as conn:
        await query(conn, "DELETE FROM confirmations WHERE deadline <= ?", (request.now,))
        await query(conn, "INSERT INTO confirmations VALUES (?, ?)", (token, deadline))
    return token


async def cancel(db: Database, request: Request, token: int) -> None:
    """Spend ``token`` on nothing."""
    async with db.transaction() as conn:
        await _spend(conn, request, token)


async def preview_forget(db: Database, request: Request, user_id: int) -> MemberRecord:
    """Return what `forget` would erase. Raises `RefusedError` if there is nothing."""
    async with db.transaction() as conn:
        return await _record_of(conn, await _find(conn, request, user_id))


async def forget(games: GameStore, request: Request, token: int, user_id: int) -> MemberRecord:
    """Erase a user from this server, and return what it had of them."""
    async with games.db.transaction() as conn:
        await _spend(conn, request, token)
        player = await _find(conn, request, user_id)
        record = await _record_of(conn, player)
        await _resign_and_erase(games, conn, request.guild_id, player.key, request.now)
    return record


async def preview_forget_me(db: Database, request: Request) -> ErasureSummary:
    """Return what `forget_me` would reach."""
    async with db.transaction() as conn:
        found = await members.keys_by_server(conn, request.user_id)
        return await _reach_of_members(conn, [key for _, key in found])


async def forget_me(
    games: GameStore, request: Request, token: int
) -> tuple[set[int], ErasureSummary]:
    """Erase the caller from every server. Returns those that had them, and what it reached."""
    async with games.db.transaction() as conn:
        await _spend(conn, request, token)
        found = await members.keys_by_server(conn, request.user_id)
        reach = await _reach_of_members(conn, [key for _, key in found])
        for guild_id, key in found:
            await _resign_and_erase(games, conn, guild_id, key, request.now)
    return {guild_id for guild_id, _ in found}, reach


async def preview_reset(db: Database, request: Request) -> ErasureSummary:
    """Return what `reset` would reach."""
    async with db.transaction() as conn:
        return await _reach_of_server(conn, request.guild_id)


async def reset(db: Database, request: Request, token: int) -> ErasureSummary:
    """Begin erasing this server, and return what that reaches. `finish_purge` does the rest."""
    async with db.transaction() as conn:
        await _spend(conn, request, token)
        reach = await _reach_of_server(conn, request.guild_id)
        await begin_purge(conn, request.guild_id)
    return reach


async def _spend(conn: Connection, request: Request, token: int) -> None:
    sql = "DELETE FROM confirmations WHERE token = ? AND deadline > ? RETURNING 1"
    if not await query(conn, sql, (token, request.now)):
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


async def _record_of(conn: Connection, player: Player) -> MemberRecord:
    games = await members.count_games(conn, player.key)
    return MemberRecord(player.name or "", games, await _reach_of_members(conn, [player.key]))


async def _reach_of_members(conn: Connection, keys: list[int]) -> ErasureSummary:
    theirs = "member IN (SELECT value FROM json_each(?1))"
    (found,) = await query(
        conn,
        f"""SELECT
            EXISTS (SELECT 1 FROM seats JOIN games ON id = game_id
                    WHERE {theirs} AND started_at NOTNULL),
            EXISTS (SELECT 1 FROM puzzle_results WHERE {theirs}),
            EXISTS (SELECT 1 FROM no_challenges WHERE {theirs})""",
        (json.dumps(keys),),
    )
    return ErasureSummary(*map(bool, found))


async def _reach_of_server(conn: Connection, guild_id: int) -> ErasureSummary:
    (found,) = await query(
        conn,
        """SELECT
           EXISTS (SELECT 1 FROM games
                   WHERE guild_id = ?1 AND ended_at ISNULL AND started_at NOTNULL),
           EXISTS (SELECT 1 FROM puzzle_results WHERE guild_id = ?1),
           EXISTS (SELECT 1 FROM members JOIN no_challenges ON member = key WHERE guild_id = ?1)""",
        (guild_id,),
    )
    return ErasureSummary(*map(bool, found))


async def _resign_and_erase(
    games: GameStore, conn: Connection, guild_id: int, key: int, now: float
) -> None:
    for game in await games.involving(conn, guild_id, Player(key)):
        seat = [player.key for player in game.players].index(key) + 1
        # Even a game that they had already left is drawn again, so that it loses their name.
        left = game.left_by(seat, now)
        await games.save(conn, game, replace(left, display=left.display.changed()))
    await members.erase(conn, [key])
