"""The life of the process: starting, the jobs that run beside the bot, and stopping."""

import asyncio
import gc
import logging

from .. import __version__
from ..core.bot import solve_games
from ..core.clock import Clock
from ..core.db import files, schema
from ..core.errors import SetupError
from . import backups, copies, failures, logs, portal, status, usage
from .connection import Connection
from .retries import retry_briefly
from .settings import Settings
from .signals import run_until_stopped

log = logging.getLogger(__name__)


async def run(settings: Settings) -> None:
    """Run the bot until SIGTERM or Ctrl-C. Raises `SetupError` if it cannot."""
    logs.set_up(settings)
    await run_until_stopped(serve(settings))
    log.info("Stopped.")


async def serve(settings: Settings) -> None:
    """Lock the database, check that all is set up, and play until cancelled."""
    log.info("Pig & Poker %s is starting.", __version__)
    path, clock = settings.database_path, Clock()
    connection = Connection(settings, clock)
    with files.locked(path):
        status.update(path, connected=False)  # A killed bot leaves its file.
        try:
            await _prepare(settings, clock)
            async with asyncio.TaskGroup() as jobs:  # One that raises stops them all.
                jobs.create_task(connection.stay_connected())
                await connection.has_connected.wait()
                jobs.create_task(status.keep_updating(path, connection.is_connected))
                jobs.create_task(usage.log_daily(path, clock))
                if settings.backup_dir:
                    jobs.create_task(backups.back_up_daily(path, settings.backup_dir, clock))
        except* failures.EXPECTED as group:
            raise SetupError(failures.explain(group.exceptions[0], settings.proxy)) from None
        finally:
            status.update(path, connected=False)


async def _prepare(settings: Settings, clock: Clock) -> None:
    """Find what would stop the start while the database is untouched, and back it up if need be."""
    path = settings.database_path
    # Checking a large file takes as long as solving the games, and SQLite needs no GIL for it.
    contents, _ = await asyncio.gather(files.check(path), asyncio.to_thread(solve_games))
    gc.freeze()  # What exists by now stays for good. Collecting it again and again stalls moves.
    log.info("The database %s.", files.describe(path, contents))
    for folder in filter(None, (path.resolve().parent, settings.backup_dir)):
        copies.delete_partial_copies(folder)
    if settings.proxy:
        log.info("Going through the proxy %s", settings.proxy.url)
    # Discord's answers also set the clock, by which the backups are named.
    app = await retry_briefly(lambda: portal.check_before_start(settings, clock), settings.proxy)
    log.info("Invite the bot to a server with %s", portal.invite(app))
    log.info("User Install is %s", portal.describe_user_install(app))
    if contents and contents.version < len(schema.migrations()):
        await backups.back_up_before_upgrade(settings, clock)
