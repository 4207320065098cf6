"""Stopping games, and erasing people and servers."""

from ..errors import RefusedError
from ..store import erasure, games, members
from ..store.database import Database
from ..store.game import Ending, Kind
from ..store.sql import Connection
from . import lifecycle
from .act import Act

CONFIRM_SECONDS = 5 * 60


async def stop_games(db: Database, act: Act, user_id: int) -> list[int]:
    """End a user's games in this channel with no result, and return their ids."""

    async def job(conn: Connection) -> list[int]:
        stopped = []
        for kind in Kind:
            if game := await games.occupying(conn, act.channel_id, kind, user_id):
                after = lifecycle.ended_unseen(game, Ending.STOPPED, act.now)
                stopped.append((await games.save(conn, game, after)).id)
        return stopped

    return await db.run(job)


async def ask(db: Database, act: Act) -> int:
    """Return a token that confirms one erasure, within `CONFIRM_SECONDS`."""
    return await db.run(lambda conn: erasure.open_confirmation(conn, act.now + CONFIRM_SECONDS))


async def cancel(db: Database, act: Act, token: int) -> None:
    """Make ``token`` useless."""
    await db.run(lambda conn: _spend(conn, act, token))


async def forget(
    db: Database, act: Act, token: int, user_id: int, *, everywhere: bool
) -> list[int]:
    """Erase a user from this server, or from all. Returns the ids of the games that it ended."""

    async def job(conn: Connection) -> list[int]:
        await _spend(conn, act, token)
        keys = await members.keys_by_server(conn, user_id)
        keys = {guild: key for guild, key in keys.items() if everywhere or guild == act.guild_id}
        ended = []
        for guild_id, key in keys.items():
            for game in await games.involving(conn, guild_id, key):
                seat = 1 if game.player(1).key == key else 2
                after = lifecycle.left(game, seat, act.now, lifecycle.ended_unseen)
                ended.append((await games.save(conn, game, after)).id)
        if keys:
            await erasure.erase_members(conn, list(keys.values()))
        return ended

    ended = await db.run(job)
    db.needs_scrub = True
    return ended


async def reset(db: Database, act: Act, token: int) -> None:
    """Begin erasing this server. `finish_erasing` does the rest."""

    async def job(conn: Connection) -> None:
        await _spend(conn, act, token)
        await erasure.begin_purge(conn, act.guild_id)

    await db.run(job)


async def leave_server(db: Database, guild_id: int) -> None:
    """Begin erasing a server that has removed the bot. `finish_erasing` does the rest."""
    await db.run(lambda conn: erasure.begin_purge(conn, guild_id))


async def finish_erasing(db: Database) -> None:
    """Delete what is left of erased servers, a little at a time, and clear the file of traces."""
    while await db.run(erasure.continue_purge):
        db.needs_scrub = True
    await db.scrub()


async def _spend(conn: Connection, act: Act, token: int) -> None:
    if not await erasure.use_confirmation(conn, token, act.now):
        raise RefusedError(
            "That confirmation has lapsed or was already answered, so this press changed nothing. "
            "Run the command again if you need it."
        )
