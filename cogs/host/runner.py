"""The life of the process: starting, the jobs that run beside the bot, and stopping."""

import asyncio
import contextlib
import logging
import signal

from .. import __version__
from ..core.db import files, schema
from ..core.errors import SetupError
from . import backups, copies, failures, logs, portal, status, usage
from .settings import Settings
from .supervisor import Supervisor

log = logging.getLogger(__name__)


def run(settings: Settings) -> None:
    """Run the bot until SIGTERM or Ctrl-C. Raises `SetupError` if it cannot."""
    logs.set_up(settings)
    with contextlib.suppress(asyncio.CancelledError):
        asyncio.run(_serve_until_signal(settings))
    log.info("Stopped.")


async def _serve_until_signal(settings: Settings) -> None:
    serving = asyncio.create_task(serve(settings))

    def stop() -> None:
        if not serving.cancelling():  # A second signal must not cut the closing short.
            serving.cancel()

    # Windows has no such handlers; there, `asyncio.run` itself turns Ctrl-C into a cancellation.
    with contextlib.suppress(NotImplementedError):
        for number in (signal.SIGINT, signal.SIGTERM):
            asyncio.get_running_loop().add_signal_handler(number, stop)
    await serving


async def serve(settings: Settings) -> None:
    """Lock the database, check that all is set up, and play until cancelled."""
    log.info("Pig & Poker %s is starting.", __version__)
    with files.locked(settings.database_path):
        status.update(settings.database_path, connected=False)  # A killed bot leaves its file.
        try:
            await _prepare(settings)
            await _play(settings)
        except failures.ERRORS as error:
            raise SetupError(failures.explain(error, settings.proxy)) from None
        finally:
            status.update(settings.database_path, connected=False)


async def _prepare(settings: Settings) -> None:
    """Find what would stop the start while the database is untouched, and back it up if need be."""
    path = settings.database_path
    contents = await files.check(path)
    log.info("The database %s.", files.describe(path, contents))
    for folder in filter(None, (path.resolve().parent, settings.backup_dir)):
        copies.delete_partial_copies(folder)
    if settings.proxy:
        log.info("Going through the proxy %s", settings.proxy.url)
    invite = await failures.retried(lambda: portal.check_before_start(settings), settings.proxy)
    log.info("Invite the bot to a server with %s", invite)
    if contents and contents.version < len(schema.migrations()):
        await backups.back_up_before_upgrade(settings)


async def _play(settings: Settings) -> None:
    """Keep a bot connected, with the background jobs alongside. One that raises stops them all."""
    path, supervisor = settings.database_path, Supervisor(settings)
    try:
        async with asyncio.TaskGroup() as jobs:
            jobs.create_task(supervisor.run())
            jobs.create_task(usage.log_daily(path))
            await supervisor.has_connected.wait()
            jobs.create_task(status.keep_updating(path, supervisor.is_connected))
            if settings.backup_dir:
                jobs.create_task(backups.back_up_daily(path, settings.backup_dir))
    except ExceptionGroup as group:
        raise group.exceptions[0] from group.exceptions[0].__cause__
