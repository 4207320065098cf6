"""The log's daily line of use, from which a host can see at a glance that the bot is well."""

import asyncio
import logging
import sqlite3
from datetime import date
from pathlib import Path

from ..core.clock import Clock
from ..core.dates import DAY, Calendar
from ..core.db import files, sql

log = logging.getLogger(__name__)

LOOK_SECONDS = 10

# A player started a game or finished the daily puzzles. Someone who plays in two servers is two
# members with one user id. An erased member has no id, and member 0 is the computer. A DM has a
# negative guild_id.
_USE = """
    WITH started AS MATERIALIZED (
        SELECT id, guild_id FROM games WHERE started_at >= :start AND started_at < :end
    ), active AS (
        SELECT guild_id, member FROM started JOIN players ON game_id = id WHERE member != 0
        UNION
        SELECT guild_id, member FROM puzzle_results
        WHERE finished_at >= :start AND finished_at < :end
    )
    SELECT count(DISTINCT active.guild_id) FILTER (WHERE active.guild_id > 0),
           count(DISTINCT active.guild_id) FILTER (WHERE active.guild_id < 0),
           count(DISTINCT coalesce(user_id, -member)), (SELECT count(*) FROM started)
    FROM active LEFT JOIN members ON key = member
"""


class _ErrorCounter(logging.Handler):
    """Counts the log's errors, and writes nothing."""

    def __init__(self) -> None:
        super().__init__(logging.ERROR)
        self.count = 0

    def emit(self, record: logging.LogRecord) -> None:
        self.count += 1


async def log_daily(path: Path, clock: Clock) -> None:
    """At the end of each UTC day, log how much was played in it. Runs until cancelled."""
    errors = _ErrorCounter()
    logging.getLogger().addHandler(errors)
    try:
        day = clock.utc_day()
        while True:
            # One sleep until midnight would end late on a machine that was suspended meanwhile.
            await asyncio.sleep(LOOK_SECONDS)
            if clock.utc_day() > day:
                count, errors.count = errors.count, 0
                log.info("Use on %s (UTC): %s, %d error(s).", day, await _play_on(day, path), count)
            day = clock.utc_day()
    finally:
        logging.getLogger().removeHandler(errors)


async def _play_on(day: date, path: Path) -> str:
    start = Calendar().start_of(day)
    bounds = {"start": start, "end": start + DAY}
    try:
        async with sql.connect(files.uri_of(path)) as conn:
            ((servers, dms, players, games),) = await sql.query(conn, _USE, bounds)
    except sqlite3.Error as error:
        return f"the games could not be counted ({error})"
    places = f"{servers} server(s) and {dms} DM(s)" if dms else f"{servers} server(s)"
    return f"{places}, {players} player(s), {games} game(s)"
