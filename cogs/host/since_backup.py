"""Making a copy fit to be restored, by dealing with what has happened since it was taken."""

import contextlib
import importlib
import time
from collections.abc import AsyncIterator, Collection
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from ..core.bot import EXTENSIONS, PACKAGE
from ..core.cog import Cog
from ..core.db import erasure, erasure_log, files, members, metadata, schema, sql
from ..core.db.database import Database
from ..core.db.erasure_log import Erasure, Extent, LoggedErasure
from ..core.db.games import GameStore
from ..core.db.sql import Connection, query
from ..core.errors import SetupError
from ..core.model.display import NO_MESSAGES, Display
from ..core.model.game import Ending, Game
from ..core.model.timer import Timer
from ..daily_post.queries import skip_after_restore

# These are the games whose messages may still have buttons, or which have a ping to send.
_UNSETTLED = "ending ISNULL OR sync_at NOTNULL"


class Changes(NamedTuple):
    """What `catch_up` did to a copy."""

    games_ended: int
    erasures_repeated: int


async def catch_up(copy: Path, replaced_path: Path, logged: Collection[LoggedErasure]) -> Changes:
    """Upgrade ``copy``, end its live games, and repeat the erasures that it is older than.

    The database at ``replaced_path`` knows more than ``logged`` does, unless it is lost or damaged.
    The work is all done here, so the next start needs to know nothing of it.
    """
    db = await Database.open(copy)
    try:
        games = GameStore(db, _game_classes().__getitem__, time.time)
        async with _opened(replaced_path) as replaced, db.transaction() as conn:
            ended = await _end_games(games, conn, replaced)
            await _close_later_boards(games, conn, replaced)
            await skip_after_restore(conn, time.time())
            not_logged = await erasure_log.held(replaced)
            await erasure_log.hold(conn, not_logged)
            repeated = await _repeat_erasures(conn, [*logged, *not_logged])
            await _keep_puzzle_answers(conn, replaced)
        await erasure.finish_purge(db)
        await erasure.scrub(db)
    finally:
        await db.close()
    return Changes(ended, repeated)


def _game_classes() -> dict[str, type[Game]]:
    """Return every kind of game that the bot's cogs have, without starting a bot."""
    for name in EXTENSIONS:
        importlib.import_module(f"{PACKAGE}.{name}")
    classes = (renderer.game_class for cog in Cog.__subclasses__() for renderer in cog.games)
    return {game_class.kind: game_class for game_class in classes}


@contextlib.asynccontextmanager
async def _opened(path: Path) -> AsyncIterator[Connection]:
    """Yield the database at ``path``, or an empty one if that is unusable or in an old format."""
    contents, scripts = None, schema.migrations()
    with contextlib.suppress(SetupError):
        contents = await files.check(path)
    is_usable = contents is not None and contents.version == len(scripts)
    async with sql.connect(files.uri_of(path) if is_usable else ":memory:") as conn:
        if not is_usable:
            await schema.migrate(conn, path, scripts)
        yield conn


async def _end_games(games: GameStore, conn: Connection, replaced: Connection) -> int:
    """End the live games, have the latest known board of each say so, and return how many.

    Most of them have ended since, so players are pinged only if theirs is known to be going on.
    """
    taken_at = await metadata.read(conn, metadata.Key.SWEPT_AT) or 0
    unsettled = await games.select(conn, _UNSETTLED)
    for game in unsettled:
        later = await games.select(replaced, "id = ?", (game.id,))
        display = _to_be_redrawn((later[0] if later else game).display)
        ended = game.ended(Ending.RESTORED, max(taken_at, game.started_at or game.created_at))
        saved = await games.save(conn, game, replace(ended, display=display))
        if not (later and later[0].under_way):
            await games.save(conn, saved, replace(saved, display=saved.display.without_ping()))
    return sum(game.ending is None for game in unsettled)


async def _close_later_boards(games: GameStore, conn: Connection, replaced: Connection) -> None:
    """Have the live boards of games that the copy lacks say that those no longer exist."""
    for game in await games.select(replaced, _UNSETTLED):
        looks_live = game.ending is None or game.display.is_behind
        if looks_live and not await games.select(conn, "id = ?", (game.id,)):
            emptied = replace(
                game,
                ending=Ending.ERASED,
                created_at=0,
                started_at=None,
                ended_at=0,
                players=(),
                moves="",
                acted_at={},
                timer=Timer(),
                display=_to_be_redrawn(game.display),
            )
            await games.save(conn, None, emptied)


def _to_be_redrawn(display: Display) -> Display:
    """Return ``display`` with its last board due for an edit, and no new message due."""
    board = display.latest_board
    return display.without_ping().moved_to(board) if board else NO_MESSAGES


async def _repeat_erasures(conn: Connection, entries: Collection[LoggedErasure]) -> int:
    """Do those of ``entries`` that the copy has not had. Returns how many found anything."""
    latest = await metadata.read(conn, metadata.Key.LATEST_ERASURE) or 0
    await erasure_log.note_done(conn, entries)
    due = [entry for entry in entries if entry.number > latest]
    names, salts = {entry.name for entry in due}, {entry.salt for entry in due}
    repeated = set()

    def is_due(*erasures: Erasure) -> bool:
        found = names & {one.hashed(salt) for one in erasures for salt in salts}
        repeated.update(found)
        return bool(found)

    people = await query(conn, "SELECT key, guild_id, user_id FROM members WHERE key NOTNULL")
    keys = [
        key
        for key, guild_id, user_id in people
        if is_due(Erasure(Extent.USER, user_id=user_id), Erasure(Extent.MEMBER, guild_id, user_id))
    ]
    await members.erase(conn, keys)
    places = await query(
        conn,
        """SELECT guild_id FROM servers UNION SELECT guild_id FROM places_without_bot
           UNION SELECT guild_id FROM games
           UNION SELECT guild_id FROM members WHERE guild_id NOTNULL""",
    )
    for (guild_id,) in places:
        if is_due(Erasure(Extent.PLACE, guild_id)):
            await erasure.remove_place(conn, guild_id)
        elif is_due(Erasure(Extent.RECORDS, guild_id)):
            await erasure.begin_purge(conn, guild_id)
    return len(repeated)


async def _keep_puzzle_answers(conn: Connection, replaced: Connection) -> None:
    """Bring over the answers to the copy's open daily sets, so that nobody gets a second try."""
    for the_set in await query(
        conn, "SELECT guild_id, day, puzzles FROM puzzle_sets WHERE is_open"
    ):
        guild_id, day, _ = the_set
        in_set = "JOIN puzzle_sets AS s USING (guild_id, day)"
        is_same = "(s.guild_id, day, puzzles) = (?, ?, ?)"
        results = await query(
            replaced,
            f"""SELECT user_id, name, answers, right_answers, finished_at, shared
                FROM puzzle_results {in_set} JOIN members ON key = member WHERE {is_same}""",
            the_set,
        )
        for user_id, name, *result in results:
            player = await members.enrol(conn, guild_id, user_id, name)
            await query(
                conn,
                """REPLACE INTO puzzle_results
                   (guild_id, day, member, answers, right_answers, finished_at, shared)
                   VALUES (?, ?, ?, ?, ?, ?, ?)""",
                (guild_id, day, player.key, *result),
            )
        used = f"SELECT used_tries.* FROM used_tries {in_set} WHERE {is_same}"
        await conn.executemany(
            "INSERT OR IGNORE INTO used_tries VALUES (?, ?, ?)",
            await query(replaced, used, the_set),
        )
