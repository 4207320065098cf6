"""The life of the process: starting, the jobs beside play, and stopping."""

import asyncio
import contextlib
import gc
import logging
import signal

from .. import __version__
from ..core.db import files, schema
from ..core.errors import DatabaseUnavailableError, SetupError
from . import backups, failures, logs, portal, status
from .bot import HostedBot
from .settings import Settings

log = logging.getLogger(__name__)

_REGISTRATION_SECONDS = 5


def run(settings: Settings) -> None:
    """Run the bot until SIGTERM or Ctrl-C. Raises `SetupError` if it cannot."""
    logs.set_up(settings)
    log.info("Pig & Poker %s is starting.", __version__)
    with files.claimed(settings.database_path):
        status.note(settings.database_path, connected=False)  # A killed bot leaves its last beat.
        try:
            with contextlib.suppress(asyncio.CancelledError):
                asyncio.run(_serve(settings))
        except DatabaseUnavailableError as error:
            raise SetupError(
                f"Cannot write the database ({error}). Close any program that has it open, and "
                "check its permissions and the free space."
            ) from None
        except failures.ERRORS as error:
            raise SetupError(failures.explain(error, settings.proxy)) from None
        finally:
            status.note(settings.database_path, connected=False)
    log.info("Stopped.")


async def _serve(settings: Settings) -> None:
    # Windows has no such handlers; there, `asyncio.run` itself turns Ctrl-C into a cancellation.
    with contextlib.suppress(NotImplementedError):
        for number in (signal.SIGINT, signal.SIGTERM):
            asyncio.get_running_loop().add_signal_handler(number, _stop, asyncio.current_task())
    contents = await files.check(settings.database_path)
    log.info("The database %s.", files.describe(settings.database_path, contents))
    if contents and contents.version < len(schema.migrations()):
        log.info("It will be upgraded after login. With many games, that takes minutes.")
    if settings.proxy:
        log.info("Going through the proxy %s", settings.proxy.url)
    bot = await failures.retried(lambda: _logged_in(settings), settings.proxy)
    try:
        gc.freeze()  # What start-up made is here to stay, so no collection need walk it.
        # Most objects die with their move. Collect seldom, but then in depth, or memory grows.
        gc.set_threshold(20_000, 0, 0)
        await _play(bot)
    except ExceptionGroup as group:
        raise group.exceptions[0] from group.exceptions[0].__cause__
    finally:
        await bot.close()


def _stop(task: asyncio.Task[None] | None) -> None:
    if task and not task.cancelling():  # A second signal must not cut the closing short.
        task.cancel()


async def _logged_in(settings: Settings) -> HostedBot:
    bot = HostedBot(settings)
    try:
        await portal.log_in(bot, settings.token)
    except BaseException:
        await bot.close()
        raise
    return bot


async def _play(bot: HostedBot) -> None:
    """Stay connected, with the background jobs alongside. One that raises stops them all."""
    path, backup_dir = bot.settings.database_path, bot.settings.backup_dir
    async with asyncio.TaskGroup() as jobs:
        registering = jobs.create_task(bot.keep_registering())
        await asyncio.wait([registering], timeout=_REGISTRATION_SECONDS)
        jobs.create_task(bot.expect_welcome())
        jobs.create_task(status.keep_beating(path, bot.is_connected))
        if backup_dir:
            jobs.create_task(backups.back_up_daily(path, backup_dir))
        await bot.connect()
        raise SetupError("Discord closed the connection for good. Start the bot again.")
