"""The chores that belong to no feature."""

import contextlib
import logging

from .bot import PigPoker
from .cog import Cog, repeat
from .dates import MINUTE
from .db import erasure
from .network import DELIVERY_ERRORS

log = logging.getLogger(__name__)


class Housekeeping(Cog):
    """Looks after the database's file, old records, the drawn dice, and an API that is down."""

    @repeat(seconds=10)
    async def checkpoint(self) -> None:
        """Let the database's file alone hold every game."""
        await self.bot.db.checkpoint()

    @repeat(seconds=10)
    async def erase_what_has_lapsed(self) -> None:
        """Erase the places that no longer use the bot, and challenges that came to nothing."""
        bot = self.bot
        # Until Discord has listed the servers, one that seems gone may have the bot back.
        if bot.is_ready():
            for guild_id in await bot.servers.due_for_erasure(bot.clock.now()):
                await erasure.remove_server(bot.db, guild_id)
                bot.servers.note_erased(guild_id)
                bot.outages.note_up(guild_id)
                log.info("Erasing server or DM %d, which no longer uses the bot.", abs(guild_id))
        await erasure.tidy_up(bot.db, bot.clock.now())

    @repeat(seconds=MINUTE)
    async def check_dice_emoji(self) -> None:
        """Upload any drawn dice that are missing."""
        await self.bot.dice_emoji.check()

    @repeat(seconds=0)
    async def probe_the_api(self) -> None:
        """While the API is down, keep asking it something, since its response ends the outage."""
        if self.bot.api.down_since is not None:
            with contextlib.suppress(*DELIVERY_ERRORS):
                await self.bot.application_info()


async def setup(bot: PigPoker) -> None:
    """Add the cog."""
    await bot.add_cog(Housekeeping(bot))
