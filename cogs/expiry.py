"""The one loop that ends idle games."""

import asyncio
import logging
from functools import partial

from discord.ext import tasks

from .app import delivery
from .app.client import Cog, PigPoker
from .app.context import now
from .errors import DatabaseUnavailableError
from .play import expiry, moderation
from .store import deadlines

log = logging.getLogger(__name__)

_SWEEP_SECONDS = 10
_LATE_SECONDS = 60  # A sweep later than this means that the machine itself was away.
_REPAINTS_AT_A_TIME = 200


class Expiry(Cog):
    """Sweeps for deadlines, but only while players can reach the bot."""

    def __init__(self, bot: PigPoker) -> None:
        super().__init__(bot)
        self._shards_down: set[int] = set()
        self._was_away = True
        self._painter: asyncio.Task[None] | None = None

    async def cog_load(self) -> None:
        """Start the loop."""
        self.sweep.start()

    async def cog_unload(self) -> None:
        """Stop the loop and any repainting. The next run takes both up where they stopped."""
        running = [task for task in (self.sweep.get_task(), self._painter) if task]
        for task in running:
            task.cancel()
        await asyncio.gather(*running, return_exceptions=True)

    @Cog.listener()
    async def on_shard_disconnect(self, shard_id: int) -> None:
        """Stop the clocks."""
        self._shards_down.add(shard_id)
        self._was_away = True

    @Cog.listener("on_shard_connect")
    @Cog.listener("on_shard_resumed")
    async def on_shard_back(self, shard_id: int) -> None:
        """Start the clocks again."""
        self._shards_down.discard(shard_id)

    @tasks.loop(seconds=_SWEEP_SECONDS)
    async def sweep(self) -> None:
        """Make one pass. An exception would end the loop for good, so none gets out."""
        if self._shards_down:
            return
        try:
            await self._pass()
        except DatabaseUnavailableError:
            self._was_away = True  # Nobody could move either.
        except Exception:
            log.exception("The sweep failed, and will try again")

    @sweep.before_loop
    async def _until_ready(self) -> None:
        await self.bot.wait_until_ready()

    async def _pass(self) -> None:
        db = self.bot.db
        normal_gap = 0 if self._was_away else int(self.sweep.seconds or 0) + _LATE_SECONDS
        self._was_away = False
        await expiry.sweep(db, now(), normal_gap=normal_gap)
        # Repainting keeps to Discord's pace, so it runs beside the sweep and not in it.
        if self._painter is None or self._painter.done():
            game_ids = await db.run(partial(deadlines.to_repaint, limit=_REPAINTS_AT_A_TIME))
            self._painter = asyncio.create_task(delivery.repaint(self.bot, game_ids))
        await moderation.finish_erasing(db)


async def setup(bot: PigPoker) -> None:
    """Add the cog."""
    await bot.add_cog(Expiry(bot))
