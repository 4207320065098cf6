"""Keeping a bot connected for months: when one loses Discord, a new one takes its place.

discord.py reconnects by itself after most drops. But a few make it give up, and after a long
outage it may wait 17 minutes between tries. Every game is in the database, so the plain cure for
all of these is to close the bot, wait for Discord, and start another, as a restart would.
"""

import asyncio
import logging
import time

from ..core.bot import PigPoker
from ..core.clock import Clock
from ..core.db import erasure_log
from ..core.errors import DatabaseUnavailableError, SetupError
from ..core.retry import retry_delay
from . import backups, failures, portal, watchdog
from .retries import retry, retry_briefly
from .settings import Settings

log = logging.getLogger(__name__)

LONGEST_GAP_SECONDS = 90  # From one bot to the next: 960 a day, and Discord allows 1,000 sessions.
HEALTHY_SECONDS = 600  # A bot that lasted this long is no part of a run of failures.
REGISTRATION_SECONDS = 5


class Connection:
    """Runs one `PigPoker` after another."""

    def __init__(self, settings: Settings, clock: Clock) -> None:
        self.has_connected = asyncio.Event()
        """Set once any of its bots has had a session. Until then, a failure stops the start."""
        self._settings = settings
        self._clock = clock
        self._bot: PigPoker | None = None

    def is_connected(self) -> bool:
        """Whether a bot is connected now, on every shard."""
        return self._bot is not None and self._bot.outages.is_connected()

    async def stay_connected(self) -> None:
        """Play until cancelled. Raises if the start fails, or if Discord's refusal is final."""
        proxy, failed = self._settings.proxy, 0
        while True:
            started_at = time.monotonic()
            await retry_briefly(self._play_until_offline, proxy)
            lasted = time.monotonic() - started_at
            failed = 0 if lasted > HEALTHY_SECONDS else failed + 1
            await asyncio.sleep(retry_delay(failed, LONGEST_GAP_SECONDS) - lasted)
            await retry(self._ask_discord, proxy, "Waiting for Discord.", failures.is_final)

    async def _ask_discord(self) -> None:
        await portal.check_before_start(self._settings, self._clock)

    async def _play_until_offline(self) -> None:
        """Run one bot, and close it. Returns if another should take its place."""
        settings = self._settings
        await backups.keep_copy_of_lost_database(settings, self._clock)
        options = portal.proxy_options(settings.proxy)
        path, folder = settings.database_path, settings.backup_dir
        erasures = erasure_log.file_in(folder, path) if folder else None
        bot = self._bot = PigPoker(path, self._clock, erasures, **options)
        tasks: list[asyncio.Task[None]] = []
        try:
            await bot.login(settings.token)  # This opens the database.
            # /help needs the commands' ids, but a Discord that is slow to take them stops no game.
            tasks.append(asyncio.create_task(self._register_commands(bot)))
            await _raise_first_failure(tasks, REGISTRATION_SECONDS)
            tasks.append(asyncio.create_task(watchdog.watch(bot, self.has_connected)))
            tasks.append(asyncio.create_task(_connect(bot)))
            await _raise_first_failure(tasks)
        except Exception as error:
            if not self.has_connected.is_set() or failures.is_final(error):
                raise
            cause = failures.explain(error, settings.proxy)
            log.error("The bot is offline, and will connect afresh when it can. %s", cause)
            log.debug("Where that happened:", exc_info=error)
        finally:
            self._bot = None
            await _close(bot, tasks)

    async def _register_commands(self, bot: PigPoker) -> None:
        def stops_the_start(error: Exception) -> bool:
            is_ours = isinstance(error, SetupError | DatabaseUnavailableError)
            return is_ours and not self.has_connected.is_set()

        await retry(
            lambda: bot.register_commands(self._settings.dev_guild_id),
            self._settings.proxy,
            "The commands are not registered yet; trying again.",
            give_up_if=stops_the_start,
        )


async def _connect(bot: PigPoker) -> None:
    await bot.connect()
    raise SetupError("Discord closed the connection.")


async def _raise_first_failure(
    tasks: list[asyncio.Task[None]], seconds: float | None = None
) -> None:
    done, _ = await asyncio.wait(tasks, timeout=seconds, return_when=asyncio.FIRST_EXCEPTION)
    for task in done:
        task.result()


async def _close(bot: PigPoker, tasks: list[asyncio.Task[None]]) -> None:
    for task in tasks:
        task.cancel()
    try:
        await bot.close()
    except Exception:  # Raised from here, it would hide a cancellation and so ignore SIGTERM.
        log.exception("The bot did not close cleanly")
    for task in tasks:  # While it reconnects, discord.py ignores a cancellation until closed.
        task.cancel()
    await asyncio.gather(*tasks, return_exceptions=True)
