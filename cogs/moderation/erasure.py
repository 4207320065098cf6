"""Erasing a member or a server: what it would take, the confirmation, and then doing it.

A question's `Confirm` button carries a token. The erasure spends that token in its own
transaction, so it happens once however often the button is pressed, and also after a restart.
"""

import json
import secrets
from dataclasses import replace
from typing import NamedTuple

from ..core.dates import MINUTE
from ..core.db import erasure_log, members
from ..core.db.database import Database
from ..core.db.erasure import begin_purge
from ..core.db.erasure_log import Erasure, Extent
from ..core.db.games import GameStore
from ..core.db.sql import Connection, query
from ..core.errors import RefusedError
from ..core.model.player import Player
from ..core.model.request import Request
from ..core.text import translatable
from .actions import AskToForgetMe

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
    summary: ErasureSummary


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
        if not await _spend(conn, request, token):
            raise _lapsed()


async def preview_forget(games: GameStore, request: Request, user_id: int) -> MemberRecord:
    """Return what `forget` would erase. Raises `RefusedError` if `forget` would."""
    async with games.db.transaction() as conn:
        return await _record_of(conn, await _member_to_forget(games, conn, request, user_id))


async def forget(games: GameStore, request: Request, token: int, user_id: int) -> MemberRecord:
    """Erase a user from this server, and return what it had of them."""
    async with games.db.transaction() as conn:
        if not await _spend(conn, request, token):
            raise _lapsed()
        player = await _member_to_forget(games, conn, request, user_id)
        record = await _record_of(conn, player)
        await _resign_and_erase(games, conn, request.guild_id, player.key, request.now)
        await erasure_log.note(conn, Erasure(Extent.MEMBER, request.guild_id, user_id), request.now)
    return record


async def preview_forget_me(db: Database, request: Request) -> ErasureSummary:
    """Return what `forget_me` would erase."""
    async with db.transaction() as conn:
        found = await members.keys_by_server(conn, request.user_id)
        return await _summary_of_members(conn, [key for _, key in found])


async def forget_me(
    games: GameStore, request: Request, token: int
) -> tuple[set[int], ErasureSummary]:
    """Erase the caller everywhere. Returns the places that had them, and what is gone."""
    async with games.db.transaction() as conn:
        if not await _spend(conn, request, token):
            raise _lapsed().offering(translatable("Forget me"), AskToForgetMe())
        found = await members.keys_by_server(conn, request.user_id)
        summary = await _summary_of_members(conn, [key for _, key in found])
        for guild_id, key in found:
            await _resign_and_erase(games, conn, guild_id, key, request.now)
        # Also if nothing was found: this database may be new, and a backup may have them.
        await erasure_log.note(conn, Erasure(Extent.USER, user_id=request.user_id), request.now)
    return {guild_id for guild_id, _ in found}, summary


async def preview_reset(db: Database, request: Request) -> ErasureSummary:
    """Return what `reset` would erase."""
    async with db.transaction() as conn:
        return await _summary_of_server(conn, request.guild_id)


async def reset(db: Database, request: Request, token: int) -> ErasureSummary:
    """Begin erasing this server, and return what goes. `finish_purge` does the rest."""
    async with db.transaction() as conn:
        if not await _spend(conn, request, token):
            raise _lapsed()
        summary = await _summary_of_server(conn, request.guild_id)
        await begin_purge(conn, request.guild_id)
        await erasure_log.note(conn, Erasure(Extent.RECORDS, request.guild_id), request.now)
    return summary


async def _spend(conn: Connection, request: Request, token: int) -> bool:
    """Use up ``token``, and return whether it was still good."""
    sql = "DELETE FROM confirmations WHERE token = ? AND deadline > ? RETURNING 1"
    return bool(await query(conn, sql, (token, request.now)))


def _lapsed() -> RefusedError:
    return RefusedError(
        "That question has lapsed or was already answered, so this press changed nothing. "
        "You can start again."
    )


async def _member_to_forget(
    games: GameStore, conn: Connection, request: Request, user_id: int
) -> Player:
    """Return a member whom the caller may erase. Erasing an opponent would win them a game."""
    player = await members.find(conn, request.guild_id, user_id)
    if player is None:
        raise RefusedError(
            "That member is not on record in this server, so there is nothing to erase."
        )
    for game in await games.involving(conn, request.guild_id, player):
        playing = {one.user_id for one in game.occupants}
        if game.under_way and user_id != request.user_id and {user_id, request.user_id} <= playing:
            raise RefusedError(
                "You have a game under way with that member, and erasing them would resign it for "
                "them. Finish it first, or ask another admin: {link}",
                link=game.link,
            )
    return player


async def _record_of(conn: Connection, player: Player) -> MemberRecord:
    games = await members.count_games(conn, player.key)
    return MemberRecord(player.name or "", games, await _summary_of_members(conn, [player.key]))


async def _summary_of_members(conn: Connection, keys: list[int]) -> ErasureSummary:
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


async def _summary_of_server(conn: Connection, guild_id: int) -> ErasureSummary:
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
