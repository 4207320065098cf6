"""The log's daily line of use, from which a host can see at a glance that the bot is well."""

import asyncio
import logging
import sqlite3
from datetime import UTC, date, datetime, time, timedelta
from pathlib import Path

from ..core.db import files, sql

log = logging.getLogger(__name__)

LOOK_SECONDS = 10

# A player started a game or finished the daily puzzles. Someone who plays in two servers is two
# members with one user id. An erased member has no id, and member 0 is the computer.
_USE = """
    WITH started AS MATERIALIZED (
        SELECT id, guild_id FROM games WHERE started_at >= :start AND started_at < :end
    ), active AS (
        SELECT guild_id, member FROM started JOIN players ON game_id = id WHERE member != 0
        UNION
        SELECT guild_id, member FROM puzzle_results
        WHERE finished_at >= :start AND finished_at < :end
    )
    SELECT count(DISTINCT active.guild_id), count(DISTINCT coalesce(user_id, -member)),
           (SELECT count(*) FROM started)
    FROM active LEFT JOIN members ON key = member
"""


class _ErrorCounter(logging.Handler):
    """Counts the log's errors, and writes nothing."""

    def __init__(self) -> None:
        super().__init__(logging.ERROR)
        self.count = 0

    def emit(self, record: logging.LogRecord) -> None:
        self.count += 1


async def log_daily(path: Path) -> None:
    """At the end of each UTC day, log how much was played in it. Runs until cancelled."""
    errors = _ErrorCounter()
    logging.getLogger().addHandler(errors)
    try:
        day = _today()
        while True:
            # One sleep until midnight would end late on a machine that was suspended meanwhile.
            await asyncio.sleep(LOOK_SECONDS)
            if _today() > day:
                count, errors.count = errors.count, 0
                log.info("Use on %s (UTC): %s, %d error(s).", day, await _play_on(day, path), count)
            day = _today()
    finally:
        logging.getLogger().removeHandler(errors)


async def _play_on(day: date, path: Path) -> str:
    start = datetime.combine(day, time.min, UTC)
    bounds = {"start": start.timestamp(), "end": (start + timedelta(days=1)).timestamp()}
    try:
        async with sql.connect(files.uri_of(path)) as conn:
            ((servers, players, games),) = await sql.query(conn, _USE, bounds)
    except sqlite3.Error as error:
        return f"the games could not be counted ({error})"
    return f"{servers} server(s), {players} player(s), {games} game(s)"


def _today() -> date:
    return datetime.now(UTC).date()
