"""Keeping a bot connected for months: when one loses Discord, a new one takes its place.

discord.py reconnects by itself after most drops. But a few make it give up, and after a long
outage it may wait 17 minutes between tries. Every game is in the database, so the plain cure for
all of these is to close the bot, wait for Discord, and start another, as a restart would.
"""

import asyncio
import logging
import time

from . import backups, failures, portal
from .connection import Connection
from .settings import Settings

log = logging.getLogger(__name__)

PROBE_SECONDS = 15
# The least time from one start to the next. It doubles while bots keep failing, and at its longest
# allows 960 starts a day, which is under Discord's limit of 1,000 sessions.
SHORTEST_GAP_SECONDS, LONGEST_GAP_SECONDS = 2.0, 90.0
_HEALTHY_SECONDS = 600  # A bot that lasted this long is no part of a run of failures.


class Supervisor:
    """Runs one `Connection` after another."""

    def __init__(self, settings: Settings) -> None:
        self.has_connected = asyncio.Event()
        """Set once any of its bots has had a session. Until then, a failure stops the start."""
        self._settings = settings
        self._connection: Connection | None = None

    def is_connected(self) -> bool:
        """Whether a bot is connected now, on every shard."""
        return self._connection is not None and self._connection.is_up()

    async def run(self) -> None:
        """Play until cancelled. Raises if the start fails, or if Discord's refusal is final."""
        await failures.retried(self._run_bot, self._settings.proxy)
        gap = SHORTEST_GAP_SECONDS
        while True:
            await self._wait_for_discord()
            started_at = time.monotonic()
            await self._run_bot()
            lasted = time.monotonic() - started_at
            if lasted > _HEALTHY_SECONDS:
                gap = SHORTEST_GAP_SECONDS
            await asyncio.sleep(max(gap - lasted, 0))
            gap = min(2 * gap, LONGEST_GAP_SECONDS)

    async def _run_bot(self) -> None:
        """Run a bot until it fails. Returns if another one should be started."""
        await backups.keep_copy_of_lost_database(self._settings)
        self._connection = Connection(self._settings, self.has_connected)
        try:
            await self._connection.run()
        except Exception as error:
            if not self.has_connected.is_set() or failures.is_final(error):
                raise
            cause = failures.explain(error, self._settings.proxy)
            log.error("The bot is offline, and will connect afresh when it can. %s", cause)
            log.debug("Where that happened:", exc_info=error)

    async def _wait_for_discord(self) -> None:
        """Return once a bot could play. Asking opens no gateway, so it uses up no session."""
        last_headline = None
        while True:
            try:
                await portal.check_before_start(self._settings)
                return
            except Exception as error:
                if failures.is_final(error):
                    raise
                cause = failures.explain(error, self._settings.proxy)
                if (headline := cause.partition(". ")[0]) != last_headline:
                    log.warning("Waiting for Discord. %s", cause)
                last_headline = headline
                await asyncio.sleep(max(PROBE_SECONDS, failures.retry_after(error)))
