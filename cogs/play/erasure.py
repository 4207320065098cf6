"""Erasing people, servers, and what is no longer needed."""

from ..core.db.database import Database
from ..core.db.sql import Connection
from ..model.act import MINUTE, Act, Now
from ..model.player import Player
from ..model.refusal import RefusedError, Why
from ..store import challenges, erasure, games, members, servers
from .challenges import PING_QUIET_SECONDS, UNPLAYED_SECONDS

CONFIRM_SECONDS = 5 * MINUTE
_KEEP_UNPLAYED_SECONDS = 2 * UNPLAYED_SECONDS  # The limit on challenges still counts them.


async def ask(db: Database, act: Act) -> int:
    """Return a token that confirms one erasure, within `CONFIRM_SECONDS`."""
    deadline = act.now.steady + CONFIRM_SECONDS
    return await db.run(lambda conn: erasure.open_confirmation(conn, deadline))


async def cancel(db: Database, act: Act, token: int) -> None:
    """Make ``token`` useless."""
    await db.run(lambda conn: _spend(conn, act, token))


async def on_record(db: Database, act: Act, user_id: int) -> tuple[str, int]:
    """Return a user's name and number of games in this server. Raises `RefusedError` if none."""

    async def job(conn: Connection) -> tuple[str, int]:
        player = await _find(conn, act, user_id)
        return player.name or "", await members.count_games(conn, player.key)

    return await db.run(job)


async def forget(db: Database, act: Act, token: int, user_id: int) -> tuple[str, int]:
    """Erase a user from this server. Returns what `on_record` would have."""

    async def job(conn: Connection) -> tuple[str, int]:
        await _spend(conn, act, token)
        player = await _find(conn, act, user_id)
        await _erase(conn, act.guild_id, player.key, act.now)
        return player.name or "", await members.count_games(conn, player.key)

    return await db.run(job)


async def forget_me(db: Database, act: Act, token: int) -> set[int]:
    """Erase the actor everywhere. Returns the servers that had them."""

    async def job(conn: Connection) -> set[int]:
        await _spend(conn, act, token)
        found = await members.keys_by_server(conn, act.user_id)
        for guild_id, key in found:
            await _erase(conn, guild_id, key, act.now)
        return {guild_id for guild_id, _ in found}

    return await db.run(job)


async def reset(db: Database, act: Act, token: int) -> None:
    """Begin erasing this server. `finish_purge` does the rest."""

    async def job(conn: Connection) -> None:
        await _spend(conn, act, token)
        await erasure.begin_purge(conn, act.guild_id)

    await db.run(job)


async def remove_server(db: Database, guild_id: int) -> None:
    """Begin erasing a server that has removed the bot. `finish_purge` does the rest."""

    async def job(conn: Connection) -> None:
        await erasure.begin_purge(conn, guild_id)
        await servers.delete(conn, guild_id)

    await db.run(job)


async def finish_purge(db: Database, guild_id: int | None = None) -> None:
    """Delete what is left of one erased server, or of all, a little at a time."""
    while await db.run(lambda conn: erasure.continue_purge(conn, guild_id)):
        pass


async def tidy_up(db: Database, now: Now) -> None:
    """Delete whatever has lapsed or was left half erased, and clear the files of its traces."""

    async def forget_lapsed(conn: Connection) -> None:
        await challenges.forget_pings_before(conn, now.steady - PING_QUIET_SECONDS)
        await erasure.forget_confirmations(conn, now.steady)

    await db.run(forget_lapsed)
    created_before = now.date - _KEEP_UNPLAYED_SECONDS
    while await db.run(lambda conn: erasure.delete_unplayed(conn, created_before)):
        pass
    await finish_purge(db)
    await scrub(db)


async def scrub(db: Database) -> bool:
    """Clear the files of everyone who has been erased. Returns False if they are too busy."""
    return await db.scrub(erased=await db.run(erasure.pop_erased_flag))


async def _spend(conn: Connection, act: Act, token: int) -> None:
    if not await erasure.use_confirmation(conn, token, act.now.steady):
        raise RefusedError(Why.QUESTION_LAPSED)


async def _find(conn: Connection, act: Act, user_id: int) -> Player:
    player = await members.find(conn, act.guild_id, user_id)
    if player is None:
        raise RefusedError(Why.NOT_ON_RECORD)
    return player


async def _erase(conn: Connection, guild_id: int, key: int, now: Now) -> None:
    for game in await games.involving(conn, guild_id, key):
        seat = [player.key for player in game.players].index(key) + 1
        await games.save(conn, game, game.left_by(seat, now).redrawn())
    await members.erase(conn, [key])
